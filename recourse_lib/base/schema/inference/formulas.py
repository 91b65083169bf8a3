"""Numbers that were computed from other columns: weighted sums, products, ratios and logarithms.

A loose fit proposes which columns are related. A formula then counts only if it gives nearly every value of its
column, to that column's own rounding.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.schema.inference import FEWEST_ROWS, quoted
from recourse_lib.base.schema.inference.grids import written_decimals
from recourse_lib.base.schema.inference.traits import mentions

NEARLY_ALL = 0.96  # real tables have about 1% of rows that break a formula
LEEWAY = 5e-3  # of a column's spread, since its inputs may have been rounded after it was computed
FEW_VALUES = 8  # with fewer, rounding alone would make many formulas fit, so only an exact sum counts
CLOSE_FIT = 0.2  # the most that a fit may leave of a column's spread, to be worth checking
DENOMINATORS = (1, 12, 100, 1000, 10**5, 10**9)  # the simplest weights that fit are kept
POWERS = (1, -1, -2)  # of b in a · b, a / b and a / b²
SCREENED_ROWS, TRIED_PRODUCTS = 60, 3
COMPUTED = "total|sum|net|mean|avg|average|ratio|share|rate|per|to|pct|percent\\w*|index|bmi|log|sq|squared"


@dataclass(frozen=True)
class FoundFormula:
    """Column `at` is the `expression` of the `inputs`, rounded. Of two that say the same, the lower `rank` wins."""

    at: int
    inputs: tuple[int, ...]
    expression: str
    decimals: int
    rank: tuple[float, ...]


class Formulas:
    """`sample` is (rows, names), with NaN for gaps. No column of `given` is ever taken to be derived."""

    def __init__(self, names: Sequence[Any], sample: Floats, given: set[Any]) -> None:
        self.names, self.sample, self.found = names, sample, dict[int, FoundFormula]()
        known = [values[~np.isnan(values)] for values in sample.T]
        self.decimals = [_decimals(values) for values in known]
        self.is_coarse = [len(np.unique(values)) < FEW_VALUES for values in known]
        pairs = zip(names, known, strict=True)
        self.may_be_derived = [name not in given and len(np.unique(values)) > 2 for name, values in pairs]

    def find(self) -> list[FoundFormula]:
        self._find_sums()
        with np.errstate(all="ignore"):
            candidates = [each for at in range(len(self.names)) for each in (*self._products(at), *self._logs(at))]
        for formula in sorted(candidates, key=lambda each: each.rank):
            self._keep(formula)
        return list(self.found.values())

    def _keep(self, formula: FoundFormula) -> bool:
        if formula.at in self.found or formula.at in self._sources(formula):
            return False
        self.found[formula.at] = formula
        return True

    def _sources(self, formula: FoundFormula) -> set[int]:
        earlier = (self._sources(self.found[at]) for at in formula.inputs if at in self.found)
        return set(formula.inputs).union(*earlier)

    def _find_sums(self) -> None:
        """Each column is regressed on those before it that are not sums themselves."""
        filled = np.where(np.isnan(self.sample), np.nanmedian(self.sample, axis=0), self.sample)
        independent: list[int] = []
        for at in range(len(self.names)):
            weights, error = _trimmed_fit(filled[:, independent], filled[:, at])
            matter = np.abs(weights) * filled[:, independent].std(axis=0) > max(error, 1e-6 * filled[:, at].std())
            related = [*np.compress(matter, independent).tolist(), at]
            independent.append(at)
            if len(related) > 1 and error < CLOSE_FIT * filled[:, at].std():
                sums = (self._sum(each, [other for other in related if other != each]) for each in related)
                ranked = sorted(filter(None, sums), key=lambda each: each.rank)
                if formula := next(filter(self._keep, ranked), None):
                    independent.remove(formula.at)

    def _sum(self, at: int, inputs: list[int]) -> FoundFormula | None:
        rows = self.sample[~np.isnan(self.sample[:, [at, *inputs]]).any(axis=1)]
        if not self.may_be_derived[at] or len(rows) < FEWEST_ROWS + 3 * len(inputs):
            return None
        weights, error = _trimmed_fit(rows[:, inputs], rows[:, at])
        # A column that is mostly one value can get its weight from a row or two that break the formula.
        left = rows[:, at] - rows[:, inputs] @ weights
        fits = np.abs(left - np.median(left)) <= 4 * error + 10.0 ** -self.decimals[at]
        unusual = (rows[:, inputs] != np.median(rows[:, inputs], axis=0)).T
        real = [each for each, own in zip(inputs, unusual, strict=True) if own.sum() > 2 and fits[own].mean() > 0.75]
        if real != inputs:
            return self._sum(at, real) if real else None
        terms = [quoted(self.names[each]) for each in inputs]
        return self._checked(at, inputs, terms, self.sample[:, inputs], weights, may_shift=True)

    def _products(self, at: int) -> Iterator[FoundFormula]:
        """In logarithms, c = k · a · bᵖ leaves a constant. So look for what leaves the least from row to row."""
        logs = np.log(self.sample[self.sample[:, at] > 0][:SCREENED_ROWS])
        steps = np.diff(logs, axis=0).T
        if not self.may_be_derived[at] or steps.shape[1] < FEWEST_ROWS / 2:
            return
        left = steps[at] - steps[None, :, None] - np.multiply.outer(POWERS, steps)[:, None]  # (p, a, b, rows)
        misfit = np.fmin(np.abs(left), CLOSE_FIT).mean(axis=-1)
        misfit[:, at] = misfit[:, :, at] = np.inf
        for best in np.argsort(misfit, axis=None, kind="stable")[:TRIED_PRODUCTS]:
            power, a, b = map(int, np.unravel_index(best, misfit.shape))
            first, second = quoted(self.names[a]), quoted(self.names[b])
            term = [f"{first} * {second}", f"{first} / {second}", f"{first} / {second} / {second}"][power]
            if np.isfinite(misfit[power, a, b]):
                yield from self._multiple(at, [a, b], term, self.sample[:, a] * self.sample[:, b] ** POWERS[power])

    def _logs(self, at: int) -> Iterator[FoundFormula]:
        for other, name in enumerate(self.names):
            if self.may_be_derived[at] and other != at and np.nanmin(self.sample[:, other]) >= 0:
                for shift, term in enumerate([f"log({quoted(name)})", f"log(1 + {quoted(name)})"]):
                    yield from self._multiple(at, [other], term, np.log(shift + self.sample[:, other]))

    def _multiple(self, at: int, inputs: list[int], term: str, values: Floats) -> Iterator[FoundFormula]:
        factors, sizes = self.sample[:, at] / values, np.abs(values)
        usable = np.isfinite(factors) & (factors != 0)
        if usable.sum() >= FEWEST_ROWS and not self.is_coarse[at]:
            factors = factors[usable & (sizes >= np.median(sizes[usable]))]  # rounding blurs the small ones
            low, factor, high = np.percentile(factors, [25, 50, 75])
            if high - low < CLOSE_FIT * abs(factor):
                formula = self._checked(at, inputs, [term], values[:, None], np.array([factor]), may_shift=False)
                yield from filter(None, [formula])

    def _checked(
        self, at: int, inputs: list[int], terms: list[str], values: Floats, weights: Floats, *, may_shift: bool
    ) -> FoundFormula | None:
        """Σ weight · term + constant, with round weights, if that gives the column. `values` is (rows, terms)."""
        known = np.isfinite(values).all(axis=1) & ~np.isnan(self.sample[:, at])
        values, observed, decimals = values[known], self.sample[known, at], self.decimals[at]
        # A column that is mostly one value would agree with almost anything there.
        telling = observed != np.median(observed)
        if telling.sum() < FEWEST_ROWS / 2:
            return None
        rounding, fits = (1e-6 if self.is_coarse[at] else 0.5001) * 10.0**-decimals, []
        for limit in DENOMINATORS:
            rounded = [_simplest(weight, limit) for weight in weights]
            left = observed - values @ np.array(rounded, dtype=float)
            for constant in [Fraction(0), _simplest(np.median(left), limit)][: 1 + may_shift]:
                fits.append((rounded, constant, np.abs(left - float(constant))))
        hits = [np.mean(errors <= rounding) for _, _, errors in fits]
        simplest = next(number for number, share in enumerate(hits) if share >= 0.99 * max(hits))
        rounded, constant, errors = fits[simplest]
        close = errors <= rounding + LEEWAY * np.ptp(np.percentile(observed[telling], [5, 95]))
        if min(close.mean(), close[telling].mean()) < NEARLY_ALL or not all(rounded):
            return None
        subtractions = sum(weight < 0 for weight in rounded)
        rank = (not mentions(self.names[at], COMPUTED), -decimals, subtractions, simplest // 2, -at)
        return FoundFormula(at, tuple(inputs), _written(rounded, terms, constant), decimals, rank)


def _decimals(values: Floats) -> int:
    """Those that it is written with; if it was never rounded, enough for about six digits."""
    written = written_decimals(values)
    return max(0, 6 - int(np.ceil(np.log10(np.median(np.abs(values[values != 0])))))) if written is None else written


def _simplest(number: float, limit: int) -> Fraction:
    return Fraction(float(number)).limit_denominator(limit)


def _trimmed_fit(inputs: Floats, observed: Floats) -> tuple[Floats, float]:
    """Least squares without the rows that fit worst: the weights, and the typical error."""
    scales = inputs.std(axis=0).clip(1e-300)
    design = np.column_stack([(inputs - inputs.mean(axis=0)) / scales, np.ones(len(inputs))])
    # Start without far rows, which would pull the fit to themselves and so never look bad.
    kept: Ints = np.argsort(np.abs(design).max(axis=1), kind="stable")[: int(0.95 * len(design))]
    for _ in range(4):
        weights = np.linalg.lstsq(design[kept], observed[kept])[0]
        errors = np.abs(observed - design @ weights)
        kept = np.flatnonzero(errors <= 2 * np.percentile(errors, 90) + 1e-9 * observed.std())
    return weights[:-1] / scales, float(np.sqrt(np.mean(errors[kept] ** 2)))


def _written(weights: Sequence[Fraction], terms: Sequence[str], constant: Fraction) -> str:
    """Such as "12 * `years`", or "`a` / 3 + `b` / 3 - 1"."""
    parts = []
    for weight, term in sorted(zip(weights, terms, strict=True), key=lambda pair: pair[0] < 0):
        if abs(weight.numerator) == 1:
            size = term if weight.denominator == 1 else f"{term} / {weight.denominator}"
        else:
            size = f"{abs(float(weight)):.10g} * {term}"
        parts.append(f"{'-' if weight < 0 else '+'} {size}")
    if constant:
        parts.append(f"{'-' if constant < 0 else '+'} {abs(float(constant)):.10g}")
    return " ".join(parts).removeprefix("+ ")
