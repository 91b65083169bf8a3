"""The comparison of question policies: the advice's quality after each number of questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import check_name
from recourse_lib.core.seeds import stream
from recourse_lib.generators.recourses import Recourses
from recourse_lib.hare.bayesian import Bayesian, Inquiries, Inquiry
from recourse_lib.hare.dialogue import SAME, Dialogues, Policy, Questions
from recourse_lib.hare.metrics import ground_truth_direction
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import RandomChoice, Schedule, hare_lists
from recourse_lib.hare.users import IdealPoints, LinearCosts, Preferences, QuadraticCosts, bernoulli_errors, simulate
from recourse_lib.lab.cell import Cell
from recourse_lib.lab.grid import stack_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.studies.hare_cohorts import Cohort, CohortCell, TastesCell
from recourse_lib.studies.hare_generator_cells import StartCell
from recourse_lib.studies.hare_tastes import Tastes

USERS = ("far ideal", "near ideal", "linear cost", "quadratic cost")
HARE_BUDGETS = (2, 5, 8, 15, 30)
BAYESIAN_BUDGET = 15
ABLATION_BUDGET = 8


@dataclass(frozen=True)
class BeliefOverHaresList:
    """The better questions without the better candidates."""

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> Inquiries:
        lists = zip(people, starts, hare_lists(space, people, starts, 30, seed), strict=True)
        return Inquiries(
            [Inquiry(space, person, start, ABLATION_BUDGET, seed, own) for person, start, own in lists], starts
        )


class PoolKnockout:
    """The better candidates without the better questions: the winner meets the favourites of random guesses."""

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> "PoolKnockout":
        inquiries = (Inquiry(space, *pair, 0, seed) for pair in zip(people, starts, strict=True))
        drawn = [
            each.options[each.rng.choice(each.favourites, ABLATION_BUDGET, p=each.belief.weights)] for each in inquiries
        ]
        self.best, self._challengers = starts.copy(), list(np.swapaxes(drawn, 0, 1))
        return self

    def next_questions(self) -> Questions | None:
        return Questions(np.arange(len(self.best)), self.best, self._challengers.pop()) if self._challengers else None

    def hear(self, questions: Questions, prefers_b: Floats) -> None:
        self.best = np.where((prefers_b > SAME)[:, None], questions.b, questions.a)


@dataclass(frozen=True)
class PoliciesCell(Cell):
    """Every policy for one cohort, under the corrected protocol. They share each person's pool, tastes and luck."""

    cohort: CohortCell
    far: TastesCell
    near: TastesCell
    start: StartCell
    users: tuple[str, ...]
    noises: tuple[float, ...]

    def compute(self, cohort: Cohort, far: Tastes, near: Tastes, start: Recourses) -> pd.DataFrame:
        who, seed = np.flatnonzero(start.found & far.has_ideal & near.has_ideal), self.cohort.seed
        people, starts, space = cohort.people[who], start.points[who], Space(cohort.model, cohort.schema)
        luck = np.array([stream(seed, "luck", user).random(30) for user in who.tolist()])
        kinds: list[Preferences] = [IdealPoints(far.ideals[who]), IdealPoints(near.ideals[who])]
        kinds += [LinearCosts(people, far.weights[who]), QuadraticCosts(people, far.weights[who])]
        rows, chosen_at_random = [], RandomChoice(30).begin(space, people, starts, seed).best
        for user, noise in product(self.users, self.noises) if len(who) else ():
            wants = kinds[USERS.index(check_name("kind of user", user, USERS))]

            def loss(advice: Floats, wants: Preferences = wants) -> float:
                if isinstance(wants, IdealPoints):
                    return float(ground_truth_direction(people, advice, wants.ideals).mean())
                return float(wants.dislike(np.arange(len(people)), advice).mean())

            policies: list[tuple[str, Policy, Sequence[int]]] = [("hare", Schedule.hare(b), [b]) for b in HARE_BUDGETS]
            policies += [("multi-hare", Schedule.multi_hare(b), [b]) for b in (5, 15, 30)]
            policies += [("bayesian", Bayesian(BAYESIAN_BUDGET), range(1, BAYESIAN_BUDGET + 1))]
            if noise == 0:
                policies += [("questions only", BeliefOverHaresList(), [ABLATION_BUDGET])]
                policies += [("candidates only", PoolKnockout(), [ABLATION_BUDGET])]
            for name, policy, budgets in policies:
                dialogues = Dialogues(space, people, starts, policy, seed)
                trail = simulate(dialogues, wants, bernoulli_errors(noise), luck)
                # The Bayesian questions do not depend on the budget, so one run serves every smaller one.
                for budget in budgets:
                    advice = trail[min(budget, len(trail) - 1)] if name == "bayesian" else dialogues.best
                    rows.append((user, noise, name, budget, loss(advice), np.minimum(dialogues.asked, budget).mean()))
            rows.append((user, noise, "random choice", 0, loss(chosen_at_random), 0))
            rows.append((user, noise, "start", 0, loss(starts), 0))
        table = pd.DataFrame(rows, columns=["user", "noise", "policy", "budget", "loss", "asked"])
        return table.assign(people=len(who), left_out=len(cohort.people) - len(who))


def policy_experiment(
    run: Run, *, datasets: Sequence[str], users: Sequence[str], noises: Sequence[float]
) -> pd.DataFrame:
    """The ANN with Wachter's start. `loss` is GTD for an ideal-point user, and the cost for the others."""
    cells, size = {}, run.profile.hare_questions
    for dataset, seed in product(datasets, run.seeds(size)):
        cohort = CohortCell(dataset, "ann", seed, run.people(size))
        far, near = (TastesCell(cohort, "corrected", distance) for distance in ("far", "near"))
        cells[dataset, seed] = PoliciesCell(
            cohort, far, near, StartCell(cohort, "corrected", "wachter"), tuple(users), tuple(noises)
        )
    return stack_cells(cells, ["dataset", "seed"])
