"""Where the lattice is too large to try in full, the default search looks for an answer that it cannot prove."""

import numpy as np

from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.lattice import Lattice
from recourse_lib.core.search import Search, run_searches
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.icr.problem import Problem, Solution

REACH = 200  # steps, on a lever that has no bound
EVALUATIONS = 20_000


def search_the_rest(problem: Problem, wanted: Bools, solution: Solution, seed: int) -> None:
    """Add to `solution` what can be found for each wanted (target, person)."""
    levers = len(problem.columns)

    def score(who: Ints, steps: Floats) -> Floats:
        return problem.confidence(who, steps.astype(np.int64))

    def begin(person: int, target: float) -> tuple[int, Search]:
        fewest, most = (each[person].clip(-REACH, REACH) * 1.0 for each in (problem.fewest, problem.most))
        lattice = Lattice(
            np.zeros(levers), fewest, most, np.ones(levers), problem.step_cost * 1.0, problem.paid_steps == 1
        )
        (rng,) = streams_by_row(problem.people[[person]], seed, "search")
        return person, Search(lattice, score(np.array([person]), lattice.own[None])[0], target, EVALUATIONS, rng)

    for row, target in enumerate(problem.targets.tolist()):
        searches = (begin(person, target) for person in np.flatnonzero(wanted[row]).tolist())
        for person, search in run_searches(searches, score, levers):
            if search.best is not None:
                solution.steps[row, person], solution.found[row, person] = search.best, True
