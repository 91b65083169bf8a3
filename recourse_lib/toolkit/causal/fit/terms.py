"""The terms that an equation is a weighted sum of. A term is a product of shapes, each of one parent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.stats import skew

from recourse_lib.base import Floats

KNOTS = 5

Term = tuple[tuple[str, str], ...]  # (parent, shape) for each factor
WORDS = {"line": "{}", "itself": "{}", "log": "log({})", "inverse": "1/{}", "bends": "curve({})", "levels": "[{}]"}


@dataclass(frozen=True)
class Scale:
    """log(x + offset), or x itself where there is no offset; and its way back."""

    offset: float | None = None

    @classmethod
    def logarithmic(cls, observed: Floats) -> "Scale":
        """For an amount that is never negative. Zero gets the smallest other value added."""
        return cls(0.0 if observed.min() > 0 else float(observed[observed > 0].min()))

    def __call__(self, values: Floats) -> Floats:
        return values if self.offset is None else np.log(np.maximum(values + self.offset, 1e-300))

    def back(self, scaled: Floats) -> Floats:
        return scaled if self.offset is None else np.exp(np.minimum(scaled, 700)) - self.offset


class Parent:
    """The shapes in which one parent can enter an equation. A category has only its `levels`."""

    def __init__(self, observed: Floats, levels: int) -> None:
        self.levels, self.distinct = levels, len(np.unique(observed))
        self.is_positive = not levels and observed.min() > 0
        self.scales = {} if levels else {"line": Scale()}
        if not levels and observed.min() >= 0 and self.distinct > 2:
            self.scales["log"] = Scale.logarithmic(observed)
        self.moments = {name: (at(observed).mean(), at(observed).std() or 1.0) for name, at in self.scales.items()}
        self.plain, self.spline = "levels" if levels else "line", None
        if not levels and self.distinct > 2:
            # A curve bends around the more symmetric scale, on which the rows are more evenly spread.
            self.plain = min(self.scales, key=lambda name: abs(skew(self.scales[name](observed))))
            spread = np.unique(self.columns(self.plain, observed))
            knots = np.quantile(spread, np.linspace(0, 1, min(KNOTS, len(spread))))
            self.spline = CubicSpline(knots, np.eye(len(knots))[:, 1:-1], bc_type="natural")

    def columns(self, shape: str, values: Floats) -> Floats:
        """(rows, columns). Beyond the table's range a curve goes on as its straight part does."""
        if shape == "levels":
            return (values[:, None] == np.arange(self.levels)) * 1.0
        if shape == "bends":
            assert self.spline
            return self.spline(self.columns(self.plain, values)[:, 0].clip(self.spline.x[0], self.spline.x[-1]))
        if shape in self.scales:
            mean, spread = self.moments[shape]
            return (self.scales[shape](values)[:, None] - mean) / spread
        share = values[:, None] / self.moments["line"][0]
        return share if shape == "itself" else 1 / np.maximum(share, 1e-100)

    def unit(self, shape: str) -> float:
        """What its one column has been divided by."""
        mean = self.moments["line"][0]
        return self.moments[shape][1] if shape in self.scales else {"itself": mean, "inverse": 1 / mean}[shape]


def design(parents: Mapping[str, Parent], terms: Sequence[Term], values: Mapping[str, Floats]) -> list[Floats]:
    """Each term's (rows, columns)."""
    shapes = {factor for term in terms for factor in term}
    columns = {(name, shape): parents[name].columns(shape, values[name]) for name, shape in shapes}
    return [reduce(_every_product, (columns[factor] for factor in term)) for term in terms]


def _every_product(left: Floats, right: Floats) -> Floats:
    return (left[:, :, None] * right[:, None, :]).reshape(len(left), left.shape[1] * right.shape[1])


@dataclass(frozen=True)
class Equation:
    """constant + Σ weight · column. A category has a constant and weights for each of its values."""

    parents: Mapping[str, Parent]
    terms: tuple[Term, ...]
    constant: Floats
    weights: Floats

    def __call__(self, /, **values: Floats) -> Floats:
        columns = (column for block in design(self.parents, self.terms, values) for column in block.T)
        # Not a matrix product, whose last bits depend on the batch: an undisturbed node must come back exactly.
        return sum((np.multiply.outer(*pair) for pair in zip(columns, self.weights, strict=True)), self.constant)

    def __str__(self) -> str:
        """A term of one column shows its weight, in the table's units. Those that add nothing are left out."""
        blocks = design(self.parents, self.terms, {name: np.ones(1) for name in self.parents})
        ends = np.cumsum([block.shape[1] for block in blocks])
        words = ["constant"]
        for term, weights in zip(self.terms, np.split(self.weights, ends[:-1]), strict=True):
            text = " × ".join(WORDS[shape].format(name) for name, shape in term).replace(" × 1/", " / ")
            if weights.size == 1 and all(shape not in ("bends", "levels") for _, shape in term):
                text = (
                    f"{weights.item() / np.prod([self.parents[name].unit(shape) for name, shape in term]):.3g} {text}"
                )
            if np.abs(weights).max() > 1e-6 * np.abs(self.weights).max():
                words.append(text)
        return " + ".join(words).replace("+ -", "− ")
