"""How a node follows from its parents and its own noise U. An equation takes the parents by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.special import expit, log_softmax, softmax

from recourse_lib.base import Floats
from recourse_lib.papers.causal.noise import Noise

Equation = Callable[..., Any]


class Linear:
    """The equation Σ coefficient · parent. Saying that an equation is linear unlocks a closed form."""

    def __init__(self, /, **coefficients: float) -> None:
        self.coefficients, self.parents = coefficients, tuple(coefficients)

    def __str__(self) -> str:
        return " + ".join(name if each == 1 else f"{each:g} * {name}" for name, each in self.coefficients.items())

    def __call__(self, /, **parents: Any) -> Any:
        return sum(coefficient * parents[name] for name, coefficient in self.coefficients.items())


class Formula(str):
    """A built-in equation as Python text, so that the page which prints it cannot drift from the code."""

    @property
    def parents(self) -> tuple[str, ...]:
        return _compiled(self).co_names

    def __call__(self, /, **parents: Any) -> Any:
        return eval(_compiled(self), {}, parents)


_compiled = cache(partial(compile, filename="equation", mode="eval"))


@dataclass(frozen=True)
class Additive:
    """X = equation(parents) + U."""

    equation: Equation
    noise: Noise

    def draw_noise(self, count: int, rng: np.random.Generator) -> Floats:
        return self.noise.draw(count, rng)

    def value(self, level: Floats, noise: Floats) -> Floats:
        """X, where `level` is the equation's output."""
        return level + noise

    def log_likelihood(self, level: Floats, value: Floats) -> Floats:
        return self.noise.log_likelihood(self.inside(value) - level)

    def inside(self, value: Floats) -> Floats:
        """equation(parents) + U, given X."""
        return value

    def moved(self, value: Floats, inside: Floats, shift: Floats) -> Floats:
        """X with the same U, once the equation's output has changed by `shift`."""
        return value + shift


@dataclass(frozen=True)
class Transformed(Additive):
    """X = transform(equation(parents) + U). Likelihoods leave out the transform's slope, which depends on X alone."""

    transform: Callable[[Floats], Floats]
    inverse: Callable[[Floats], Floats]

    def value(self, level: Floats, noise: Floats) -> Floats:
        return self.transform(level + noise)

    def inside(self, value: Floats) -> Floats:
        return self.inverse(value)

    def moved(self, value: Floats, inside: Floats, shift: Floats) -> Floats:
        return np.where(shift == 0, value, self.transform(inside + shift))


@dataclass(frozen=True)
class Logistic:
    """X = 1 if U ≤ σ(equation(parents)), else 0, with U ~ Uniform(0, 1)."""

    equation: Equation
    values = (0, 1)

    def draw_noise(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.random(count)

    def value(self, level: Floats, noise: Floats) -> Floats:
        return (noise <= expit(level)).astype(float)

    def log_likelihood(self, level: Floats, value: Floats) -> Floats:
        odds = (2 * value - 1) * level  # SciPy's log_expit is the same, and four times as slow
        return np.where((value == 0) | (value == 1), np.minimum(odds, 0) - np.log1p(np.exp(-np.abs(odds))), -np.inf)

    def interval(self, level: Floats, value: Floats) -> tuple[Floats, Floats]:
        """Where U lies, given X."""
        return np.where(value == 1, 0, expit(level)), np.where(value == 1, expit(level), 1)


@dataclass(frozen=True, eq=False)
class Categorical:
    """X is the first of `values` whose cumulative share of softmax(equation(parents)) passes U ~ Uniform(0, 1)."""

    equation: Equation  # gives (..., values)
    values: Floats  # an action moves a person toward a neighbour in this order

    def draw_noise(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.random(count)

    def value(self, level: Floats, noise: Floats) -> Floats:
        return self.values[(noise[:, None] > softmax(level, axis=1).cumsum(axis=1)[:, :-1]).sum(axis=1)]

    def log_likelihood(self, level: Floats, value: Floats) -> Floats:
        return np.where(value[:, None] == self.values, log_softmax(level, axis=1), -np.inf).max(axis=1)

    def interval(self, level: Floats, value: Floats) -> tuple[Floats, Floats]:
        """Where U lies, given X."""
        shares = softmax(level, axis=1)
        places = np.arange(len(self.values)) - (self.values == value[:, None]).argmax(axis=1, keepdims=True)
        return (shares * (places < 0)).sum(axis=1), (shares * (places <= 0)).sum(axis=1)

    def chances(self, level: Floats, low: Floats, high: Floats) -> Floats:
        """(rows, values): the probability of each value, if U lies between `low` and `high`."""
        below = (softmax(level, axis=1).cumsum(axis=1)[:, :-1] - low[:, None]) / (high - low).clip(1e-300)[:, None]
        return np.diff(below.clip(0, 1).round(12), prepend=0, append=1)


Mechanism = Additive | Logistic | Categorical
