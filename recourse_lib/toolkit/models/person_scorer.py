"""A caller's model as a `Scorer` of one person's encoded rows. Each row is scored exactly as it would be shown."""

from functools import cached_property
from itertools import compress

import numpy as np
from scipy.special import expit, logit

from recourse_lib.base import Bools, Floats
from recourse_lib.base.models.adapter import MARGIN
from recourse_lib.base.schema import nearest_allowed
from recourse_lib.toolkit.models.table_scorer import TableScorer

STEEPEST = 10


class PersonScorer:
    """Rows are first constrained and rounded."""

    def __init__(self, scorer: TableScorer, index: int = 0) -> None:
        self.scorer, self.index, self.lattice = scorer, index, scorer.lattice(index)
        unknown_numbers = scorer.unknown[index] & ~scorer.schema.is_category
        self.schema = scorer.schema.freezing(compress(scorer.schema.names, unknown_numbers))
        self.person, self._coded = self.schema.scale(self.lattice.own), self.schema.is_code(self.lattice.own)

    def numbers(self, rows: Floats) -> Floats:
        """In the table's units, and repaired where they can be."""
        own, allowed = self.lattice.own, self.schema.constrain(self.person, rows)
        stays = allowed == self.person
        if self._coded.any():  # a code lies far from the range, and a nudge must not carry it all the way there
            stays |= self._coded & (np.abs(rows - self.person) < np.abs(rows - allowed))
        wanted = np.where(stays, own, self.schema.unscale(allowed))
        repaired = nearest_allowed(self.lattice, wanted.reshape(-1, len(own)))
        derived = self.lattice.derive(repaired)
        return np.where(np.isfinite(derived), derived, repaired).reshape(rows.shape)

    def probability(self, rows: Floats) -> Floats:
        """0 for a row that breaks a rule."""
        flat = self.numbers(rows).reshape(-1, len(self.person))
        scores, obeyed = np.zeros(len(flat)), self.lattice.obeys(flat)
        scores[obeyed] = self._scores(flat[obeyed])
        return np.nan_to_num(scores).reshape(rows.shape[:-1])

    def _scores(self, numbers: Floats) -> Floats:
        return self.scorer.scores(np.full(len(numbers), self.index), numbers)

    def accepts(self, rows: Floats) -> Bools:
        return self.probability(rows) > self.scorer.threshold + MARGIN

    def _slopes(self, floor: float) -> Floats:
        """Of the model's log-odds across each column's range, with scores kept `floor` away from 0 and 1."""
        ends = np.where(np.eye(len(self.person), dtype=bool), np.array([0.0, 1.0])[:, None, None], self.person)
        low, high = logit(self.probability(ends).clip(floor, 1 - floor))
        return high - low

    @cached_property
    def _stand_in(self) -> tuple[Floats, float]:
        """Its slopes, and the person's margin."""
        own_score = self.probability(self.person).clip(0.001, 0.999)
        return self._slopes(0.001), logit(own_score) - logit(self.scorer.threshold)

    def loss_gradient(self, rows: Floats) -> Floats:
        """That of a logistic stand-in. A model may have no gradient, and a forest's is zero nearly everywhere."""
        slopes, margin = self._stand_in
        return -expit(-margin - (rows - self.person) @ slopes)[..., None] * slopes


class MeteredScorer(PersonScorer):
    """The same for a generator. It scores each row once, and after `evaluations` of them it accepts no more."""

    def __init__(self, scorer: TableScorer, index: int, evaluations: int) -> None:
        super().__init__(scorer, index)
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
