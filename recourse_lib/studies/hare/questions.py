"""Comparisons of policies: the advice's loss after each number of questions.

All are with the ANN and Wachter's start, under the corrected protocol. People without a start or an ideal are left out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from recourse_lib.base import stream
from recourse_lib.lab import Choice, Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.hare.loop import BatchDialogue, remembers
from recourse_lib.papers.hare.preferences import Preferences
from recourse_lib.papers.hare.space import Space
from recourse_lib.papers.hare.user_kinds import KINDS, simulated_users
from recourse_lib.papers.hare.users import bernoulli_errors, by_budget, loss_of
from recourse_lib.studies.hare.cohorts import Case, Cohort, CohortTask, PreferencesTask
from recourse_lib.studies.hare.own_users import OwnUsers
from recourse_lib.studies.hare.starts import Starts, StartTask, start_task

CONTROLS = ("random questions", "candidates only", "questions only")  # of the Bayesian policy; run without mistakes
BUDGETS = {"multi-hare": (5, 15, 30), "random choice": (30,), "candidates only": (8, 30)}
BUDGETS |= dict.fromkeys(["random questions", "questions only"], (8,))
BUDGETS |= dict.fromkeys(["single comparisons", "knockout", "interleaved filter"], (15, 30))


@dataclass(frozen=True)
class PoliciesTask(Task):
    """All policies meet the same preferences and noise. `loss` is GTD for an ideal point, and else the dislike."""

    cohort: CohortTask
    far: PreferencesTask
    near: PreferencesTask
    start: StartTask
    users: tuple[str | Choice, ...]
    noises: tuple[float, ...]
    policies: tuple[Choice, ...]

    def compute(self, cohort: Cohort, far: Preferences, near: Preferences, start: Starts) -> Results:
        who, seed = np.flatnonzero(start.found & far.has_ideal & near.has_ideal), self.cohort.seed
        people, starts, cases = cohort.people[who], start.points[who], list[Case]()
        begin = partial(BatchDialogue, Space(cohort.model, cohort.schema), people, starts, seed=seed)
        draws = np.array([stream(seed, "luck", user).random(30) for user in who.tolist()])
        for user, noise, choice in product(self.users, self.noises, self.policies) if len(who) else ():
            if isinstance(user, str):
                users = simulated_users(user, people, far.ideals[who], near.ideals[who], far.weights[who], seed)
            else:
                users = OwnUsers(user.value, cohort.schema, people, seed)
            name = choice.name
            curve: Any = [(0, starts, 0 * who)] if name == "start" else []
            if name != "start" and not (noise and name in CONTROLS):
                budgets = BUDGETS.get(name) or (range(1, 16) if remembers(choice.value) else [2, 5, 8, 15, 30])
                curve = by_budget(begin, choice.value, budgets, users, bernoulli_errors(noise), draws)
            for budget, advice, asked in curve:
                labels = {
                    "user": str(user),
                    "noise": noise,
                    "policy": name,
                    "budget": budget * (name != "random choice"),
                }
                cases.append((labels, advice, {"loss": loss_of(users, people, advice), "asked": asked}))
        return cohort.results(who, cases, people=len(who), left_out=len(cohort.people) - len(who))


@experiment("dataset", "seed", "policy")
def policies(run: Run, *, datasets: Names, noises: Sequence[float], policies: Names, users: Names = KINDS) -> Grid:
    """With the controls: a random choice, the start itself, and parts of the Bayesian policy if that is chosen."""
    size, grid = run.profile.hare_questions, {}
    chosen = Choice.each([*Choice.each(policies), "random choice", "start"])
    kinds = tuple(each.held for each in Choice.each(users))
    for policy, dataset, seed in product(chosen, Choice.each(datasets), run.seeds(size)):
        cohort = CohortTask(dataset.held, "ann", seed, run.people(size))
        far, near = (PreferencesTask(cohort, "corrected", distance) for distance in ("far", "near"))
        together = (policy, *map(Choice, CONTROLS if policy.name == "bayesian" else ()))
        axes = kinds, tuple(map(float, noises)), together
        grid[dataset.name, seed, policy.name] = PoliciesTask(
            cohort, far, near, start_task(run, cohort, "corrected"), *axes
        )
    return grid
