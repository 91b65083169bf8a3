"""What every generator is, and what it returns."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema


@dataclass(frozen=True)
class Counterfactuals:
    """`points` (people, d) holds an accepted row where `found`, and the person's own row elsewhere."""

    points: Floats
    found: Bools

    @classmethod
    def none(cls, people: Floats) -> "Counterfactuals":
        return cls(people.copy(), np.zeros(len(people), dtype=bool))

    def record(self, who: Ints | int, points: Floats) -> None:
        self.points[who], self.found[who] = points, True

    def record_nearest(self, who: int, model: Scorer, schema: Schema, candidates: Floats) -> bool:
        """Give a person who has no answer yet the L1-nearest accepted candidate. Says whether there was one."""
        if len(accepted := candidates[model.accepts(candidates)]):
            self.record(who, accepted[np.abs(schema.changes(self.points[who], accepted)).sum(axis=1).argmin()])
        return bool(self.found[who])


@dataclass(frozen=True)
class Generator:
    """Its fields are its settings, and then what `fit` has learnt. All rows are encoded."""

    NUMBERS_ONLY: ClassVar[bool] = False  # it never changes a category
    ROWS: ClassVar[int] = 0  # the most rows of a caller's data that it learns from
    LABELS: ClassVar[bool] = False  # it needs theirs too
    METERED: ClassVar[dict[str, Any]] = {}  # settings for a caller's model, whose evaluations are counted

    def fit(self, schema: Schema, rows: Floats, labels: Floats, seed: int) -> Self:
        return self

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        """An answer meets the schema's constraints, and depends on the person and the seed alone."""
        raise NotImplementedError
