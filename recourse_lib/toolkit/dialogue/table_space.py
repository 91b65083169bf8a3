"""One real person's options: each is rounded as it is shown, and the model is slow."""

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.papers.hare.sampling import boundary_point_search
from recourse_lib.papers.hare.space import Space
from recourse_lib.toolkit.models.person_scorer import PersonScorer

TOLERANCE = 1e-4
FEW_SEGMENTS = 8
ALIKE = 0.02  # options are alike if they differ by less than this share of the changes that they ask for


class TableSpace(Space):
    model: PersonScorer

    def __init__(self, model: PersonScorer) -> None:
        super().__init__(model, model.schema)

    def allowed(self, people: Floats, rows: Floats) -> Floats:
        return self.schema.scale(self.model.numbers(rows))

    def _search(self, starts: Floats, options: Floats) -> Floats:
        # A call of a model costs as much as hundreds of rows, so a few segments are cut into many parts at a time.
        parts = 32 if len(starts) <= FEW_SEGMENTS else 2
        return self.allowed(starts, boundary_point_search(self.model, starts, options, TOLERANCE, parts))

    def alike(self, people: Floats, a: Floats, b: Floats, share: float = ALIKE) -> Bools:
        pairs = [(a, b), (people, a), (people, b)]
        apart, first, second = (np.abs(self.schema.changes(*pair)).sum(axis=-1) for pair in pairs)
        return apart <= share * (first + second) / 2
