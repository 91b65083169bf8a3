"""Experiments on the search itself: how near the optimum it gets, how good its fronts are, and how long it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.icr.interface import FRONT_GA
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solvers import solve
from recourse_lib.icr.solvers.front import exact_front, genetic_front, hypervolume
from recourse_lib.lab import (
    Choice,
    Grid,
    Names,
    Results,
    Run,
    Task,
    compute_tasks,
    experiment,
    side_by_side,
    time_tasks,
)
from recourse_lib.studies.icr.population import Population, PopulationTask
from recourse_lib.studies.icr.repeat import CONFIDENCE, Repeat, advised_only


@experiment("scm", "search", "seed", then=advised_only)
def search_sizes(run: Run, *, scms: Names, methods: Names, scales: Sequence[float]) -> Grid:
    """`search` is "exact", or the factor on both the generations and the population of the study's Table 6."""
    grid = {}
    for scm in map(Choice.of, scms):
        for seed, each in Repeat.full(run, scm, size=run.profile.icr_search_sizes).items():
            grid[scm.name, "exact", seed] = each.outcome(each.advice(methods, ["exact"]))
            for scale in scales:
                advice = replace(each, ga=each.ga.scaled(scale)).advice(methods)
                grid[scm.name, f"{scale:g}", seed] = each.outcome(advice)
    return grid


@dataclass(frozen=True)
class FrontsTask(Task):
    """For each person, the hypervolume of each selector's front as a share of the exact front's."""

    population: PopulationTask
    objectives: int
    selectors: tuple[str, ...]
    generations: tuple[int, ...]

    def compute(self, population: Population) -> Results:
        scm, seed, also = population.scm, self.population.seed, CONFIDENCE if self.objectives == 3 else None
        rows: list[dict[str, Any]] = []
        for who, person in zip(population.who, population.people, strict=True):
            problem = Problem(scm, person[None], METHODS["ind-icr"], population.classifier(), [CONFIDENCE], also)
            if (max_cost := solve(problem, "exact", population.test, FRONT_GA, seed).cost.item()) > 0:
                exact = exact_front(problem, max_cost)
                for name, count in product(self.selectors, self.generations):
                    ga = replace(FRONT_GA, generations=count)
                    found = genetic_front(problem, max_cost, name, population.test, ga, seed)
                    ours, best = (hypervolume(f.losses[:, 0], -f.losses[:, 1:], max_cost) for f in (found, exact))
                    sizes = {"share": ours / best, "points": len(found.steps), "exact_points": len(exact.steps)}
                    rows.append({"person": who, "selector": name, "generations": count} | sizes)
        table = pd.DataFrame(rows, columns=["person", "selector", "generations", "share", "points", "exact_points"])
        before = scm.table(population.rows[table["person"].astype(int)], typed=False)
        return Results(rows, partial(side_by_side, table["person"], dict(table.items()), before=before))


@experiment("scm", "objectives", "seed")
def fronts(run: Run, *, scms: Names, objectives: Sequence[int], selectors: Names, generations: Sequence[int]) -> Grid:
    """People who have nothing to trade off are left out."""
    return {
        (scm.name, count, seed): FrontsTask(each.population, count, tuple(selectors), tuple(generations))
        for scm, count in product(map(Choice.of, scms), objectives)
        for seed, each in Repeat.full(run, scm, "corrected", run.profile.icr_fronts).items()
    }


def timings(run: Run, *, scms: Names, methods: Names, solvers: Names, workers: Sequence[int]) -> pd.DataFrame:
    """Wall-clock seconds for all methods on all the SCMs, by solver, workers and seed. Never taken from the store."""
    rows, repeats = [], [Repeat.reduced(run, scm, "logreg", run.profile.icr_timing) for scm in scms]
    for solver, seed in product(solvers, run.seeds(run.profile.icr_timing)):
        tasks = [task for by_seed in repeats for task in by_seed[seed].advice(methods, [solver])]
        people = sum(len(each.people) for each in compute_tasks([task.population for task in tasks]))
        rows += [(solver, count, seed, time_tasks(tasks, count), people) for count in workers]
    table = pd.DataFrame(rows, columns=["solver", "workers", "seed", "seconds", "searches"])
    return table.assign(ms_per_search=1000 * table["seconds"] / np.maximum(table["searches"], 1))
