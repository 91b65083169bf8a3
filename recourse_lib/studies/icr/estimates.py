"""Advice from an SCM that was fitted to a table, judged by the true one."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from recourse_lib.causal import SCM
from recourse_lib.causal.fitting import fit_scm
from recourse_lib.core import Notice, check_name, derive_seed
from recourse_lib.icr.interface import FRONT_GA
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solvers import solve
from recourse_lib.lab import Choice, Grid, Names, Results, Run, Task, experiment, side_by_side
from recourse_lib.studies.icr.population import Population, PopulationTask

OBSERVATIONS = 4000
ARMS = ("true SCM", "plain", "higher target", "cautious")
Edge = tuple[str, str]


def _graph(scm: SCM, dropped: Edge | None, added: Edge | None) -> dict[str, list[str]]:
    parents = {node.name: [each for each in node.parents if (each, node.name) != dropped] for node in scm.nodes}
    return parents | ({added[1]: [*parents[added[1]], added[0]]} if added else {})


@dataclass(frozen=True)
class EstimateTask(Task):
    """Individualised ICR. The "higher target" halves the chance of failure that the target allows."""

    population: PopulationTask
    rows: int
    arm: str
    confidence: float
    dropped: Edge | None = None
    added: Edge | None = None

    def compute(self, population: Population) -> Results:
        truth, people, method = population.scm, population.people, METHODS["ind-icr"]
        believed, target = truth, (1 + self.confidence) / 2 if self.arm == "higher target" else self.confidence
        if check_name("arm", self.arm, ARMS) != "true SCM":
            table = truth.sample(self.rows, derive_seed(self.population.seed, "table"))
            graph = _graph(truth, self.dropped, self.added)
            with warnings.catch_warnings(action="ignore", category=Notice):  # of a schema that is not used
                fitted = fit_scm(table, graph, truth.target, cautious=self.arm == "cautious")
            believed = replace(fitted, schema=truth.schema)  # the same steps and costs
        advice = solve(
            Problem(believed, people, method, None, [target]), "exact", people, FRONT_GA, self.population.seed
        )
        gamma = Problem(truth, people, method, None, []).improvement(np.arange(len(people)), advice.do[0])
        outcomes = {"status": advice.status[0], "cost": advice.cost[0], "gamma": gamma}
        before, action = (truth.table(rows, typed=False) for rows in (people, advice.do[0]))
        per_person = partial(side_by_side, population.who, outcomes, before=before, advice=action)
        return Results(side_by_side(population.who, outcomes).to_dict("records"), per_person)


@experiment("scm", "graph", "rows", "arm", "seed")
def estimates(
    run: Run,
    *,
    scms: Names,
    rows: Sequence[int],
    arms: Names,
    edges: dict[str, Edge] | None = None,
    error: str = "none",
) -> Grid:
    """A row per person whom a logistic regression rejects. Each SCM's one of `edges` can be "missing" or "reversed"."""
    grid, size = {}, run.profile.icr_estimates
    for scm, count, arm, seed in product(scms, rows, arms, run.seeds(size)):
        edge = (edges or {})[scm] if check_name("error", error, ["none", "missing", "reversed"]) != "none" else None
        added = (edge[1], edge[0]) if edge and error == "reversed" else None
        population = PopulationTask(Choice(scm), "corrected", "logreg", OBSERVATIONS, run.people(size), seed)
        task = EstimateTask(population, count * (arm != "true SCM"), arm, run["confidence"], edge, added)
        grid[scm, f"edge {error}" if edge else "right", count, arm, seed] = task
    return grid
