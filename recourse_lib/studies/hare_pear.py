"""Appendix A: HARE beside a PEAR-style baseline, for users who fit PEAR's assumptions and users who do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.errors import check_name
from recourse_lib.core.seeds import stream
from recourse_lib.generators.recourses import Recourses
from recourse_lib.hare.bayesian import Bayesian
from recourse_lib.hare.dialogue import Dialogues, Policy
from recourse_lib.hare.metrics import ground_truth_direction
from recourse_lib.hare.pear.costs import GraphCosts, draw_graph, draw_weights
from recourse_lib.hare.pear.policy import Pear, boundary_plans
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import Schedule
from recourse_lib.hare.users import IdealPoints, bernoulli_errors, simulate
from recourse_lib.lab.cell import Cell
from recourse_lib.lab.grid import stack_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.studies.hare_cohorts import Cohort, CohortCell, TastesCell
from recourse_lib.studies.hare_generator_cells import StartCell
from recourse_lib.studies.hare_tastes import Tastes

USERS = ("assumed graph", "other graph", "ideal point")


class _Destinations(IdealPoints):
    """An ideal-point user sees only where a plan ends."""

    def dislike(self, who: Ints, options: Floats) -> Floats:
        return super().dislike(who, options[:, : self.ideals.shape[1]])


@dataclass(frozen=True)
class PearCell(Cell):
    """Under the corrected protocol. `loss` is GTD for an ideal-point user. For the others it is regret: the share of
    the advice's cost that the planner would have saved had it known their graph and weights."""

    cohort: CohortCell
    tastes: TastesCell
    start: StartCell
    users: tuple[str, ...]
    budgets: tuple[int, ...]

    def compute(self, cohort: Cohort, tastes: Tastes, start: Recourses) -> pd.DataFrame:
        # The graph prices only numbers, so no policy may change a category.
        schema = cohort.schema.freezing(column.name for column in cohort.schema.columns if column.levels)
        seed, space = self.cohort.seed, Space(cohort.model, schema)
        who = np.flatnonzero(start.found & tastes.has_ideal)
        people, starts, everyone = cohort.people[who], start.points[who], np.arange(len(who))
        assumed, most, rows = draw_graph(cohort.schema.is_free, stream(seed, "graph")), max(self.budgets), []
        for user in self.users if len(who) else ():
            wants: GraphCosts | IdealPoints = _Destinations(tastes.ideals[who])
            if check_name("kind of user", user, USERS) != "ideal point":
                # The other graph has every edge reversed, which is as wrong as a graph of that shape can be.
                graph = assumed if user == "assumed graph" else assumed.T
                wants = GraphCosts(people, draw_weights(graph, len(cohort.people), stream(seed, "true weights"))[who])
                least = wants.dislike(everyone, starts)
                for i, plan in enumerate(
                    boundary_plans(space, *each) for each in zip(people, wants.weights[:, None], strict=True)
                ):
                    least[i] = wants.dislike(np.array([i]), plan)[0] if len(plan) else least[i]
            policies: list[tuple[str, Policy, Sequence[int]]] = [
                ("pear-style", Pear(most, assumed), self.budgets),
                ("bayesian", Bayesian(most), self.budgets),
                *(("multi-hare", Schedule.multi_hare(budget), [budget]) for budget in self.budgets),
            ]
            for name, policy, budgets in policies:
                talks = Dialogues(space, people, starts, policy, seed)
                trail = simulate(talks, wants, bernoulli_errors(0), np.zeros((len(who), most)))
                for budget in budgets:
                    advice = talks.best if name == "multi-hare" else trail[min(budget, len(trail) - 1)]
                    if isinstance(wants, IdealPoints):
                        loss = ground_truth_direction(people, advice[:, : people.shape[1]], wants.ideals)
                    else:
                        loss = 1 - least / wants.dislike(everyone, advice)
                    rows.append((user, name, budget, loss.mean(), np.minimum(talks.asked, budget).mean()))
        table = pd.DataFrame(rows, columns=["user", "policy", "budget", "loss", "asked"])
        return table.assign(people=len(who), left_out=len(cohort.people) - len(who))


def pear_experiment(run: Run, *, datasets: Sequence[str], users: Sequence[str], budgets: Sequence[int]) -> pd.DataFrame:
    """The ANN with Wachter's start: one row per data set, seed, kind of user, policy and budget."""
    cells, size = {}, run.profile.hare_questions
    for dataset, seed in product(datasets, run.seeds(size)):
        cohort = CohortCell(dataset, "ann", seed, run.people(size))
        inputs = cohort, TastesCell(cohort, "corrected"), StartCell(cohort, "corrected", "wachter")
        cells[dataset, seed] = PearCell(*inputs, tuple(users), tuple(budgets))
    return stack_cells(cells, ["dataset", "seed"])
