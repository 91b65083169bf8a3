"""One model as conditions on a row, checked against the model itself; and where along each number they can turn."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from recourse_lib.base import Floats, stream
from recourse_lib.base.models.adapter import Adapter
from recourse_lib.toolkit.exact.reading import Inexpressible
from recourse_lib.toolkit.exact.reading.estimators import read_estimator
from recourse_lib.toolkit.exact.reading.pipelines import require_readable, unwrapped
from recourse_lib.toolkit.models.passages import Course, courses
from recourse_lib.toolkit.models.range_adapter import RangeAdapter
from recourse_lib.toolkit.models.table_scorer import TableScorer

PROBES = 200
NOISE = 1e-5  # of the largest output: what sums in single precision may be off by
SATURATED = 7  # log-odds beyond which a probability in single precision tells too little
MOST_LISTED = 10_000  # values of a number whose every value must be tried


class Structure:
    """A row is accepted where all of `sums @ signs + offsets` are above 0. `person` is one whom the model can score.

    A feature is `listed` if the model may treat each of its values differently. Along any other, a linear model is
    straight, and a tree turns only within one of its `brackets` (2, n), each of which holds at most one advised value.
    All of that is read from the steps and the estimator. The probes can only refuse a model, and prove nothing.
    """

    def __init__(self, adapter: Adapter, scorer: TableScorer, person: int) -> None:
        self._adapter, self._scorer, self._person = adapter, scorer, person
        self._steps, model = unwrapped(adapter.original)
        self._name = type(model).__name__
        require_readable(self._steps)
        self.estimator = read_estimator(model, self._prepared(self._table(person, scorer.own[[person]])))
        self.ensemble, self.weights = self.estimator.ensemble, self.estimator.weights
        self.may_refuse, self.width = bool(self._steps), self.inputs(person, scorer.own[[person]]).shape[1]
        self.signs, self.offsets, self.noise = self._checked_conditions()
        self.listed, self.brackets = scorer.schema.is_category.copy(), dict[int, Floats]()
        for feature in np.flatnonzero(scorer.schema.is_free).tolist():
            self._follow(feature)

    def _table(self, person: int, rows: Floats) -> pd.DataFrame:
        return self._scorer.table(np.full(len(rows), person), rows)

    def _prepared(self, table: pd.DataFrame) -> Any:
        return reduce(lambda inputs, step: step.transform(inputs), self._steps, self._adapter.given(table))

    def inputs(self, person: int, rows: Floats) -> Floats:
        """What the estimator gets for these rows of a person: (rows, columns)."""
        return self.estimator.matrix(self._prepared(self._table(person, rows)))

    def _checked_conditions(self) -> tuple[Floats, Floats, float]:
        """The constants come from the model's own outputs, and a model that then disagrees is refused."""
        table = self._probes()
        raw = np.asarray(self.estimator.raw(inputs := self._prepared(table)), dtype=float).reshape(len(table), -1)
        sums, noise = self.estimator.sums(self.estimator.matrix(inputs)), NOISE * np.abs(raw).max()
        if sums.shape == raw.shape and np.ptp(raw - sums, axis=0).max() <= noise:
            signs, offsets = self._conditions(raw, self._adapter.readings(table))
            margins = (raw @ signs + offsets).min(axis=1)
            with self._adapter.directly():
                accepted = self._adapter(table, True) > self._adapter.threshold
            if (accepted == (margins > 0))[np.abs(margins) > noise].all():
                return signs, offsets + np.median(raw - sums, axis=0) @ signs, noise
        raise Inexpressible(f"this {self._name}, whose decisions are not those of the sum of its parts")

    def _probes(self) -> pd.DataFrame:
        """The person, and rows with some or all of their values drawn anew, as far as the model takes them."""
        scorer, own, rng = self._scorer, self._scorer.own[self._person], stream("structure")
        lattice = scorer.schema.lattice(own, scorer.unknown[self._person])
        drawn = lattice.snap(scorer.schema.unscale(rng.random((PROBES, len(own)))))
        rows = np.vstack([own, np.where(rng.random(drawn.shape) < rng.random((PROBES, 1)), drawn, own)])
        return self._table(self._person, rows[scorer.takes(self._person, rows)])

    def _conditions(self, raw: Floats, readings: Floats) -> tuple[Floats, Floats]:
        adapter, outputs = self._adapter, raw.shape[1]
        if isinstance(adapter, RangeAdapter) or adapter.classes is None:
            low, high = (
                (adapter.low, adapter.high) if isinstance(adapter, RangeAdapter) else (adapter.threshold, np.inf)
            )
            if outputs > 1 or not np.allclose(readings, raw[:, 0], rtol=NOISE, atol=0):
                raise Inexpressible(f"this {self._name}, whose prediction is not the sum of its parts")
            finite = np.isfinite([low, high])
            return np.array([[1.0, -1.0]])[:, finite], np.array([-low, high])[finite]
        own = np.eye(outputs)[:, [adapter.position()]] if outputs > 1 else np.array([[2.0 * adapter.position() - 1]])
        if adapter.decides:
            signs = own - np.delete(np.eye(outputs), adapter.position(), axis=1) if outputs > 1 else own
            return signs, np.zeros(signs.shape[1])
        if self.estimator.shares:
            return own, np.array([-adapter.threshold])
        seen, expected = (each.clip(-SATURATED, SATURATED) for each in (logit(readings), (raw @ own)[:, 0]))
        if outputs > 1 or (np.abs(seen) == SATURATED).all() or not np.allclose(seen, expected, rtol=0, atol=1e-3):
            raise Inexpressible(f"a threshold on this {self._name}'s probability, not seen to be a logistic of one sum")
        return own, np.array([-logit(adapter.threshold)])

    def _along(self, feature: int, values: Floats) -> pd.DataFrame:
        """The person with each of these values, and with a level in place of any that is unknown."""
        schema, own = self._scorer.schema, self._scorer.own[self._person]
        rows = np.tile(np.where(schema.is_category, np.maximum(own, 0), own), (len(values), 1))
        rows[:, feature] = values
        return schema.table(rows, typed=True)

    def _compared(self, feature: int, values: Floats) -> Floats:
        return self.ensemble.as_compared(self.estimator.matrix(self._prepared(self._along(feature, values))))

    def _follow(self, feature: int) -> None:
        column, spacing = self._scorer.schema.columns[feature], self._scorer.schema.spacing[feature]
        ends = np.array(column.ends, dtype=float)
        if column.soft:
            reached = [*ends, *np.setdiff1d(self._scorer.own[:, feature], column.codes)]
            ends = np.array([min(reached), max(reached)])
        (course,), _ = courses(self._adapter.model, self._adapter.given(self._along(feature, ends)))
        if course <= (Course.MONOTONE if self.weights is None else Course.STRAIGHT):
            self.brackets[feature] = self._bisect(feature, ends)
        elif np.ptp(ends) / spacing <= MOST_LISTED:
            self.listed[feature] = True
        else:
            what = f"what the model makes of {column.name!r}, which has over {MOST_LISTED:,} values that differ to it"
            raise Inexpressible(what, "Give that column coarser steps, or leave out generator.")

    def _bisect(self, feature: int, ends: Floats) -> Floats:
        """Through the model's own steps, since their rounding decides a value that lies right on a threshold."""
        schema, (columns, cuts) = self._scorer.schema, self.ensemble.cuts
        # A first look at many values saves most of the halving.
        values = np.linspace(ends[0], ends[1], PROBES)
        if whole := schema.columns[feature].whole:
            values[1:-1] = values[1:-1].round().clip(*ends)
        below = self._compared(feature, values)[:, columns] <= cuts
        turns = below[0] != below[-1]
        columns, cuts, at_first = columns[turns], cuts[turns], below[0, turns]
        before = (below[:, turns] == at_first).sum(axis=0)
        low, high = values[before - 1], values[before]
        while True:
            middle = np.floor((low + high) / 2) if whole else (low + high) / 2
            wide = np.flatnonzero((high - low > schema.spacing[feature] / 2) & (low < middle) & (middle < high))
            if not len(wide):
                return np.array([low, high])
            seen = self._compared(feature, middle[wide])[np.arange(len(wide)), columns[wide]]
            same = (seen <= cuts[wide]) == at_first[wide]
            low[wide[same]], high[wide[~same]] = middle[wide[same]], middle[wide[~same]]
