"""HARE's Appendix A: PEAR and HARE with the same people, model and allowed changes, for both papers' kinds of user."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, Ints, check_name, derive_seed, stream
from recourse_lib.lab import Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.generators.wachter import Wachter
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.preferences import OwnStreams, draw_preferences
from recourse_lib.papers.hare.space import Space
from recourse_lib.papers.hare.users import IdealPoints, LinearCosts, User, bernoulli_errors, by_budget, loss_of
from recourse_lib.papers.pear.destinations import Destinations
from recourse_lib.papers.pear.dialogue import QUESTIONS, Pear
from recourse_lib.papers.pear.exact import ExactPlanner
from recourse_lib.papers.pear.learnt import LearntPlanner
from recourse_lib.papers.pear.posterior import Posterior
from recourse_lib.papers.pear.published import SETTINGS
from recourse_lib.papers.pear.world import Plan
from recourse_lib.studies.hare.cohorts import DISTANCES
from recourse_lib.studies.pear.populations import PearWorld, PlannerTask, PopulationTask

USERS = ("graph cost", "ideal point", "linear cost")
WACHTER_STEPS = 1000


@dataclass(frozen=True)
class Applicant:
    """One simulated person. Their `preference` is a graph's weights, or a user of HARE, who minds only the end."""

    places: Destinations
    preference: Floats | User

    def of_plans(self, state: Floats, plans: Sequence[Plan]) -> Floats:
        if isinstance(self.preference, np.ndarray):
            return self.places.world.costs(state, plans, self.preference)
        return self.preference.dislike(np.zeros(len(plans), dtype=np.int64), self._ends(state, plans))

    def _ends(self, state: Floats, plans: Sequence[Plan]) -> Floats:
        return self.places.row(self.places.world.path(state, plans)[:, -1])

    def own_way(self, destination: Floats) -> Plan:
        ways = self.places.routes(destination)
        if not isinstance(self.preference, np.ndarray):
            return ways[0]
        return ways[self.of_plans(self.places.state, ways).round(9).argmin()]

    def dislike(self, who: Ints, options: Floats) -> Floats:
        return self.of_plans(self.places.state, list(map(self.own_way, options))).round(9)

    def loss(self, plan: Plan) -> float:
        if isinstance(self.preference, np.ndarray):
            return self.of_plans(self.places.state, [plan]).item()
        return loss_of(self.preference, self.places.person[None], self._ends(self.places.state, [plan])).item()


