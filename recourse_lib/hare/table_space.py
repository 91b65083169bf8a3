"""The space of one real person and any model with `predict_proba`. Every option is judged exactly as it is shown."""

from typing import Any

import numpy as np
from scipy.special import expit, logit

from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.classifiers import ask_model, model_inputs
from recourse_lib.core.errors import InputError, check_confidence
from recourse_lib.core.schema import Schema
from recourse_lib.hare.boundary import boundary_point_search
from recourse_lib.hare.space import Space

TOLERANCE = 1e-4
FEW_SEGMENTS = 8
ALIKE = 0.02  # options are alike if they differ by less than this share of the changes that they ask for


class RoundingModel:
    """The caller's model on encoded rows, which are first constrained and rounded as they would be shown.

    `own` is the person in the table's units. The model accepts a score above `threshold`.
    """

    def __init__(self, model: Any, schema: Schema, own: Floats, favourable: Any, threshold: float) -> None:
        self.inputs = model_inputs(model, schema.names)
        classes = np.asarray(getattr(model, "classes_", [0, 1])).tolist()
        if favourable not in classes:
            raise InputError(f"favourable must be one of the model's classes, {classes}, not {favourable!r}.")
        self.model, self.schema, self.own, self.person = model, schema, own, schema.scale(own)
        self.column, self.threshold = classes.index(favourable), check_confidence("threshold", threshold)
        self.shift = 10.0 ** np.array([0 if each.levels else each.decimals for each in schema.columns])
        lowest, highest = (schema.unscale(np.full(len(own), edge)) for edge in (0.0, 1.0))
        highest = np.where(schema.is_category, highest, [each.high for each in schema.columns])
        self.fewest, self.most = np.ceil(lowest * self.shift - 1e-9), np.floor(highest * self.shift + 1e-9)
        self._slopes: Floats | None = None

    def numbers(self, rows: Floats) -> Floats:
        """In the table's units. What does not change by half a step comes back bit for bit."""
        wanted = self.schema.unscale(self.schema.constrain(self.person, rows))
        rounded = (wanted * self.shift).round().clip(self.fewest, self.most) / self.shift + 0.0
        stays = (np.abs(wanted - self.own) * self.shift < 0.5) | (rows == self.person) | (self.fewest > self.most)
        return np.where(stays | ((rounded - self.own) * (wanted - self.own) <= 0), self.own, rounded)

    def probability(self, rows: Floats) -> Floats:
        flat = self.numbers(rows).reshape(-1, len(self.own))
        if len(flat) == 0:
            return np.empty(rows.shape[:-1])
        scores = ask_model(self.model, self.schema.table(flat, typed=True)[self.inputs])[:, self.column]
        return scores.reshape(rows.shape[:-1])

    def accepts(self, rows: Floats) -> Bools:
        return self.probability(rows) > self.threshold

    def loss_gradient(self, rows: Floats) -> Floats:
        """That of a logistic stand-in for the model, whose slopes are the model's across each column's range.

        A model may have no gradient, and a forest's is zero nearly everywhere.
        """
        if self._slopes is None:
            ends = np.where(np.eye(len(self.own), dtype=bool), np.array([0.0, 1.0])[:, None, None], self.person)
            low, high = logit(self.probability(ends).clip(0.001, 0.999))
            self._slopes = high - low
            self._offset = logit(self.probability(self.person).clip(0.001, 0.999)) - logit(self.threshold)
        return -expit(-self._offset - (rows - self.person) @ self._slopes)[..., None] * self._slopes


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
