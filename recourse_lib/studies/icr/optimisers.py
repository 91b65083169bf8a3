"""The papers' genetic search beside optimisers for one objective and the optimum, at equal numbers of evaluations."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.base import stream
from recourse_lib.lab import Choice, Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers.custom import Search
from recourse_lib.papers.icr.solvers.genetic import first_generation
from recourse_lib.papers.icr.solvers.variation import GaSettings
from recourse_lib.studies.icr.population import Population, PopulationTask
from recourse_lib.studies.icr.repeat import CONFIDENCE, Repeat
from recourse_lib.toolkit.causal.fallback import solve


@dataclass(frozen=True)
class OptimisersTask(Task):
    """A row for each person who needs advice, optimiser and size. A `cost` is infinite if nothing was found.

    The genetic search also runs at its `full` size.
    """

    population: PopulationTask
    method: str
    sizes: tuple[GaSettings, ...]
    full: GaSettings
    solvers: tuple[Choice, ...]

    def compute(self, population: Population) -> Results:
        problem = Problem(
            population.scm, population.people, METHODS[self.method], population.classifier(), [CONFIDENCE]
        )
        seed, counts, rows = self.population.seed, np.array([each.evaluations for each in self.sizes]), []
        optimum = solve(problem, "exact", population.test, self.full, seed).cost[0]
        genetic = {
            ga.evaluations: solve(problem, "ga", population.test, ga, seed).cost[0] for ga in (*self.sizes, self.full)
        }
        for person in np.flatnonzero(optimum > 0).tolist():
            costs = {("ga", count): np.nan_to_num(own[person], nan=np.inf) for count, own in genetic.items()}
            (starts,), _ = first_generation(problem, np.array([person]), population.test, self.full, seed)
            for solver in self.solvers:
                search = Search(starts * 1.0, stream(seed, solver, person), counts.max(), problem, person, CONFIDENCE)
                tried = search.run(solver.value)
                costs |= {(solver.name, count): tried[:count].min() for count in counts.tolist()}
            own = {"person": population.who[person], "optimum": optimum[person]}
            rows += [
                own | {"optimiser": name, "evaluations": count, "cost": cost} for (name, count), cost in costs.items()
            ]
        return Results(rows, partial(pd.DataFrame, rows))


@experiment("scm", "method", "seed")
def optimisers(run: Run, *, scms: Names, methods: Names, solvers: Names, sizes: Sequence[tuple[int, int]]) -> Grid:
    """`sizes` are the generations and population of the genetic search, which set the evaluations of all."""
    searches = tuple(GaSettings(*size).scaled(run.profile.icr_search_scale**0.5) for size in sizes)
    chosen = tuple(Choice.each(solvers))
    return {
        (scm, method, seed): OptimisersTask(each.population, method, searches, each.ga, chosen)
        for scm, method in product(scms, methods)
        for seed, each in Repeat.full(run, scm, size=run.profile.icr_optimisers).items()
    }
