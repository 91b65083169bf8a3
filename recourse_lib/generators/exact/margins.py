"""One model's margins for one person, as far as their ladders reach: the leaves that are left, and the linear terms."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array, vstack

from recourse_lib.constraints import Lattice
from recourse_lib.core import Bools, Floats, Ints
from recourse_lib.generators.exact.ladder import Climb, Ladder
from recourse_lib.generators.exact.program import Program, Sum
from recourse_lib.models.insides.structure import Structure

MOST_CELLS = 50_000_000  # of rungs by tests, or of rungs by the estimator's columns
MOST_BRANCHES = 150_000


class TooLarge(Exception):
    """The program would not fit in memory, or could not be solved in any time that a caller waits."""


def single_changes(own: Floats, ladders: Sequence[Ladder], values: Sequence[Floats]) -> Floats:
    """The person's row, and then a row for each of each ladder's `values`."""
    features = np.repeat([ladder.feature for ladder in ladders], list(map(len, values))).astype(np.int64)
    rows = np.tile(own, (1 + len(features), 1))
    rows[1 + np.arange(len(features)), features] = np.concatenate([np.empty(0), *values])
    return rows


def _by_ladder(structure: Structure, person: int, own: Floats, ladders: Sequence[Ladder], end: str) -> list[Floats]:
    """The estimator's inputs for the person, and then at this end of each ladder's rungs."""
    values = [getattr(ladder, end) for ladder in ladders]
    if sum(map(len, values)) * max(structure.width, len(own)) > MOST_CELLS:
        raise TooLarge
    inputs = structure.inputs(person, single_changes(own, ladders, values))
    return np.split(inputs, np.cumsum([1, *map(len, values)])[:-1])


class LinearMargins:
    def __init__(self, structure: Structure, person: int, lattice: Lattice, ladders: Sequence[Ladder]) -> None:
        assert structure.weights is not None
        slopes = structure.weights @ structure.signs
        (own, *near), (_, *far) = (_by_ladder(structure, person, lattice.own, ladders, end) for end in ("near", "far"))
        self._own, self._shift = (own @ slopes)[0] + structure.offsets, lattice.grid.shift
        self._near, self._far = ([(inputs - own) @ slopes for inputs in end] for end in (near, far))
        self._ladders = ladders
        self.valued = np.array([each.any() for each in self._far], dtype=bool)
        gains = (np.maximum(a, b).max(axis=0) for a, b in zip(self._near, self._far, strict=True))
        self.highest = self._own + sum(gains)

    def signature(self, at: int) -> Bools:
        return np.zeros((len(self._ladders[at].near), 0), dtype=bool)

    def write(self, program: Program, climbs: Sequence[Climb], kept: Sequence[Ints]) -> list[Sum]:
        margins = list(map(Sum.of, self._own))
        for at in np.flatnonzero(self.valued).tolist():
            ladder, climb, near = self._ladders[at], climbs[at], self._near[at]
            widest = np.abs(widths := (ladder.far - ladder.near) * self._shift[ladder.feature]).argmax()
            for which, slope in enumerate((self._far[at][widest] - near[widest]) / (widths[widest] or 1)):
                margins[which] += climb.pick(near[:, which]) + (climb.up - climb.down) * slope
        return margins


class TreeMargins:
    """A unit of flow runs from each root to a leaf, and may take a branch only if the feature's rung does.

    That is the formulation of Parmentier and Vidal (2021), with the binaries of Mišić (2020). Branches that cost more
    than the `budget` to reach, or too many changes, are left out.
    """

    def __init__(
        self,
        structure: Structure,
        person: int,
        lattice: Lattice,
        ladders: Sequence[Ladder],
        budget: float,
        costless: Sequence[int],
    ) -> None:
        self._costless = costless
        self._structure, self._ladders, self.valued = structure, ladders, np.zeros(len(ladders), dtype=bool)
        self._route(*_by_ladder(structure, person, lattice.own, ladders, "near"))
        self._descend(lattice, budget)
        self._best, self._worst = np.full(
            (2, len(structure.ensemble.roots), len(structure.offsets)), [[[-np.inf]], [[np.inf]]]
        )
        self._values = structure.ensemble.values[self._leaves[0]] @ structure.signs
        np.maximum.at(self._best, self._leaves[1], self._values)
        np.minimum.at(self._worst, self._leaves[1], self._values)
        self.highest = structure.offsets + self._best.sum(axis=0)

    def _route(self, own: Floats, *inputs: Floats) -> None:
        """For each test: the ladder that it depends on, and the first and last rung on each side.

        One that depends on none has a ladder past the last, of one rung.
        """
        ensemble, count = self._structure.ensemble, len(self._ladders)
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
        """Level by level, through all trees at once. A branch is numbered only where both sides can be reached."""
        ensemble, (starts, own, needs) = self._structure.ensemble, self._needs(lattice)
        limits = np.array([budget, lattice.max_features]) * (1 + 1e-9)
        node, tree = ensemble.roots, np.arange(len(ensemble.roots))
        flow, spent, self._flows = tree.copy(), np.zeros((len(tree), 2)), len(tree)
        box = np.tile(np.array([0 * own, np.diff(starts) - 1], dtype=np.int32), (len(tree), 1, 1))
        leaves, branches, self._forks = [], [np.empty((4, 0), dtype=np.int64)], np.empty(0, dtype=np.int64)
        while len(node):
            is_leaf = ensemble.test_of[node] < 0
            leaves.append(np.array([node, tree, flow])[:, is_leaf])
            tests = ensemble.test_of[node[splits := np.flatnonzero(~is_leaf)]]
            ladder, before = self._owner[tests], box[splits, :, self._owner[tests]].T
            low, high = np.maximum(self._spans[:, 0, tests], before[0]), np.minimum(self._spans[:, 1, tests], before[1])
            forks = (low <= high).all(axis=0)
            self._forks = np.append(self._forks, flow[splits[forks]])
            side, at = np.nonzero(low <= high)
            first, rung = starts[ladder[at]], own[ladder[at]]
            now, was = rung.clip(low[side, at], high[side, at]), rung.clip(before[0, at], before[1, at])
            spent = spent[splits[at]] + needs[first + now] - needs[first + was]
            side, at, spent = (each[(spent <= limits).all(axis=1)] for each in (side, at, spent))
            node, tree, flow, box = (
                ensemble.children[side, node[splits[at]]],
                tree[splits[at]],
                flow[splits[at]],
                box[splits[at]],
            )
            box[np.arange(len(at)), :, ladder[at]] = np.column_stack([low[side, at], high[side, at]])
            new = np.flatnonzero(forks[at])
            branches.append(np.array([flow[new], self._flows + np.arange(len(new)), tests[at[new]], side[new]]))
            flow[new], self._flows = branches[-1][1], self._flows + len(new)
            if self._flows > MOST_BRANCHES:
                raise TooLarge
        self._leaves, self._branches = np.hstack(leaves), np.hstack(branches)

    def _needs(self, lattice: Lattice) -> tuple[Ints, Ints, Floats]:
        """Where each ladder's rungs begin, its own, and each rung's least cost and number of changes (rungs, 2)."""
        share = np.ones(len(lattice.own))
        share[self._costless] = 0
        for columns, _ in lattice.groups:  # one change of category moves several dummies
            share[columns] = 1 / (1 + lattice.own[columns].sum())
        needs = [np.column_stack([each.cost, each.cost > 0]) * share[each.feature] for each in self._ladders]
        needs.append(np.zeros((1, 2)))
        return np.cumsum([0, *map(len, needs)]), np.array([*(each.own for each in self._ladders), 0]), np.vstack(needs)

    def _used(self, at: int) -> Bools:
        return np.isin(self._tests[at], self._branches[2])

    def signature(self, at: int) -> Bools:
        """(rungs, tests): all that the trees can tell of this ladder's rungs."""
        return self._left[at][:, self._used(at)]

    def write(self, program: Program, climbs: Sequence[Climb], kept: Sequence[Ints]) -> list[Sum]:
        """`kept` are the rungs of each ladder that its climb still has."""
        flows, trees = program.variables(self._flows, whole=False), len(self._best)
        program.require_rows(np.arange(trees), flows[:trees], np.ones(trees), *np.ones((2, trees)))
        parent, child, _, _ = self._branches
        forks = np.sort(self._forks)
        rows, weights = (
            np.append(np.searchsorted(forks, parent), np.arange(len(forks))),
            np.repeat([1.0, -1.0], [len(child), len(forks)]),
        )
        program.require_rows(rows, flows[np.append(child, forks)], weights, *np.zeros((2, len(forks))))
        for at, climb in enumerate(climbs):
            self._gate(program, flows, at, climb, kept[at])
        _, tree, flow = self._leaves
        losses, lowest = self._values - self._best[tree], self._structure.offsets + self._worst.sum(axis=0)
        return [
            Sum(high, low, high, flows[flow], loss)
            for high, low, loss in zip(self.highest, lowest, losses.T, strict=True)
        ]

    def _gate(self, program: Program, flows: Ints, at: int, climb: Climb, kept: Ints) -> None:
        """flow ≤ 1 if the rung is on the branch's side, and else 0."""
        _, child, tests, side = self._branches[:, self._owner[self._branches[2]] == at]
        if not len(child):
            return
        left, ladder = self.signature(at)[kept].T.astype(np.int8), climb.ladder
        rises = coo_array(left[:, ladder.outer] - left[:, ladder.inner])
        which = np.searchsorted(self._tests[at][self._used(at)], tests) + side * len(left)
        gates = vstack([rises, -rises]).tocsr()[which].tocoo()
        rows, variables = np.append(gates.row, np.arange(len(child))), np.append(climb.reached[gates.col], flows[child])
        highs = np.append(left[:, ladder.own], 1 - left[:, ladder.own])[which] * 1.0
        program.require_rows(rows, variables, np.append(-gates.data, np.ones(len(child))), highs - np.inf, highs)
