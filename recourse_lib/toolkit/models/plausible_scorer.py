"""A scorer that also asks a row to lie near a real person whom the model accepts."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from recourse_lib.base import Floats, InputError, Ints
from recourse_lib.base.schema import Lattice, nearest_allowed
from recourse_lib.base.schema.spread import spread
from recourse_lib.toolkit.models.table_scorer import TableScorer

MOST_NEIGHBOURS = 2000
PERCENTILES = (5, 95)
ROWS_AT_ONCE = 1000
STARTS = 100
CLEARANCE = 1.000739  # many rows of a grid lie exactly as far apart as two real ones, and a solver misjudges near-ties


class PlausibleScorer(TableScorer):
    """A row passes only within `radius` of one of the `neighbours`, the accepted rows of `table`.

    The distance is Σ weight · |difference|. A number counts 1 from its 5th to its 95th percentile, and so does another
    category. The radius is the distance within which this `share` of the neighbours have a neighbour themselves.
    """

    def __init__(self, plain: TableScorer, table: pd.DataFrame, numbers: Floats, share: float) -> None:
        super().__init__(plain.adapter, plain.schema, plain.people)
        schema, counted = self.schema, {*self.adapter.inputs, *self.schema.linked_names}
        widths = np.where(schema.is_category, 1, [spread(values, PERCENTILES) or np.inf for values in numbers.T])
        dummies = {name for group in schema.one_hot for name in group.names}
        self.weights = np.array([(name in counted) / (1 + (name in dummies)) for name in schema.names]) / widths
        accepted = pd.DataFrame(numbers[plain.decisions(table)] * (self.weights > 0))
        self.neighbours = accepted.drop_duplicates().to_numpy()[:MOST_NEIGHBOURS]
        if len(self.neighbours) < 2:
            raise InputError("plausible needs rows like those that the model accepts, and data has fewer than two.")
        apart = self._distances(self.neighbours, self.weights) + np.diag(np.full(len(self.neighbours), np.inf))
        self.radius = float(np.quantile(apart.min(axis=1), share)) * CLEARANCE

    def weights_of(self, person: int) -> Floats:
        """A value that is missing says nothing about whom a person is like."""
        return self.weights * ~(self.unknown[person] & ~self.schema.is_category)

    def _distances(self, rows: Floats, weights: Floats) -> Floats:
        """(rows, neighbours)."""
        scales, labels = weights * ~self.schema.is_unordered, self.schema.is_unordered & (weights > 0)
        distances = cdist(rows * scales, self.neighbours * scales, "cityblock")
        for at in np.flatnonzero(labels):
            distances += weights[at] * (rows[:, at, None] != self.neighbours[:, at])
        return distances

    def _ask(self, who: Ints, rows: Floats) -> Floats:
        scores, nearest = super()._ask(who, rows), np.empty(len(rows))
        for person in np.unique(who).tolist():
            own = np.flatnonzero(who == person)
            for part in np.split(own, range(ROWS_AT_ONCE, len(own), ROWS_AT_ONCE)):
                nearest[part] = self._distances(rows[part], self.weights_of(person)).min(axis=1)
        lowered = np.minimum(scores, self.threshold) * (self.radius / np.maximum(nearest, self.radius)) ** 2
        return np.where(nearest > self.radius, lowered, scores)

    def starts(self, lattice: Lattice) -> Floats:
        """The person, made as like each neighbour as they may be: the cheapest of those that get near enough."""
        rows = nearest_allowed(lattice, np.where(self.weights > 0, self.neighbours, lattice.own))
        gaps = np.where(self.schema.is_category, rows != self.neighbours, np.abs(rows - self.neighbours))
        apart = gaps @ (self.weights * ~(lattice.unknown & ~lattice.nominal))
        return rows[np.lexsort((lattice.cost(rows), np.maximum(apart, self.radius)))[:STARTS]]