@dataclass(frozen=True)
class AppendixTask(Task):
    """Nobody errs. A person counts if Wachter and the planner both find a start, and they have an ideal."""

    population: PopulationTask
    planner: PlannerTask
    people: int
    users: tuple[str, ...]
    budgets: tuple[int, ...]

    def compute(self, population: PearWorld, planner: LearntPlanner) -> Results:
        world, found, records = population.world, [], []
        for at in population.draw(self.people, self.planner.seed).tolist():
            places, seed = Destinations(world, population.people[at]), derive_seed(self.planner.seed, at)
            schema, x = places.schema, places.person[None]
            wachter = Wachter(WACHTER_STEPS)(places, schema, x, seed)
            first = planner.plan(places.state, planner.usual)
            far = draw_preferences(
                places.smooth, schema, x, DISTANCES["far"], OwnStreams(schema, seed), constrained=True
            )
            found.append({"wachter": wachter.found[0], "planner": first is not None, "ideal": far.has_ideal[0]})
            if first is None or not all(found[-1].values()):
                continue
            graph, space = world.draw_weights(1, stream(seed, "weights"))[0], Space(places, schema)
            preferences = graph, IdealPoints(schema.constrain(x, far.ideals)), LinearCosts(x, far.weights)
            for user in self.users:
                person = Applicant(places, preferences[USERS.index(check_name("kind of user", user, USERS))])
                outcomes = (
                    *self._by_pear(person, planner, seed),
                    *self._by_hare(person, space, wachter.points, first, seed),
                )
                records += [{"who": at, "user": user, "loss": person.loss(each["plan"])} | each for each in outcomes]
        table, keys = pd.DataFrame(records), ["user", "policy", "budget"]
        counts = {"people": table["who"].nunique(), "left_out": self.people - table["who"].nunique()} if records else {}
        counts |= pd.DataFrame(found).mean().add_prefix("found_").to_dict()
        means = table.drop(columns=["who", "plan"]).groupby(keys, sort=False).mean().reset_index() if records else table
        return Results(means.assign(**counts).to_dict("records"), partial(_per_person, population, table))

    def _by_pear(self, person: Applicant, planner: LearntPlanner, seed: int) -> Iterator[dict[str, Any]]:
        """It takes users of another kind to be logistic, so that no answer ends the dialogue."""
        world, state = planner.world, person.places.state
        for policy, corrected in [("pear", True), ("pear, random questions", False)]:
            logistic = not isinstance(person.preference, np.ndarray)
            posterior = Posterior(world, np.ones_like(planner.usual), logistic, stream(seed, "pear dialogue"))
            pear = Pear(world, planner, state, posterior, 2, corrected)
            pear.hold(lambda start, plans: int(person.of_plans(start, plans).round(9).argmin()))
            for budget in (each for each in self.budgets if each <= QUESTIONS):
                plan, turns = pear.advice[budget], [turn for turn in pear.turns if turn.round <= budget]
                own = [turn for turn in turns if np.array_equal(turn.state, state)]
                yield {"policy": policy, "budget": budget, "plan": plan, "asked": len(turns)} | {
                    "asked_from_elsewhere": len(turns) - len(own),
                    "seen": any(plan in turn.plans for turn in own) * 1.0,
                }
            ends = [(0, planner.usual), (QUESTIONS, posterior.estimate)]
            for budget, weights in (end for end in ends if corrected and end[0] in self.budgets):
                exact = {"plan": ExactPlanner(world).plan(state, weights), "asked": len(pear.turns[:budget])}
                yield {"policy": "pear, exact planner", "budget": budget} | exact

    def _by_hare(
        self, person: Applicant, space: Space, wachter: Floats, first: Plan, seed: int
    ) -> Iterator[dict[str, Any]]:
        places, never_wrong = person.places, (bernoulli_errors(0), np.zeros((1, max(self.budgets))))
        planned = places.row(places.world.end(places.state, first))[None]
        starts = {"multi-hare": wachter, "multi-hare from pear's start": planned, "bayesian": wachter}
        for name, start in starts.items():
            begin = partial(BatchDialogue, space, places.person[None], start, seed=seed)
            for budget, advice, asked in by_budget(begin, name.split()[0], self.budgets, person, *never_wrong):
                yield {"policy": name, "budget": budget, "plan": person.own_way(advice), "asked": asked.item()}


def _per_person(population: PearWorld, table: pd.DataFrame) -> pd.DataFrame:
    outcomes = table.drop(columns=["who", "plan"]).to_dict("list")
    return population.per_person(table["who"].to_numpy(), table["plan"].tolist(), outcomes)


@experiment("dataset", "seed")
def beside_pear(run: Run, *, datasets: Names, users: Names, budgets: Sequence[int]) -> Grid:
    """`loss` is GTD for an ideal-point user, and else their cost. PEAR stops at ten questions."""
    grid, size = {}, run.profile.pear
    for dataset, seed in product(datasets, run.seeds(size)):
        setting = SETTINGS[check_name("table of PEAR", dataset, SETTINGS)]
        people = PopulationTask(dataset, numbers_only=not set(setting.actions.values()) <= set(setting.arguments))
        planner = PlannerTask.of(run, people, seed)
        grid[dataset, seed] = AppendixTask(people, planner, run.people(size), tuple(users), tuple(budgets))
    return grid
