"""From a problem to advice: who needs it, which solver looks for it, and what can be said of the answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recourse_lib.constraints.steps import COST_UNIT
from recourse_lib.core import Floats, check_name
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solvers.exact import solve_exact
from recourse_lib.icr.solvers.fallback import search_the_rest
from recourse_lib.icr.solvers.genetic import solve_genetic
from recourse_lib.icr.solvers.selection import SELECTORS
from recourse_lib.icr.solvers.variation import GaSettings

SOLVERS = ("exact", "ga", *SELECTORS)


@dataclass(frozen=True)
class Advice:
    """Each array starts with the axes (targets, people)."""

    do: Floats  # the values to set, NaN where left alone
    cost: Floats  # NaN where no action was found
    status: NDArray[Any]


def solve(problem: Problem, solver: str, pool: Floats, ga: GaSettings, seed: int) -> Advice:
    """`pool` and `ga` matter only to the genetic searches."""
    everyone = np.arange(len(problem.people))
    idle = np.zeros((len(everyone), len(problem.lattice.columns)), dtype=np.int64)
    already_met = problem.confidence(everyone, idle) > problem.targets[:, None]
    if check_name("solver", solver, SOLVERS) == "exact":
        solution = solve_exact(problem, ~already_met)
        search_the_rest(problem, ~already_met & ~solution.proven, solution, seed)
    else:
        solution = solve_genetic(problem, ~already_met, pool, ga, seed, solver if solver in SELECTORS else None)
    proven = solution.proven & problem.confidence_is_exact
    cases = [already_met, solution.found & proven, solution.found, proven]
    status = np.select(cases, ["already_met", "optimal", "found", "impossible"], "not_found")
    cost = np.where(solution.found | already_met, problem.lattice.cost(solution.steps) / round(1 / COST_UNIT), np.nan)
    return Advice(np.stack([problem.lattice.settings(everyone, steps) for steps in solution.steps]), cost, status)
