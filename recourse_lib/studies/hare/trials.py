"""HARE's own experiment: simulated users answer a policy's questions, from a generator's start."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from recourse_lib.core import PROTOCOLS, check_name
from recourse_lib.hare import metrics
from recourse_lib.hare.loop import BatchDialogue, policy_class
from recourse_lib.hare.preferences import Preferences
from recourse_lib.hare.users import IdealPoints, LinearCosts, error_model, simulate
from recourse_lib.lab import Choice, Grid, Names, Results, Run, Size, Task, experiment
from recourse_lib.studies.hare.cohorts import Cohort, CohortTask, PreferencesTask, shared_space
from recourse_lib.studies.hare.starts import Starts, StartTask, start_task


@dataclass(frozen=True)
class Arm:
    """One row of a table: a built-in policy, or "base" for none. `noise` is the chance of a wrong answer, or a name."""

    policy: str
    budget: int = 0
    noise: float | str = 0
    rounds: int = 0  # if set, Multi-HARE splits its budget among so many
    clipped: bool = False  # candidates are constrained under either protocol

    @property
    def variant(self) -> str:
        """As the published tables spell it."""
        return "clipped" if self.clipped else re.sub("[- ]", "_", self.policy)


@dataclass(frozen=True)
class TrialTask(Task):
    """One arm for one cohort. Means are over the people for whom there is a start; `success` is their share."""

    cohort: CohortTask
    preferences: PreferencesTask
    start: StartTask
    user: str
    arm: Arm

    def compute(self, cohort: Cohort, preferences: Preferences, start: Starts) -> Results:
        protocol, seed, arm = self.preferences.protocol, self.cohort.seed, self.arm
        wants_ideal = check_name("user", self.user, ["ideal_point", "linear_cost"]) == "ideal_point"
        # The published code draws an ideal for every user, and gives up on those who get none.
        who = np.flatnonzero(start.found & (preferences.has_ideal | (not wants_ideal and protocol == "corrected")))
        people, advice, ideals = cohort.people[who], start.points[who], preferences.ideals[who]
        users, asked = IdealPoints(ideals) if wants_ideal else LinearCosts(people, preferences.weights[who]), 0 * who
        if arm.policy != "base":
            space = shared_space(cohort.model, cohort.schema, constrained=protocol == "corrected" or arm.clipped)
            policy = type("Split", (policy_class(arm.policy),), {"rounds": arm.rounds}) if arm.rounds else arm.policy
            dialogues = BatchDialogue(space, people, advice, policy, arm.budget, seed)
            draw, attempts = cohort.streams(protocol, seed).noise, preferences.attempts.tolist()
            noise = [draw(user, attempts[user], self.start.generator.name, arm.budget) for user in who.tolist()]
            advice, asked = simulate(dialogues, users, error_model(arm.noise), np.array(noise))[-1], dialogues.asked
        outcomes = metrics.measures(cohort.model, cohort.schema, people, advice) | {"questions": asked}
        if wants_ideal:
            outcomes["GTP"] = metrics.ground_truth_proximity(advice, ideals)
            outcomes["GTD"] = metrics.ground_truth_direction(people, advice, ideals)
            outcomes["ideal_rejected"] = ~cohort.model.accepts(ideals)
        else:
            outcomes["cost"] = users.dislike(np.arange(len(who)), advice)
        shares = {"success": len(who) / len(cohort.people), "found": start.found.mean(), "people": len(cohort.people)}
        shares |= {"accuracy": cohort.accuracy, "collapses": cohort.collapses}
        return cohort.results(who, [({}, advice, outcomes)], **shares)


@experiment(
    "protocol", "dataset", "classifier", "generator", "variant", "budget", "noise", "rounds", "distance", "seed"
)
def trials(
    run: Run,
    *,
    user: str,
    datasets: Names,
    classifiers: Names,
    generators: Names,
    arms: Sequence[Arm],
    protocols: Names = PROTOCOLS,
    distances: Names = ("far",),
    size: Size | None = None,
) -> Grid:
    grid, size = {}, size or run.profile.hare
    axes = product(protocols, datasets, classifiers, map(Choice.of, generators), arms, distances, run.seeds(size))
    for protocol, dataset, classifier, generator, arm, distance, seed in axes:
        cohort = CohortTask(dataset, classifier, seed, run.people(size))
        row = (arm.variant, arm.budget, str(arm.noise), arm.rounds)
        inputs = cohort, PreferencesTask(cohort, protocol, distance), start_task(run, cohort, protocol, generator)
        grid[protocol, dataset, classifier, generator.name, *row, distance, seed] = TrialTask(*inputs, user, arm)
    return grid
