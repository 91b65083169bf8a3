"""One real person's options, for the algorithms that work on encoded rows. Each is judged exactly as it is shown."""

from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from recourse_lib.advice.judge import Judge
from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.search import MARGIN
from recourse_lib.hare.boundary import boundary_point_search
from recourse_lib.hare.space import Space

TOLERANCE = 1e-4
FEW_SEGMENTS = 8
ALIKE = 0.02  # options are alike if they differ by less than this share of the changes that they ask for
STEEPEST = 10


class RoundingModel:
    """The judge's model on one person's encoded rows, which are first constrained and rounded as they are shown."""

    def __init__(self, judge: Judge, index: int = 0) -> None:
        self.judge, self.index, self.lattice = judge, index, judge.lattice(index)
        unknown_numbers = judge.unknown[index] & ~judge.schema.is_category
        self.schema = judge.schema.freezing(np.array(judge.schema.names)[unknown_numbers].tolist())
        self.person = self.schema.scale(self.lattice.own)

    def numbers(self, rows: Floats) -> Floats:
        """In the table's units. A broken rule is mended where it can be, with a feature left alone so far if any."""
        own, allowed = self.lattice.own, self.schema.constrain(self.person, rows)
        flat = self.lattice.snap(np.where(allowed == self.person, own, self.schema.unscale(allowed))).reshape(
            -1, len(own)
        )
        for kept in (flat != own, np.zeros(flat.shape, dtype=bool)) if self.lattice.rules else ():
            flat = self.lattice.mend(flat, kept)
        return flat.reshape(rows.shape)

    def probability(self, rows: Floats) -> Floats:
        """0 for a row that breaks a rule."""
        flat = self.numbers(rows).reshape(-1, len(self.person))
        scores, obeyed = np.zeros(len(flat)), self.lattice.obeys(flat)
        scores[obeyed] = self._scores(flat[obeyed])
        return np.nan_to_num(scores).reshape(rows.shape[:-1])

    def _scores(self, numbers: Floats) -> Floats:
        return self.judge.scores(np.full(len(numbers), self.index), numbers)

    def accepts(self, rows: Floats) -> Bools:
        return self.probability(rows) > self.judge.threshold + MARGIN

    def _slopes(self, floor: float) -> Floats:
        """Of the model's log-odds across each column's range, with scores kept `floor` away from 0 and 1."""
        ends = np.where(np.eye(len(self.person), dtype=bool), np.array([0.0, 1.0])[:, None, None], self.person)
        low, high = logit(self.probability(ends).clip(floor, 1 - floor))
        return high - low

    @cached_property
    def _stand_in(self) -> tuple[Floats, float]:
        """Its slopes, and the person's margin."""
        return self._slopes(0.001), logit(self.probability(self.person).clip(0.001, 0.999)) - logit(
            self.judge.threshold
        )

    def loss_gradient(self, rows: Floats) -> Floats:
        """That of a logistic stand-in. A model may have no gradient, and a forest's is zero nearly everywhere."""
        slopes, margin = self._stand_in
        return -expit(-margin - (rows - self.person) @ slopes)[..., None] * slopes


class MeteredModel(RoundingModel):
    """The same for a generator. It scores each row once, and after `evaluations` of them it accepts no more."""

    def __init__(self, judge: Judge, index: int, evaluations: int) -> None:
        super().__init__(judge, index)
        self.left = evaluations
        self._known: dict[bytes, float] = {}

    def _scores(self, numbers: Floats) -> Floats:
        keys = [row.tobytes() for row in numbers]
        new = list({key: row for row, key in enumerate(keys) if key not in self._known}.values())[: self.left]
        if new:
            self.left -= len(new)
            self._known |= zip((keys[row] for row in new), super()._scores(numbers[new]).tolist(), strict=True)
        return np.array([self._known.get(key, 0.0) for key in keys])

    @cached_property
    def _uphill(self) -> Floats:
        slopes = self._slopes(1e-15) * ~self.schema.is_unordered
        return STEEPEST * slopes / max(np.abs(slopes).max(), 1e-300)

    def loss_gradient(self, rows: Floats) -> Floats:
        """It never flattens, since the stand-in may accept long before the model does."""
        return np.zeros(rows.shape) - self._uphill


class TableSpace(Space):
    model: RoundingModel

    def __init__(self, model: RoundingModel) -> None:
        super().__init__(model, model.schema)

    def allowed(self, people: Floats, rows: Floats) -> Floats:
        return self.schema.scale(self.model.numbers(rows))

    def _search(self, starts: Floats, options: Floats) -> Floats:
        # A call of a model costs as much as hundreds of rows, so a few segments are cut into many parts at a time.
        parts = 32 if len(starts) <= FEW_SEGMENTS else 2
        return self.allowed(starts, boundary_point_search(self.model, starts, options, TOLERANCE, parts))

    def alike(self, people: Floats, a: Floats, b: Floats) -> Bools:
        apart, first, second = (
            np.abs(self.schema.changes(*pair)).sum(axis=-1) for pair in [(a, b), (people, a), (people, b)]
        )
        return apart <= ALIKE * (first + second) / 2
