"""Preferred and improving: the same simulated people in a plain dialogue, and in one that knows the causal model."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import InputError, check_name
from recourse_lib.core.known_models import as_classifier
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream
from recourse_lib.hare.users import draw_cost_weights
from recourse_lib.icr.interface import improvement_confidence
from recourse_lib.lab.cell import Cell
from recourse_lib.lab.grid import stack_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.studies.icr import Setting
from recourse_lib.studies.icr_cells import Population, PopulationCell

# Each arm's policy and budget, and whether it is given the SCM.
ARMS = {"multi-hare": ("multi-hare", 15, False), "bayesian": ("bayesian", 8, False), "joint": ("bayesian", 8, True)}


@dataclass(frozen=True)
class _Scores:
    """The population's model, through its fast path."""

    classifier: Any

    def predict_proba(self, table: pd.DataFrame) -> Floats:
        accepted = self.classifier.probability(table.to_numpy(float))
        return np.column_stack([1 - accepted, accepted])


@dataclass(frozen=True)
class JointCell(Cell):
    """One row per person. Each has a linear cost over the features' ranges, and then acts with their true noise."""

    population: PopulationCell
    arm: str
    confidence: float

    def compute(self, population: Population) -> pd.DataFrame:
        scm, (policy, budget, causal) = population.scm, ARMS[check_name("arm", self.arm, ARMS)]
        schema, classifier = (
            Schema.infer(scm.table(population.rows, typed=True)),
            as_classifier(population.model, scm.features),
        )
        options: dict[str, Any] = {"scm": scm, "confidence": self.confidence} if causal else {}
        rows: list[dict[str, Any]] = []
        do = np.full(population.people.shape, np.nan)
        for number, own in enumerate(population.people):
            person = pd.Series(own, scm.features)
            rates = draw_cost_weights(len(own), stream(population.seed, "weights", number))
            rates /= [column.high - column.low for column in schema.columns]
            try:
                talk = Dialogue(
                    _Scores(classifier), person, schema, policy, budget=budget, seed=population.seed, **options
                )
            except InputError:
                rows.append({"advised": False})
                continue
            shown = []
            while not talk.done:
                question = talk.ask()
                shown += [question.a, question.b]
                talk.tell(
                    question, "ab"[int(rates @ (question.b - person).abs() < rates @ (question.a - person).abs())]
                )
            gammas = [improvement_confidence(scm, person, each[each != person]) for each in (*shown, talk.best)]
            do[number] = talk.best.where(talk.best != person)
            cost = rates @ (talk.best - person).abs()
            rows.append({"advised": True, "cost": cost, "gamma": gammas[-1], "least_gamma": min(gammas)})
        values = scm.simulate(population.noise, do)
        improved, accepted = values[scm.target] == 1, classifier.accepts(scm.matrix(values))
        table = pd.DataFrame(rows, columns=["advised", "cost", "gamma", "least_gamma"])
        return table.assign(person=range(len(rows)), improved=improved, accepted=accepted, gamed=accepted & ~improved)


def joint_experiment(run: Run, *, scms: Sequence[str], arms: Sequence[str]) -> pd.DataFrame:
    """The study's SCMs and classifiers under the corrected protocol: one row per SCM, arm, seed and person."""
    cells = {
        (scm, arm, setting.seed): JointCell(setting.population, arm, run["confidence"])
        for scm, arm in product(scms, arms)
        for setting in Setting.full(run, scm, "corrected", run.profile.joint)
    }
    return stack_cells(cells, ["scm", "arm", "seed"])
