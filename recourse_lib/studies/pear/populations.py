"""The tasks that PEAR's experiments start from: a model with the people whom it rejects, and trained planners."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, Ints, check_name, stream
from recourse_lib.lab import Run, Task, compute_task, side_by_side
from recourse_lib.papers.datasets.pear import SPLIT_SEED, load_pear_table
from recourse_lib.papers.pear.classifier import train_classifier
from recourse_lib.papers.pear.learnt import LearntPlanner, train_planner
from recourse_lib.papers.pear.published import SETTINGS, Setting
from recourse_lib.papers.pear.world import Plan, World, states_of


@dataclass(frozen=True)
class PearWorld:
    world: World
    setting: Setting
    columns: pd.DataFrame  # no rows: the features' names and levels
    training: Floats  # the states of the training rows that the model rejects
    people: Floats  # and of the test rows
    ids: Ints  # their rows in the whole table

    def draw(self, count: int, seed: int) -> Ints:
        return stream(seed, "pear people").permutation(len(self.people))[:count]

    def decode(self, states: Floats) -> pd.DataFrame:
        table = pd.DataFrame(states, columns=self.columns.columns)
        for name, own in self.columns.select_dtypes("category").items():
            table[name] = pd.Categorical.from_codes(table[name].fillna(-1).astype(int), dtype=own.dtype)
        return table

    def words(self, plan: Plan | None) -> str:
        def action(feature: int, amount: float) -> str:
            own = self.columns.iloc[:, feature]
            return f"{own.name} " + (
                f"→ {own.cat.categories[int(amount)]}" if own.dtype == "category" else f"{amount:+.4g}"
            )

        return ", then ".join(action(self.world.feature[at], self.world.amount[at]) for at in plan or ()) or "no plan"

    def per_person(self, who: Ints, plans: list[Plan | None], outcomes: dict[str, Any]) -> pd.DataFrame:
        before = self.people[who]
        ends = [self.world.end(x, plan) if plan else x * np.nan for x, plan in zip(before, plans, strict=True)]
        outcomes = {"advised": list(map(bool, plans)), "plan": list(map(self.words, plans))} | outcomes
        return side_by_side(self.ids[who], outcomes, before=self.decode(before), advice=self.decode(np.array(ends)))


@dataclass(frozen=True)
class PopulationTask(Task):
    """As in the authors' experiments, all seeds share one split and one model."""

    dataset: str
    numbers_only: bool = False  # no action changes a category

    def compute(self) -> PearWorld:
        train, test, train_labels, _ = load_pear_table(self.dataset)
        setting = SETTINGS[self.dataset]
        if self.numbers_only:
            setting = replace(setting, actions={k: v for k, v in setting.actions.items() if v in setting.arguments})
        world, known, new = World.of(train, setting), states_of(train), states_of(test)
        rng = stream(SPLIT_SEED, self.dataset, "pear classifier")
        world = world._replace(layers=train_classifier(world.inputs(known), train_labels.to_numpy(float), rng))
        rejected, training = world.margin(new) <= 0, known[world.margin(known) <= 0]
        return PearWorld(world, setting, train[:0], training, new[rejected], test.index[rejected].to_numpy())


def population(dataset: str) -> PearWorld:
    return compute_task(PopulationTask(dataset))


@dataclass(frozen=True)
class PlannerTask(Task):
    population: PopulationTask
    seed: int
    episodes: int  # at most
    missing: float  # the share of the graph's edges that it does not know
    personal: bool  # W-FARE, or else FARE
    fare: "PlannerTask | None" = None

    @classmethod
    def of(
        cls, run: Run, people: PopulationTask, seed: int, missing: float = 0, personal: bool = True
    ) -> "PlannerTask":
        fare = cls(people, seed, run.profile.pear_episodes, missing, False)
        by_fare = SETTINGS[check_name("table of PEAR", people.dataset, SETTINGS)].baseline == "fare"
        return replace(fare, personal=True, fare=fare if by_fare else None) if personal else fare

    def compute(self, population: PearWorld, fare: LearntPlanner | None = None) -> LearntPlanner:
        world, rng = population.world, stream(self.seed, "pear planner", self.personal)
        given = population.setting, population.training, known_graph(world, self.missing, self.seed), rng
        return train_planner(world, *given, self.episodes, personal=self.personal, fare=fare)


def known_graph(world: World, missing: float, seed: int) -> Floats:
    return world.draw_graph(missing, stream(seed, "pear graph")).astype(float)
