"""One person's search for a row within a budget, as a program: the models' margins and every constraint."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.schema import Lattice
from recourse_lib.toolkit.exact.margins import LinearMargins, TreeMargins, single_changes
from recourse_lib.toolkit.exact.partition import Encoding, Partition
from recourse_lib.toolkit.exact.program import ONE, ZERO, Program, Sum
from recourse_lib.toolkit.exact.reading.structure import Structure
from recourse_lib.toolkit.exact.relaxation import relaxed
from recourse_lib.toolkit.exact.rules import RuleWriter
from recourse_lib.toolkit.models.plausible_scorer import PlausibleScorer
from recourse_lib.toolkit.models.table_scorer import TableScorer


class Formulation:
    def __init__(
        self, scorer: TableScorer, structures: Sequence[Structure], person: int, lattice: Lattice, budget: float
    ) -> None:
        self.scorer, self.structures, self.person, self.budget = scorer, structures, person, budget
        self._derived = list(lattice.derived_most)  # they cost nothing, and are no changes
        self.lattice = lattice = relaxed(lattice, budget)
        partitions = (self._partition(feature) for feature in np.flatnonzero(lattice.alternatives).tolist())
        self.partitions = [partition for partition in partitions if len(partition.outer)]
        given = person, lattice, self.partitions
        self.models = [
            TreeMargins(each, *given, budget, self._derived) if each.weights is None else LinearMargins(each, *given)
            for each in structures
        ]

    def _partition(self, feature: int) -> Partition:
        budget = np.inf if feature in self._derived else self.budget
        if not any(each.listed[feature] for each in self.structures):
            brackets = np.hstack([each.brackets[feature] for each in self.structures])
            return Partition.within(budget, self.lattice, feature, brackets)
        partition = Partition.within(budget, self.lattice, feature, None)
        if not any(each.may_refuse for each in self.structures):
            return partition
        return partition.only(
            self.scorer.takes(self.person, single_changes(self.lattice.own, [partition], [partition.near])[1:])
        )

    @property
    def is_hopeless(self) -> bool:
        """Even with the best of every tree and of every term at once, some margin is clearly below 0."""
        pairs = zip(self.models, self.structures, strict=True)
        return any((model.highest < -structure.noise).any() for model, structure in pairs)

    def solve(self, lead: float = 0, slack: float = 0, **limits: Any) -> tuple[Floats | None, float]:
        """The solver's row, and its proven bound on the cost, which is infinite if no row is within the budget.

        Each margin must be at least `lead` of its range, and each rule must hold by `slack` of its own.
        """
        if self.is_hopeless:
            return None, np.inf
        program, lattice, valued = Program(), self.lattice, self._valued()
        kept = [
            np.arange(len(each.near)) if valued[at] else self._telling(at) for at, each in enumerate(self.partitions)
        ]
        encodings = {
            partition.feature: Encoding(program, partition.only(intervals), lattice, within=within)
            for partition, intervals, within in zip(self.partitions, kept, valued, strict=True)
        }
        for margin in (each for model in self.models for each in model.write(program, list(encodings.values()), kept)):
            program.require(margin, low=lead * (margin.high - margin.low or 1))
        for rule in lattice.rules:
            RuleWriter(program, lattice, encodings, slack).write(rule)
        for columns in lattice.together:
            first, *others = (encodings[at].change if at in encodings else ZERO for at in columns)
            for other in others:
                program.require(first - other, 0, 0)
        if isinstance(self.scorer, PlausibleScorer):
            self._near_a_neighbour(program, encodings, self.scorer, max(lead, slack))
        cost, changes = self._totals(program, encodings)
        program.require(changes, high=lattice.max_features)
        program.require(cost, high=self.budget)
        outcome = program.minimise(replace(cost, high=min(cost.high, self.budget)), **limits)
        if outcome.solution is None:
            return None, outcome.bound
        row = lattice.own.copy()
        row[list(encodings)] = [encoding.value(outcome.solution) for encoding in encodings.values()]
        return row, outcome.bound

    def _valued(self) -> list[bool]:
        """Whether more of each feature matters than which way it goes in the trees."""
        lattice, linear = self.lattice, np.any([model.valued for model in self.models], axis=0)
        linked: list[Any] = [
            *(rule.columns for rule in lattice.rules),
            *(each for each, _ in lattice.groups),
            *lattice.together,
        ]
        everywhere, linked = isinstance(self.scorer, PlausibleScorer), [at for columns in linked for at in columns]
        return [everywhere or bool(linear[at]) or each.feature in linked for at, each in enumerate(self.partitions)]

    def _telling(self, at: int) -> Ints:
        """The cheapest of the intervals that go the same way in every test."""
        partition, own = self.partitions[at], self.lattice.own[self.partitions[at].feature]
        order = np.lexsort((np.abs(partition.near - own), partition.cost))
        ways = np.packbits(np.hstack([model.signature(at) for model in self.models]), axis=1)
        return np.sort(list({ways[interval].tobytes(): interval for interval in order[::-1].tolist()}.values()))

    def _totals(self, program: Program, encodings: dict[int, Encoding]) -> tuple[Sum, Sum]:
        """The cost and the number of changes. Dummies that change have one level, and count as their dearest."""
        alone, cost, changes = (
            {at: encoding for at, encoding in encodings.items() if at not in self._derived},
            ZERO,
            ZERO,
        )
        for columns, may_be_empty in self.lattice.groups:
            if not (dummies := [alone.pop(at) for at in columns.tolist() if at in alone]):
                continue
            changed, dearest = program.variable(whole=False), max(each.cost.high for each in dummies)
            paid, before = program.variable(whole=False) * dearest, self.lattice.own[columns].sum()
            for each in dummies:
                program.require(changed - each.changed, low=0)
                program.require(paid - each.cost, low=0)
            count = sum((each.change for each in dummies), Sum.of(before))
            program.require(count - (ONE - changed) * max(before - 1, 0), high=1)
            if not may_be_empty:
                program.require(count - (ONE if before else changed), low=0)
            cost, changes = cost + paid, changes + changed
        return sum((each.cost for each in alone.values()), cost), sum((x.changed for x in alone.values()), changes)

    def _near_a_neighbour(
        self, program: Program, encodings: dict[int, Encoding], scorer: PlausibleScorer, slack: float
    ) -> None:
        """A binary chooses the neighbour, among those that each feature's reach leaves near enough."""
        own, weights, rows = self.lattice.own, scorer.weights_of(self.person), scorer.neighbours
        low, high = own.copy(), own.copy()
        for at, encoding in encodings.items():
            low[at], high[at] = encoding.partition.far.min(), encoding.partition.far.max()
        beyond = np.abs(rows - rows.clip(low, high))
        beyond = np.where(self.lattice.nominal, beyond > 0, beyond) * weights
        rows, beyond = (each[beyond.sum(axis=1) <= scorer.radius] for each in (rows, beyond))
        chosen = program.variables(len(rows), whole=True)

        def of_neighbour(values: Any) -> Sum:
            return Sum(0, 0, 0, chosen, np.asarray(values, dtype=float))

        program.require(of_neighbour(np.ones(len(rows))), 1, 1)
        distance = of_neighbour(np.delete(beyond, list(encodings), axis=1).sum(axis=1))
        for at, encoding in encodings.items():
            if self.lattice.nominal[at]:
                gaps = [
                    of_neighbour(rows[:, at] == x) - encoding.pick(encoding.partition.near == x)
                    for x in set(rows[:, at])
                ]
            else:
                gaps = [(encoding.change - of_neighbour(rows[:, at] - own[at])) * way for way in (1, -1)]
            distance += (part := program.variable(whole=False, top=scorer.radius))
            for gap in gaps:
                program.require(part - gap * weights[at], low=0)
        program.require(distance, high=scorer.radius * (1 - slack))
