"""One model's margins for one person, within their partitions: the leaves that are left, and the linear terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recourse_lib.base import Bools, Floats, Ints, ragged_ranges
from recourse_lib.base.schema import Lattice
from recourse_lib.toolkit.exact.partition import Encoding, Partition
from recourse_lib.toolkit.exact.program import Program, Sum
from recourse_lib.toolkit.exact.reading.structure import Structure

MOST_CELLS = 50_000_000  # of intervals by tests, or of intervals by the estimator's columns
MOST_BRANCHES = 150_000


class TooLarge(Exception):
    """The program would not fit in memory, or could not be solved in any time that a caller waits."""


def single_changes(own: Floats, partitions: Sequence[Partition], values: Sequence[Floats]) -> Floats:
    """The person's row, and then a row for each of each partition's `values`."""
    features = np.repeat([partition.feature for partition in partitions], list(map(len, values))).astype(np.int64)
    rows = np.tile(own, (1 + len(features), 1))
    rows[1 + np.arange(len(features)), features] = np.concatenate([np.empty(0), *values])
    return rows


def _by_partition(
    structure: Structure, person: int, own: Floats, partitions: Sequence[Partition], end: str
) -> list[Floats]:
    """The estimator's inputs for the person, and then at this end of each partition's intervals."""
    values = [getattr(partition, end) for partition in partitions]
    if sum(map(len, values)) * max(structure.width, len(own)) > MOST_CELLS:
        raise TooLarge
    inputs = structure.inputs(person, single_changes(own, partitions, values))
    return np.split(inputs, np.cumsum([1, *map(len, values)])[:-1])


class LinearMargins:
    def __init__(self, structure: Structure, person: int, lattice: Lattice, partitions: Sequence[Partition]) -> None:
        assert structure.weights is not None
        slopes = structure.weights @ structure.signs
        (own, *near), (_, *far) = (
            _by_partition(structure, person, lattice.own, partitions, end) for end in ("near", "far")
        )
        self._own, self._shift = (own @ slopes)[0] + structure.offsets, lattice.grid.shift
        self._near, self._far = ([(inputs - own) @ slopes for inputs in end] for end in (near, far))
        self._partitions = partitions
        self.valued = np.array([each.any() for each in self._far], dtype=bool)
        gains = (np.maximum(a, b).max(axis=0) for a, b in zip(self._near, self._far, strict=True))
        self.highest = self._own + sum(gains)

    def signature(self, at: int) -> Bools:
        return np.zeros((len(self._partitions[at].near), 0), dtype=bool)

    def write(self, program: Program, encodings: Sequence[Encoding], kept: Sequence[Ints]) -> list[Sum]:
        margins = list(map(Sum.of, self._own))
        for at in np.flatnonzero(self.valued).tolist():
            partition, encoding, near = self._partitions[at], encodings[at], self._near[at]
            widest = np.abs(widths := (partition.far - partition.near) * self._shift[partition.feature]).argmax()
            for which, slope in enumerate((self._far[at][widest] - near[widest]) / (widths[widest] or 1)):
                margins[which] += encoding.pick(near[:, which]) + (encoding.up - encoding.down) * slope
        return margins


class _Paths(NamedTuple):
    """Paths from the roots, each as far as one `node`."""

    node: Ints
    tree: Ints
    flow: Ints  # the variable that says whether it is taken
    spent: Floats  # (paths, 2): the least cost, and number of changes, that it needs
    box: NDArray[np.int32]  # (paths, 2, partitions): the first and last interval that it allows

    def at(self, chosen: Ints | Bools) -> "_Paths":
        return _Paths._make(each[chosen] for each in self)


class TreeMargins:
    """A unit of flow runs from each root to a leaf, and may take a branch only if the feature's interval does.

    That is the formulation of Parmentier and Vidal (2021), with the binaries of Mišić (2020). Branches that cost more
    than the `budget` to reach, or too many changes, are left out.
    """

    def __init__(
        self,
        structure: Structure,
        person: int,
        lattice: Lattice,
        partitions: Sequence[Partition],
        budget: float,
        costless: Sequence[int],
    ) -> None:
        self._costless = costless
        self._structure, self._partitions, self.valued = structure, partitions, np.zeros(len(partitions), dtype=bool)
        self._route(*_by_partition(structure, person, lattice.own, partitions, "near"))
        self._descend(lattice, budget)
        self._best, self._worst = np.full(
            (2, len(structure.ensemble.roots), len(structure.offsets)), [[[-np.inf]], [[np.inf]]]
        )
        self._values = structure.ensemble.values[self._leaves[0]] @ structure.signs
        np.maximum.at(self._best, self._leaves[1], self._values)
        np.minimum.at(self._worst, self._leaves[1], self._values)
        self.highest = structure.offsets + self._best.sum(axis=0)

    def _route(self, own: Floats, *inputs: Floats) -> None:
        """For each test: the partition that it depends on, and the first and last interval on each side.

        One that depends on none has a partition past the last, of one interval.
        """
        ensemble, count = self._structure.ensemble, len(self._partitions)
        owner = np.full(own.shape[1], count)
        for at, each in enumerate(inputs):
            owner[~((each == own) | (np.isnan(each) & np.isnan(own))).all(axis=0)] = at
        columns = ensemble.columns
        self._owner, self._spans = owner[columns], np.empty((2, 2, len(columns)), dtype=np.int64)
        self._tests = [np.flatnonzero(self._owner == at) for at in range(count + 1)]
        if sum(len(each) * len(tests) for each, tests in zip(inputs, self._tests, strict=False)) > MOST_CELLS:
            raise TooLarge
        self._left = []
        for each, tests in zip([*inputs, own], self._tests, strict=True):
            self._left.append(left := ensemble.goes_left(tests, each[:, columns[tests]]))
            for side, goes in enumerate((left, ~left)):
                last = np.where(goes.any(axis=0), len(goes) - 1 - goes[::-1].argmax(axis=0), -1)
                self._spans[side][:, tests] = goes.argmax(axis=0), last

    def _descend(self, lattice: Lattice, budget: float) -> None:
        """Level by level, through all trees at once, until every path has reached a leaf or the limits."""
        ensemble, (starts, own, needs) = self._structure.ensemble, self._needs(lattice)
        limits, trees = np.array([budget, lattice.max_features]) * (1 + 1e-9), np.arange(len(ensemble.roots))
        everything = np.tile(np.array([0 * own, np.diff(starts) - 1], dtype=np.int32), (len(trees), 1, 1))
        paths = _Paths(ensemble.roots, trees, trees, np.zeros((len(trees), 2)), everything)
        self._leaves, self._branches = np.empty((3, 0), dtype=np.int64), np.empty((4, 0), dtype=np.int64)
        self._flows, self._forks = len(trees), np.empty(0, dtype=np.int64)
        while len(paths.node):
            is_leaf = ensemble.test_of[paths.node] < 0
            self._leaves = np.hstack([self._leaves, np.array([paths.node, paths.tree, paths.flow])[:, is_leaf]])
            paths = paths.at(~is_leaf)

            # The intervals that are left on each side of each path's test, as (sides, paths).
            tests = ensemble.test_of[paths.node]
            owner = self._owner[tests]
            first, last = paths.box[np.arange(len(tests)), :, owner].T
            low, high = np.maximum(self._spans[:, 0, tests], first), np.minimum(self._spans[:, 1, tests], last)
            forks = (low <= high).all(axis=0)
            self._forks = np.append(self._forks, paths.flow[forks])

            # A side costs what its interval nearest to the person's own does.
            was = needs[starts[owner] + own[owner].clip(first, last)]
            spent = paths.spent + needs[starts[owner] + own[owner].clip(low, high).clip(first, last)] - was
            side, at = np.nonzero((low <= high) & (spent <= limits).all(axis=2))

            paths = paths.at(at)._replace(node=ensemble.children[side, paths.node[at]], spent=spent[side, at])
            paths.box[np.arange(len(at)), :, owner[at]] = np.column_stack([low[side, at], high[side, at]])
            self._branch(paths, forks[at], tests[at], side)

    def _branch(self, paths: _Paths, forked: Bools, tests: Ints, side: Ints) -> None:
        """A path gets a new flow only where both sides of its test could be reached."""
        new = self._flows + np.arange(forked.sum())
        self._branches = np.hstack([self._branches, [paths.flow[forked], new, tests[forked], side[forked]]])
        paths.flow[forked] = new
        self._flows += len(new)
        if self._flows > MOST_BRANCHES:
            raise TooLarge

    def _needs(self, lattice: Lattice) -> tuple[Ints, Ints, Floats]:
        """Each partition's first and own interval; and for each interval, its least cost and number of changes."""
        share = np.ones(len(lattice.own))
        share[self._costless] = 0
        for columns, _ in lattice.groups:  # one change of category moves several dummies
            share[columns] = 1 / (1 + lattice.own[columns].sum())
        needs = [np.column_stack([each.cost, each.cost > 0]) * share[each.feature] for each in self._partitions]
        needs.append(np.zeros((1, 2)))
        return (
            np.cumsum([0, *map(len, needs)]),
            np.array([*(each.own for each in self._partitions), 0]),
            np.vstack(needs),
        )

    def _used(self, at: int) -> Bools:
        return np.isin(self._tests[at], self._branches[2])

    def signature(self, at: int) -> Bools:
        """(intervals, tests): all that the trees can tell of this partition's intervals."""
        return self._left[at][:, self._used(at)]

    def write(self, program: Program, encodings: Sequence[Encoding], kept: Sequence[Ints]) -> list[Sum]:
        """`kept` are the intervals of each partition that its encoding still has."""
        flows, trees = program.variables(self._flows, whole=False), len(self._best)
        program.require_rows(np.arange(trees), flows[:trees], np.ones(trees), *np.ones((2, trees)))
        parent, child, _, _ = self._branches
        forks = np.sort(self._forks)
        rows, weights = (
            np.append(np.searchsorted(forks, parent), np.arange(len(forks))),
            np.repeat([1.0, -1.0], [len(child), len(forks)]),
        )
        program.require_rows(rows, flows[np.append(child, forks)], weights, *np.zeros((2, len(forks))))
        for at, encoding in enumerate(encodings):
            self._gate(program, flows, at, encoding, kept[at])
        _, tree, flow = self._leaves
        losses, lowest = self._values - self._best[tree], self._structure.offsets + self._worst.sum(axis=0)
        return [
            Sum(high, low, high, flows[flow], loss)
            for high, low, loss in zip(self.highest, lowest, losses.T, strict=True)
        ]

    def _gate(self, program: Program, flows: Ints, at: int, encoding: Encoding, kept: Ints) -> None:
        """flow ≤ 1 if the interval is on the branch's side, and else 0."""
        _, child, tests, side = self._branches[:, self._owner[self._branches[2]] == at]
        if not len(child):
            return
        left, partition = self.signature(at)[kept].T.astype(np.int8), encoding.partition
        test, interval = (rises := left[:, partition.outer] - left[:, partition.inner]).nonzero()
        which = np.searchsorted(self._tests[at][self._used(at)], tests)
        branch, entry = ragged_ranges(np.searchsorted(test, which), np.searchsorted(test, which + 1))
        weights = rises[test[entry], interval[entry]] * (2.0 * side[branch] - 1)
        rows, variables = (
            np.append(branch, np.arange(len(child))),
            np.append(encoding.reached[interval[entry]], flows[child]),
        )
        highs = (left[which, partition.own] != side) * 1.0
        program.require_rows(rows, variables, np.append(weights, np.ones(len(child))), highs - np.inf, highs)
