"""One feature's allowed values, grouped into intervals within which no tree can tell them apart."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.schema import Lattice
from recourse_lib.toolkit.exact.program import ZERO, Program, Sum

MOST_WHOLE = 100_000  # steps; the solver cannot count more, so they are taken as a continuum and rounded outward


@dataclass(frozen=True)
class Partition:
    """An interval runs from its value `near` the person's to its `far` one. Their own value is an interval by itself.

    The intervals' cost never falls on the way out from that one.
    """

    feature: int
    near: Floats
    far: Floats
    cost: Floats

    @classmethod
    def within(cls, budget: float, lattice: Lattice, feature: int, brackets: Floats | None) -> "Partition":
        """Without `brackets` (2, n), each value is an interval."""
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
        partition = cls(feature, near, far, cost).only(np.flatnonzero(cost <= budget))
        return partition if lattice.nominal[feature] else partition.only(np.argsort(partition.near))

    def only(self, intervals: Any) -> "Partition":
        return replace(self, near=self.near[intervals], far=self.far[intervals], cost=self.cost[intervals])

    @cached_property
    def own(self) -> int:
        return int(self.cost.argmin())

    @cached_property
    def outer(self) -> Ints:
        """Every interval but the person's own."""
        return np.delete(np.arange(len(self.near)), self.own)

    @cached_property
    def inner(self) -> Ints:
        """For each of those, its neighbour toward the person's."""
        return self.outer - np.sign(self.outer - self.own)


class Encoding:
    """A partition in a program. Each outer interval has a binary that is 1 if the answer is on it or further out.

    If the place `within` an interval matters too, two more variables count the steps up and down from its near end.
    """

    def __init__(self, program: Program, partition: Partition, lattice: Lattice, *, within: bool) -> None:
        self.partition, self._lattice, feature = partition, lattice, partition.feature
        self.reached = program.variables(len(partition.outer), whole=True)
        self._chain(program)
        self._step, self.up, self.down = 1 / lattice.grid.shift[feature], ZERO, ZERO
        if within:
            widths = ((partition.far - partition.near) / self._step).round()
            self.up, self.down = (self._steps(program, np.maximum(way * widths, 0)) for way in (1, -1))
        own = lattice.own[feature]
        moved = self.pick(partition.near - own) + (self.up - self.down) * self._step
        self.change = replace(moved, low=partition.far.min() - own, high=partition.far.max() - own)
        self.changed = self.pick(partition.cost > 0)
        self.cost = self.pick(partition.cost) + (self.up + self.down) * (self._step * lattice.price[feature])

    def _chain(self, program: Program) -> None:
        partition = self.partition
        inner, first = partition.inner - (partition.inner > partition.own), partition.inner == partition.own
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
        """The one of `values`, a number for each interval, that belongs to the answer's."""
        values, partition = np.asarray(values, dtype=float), self.partition
        rises = values[partition.outer] - values[partition.inner]
        return Sum(values[partition.own], values.min(), values.max(), self.reached[rises != 0], rises[rises != 0])

    def value(self, solution: Floats) -> float:
        partition, grid = self.partition, self._lattice.grid
        if (interval := round(self.pick(np.arange(len(partition.near))).at(solution))) == partition.own:
            return partition.near[interval]
        further = np.ceil(self.up.at(solution) - 1e-6) - np.ceil(self.down.at(solution) - 1e-6)
        return float(
            grid.at(grid.steps(partition.near[interval], partition.feature).round() + further, partition.feature) + 0.0
        )
