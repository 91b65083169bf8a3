"""Experiments on the search itself: how near the optimum it gets, how good its fronts are, and how long it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from joblib import cpu_count

from recourse_lib.base import Floats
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
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers.front import exact_front, genetic_front, hypervolume
from recourse_lib.papers.icr.solvers.variation import GaSettings
from recourse_lib.studies.icr.population import Population, PopulationTask
from recourse_lib.studies.icr.repeat import CONFIDENCE, AdviceTask, Repeat, advised_only
from recourse_lib.toolkit.causal.fallback import solve
from recourse_lib.toolkit.causal.inputs import classifier_for
from recourse_lib.toolkit.causal.recourse import FRONT_GA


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


@dataclass(frozen=True)
class Timing(Task):
    advice: tuple[AdviceTask, ...]
    workers: int

    def measure(self) -> Results:
        searches = sum(len(each.people) for each in compute_tasks([task.population for task in self.advice]))
        seconds = time_tasks(self.advice, self.workers)
        row = {"seconds": seconds, "searches": searches, "ms_per_search": 1000 * seconds / max(searches, 1)}
        return Results([row | {"cores": cpu_count()}], pd.DataFrame)


@experiment("solver", "workers", "seed", compute=lambda timings: [each.measure() for each in timings])
def timings(run: Run, *, scms: Names, methods: Names, solvers: Names, workers: Sequence[int]) -> Grid:
    """Wall-clock seconds for all methods on all the SCMs. Never taken from the store."""
    repeats = [Repeat.reduced(run, scm, "logreg", run.profile.icr_timing) for scm in scms]
    return {
        (solver, count, seed): Timing(sum((each[seed].advice(methods, [solver]) for each in repeats), ()), count)
        for solver, seed, count in product(solvers, run.seeds(run.profile.icr_timing), workers)
    }


def genetic_steps(
    scm: SCM, model: Any, people: Floats, method: str, confidence: float, pool: Floats, seed: int, **size: int
) -> Floats:
    """Each person's steps (people, features) from the library's search, with these `generations` and `population`."""
    classifier = classifier_for(scm, model, scm.table(people, typed=False))
    problem = Problem(scm, people, METHODS[method], classifier, [confidence])
    return np.nan_to_num(solve(problem, "ga", pool, GaSettings(**size), seed).do[0] - people)
