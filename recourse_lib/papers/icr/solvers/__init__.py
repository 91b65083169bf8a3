"""From a problem to advice: who needs it, which solver looks for it, and what can be said of the answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recourse_lib.base import Bools, Floats, check_name
from recourse_lib.base.schema.steps import COST_UNIT
from recourse_lib.papers.icr.problem import Problem, Solution
from recourse_lib.papers.icr.solvers.custom import Solver, solve_custom
from recourse_lib.papers.icr.solvers.exact import solve_exact
from recourse_lib.papers.icr.solvers.genetic import solve_genetic
from recourse_lib.papers.icr.solvers.selection import SELECTORS
from recourse_lib.papers.icr.solvers.variation import GaSettings

SOLVERS = ("exact", "ga", *SELECTORS)


@dataclass(frozen=True)
class Actions:
    """Each array starts with the axes (targets, people)."""

    do: Floats  # the values to set, NaN where left alone
    cost: Floats  # NaN where no action was found
    status: NDArray[Any]


def solve(
    problem: Problem,
    solver: str | Solver,
    pool: Floats,
    ga: GaSettings,
    seed: int,
    fallback: Callable[[Problem, Bools, Solution, int], None] | None = None,
) -> Actions:
    """A search starts from rows of `pool`. A `fallback` takes over where the exact solver has too many actions."""
    everyone = np.arange(len(problem.people))
    idle = np.zeros((len(everyone), len(problem.lattice.columns)), dtype=np.int64)
    already_met = problem.confidence(everyone, idle) > problem.targets[:, None]
    if not isinstance(solver, str):
        solution = solve_custom(problem, ~already_met, solver, pool, ga, seed)
    elif check_name("solver", solver, SOLVERS) == "exact":
        solution = solve_exact(problem, ~already_met)
        if fallback:
            fallback(problem, ~already_met & ~solution.proven, solution, seed)
    else:
        solution = solve_genetic(problem, ~already_met, pool, ga, seed, solver if solver in SELECTORS else None)
    proven = solution.proven & problem.confidence_is_exact
    cases = [already_met, solution.found & proven, solution.found, proven]
    status = np.select(cases, ["already_met", "optimal", "found", "impossible"], "not_found")
    cost = np.where(solution.found | already_met, problem.lattice.cost(solution.steps) / round(1 / COST_UNIT), np.nan)
    return Actions(np.stack([problem.lattice.settings(everyone, steps) for steps in solution.steps]), cost, status)
