"""One trial of HARE: a variant, for one cohort with its tastes and starts."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from recourse_lib.core.errors import check_name
from recourse_lib.hare import metrics
from recourse_lib.hare.dialogue import Dialogues, Policy
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import RandomChoice, Schedule
from recourse_lib.hare.two_best import TwoBest
from recourse_lib.hare.users import (
    ErrorRate,
    IdealPoints,
    LinearCosts,
    Preferences,
    bernoulli_errors,
    logistic_errors,
    printed_logistic_errors,
    simulate,
)
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.hare_cohorts import Cohort, CohortCell, TastesCell
from recourse_lib.studies.hare_generator_cells import StartCell, Starts
from recourse_lib.studies.hare_tastes import (
    Tastes,
)

# From the budget to the policy.
POLICIES: dict[str, Callable[[int], Policy]] = {
    "hare": Schedule.hare,
    "multi_hare": Schedule.multi_hare,
    "random_choice": RandomChoice,
    "winner_only": lambda budget: replace(Schedule.multi_hare(budget), bisect="winner"),
    "no_bisection": lambda budget: replace(Schedule.multi_hare(budget), bisect="none"),
    "random_directions": lambda budget: replace(Schedule.multi_hare(budget), optimise=False),
    "clipped": Schedule.multi_hare,  # with its candidates constrained, under either protocol
    "two_best": TwoBest,
}
NAMED_ERRORS = {"logistic": logistic_errors, "printed logistic": printed_logistic_errors}


@dataclass(frozen=True)
class Arm:
    """One row of a table. `noise` is the chance of a wrong answer, or the name of an error model.

    Given a number of `rounds`, Multi-HARE splits its budget among them.
    """

    variant: str
    budget: int = 0
    noise: float | str = 0
    rounds: int = 0

    def policy(self) -> Policy:
        policy = POLICIES[check_name("variant", self.variant, ["base", *POLICIES])](self.budget)
        return Schedule(self.rounds, self.budget // self.rounds) if self.rounds else policy

    def errors(self) -> ErrorRate:
        if isinstance(self.noise, str):
            return NAMED_ERRORS[check_name("error model", self.noise, NAMED_ERRORS)]
        return bernoulli_errors(self.noise)


@dataclass(frozen=True)
class TrialCell(Cell):
    """One arm for one cohort. Means are over the people for whom there is a start; `success` is their share."""

    cohort: CohortCell
    tastes: TastesCell
    start: StartCell
    user: str
    arm: Arm

    def compute(self, cohort: Cohort, tastes: Tastes, start: Starts) -> dict[str, float]:
        protocol, seed = self.tastes.protocol, self.cohort.seed
        wants_ideal = check_name("user", self.user, ["ideal_point", "linear_cost"]) == "ideal_point"
        # The published code draws an ideal for every user, and gives up on those who get none.
        who = np.flatnonzero(start.found & (tastes.has_ideal | (not wants_ideal and protocol == "corrected")))
        people, recourses, ideals = cohort.people[who], start.points[who], tastes.ideals[who]
        costs = LinearCosts(people, tastes.weights[who])
        asked = np.zeros(len(who), dtype=np.int64)
        if self.arm.variant != "base":
            space = Space(
                cohort.model, cohort.schema, constrained=protocol == "corrected" or self.arm.variant == "clipped"
            )
            dialogues = Dialogues(space, people, recourses, self.arm.policy(), seed)
            streams = cohort.streams(protocol, seed)
            luck = [
                streams.luck(user, int(tastes.attempts[user]), self.start.generator, self.arm.budget)
                for user in who.tolist()
            ]
            preferences: Preferences = IdealPoints(ideals) if wants_ideal else costs
            simulate(dialogues, preferences, self.arm.errors(), np.array(luck))
            recourses, asked = dialogues.best, dialogues.asked
        each: dict[str, np.ndarray] = {
            "proximity": metrics.proximity(people, recourses),
            "squared_proximity": metrics.proximity(people, recourses) ** 2,
            "sparsity": metrics.sparsity(people, recourses),
            "redundancy": metrics.redundancy(cohort.model, people, recourses),
            "violations": metrics.constraint_violations(cohort.schema, people, recourses),
            "out_of_range": metrics.out_of_range(recourses),
            "questions": asked,
        }
        if wants_ideal:
            each["GTP"] = metrics.ground_truth_proximity(recourses, ideals)
            each["GTD"] = metrics.ground_truth_direction(people, recourses, ideals)
            each["ideal_rejected"] = ~cohort.model.accepts(ideals)
        else:
            each["cost"] = costs.dislike(np.arange(len(who)), recourses)
        return {
            **{name: float(values.mean()) if len(who) else np.nan for name, values in each.items()},
            "success": len(who) / len(cohort.people),
            "found": start.found.mean(),
            "people": len(cohort.people),
            "accuracy": cohort.accuracy,
            "collapses": cohort.collapses,
        }
