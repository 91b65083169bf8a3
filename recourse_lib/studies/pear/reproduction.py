"""PEAR on its authors' tables, for simulated people whose costs follow its graph."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import PROTOCOLS, Floats, Ints, check_name, check_whole, stream
from recourse_lib.lab import Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.pear.dialogue import QUESTIONS, Pear, graph_user
from recourse_lib.papers.pear.exact import ExactPlanner
from recourse_lib.papers.pear.learnt import LearntPlanner
from recourse_lib.papers.pear.posterior import Posterior
from recourse_lib.papers.pear.world import Plan, Planner, World
from recourse_lib.studies.pear.populations import PearWorld, PlannerTask, PopulationTask, known_graph

PLANNERS = ("learnt", "exact")
WRONG_GRAPH_SEEDS = 1 / 3  # the share of the seeds that train a planner for each wrong graph
MET_TWICE = 1 / 4  # of the dialogues: the last ones are with the first rows again, under other weights


@dataclass(frozen=True)
class PearArm:
    """`answers` is "noiseless" or "logistic". With "none" it is FARE, which asks nothing."""

    answers: str
    size: int = 2
    protocol: str = "published"
    planner: str = "learnt"
    missing: float = 0

    def __post_init__(self) -> None:
        check_name("kind of answers", self.answers, ("noiseless", "logistic", "none"))
        check_whole("size", self.size, 2)
        check_name("protocol", self.protocol, PROTOCOLS)
        check_name("planner", self.planner, PLANNERS)


@dataclass(frozen=True)
class Sample:
    who: Ints
    weights: Floats
    optima: Floats  # the least cost that any plan has; NaN if none is accepted


def cost_of(world: World, state: Floats, plan: Plan | None, weights: Floats) -> float:
    return np.nan if plan is None else world.costs(state, [plan], weights).item()


@dataclass(frozen=True)
class SampleTask(Task):
    population: PopulationTask
    seed: int
    people: int

    def compute(self, population: PearWorld) -> Sample:
        world, again = population.world, int(self.people * MET_TWICE)
        who = population.draw(self.people - again, self.seed)
        who = np.concatenate([who, who[:again]])
        weights, planner = world.draw_weights(len(who), stream(self.seed, "pear weights")), ExactPlanner(world)
        pairs = zip(population.people[who], weights, strict=True)
        return Sample(who, weights, np.array([cost_of(world, x, planner.plan(x, w), w) for x, w in pairs]))


def normalised_regret(costs: Floats, informed: Floats) -> Floats:
    """The authors' measure, by (people, questions): 1 with no questions, and 0 at the cost for the true weights.

    It is 1 where knowing the weights is dearer than asking nothing, and NaN where it is the same or a plan is missing.
    """
    possible_saving = (costs[:, 0] - informed).round(9)[:, None]
    regrets = ((costs - informed[:, None]) / np.where(possible_saving == 0, np.nan, possible_saving)).clip(0, 1)
    return np.where(possible_saving < 0, 1, regrets)


@dataclass(frozen=True)
class PearTask(Task):
    population: PopulationTask
    sample: SampleTask
    learnt: PlannerTask | None
    arm: PearArm

    def _advice(self, world: World, planner: Planner, x: Floats, weights: Floats, at: int) -> list[Plan | None]:
        arm, seed, logistic = self.arm, self.sample.seed, self.arm.answers == "logistic"
        graph = known_graph(world, arm.missing, seed)
        posterior = Posterior(world, graph, logistic, stream(seed, "pear dialogue", at))
        pear = Pear(world, planner, x, posterior, arm.size, arm.protocol == "corrected")
        user = graph_user(world, weights, logistic, stream(seed, "pear luck", at))
        return pear.hold(user, QUESTIONS * (arm.answers != "none")).advice

    def compute(self, population: PearWorld, sample: Sample, learnt: LearntPlanner | None = None) -> Results:
        world, planner = population.world, learnt or ExactPlanner(population.world)
        cases = list(zip(population.people[sample.who], sample.weights, strict=True))
        advice = [self._advice(world, planner, x, w, at) for at, (x, w) in enumerate(cases)]
        costs = np.array(
            [[cost_of(world, x, plan, w) for plan in own] for (x, w), own in zip(cases, advice, strict=True)]
        )
        informed = np.array([cost_of(world, x, learnt.plan(x, w), w) for x, w in cases]) if learnt else sample.optima
        regrets, rows, tables = normalised_regret(costs, informed), [], []
        for questions, plans in enumerate(map(list, zip(*advice, strict=True))):
            cost = costs[:, questions]
            outcomes: dict[str, Any] = {
                "validity": np.isfinite(cost) * 1.0,
                "cost": cost,
                "length": [np.nan if plan is None else len(plan) + 1 for plan in plans],
                "optimum": sample.optima + 0 * cost,
                "informed": informed + 0 * cost,
                "regret": regrets[:, questions],
                # No plan wastes all, unless there is none to find.
                "waste": np.where(np.isnan(cost), 1 + 0 * sample.optima, 1 - sample.optima / cost),
            }
            variance = pd.Series(cost).groupby(sample.who).var().mean()
            rows.append({"questions": questions, **pd.DataFrame(outcomes).mean(), "cost_variance": variance})
            tables.append((plans, {"questions": questions} | outcomes))
        return Results(rows, partial(_per_person, population, sample.who, tables))


def _per_person(population: PearWorld, who: Ints, tables: list[tuple[list[Plan | None], Any]]) -> pd.DataFrame:
    return pd.concat(population.per_person(who, *each) for each in tables)


@experiment("dataset", "seed", *PearArm.__dataclass_fields__)
def pear_dialogues(run: Run, *, datasets: Names, arms: Sequence[dict[str, Any]]) -> Grid:
    """A row for each number of questions. `cost`, `length` and `optimum` are over those who have a plan.

    Each arm gives the fields of a `PearArm`.
    """
    grid, seeds = {}, run.seeds(run.profile.pear)
    few = seeds[: max(round(WRONG_GRAPH_SEEDS * len(seeds)), 1)]
    for dataset, seed, arm in product(datasets, seeds, [PearArm(**each) for each in arms]):
        people, learns = PopulationTask(dataset), arm.planner == "learnt"
        if seed in (few if learns and arm.missing else seeds):
            planner = PlannerTask.of(run, people, seed, arm.missing, arm.answers != "none") if learns else None
            sample = SampleTask(people, seed, run.people(run.profile.pear))
            grid[dataset, seed, *asdict(arm).values()] = PearTask(people, sample, planner, arm)
    return grid
