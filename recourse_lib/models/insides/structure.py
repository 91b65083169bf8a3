"""One model as conditions on a row, checked against the model itself; and where along each number they can turn."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from recourse_lib.constraints import Column
from recourse_lib.core import Bools, Floats, Ints, stream
from recourse_lib.models.adapter import Adapter
from recourse_lib.models.insides import Inexpressible
from recourse_lib.models.insides.estimators import read_estimator
from recourse_lib.models.insides.pipelines import landmarks, unwrapped
from recourse_lib.models.range_adapter import RangeAdapter
from recourse_lib.models.table_scorer import TableScorer

PROBES = 200
NOISE = 1e-5  # of the largest output: what sums in single precision may be off by
SATURATED = 7  # log-odds beyond which a probability in single precision tells too little
MOST_LISTED = 10_000  # values of a number whose every value must be tried


class Structure:
    """A row is accepted where all of `sums @ signs + offsets` are above 0. `person` is one whom the model can score.

    A feature is `listed` if the model may treat each of its values differently. Along any other, a linear model is
    straight, and a tree turns only within one of its `brackets` (2, n), each of which holds at most one advised value.
    """

    def __init__(self, adapter: Adapter, scorer: TableScorer, person: int) -> None:
        self._adapter, self._scorer, self._person = adapter, scorer, person
        self._steps, model = unwrapped(adapter.model)
        self._name, marks = type(model).__name__, landmarks(self._steps)
        self.estimator = read_estimator(model, self._prepared(self._table(person, scorer.own[[person]])))
        self.ensemble, self.weights = self.estimator.ensemble, self.estimator.weights
        self.may_refuse, self.width = bool(self._steps), self.inputs(person, scorer.own[[person]]).shape[1]
        self.signs, self.offsets, self.noise = self._checked_conditions()
        self.listed, self.brackets = scorer.schema.is_category.copy(), dict[int, Floats]()
        for feature in np.flatnonzero(scorer.schema.is_free).tolist():
            self._follow(feature, marks)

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

    def _along(self, feature: int, values: Floats) -> Floats:
        rows = np.tile(np.maximum(self._scorer.own[self._person], self._lowest), (len(values), 1))
        rows[:, feature] = values
        table = self._scorer.schema.table(rows, typed=True)
        return self.ensemble.as_compared(self.estimator.matrix(self._prepared(table)))

    @property
    def _lowest(self) -> Floats:
        """Turns the stand-in for an unknown level into a level."""
        return np.where(self._scorer.schema.is_category, 0, -np.inf)

    def _follow(self, feature: int, marks: Floats) -> None:
        column = self._scorer.schema.columns[feature]
        values = np.concatenate([np.linspace(column.low, column.high, PROBES), marks - 1, marks, marks + 1])
        values = np.unique((values.round() if column.whole else values).clip(column.low, column.high))
        try:
            inputs = self._along(feature, values)
        except ValueError:  # an encoder knows only some of them
            inputs = np.full((len(values), 1), np.nan)
        varied = np.flatnonzero((inputs != inputs[0]).any(axis=0))
        if self._is_smooth(values, inputs[:, varied], varied):
            self.brackets[feature] = self._bisect(feature, values, inputs, varied)
        elif (column.high - column.low) / _step(column) <= MOST_LISTED:
            self.listed[feature] = True
        else:
            what = f"what the model makes of {column.name!r}, which has over {MOST_LISTED:,} values that differ to it"
            raise Inexpressible(what, "Give that column coarser steps, or leave out generator.")

    def _is_smooth(self, values: Floats, inputs: Floats, varied: Ints) -> bool:
        if np.isnan(inputs).any():
            return False
        if self.weights is None:
            slopes = np.diff(inputs, axis=0)
            is_monotone = ((slopes >= 0).all(axis=0) | (slopes <= 0).all(axis=0)).all()
            return bool(is_monotone) and not np.isin(varied, self.ensemble.coded_columns).any()
        straight = inputs[0] + np.outer((values - values[0]) / (np.ptp(values) or 1), inputs[-1] - inputs[0])
        return bool((np.abs(inputs - straight) <= 1e-6 * np.abs(inputs).max(axis=0)).all())

    def _bisect(self, feature: int, values: Floats, inputs: Floats, varied: Ints) -> Floats:
        """Through the model's own steps, since their rounding decides a value that lies right on a threshold."""
        column, (columns, cuts) = self._scorer.schema.columns[feature], self.ensemble.cuts
        turns = np.isin(columns, varied) & ((inputs[0, columns] <= cuts) != (inputs[-1, columns] <= cuts))
        columns, cuts = columns[turns], cuts[turns]

        def as_at_first(seen: Floats, which: Any) -> Bools:
            return (seen <= cuts[which]) == (inputs[0, columns[which]] <= cuts[which])

        before = as_at_first(inputs[:, columns], slice(None)).sum(axis=0)
        low, high = values[before - 1], values[before]
        while True:
            middle = np.floor((low + high) / 2) if column.whole else (low + high) / 2
            if not len(wide := np.flatnonzero((high - low > _step(column) / 2) & (low < middle) & (middle < high))):
                return np.array([low, high])
            same = as_at_first(self._along(feature, middle[wide])[np.arange(len(wide)), columns[wide]], wide)
            low[wide[same]], high[wide[~same]] = middle[wide[same]], middle[wide[~same]]


def _step(column: Column) -> float:
    """No longer than any that it is advised in."""
    return column.step or 10.0**-column.decimals
