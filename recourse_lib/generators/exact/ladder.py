"""One feature's allowed values, grouped into rungs within which no tree can tell them apart."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from recourse_lib.constraints import Lattice
from recourse_lib.core import Floats, Ints
from recourse_lib.generators.exact.program import ZERO, Program, Sum

MOST_WHOLE = 100_000  # steps; the solver cannot count more, so they are taken as a continuum and rounded outward


@dataclass(frozen=True)
class Ladder:
    """A rung runs from its value `near` the person's to its `far` one. Their own value is a rung by itself.

    The rungs' cost never falls on the way out from that one.
    """

    feature: int
    near: Floats
    far: Floats
    cost: Floats

    @classmethod
    def within(cls, budget: float, lattice: Lattice, feature: int, brackets: Floats | None) -> "Ladder":
        """Without `brackets` (2, n), each value is a rung."""
        own, price, grid = lattice.own[feature], lattice.price[feature], lattice.grid
        entry = 0 if lattice.entry is None else lattice.entry[feature]
        first, last = lattice.fewest[feature], lattice.most[feature]
        if not lattice.nominal[feature] and np.isfinite(reach := (budget - entry) / price * (1 + 1e-9)):
            lowest, highest = grid.between(own - reach, own + reach, feature)
            first, last = max(first, lowest), min(last, highest)
        apart = np.array([own, *lattice.codes.get(feature, ())])
        if brackets is None:
            starts = np.arange(first, last + 2)
        else:
            from_here, up_to = grid.between(np.append(brackets[1], apart), np.append(brackets[0], apart), feature)
            starts = np.unique(np.concatenate([[first, last + 1], from_here, up_to + 1]))
            starts = starts[(first <= starts) & (starts <= last + 1)]
        low, high = grid.at(starts[:-1], feature) + 0.0, grid.at(starts[1:] - 1, feature) + 0.0
        near, far = np.where(low > own, [low, high], [high, low])[:, ~np.isin(low, apart)]
        near, far = np.append(own, near), np.append(own, far)
        cost = (near != own) * (entry + price * (1 if lattice.nominal[feature] else np.abs(near - own)))
        ladder = cls(feature, near, far, cost).only(np.flatnonzero(cost <= budget))
        return ladder if lattice.nominal[feature] else ladder.only(np.argsort(ladder.near))

    def only(self, rungs: Any) -> "Ladder":
        return replace(self, near=self.near[rungs], far=self.far[rungs], cost=self.cost[rungs])

    @cached_property
    def own(self) -> int:
        return int(self.cost.argmin())

    @cached_property
    def outer(self) -> Ints:
        """Every rung but the person's own."""
        return np.delete(np.arange(len(self.near)), self.own)

    @cached_property
    def inner(self) -> Ints:
        """For each of those, its neighbour toward the person's."""
        return self.outer - np.sign(self.outer - self.own)


class Climb:
    """A ladder in a program. Each outer rung has a binary that is 1 if the answer is on it or further out.

    If the place `within` a rung matters too, two more variables count the steps up and down from its near end.
    """

    def __init__(self, program: Program, ladder: Ladder, lattice: Lattice, *, within: bool) -> None:
        self.ladder, self._lattice, feature = ladder, lattice, ladder.feature
        self.reached = program.variables(len(ladder.outer), whole=True)
        self._chain(program)
        self._step, self.up, self.down = 1 / lattice.grid.shift[feature], ZERO, ZERO
        if within:
            widths = ((ladder.far - ladder.near) / self._step).round()
            self.up, self.down = (self._steps(program, np.maximum(way * widths, 0)) for way in (1, -1))
        own = lattice.own[feature]
        moved = self.pick(ladder.near - own) + (self.up - self.down) * self._step
        self.change = replace(moved, low=ladder.far.min() - own, high=ladder.far.max() - own)
        self.changed = self.pick(ladder.cost > 0)
        self.cost = self.pick(ladder.cost) + (self.up + self.down) * (self._step * lattice.price[feature])

    def _chain(self, program: Program) -> None:
        ladder = self.ladder
        inner, first = ladder.inner - (ladder.inner > ladder.own), ladder.inner == ladder.own
        rows, limits = np.arange((~first).sum()), np.zeros((~first).sum())
        variables = np.append(self.reached[~first], self.reached[inner[~first]])
        program.require_rows(np.tile(rows, 2), variables, np.repeat([1.0, -1.0], len(rows)), limits - np.inf, limits)
        program.require(Sum(0, 0, 1, self.reached[first], np.ones(first.sum())), high=1)

    def _steps(self, program: Program, widths: Floats) -> Sum:
        if not (most := widths.max()):
            return ZERO
        steps = program.variable(whole=True, top=most) if most <= MOST_WHOLE else program.variable(whole=False) * most
        program.require(steps - self.pick(widths), high=0)
        return steps

    def pick(self, values: Any) -> Sum:
        """The one of `values`, a number for each rung, that belongs to the answer's."""
        values, ladder = np.asarray(values, dtype=float), self.ladder
        rises = values[ladder.outer] - values[ladder.inner]
        return Sum(values[ladder.own], values.min(), values.max(), self.reached[rises != 0], rises[rises != 0])

    def value(self, solution: Floats) -> float:
        ladder, grid = self.ladder, self._lattice.grid
        if (rung := round(self.pick(np.arange(len(ladder.near))).at(solution))) == ladder.own:
            return ladder.near[rung]
        further = np.ceil(self.up.at(solution) - 1e-6) - np.ceil(self.down.at(solution) - 1e-6)
        return float(grid.at(grid.steps(ladder.near[rung], ladder.feature).round() + further, ladder.feature) + 0.0)
