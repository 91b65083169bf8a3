"""Where the lattice is too large to try in full, the default search looks for an answer that it cannot prove."""

from functools import partial

import numpy as np

from recourse_lib.base import Bools, Floats, Ints, streams_by_row
from recourse_lib.papers.icr import solvers
from recourse_lib.papers.icr.problem import Problem, Solution
from recourse_lib.toolkit.search import Search, run_searches

REACH = 200  # steps, on a feature that has no bound
EVALUATIONS = 20_000


def _search_the_rest(problem: Problem, wanted: Bools, solution: Solution, seed: int) -> None:
    """Add to `solution` what can be found for each wanted (target, person)."""
    features = len(problem.lattice.columns)

    def score(who: Ints, steps: Floats) -> Floats:
        return problem.confidence(who, steps.astype(np.int64))

    def begin(person: int, target: float) -> tuple[int, Search]:
        lattice = problem.lattice.of(person, REACH)
        (rng,) = streams_by_row(problem.people[[person]], seed, "search")
        return person, Search(lattice, score(np.array([person]), lattice.own[None])[0], target, EVALUATIONS, rng)

    for row, target in enumerate(problem.targets.tolist()):
        searches = (begin(person, target) for person in np.flatnonzero(wanted[row]).tolist())
        for person, search in run_searches(searches, score, features):
            if search.best is not None:
                solution.steps[row, person], solution.found[row, person] = search.best, True


solve = partial(solvers.solve, fallback=_search_the_rest)
