"""A mixed-integer linear program that is written a condition at a time, and solved by HiGHS."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from recourse_lib.base import Floats, Ints

LARGEST = 1e3  # of a row's weights and of the objective, so that the solver's absolute tolerances are small beside them
GAP = 1e-6


@dataclass(frozen=True)
class Sum:
    """constant + Σ weights · variables. It lies from `low` to `high`."""

    constant: float = 0
    low: float = 0
    high: float = 0
    variables: Ints = field(default_factory=lambda: np.empty(0, dtype=np.int64))
    weights: Floats = field(default_factory=lambda: np.empty(0))

    @classmethod
    def of(cls, value: "Sum | float") -> "Sum":
        return value if isinstance(value, Sum) else cls(float(value), float(value), float(value))

    def __add__(self, other: "Sum | float") -> "Sum":
        other = Sum.of(other)
        terms = np.append(self.variables, other.variables), np.append(self.weights, other.weights)
        return Sum(self.constant + other.constant, self.low + other.low, self.high + other.high, *terms)

    def __mul__(self, factor: float) -> "Sum":
        low, high = sorted([self.low * factor, self.high * factor])
        return Sum(self.constant * factor, low, high, self.variables, self.weights * factor)

    def __sub__(self, other: "Sum | float") -> "Sum":
        return self + Sum.of(other) * -1

    def at(self, solution: Floats) -> float:
        return self.constant + float(self.weights @ solution[self.variables])


ZERO, ONE = Sum.of(0), Sum.of(1)


@dataclass(frozen=True)
class Solution:
    """`bound` is proven of the objective: infinite if nothing is feasible, and minus that if nothing is known."""

    solution: Floats | None
    bound: float


class Program:
    """Every variable runs from 0 to its own top."""

    def __init__(self) -> None:
        self._tops, self._whole = [1.0], [True]  # a spare one, since the solver needs one at least
        self._entries: list[tuple[Ints, Ints, Floats]] = []
        self._lows, self._highs = list[float](), list[float]()
        self.require(ZERO)

    def variables(self, count: int, *, whole: bool, top: float = 1) -> Ints:
        self._tops += [top] * count
        self._whole += [whole] * count
        return np.arange(len(self._tops) - count, len(self._tops))

    def variable(self, *, whole: bool, top: float = 1) -> Sum:
        return Sum(0, 0, top, self.variables(1, whole=whole, top=top), np.ones(1))

    def are_whole(self, variables: Ints) -> bool:
        return all(self._whole[at] for at in variables.tolist())

    def require(self, total: Sum, low: float = -np.inf, high: float = np.inf) -> None:
        scale = LARGEST / (np.abs(total.weights).max(initial=0) or abs(total.constant) or 1)
        limits = ([(end - total.constant) * scale] for end in (low, high))
        self.require_rows(np.zeros_like(total.variables), total.variables, total.weights * scale, *limits)

    def require_rows(self, rows: Ints, variables: Ints, weights: Floats, lows: Any, highs: Any) -> None:
        """Many at once. `rows` count from 0."""
        self._entries.append((rows + len(self._lows), variables, weights))
        self._lows += list(lows)
        self._highs += list(highs)

    def minimise(self, objective: Sum, **limits: Any) -> Solution:
        """`limits` are options of `scipy.optimize.milp`."""
        rows, variables, weights = map(np.concatenate, zip(*self._entries, strict=True))
        places = rows.astype(np.int32), variables.astype(np.int32)
        matrix = coo_array((weights, places), shape=(len(self._lows), len(self._tops))).tocsc()
        matrix.eliminate_zeros()
        scale = LARGEST / (objective.high or 1)
        result = milp(
            np.bincount(objective.variables, objective.weights * scale, len(self._tops)).astype(float),
            integrality=self._whole,
            bounds=Bounds(0, self._tops),
            constraints=LinearConstraint(matrix, self._lows, self._highs),
            options={"mip_rel_gap": GAP, **limits},
        )
        if result.x is None:  # SciPy gives a faulty program the status of an infeasible one
            return Solution(None, np.inf if result.status == 2 and "infeasible" in result.message else -np.inf)
        return Solution(
            np.where(self._whole, result.x.round(), result.x), result.mip_dual_bound / scale + objective.constant
        )
