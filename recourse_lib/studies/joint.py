"""Preferred and improving: the same simulated people in a plain dialogue, and in one that knows the causal model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.advice.setting import NoAdvice
from recourse_lib.constraints import Schema
from recourse_lib.core import check_name, stream
from recourse_lib.hare.users import draw_cost_weights
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem
from recourse_lib.lab import Grid, Names, Results, Run, Task, experiment, side_by_side
from recourse_lib.models.arrays import TableModel
from recourse_lib.studies.icr.population import Population, PopulationTask
from recourse_lib.studies.icr.repeat import Repeat

# Each arm's policy and budget, and the option of the dialogue that is set to the target.
ARMS = {
    "multi-hare": ("multi-hare", 15, None),
    "bayesian": ("bayesian", 8, None),
    "margin": ("bayesian", 8, "threshold"),
    "joint": ("bayesian", 8, "confidence"),
}


@dataclass(frozen=True)
class JointTask(Task):
    """One row per person. Each has a linear cost over the features' ranges, and then acts with their true noise."""

    population: PopulationTask
    arm: str
    confidence: float

    def compute(self, population: Population) -> Results:
        scm, seed = population.scm, self.population.seed
        policy, budget, aim = ARMS[check_name("arm", self.arm, ARMS)]
        schema, classifier = Schema.infer(scm.table(population.rows, typed=True), detect=False), population.classifier()
        model = TableModel(classifier, partial(np.asarray, dtype=float))
        begin = partial(Dialogue, model, schema=schema, policy=policy, budget=budget, seed=seed)
        options: dict[str, Any] = {aim: self.confidence, "scm": scm if aim == "confidence" else None} if aim else {}
        problem, do = Problem(scm, population.people, METHODS["ind-icr"], None, []), population.people * np.nan
        measures = np.full((3, len(do)), np.nan)
        for number, person in enumerate(population.people):
            rates = draw_cost_weights(len(person), stream(seed, "weights", number)) / [c.span for c in schema.columns]
            try:
                talk, shown = begin(pd.Series(person, scm.features), **options), []
            except NoAdvice:
                continue
            while not talk.done:
                shown += [(question := talk.ask()).a, question.b]
                talk.tell(question, "ab"[np.argmin([rates @ np.abs(each.to_numpy() - person) for each in shown[-2:]])])
            actions = np.where((rows := np.array([*shown, talk.best])) == person, np.nan, rows)
            gammas, do[number] = problem.improvement(np.full(len(rows), number), actions).clip(0, 1), actions[-1]
            measures[:, number] = rates @ np.abs(rows[-1] - person), gammas[-1], gammas.min()
        values = scm.simulate(population.noise, do)
        improved, accepted = values[scm.target] == 1, classifier.accepts(scm.matrix(values))
        outcomes = dict(zip(["cost", "gamma", "least_gamma"], measures, strict=True), advised=~np.isnan(measures[0]))
        outcomes |= {"improved": improved, "accepted": accepted, "gamed": accepted & ~improved}
        outcomes["sets_a_symptom"] = ~np.isnan(do[:, ~np.isin(scm.features, scm.causes)]).all(axis=1)
        before, advice, after = (scm.table(rows, typed=False) for rows in (population.people, do, scm.matrix(values)))
        per_person = partial(side_by_side, population.who, outcomes, before=before, advice=advice, after=after)
        return Results(side_by_side(population.who, outcomes).to_dict("records"), per_person)


@experiment("scm", "arm", "seed")
def joint_dialogues(run: Run, *, scms: Sequence[str], arms: Names) -> Grid:
    """The study's SCMs and classifiers under the corrected protocol."""
    return {
        (scm, arm, seed): JointTask(each.population, arm, run["confidence"])
        for scm, arm in product(scms, arms)
        for seed, each in Repeat.full(run, scm, "corrected", run.profile.joint).items()
    }
