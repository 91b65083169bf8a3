"""One person's search for a row within a budget, as a program: the models' margins and every constraint."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from recourse_lib.constraints import Lattice
from recourse_lib.core import Floats, Ints
from recourse_lib.generators.exact.ladder import Climb, Ladder
from recourse_lib.generators.exact.margins import LinearMargins, TreeMargins, single_changes
from recourse_lib.generators.exact.program import ONE, ZERO, Program, Sum
from recourse_lib.generators.exact.relaxation import relaxed
from recourse_lib.generators.exact.rules import RuleWriter
from recourse_lib.models.insides.structure import Structure
from recourse_lib.models.plausible_scorer import PlausibleScorer
from recourse_lib.models.table_scorer import TableScorer


class Formulation:
    def __init__(
        self, scorer: TableScorer, structures: Sequence[Structure], person: int, lattice: Lattice, budget: float
    ) -> None:
        self.scorer, self.structures, self.person, self.budget = scorer, structures, person, budget
        self._derived = list(lattice.derived_most)  # they cost nothing, and are no changes
        self.lattice = lattice = relaxed(lattice, budget)
        ladders = (self._ladder(feature) for feature in np.flatnonzero(lattice.alternatives).tolist())
        self.ladders = [ladder for ladder in ladders if len(ladder.outer)]
        given = person, lattice, self.ladders
        self.models = [
            TreeMargins(each, *given, budget, self._derived) if each.weights is None else LinearMargins(each, *given)
            for each in structures
        ]

    def _ladder(self, feature: int) -> Ladder:
        budget = np.inf if feature in self._derived else self.budget
        if not any(each.listed[feature] for each in self.structures):
            brackets = np.hstack([each.brackets[feature] for each in self.structures])
            return Ladder.within(budget, self.lattice, feature, brackets)
        ladder = Ladder.within(budget, self.lattice, feature, None)
        if not any(each.may_refuse for each in self.structures):
            return ladder
        return ladder.only(
            self.scorer.takes(self.person, single_changes(self.lattice.own, [ladder], [ladder.near])[1:])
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
        kept = [np.arange(len(each.near)) if valued[at] else self._telling(at) for at, each in enumerate(self.ladders)]
        climbs = {
            ladder.feature: Climb(program, ladder.only(rungs), lattice, within=within)
            for ladder, rungs, within in zip(self.ladders, kept, valued, strict=True)
        }
        for margin in (each for model in self.models for each in model.write(program, list(climbs.values()), kept)):
            program.require(margin, low=lead * (margin.high - margin.low or 1))
        for rule in lattice.rules:
            RuleWriter(program, lattice, climbs, slack).write(rule)
        for columns in lattice.together:
            first, *others = (climbs[at].change if at in climbs else ZERO for at in columns)
            for other in others:
                program.require(first - other, 0, 0)
        if isinstance(self.scorer, PlausibleScorer):
            self._near_a_neighbour(program, climbs, self.scorer, max(lead, slack))
        cost, changes = self._totals(program, climbs)
        program.require(changes, high=lattice.max_features)
        program.require(cost, high=self.budget)
        outcome = program.minimise(replace(cost, high=min(cost.high, self.budget)), **limits)
        if outcome.solution is None:
            return None, outcome.bound
        row = lattice.own.copy()
        row[list(climbs)] = [climb.value(outcome.solution) for climb in climbs.values()]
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
        return [everywhere or bool(linear[at]) or each.feature in linked for at, each in enumerate(self.ladders)]

    def _telling(self, at: int) -> Ints:
        """The cheapest of the rungs that go the same way in every test."""
        ladder, own = self.ladders[at], self.lattice.own[self.ladders[at].feature]
        order = np.lexsort((np.abs(ladder.near - own), ladder.cost))
        ways = np.packbits(np.hstack([model.signature(at) for model in self.models]), axis=1)
        return np.sort(list({ways[rung].tobytes(): rung for rung in order[::-1].tolist()}.values()))

    def _totals(self, program: Program, climbs: dict[int, Climb]) -> tuple[Sum, Sum]:
        """The cost and the number of changes. Dummies that change have one level, and count as their dearest."""
        alone, cost, changes = {at: climb for at, climb in climbs.items() if at not in self._derived}, ZERO, ZERO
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
        self, program: Program, climbs: dict[int, Climb], scorer: PlausibleScorer, slack: float
    ) -> None:
        """A binary chooses the neighbour, among those that each feature's reach leaves near enough."""
        own, weights, rows = self.lattice.own, scorer.weights_of(self.person), scorer.neighbours
        low, high = own.copy(), own.copy()
        for at, climb in climbs.items():
            low[at], high[at] = climb.ladder.far.min(), climb.ladder.far.max()
        beyond = np.abs(rows - rows.clip(low, high))
        beyond = np.where(self.lattice.nominal, beyond > 0, beyond) * weights
        rows, beyond = (each[beyond.sum(axis=1) <= scorer.radius] for each in (rows, beyond))
        chosen = program.variables(len(rows), whole=True)

        def of_neighbour(values: Any) -> Sum:
            return Sum(0, 0, 0, chosen, np.asarray(values, dtype=float))

        program.require(of_neighbour(np.ones(len(rows))), 1, 1)
        distance = of_neighbour(np.delete(beyond, list(climbs), axis=1).sum(axis=1))
        for at, climb in climbs.items():
            if self.lattice.nominal[at]:
                gaps = [of_neighbour(rows[:, at] == x) - climb.pick(climb.ladder.near == x) for x in set(rows[:, at])]
            else:
                gaps = [(climb.change - of_neighbour(rows[:, at] - own[at])) * way for way in (1, -1)]
            distance += (part := program.variable(whole=False, top=scorer.radius))
            for gap in gaps:
                program.require(part - gap * weights[at], low=0)
        program.require(distance, high=scorer.radius * (1 - slack))
