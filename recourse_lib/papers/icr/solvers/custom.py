"""A solver of the caller's own. It proposes actions for one person, and the cheapest that meets the target is kept."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from recourse_lib.base import Bools, Floats, InputError, Ints, streams_by_row
from recourse_lib.base.schema.steps import COST_UNIT
from recourse_lib.papers.icr.problem import Problem, Solution
from recourse_lib.papers.icr.solvers.genetic import first_generation
from recourse_lib.papers.icr.solvers.variation import GaSettings

EVALUATIONS = 2000
PENALTY = 1e6  # for missing the target; the papers' λ


class _Spent(Exception):
    """It ends a solver that would go on for ever."""


@dataclass
class Search:
    """What a solver is given. An action is a number of steps for each feature, and 0 leaves that feature alone."""

    starts: Floats  # (rows, features): the steps to other people's rows, from which the papers' search starts
    rng: np.random.Generator
    evaluations: int
    _problem: Problem
    _person: int
    _target: float
    _tried: list[Ints] = field(default_factory=list)
    _costs: list[float] = field(default_factory=list)  # infinite where the target was missed

    def loss(self, actions: Floats) -> Floats:
        """Of each action (n, features), once it is rounded: its cost, plus a penalty if it misses the target."""
        if len(self._costs) >= self.evaluations:
            raise _Spent
        actions, lattice = np.array(actions, dtype=float, ndmin=2), self._problem.lattice
        if actions.shape[1:] != self.starts.shape[1:] or not actions.size or not np.isfinite(actions).all():
            raise InputError(
                f"loss takes rows of {self.starts.shape[1]} finite numbers, not the shape {actions.shape}."
            )
        who = np.full(len(actions), self._person)
        steps = lattice.within_bounds(who, actions.round().astype(np.int64))
        cost, meets = lattice.cost(steps) * COST_UNIT, self._problem.confidence(who, steps) > self._target
        self._tried.extend(steps)
        self._costs.extend(np.where(meets, cost, np.inf))
        return cost + PENALTY * ~meets

    def run(self, solver: "Solver") -> Floats:
        """The cost of each action that it tried within its evaluations."""
        if not callable(solver):
            raise InputError("a solver must be a function that takes one search.")
        with suppress(_Spent):
            solver(self)
        if not self._costs:
            raise InputError("a solver must pass its actions to search.loss, and this one never did.")
        return np.array(self._costs[: self.evaluations])


Solver = Callable[[Search], object]


def solve_custom(problem: Problem, wanted: Bools, solver: Solver, pool: Floats, ga: GaSettings, seed: int) -> Solution:
    solution = Solution.empty(problem)
    for row, person in np.argwhere(wanted).tolist():
        (starts,), _ = first_generation(problem, np.array([person]), pool, ga, seed)
        (rng,) = streams_by_row(problem.people[[person]], seed, "solver")
        search = Search(starts * 1.0, rng, EVALUATIONS, problem, person, problem.targets[row])
        if (costs := search.run(solver)).min() < np.inf:
            solution.steps[row, person], solution.found[row, person] = search._tried[costs.argmin()], True
    return solution
