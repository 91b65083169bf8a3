"""The cells of the ICR experiments: a population with its model, the advice for it, and what follows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.causal.catalogue import load_scm
from recourse_lib.causal.scm import SCM, TARGET, Values
from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import as_classifier
from recourse_lib.core.errors import check_name
from recourse_lib.core.seeds import derive_seed, stream
from recourse_lib.icr.improvement import post_recourse_probability
from recourse_lib.icr.methods import METHODS, Method
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solve import solve
from recourse_lib.icr.variation import Effort
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.icr_models import fit_classifier


@dataclass(frozen=True)
class Population:
    """The first half of the rows trains the model. The people are rejected rows of the second half."""

    train: Floats
    train_labels: Floats
    test: Floats
    test_labels: Floats
    model: Any
    people: Floats
    noise: Values  # the people's true noise, which no method sees


@dataclass(frozen=True)
class PopulationCell(Cell):
    scm: str
    equations: str  # the protocol whose equations are used
    classifier: str
    observations: int
    people: int
    seed: int

    def load(self) -> SCM:
        return load_scm(self.scm, self.equations)

    def compute(self) -> Population:
        scm, half = self.load(), self.observations // 2
        noise = scm.draw_noise(self.observations, derive_seed(self.seed, self.scm))
        values = scm.simulate(noise)
        rows, labels = scm.matrix(values), values[TARGET]
        model = fit_classifier(self.classifier, rows[:half], labels[:half], derive_seed(self.seed, "model"))
        # The rows are independent, so the first rejected ones are a random choice.
        chosen = half + np.flatnonzero(~as_classifier(model, scm.features).accepts(rows[half:]))[: self.people]
        own_noise = {name: column[chosen] for name, column in noise.items()}
        return Population(rows[:half], labels[:half], rows[half:], labels[half:], model, rows[chosen], own_noise)


@dataclass(frozen=True)
class Followed:
    """Advice that was followed: one row per (confidence, person), and the features that each then has."""

    table: pd.DataFrame
    after: Floats


@dataclass(frozen=True)
class AdviceCell(Cell):
    """One method's advice, followed by people with their true noise. Seeds omit the method, to pair the methods."""

    population: PopulationCell
    method: str
    solver: str
    confidences: tuple[float, ...]
    effort: Effort

    def compute(self, population: Population) -> Followed:
        scm, method = self.population.load(), METHODS[check_name("method", self.method, METHODS)]
        classifier = as_classifier(population.model, scm.features)
        # CE's confidence is 0 or 1, so every target gives the same advice.
        confidences = (np.nan,) if method.knowledge == "none" else self.confidences
        problem = Problem(scm, population.people, method, classifier, np.nan_to_num(confidences, nan=0.5).tolist())
        advice = solve(problem, self.solver, population.test, self.effort, self.population.seed)
        tables, afters = [], []
        for confidence, do, cost, status in zip(confidences, advice.do, advice.cost, advice.status, strict=True):
            values = scm.simulate(population.noise, do)
            after, touched = scm.matrix(values), ~np.isnan(do)
            individually_accepted: Any = np.nan
            if method == Method("improvement", "individual"):
                individually_accepted = (post_recourse_probability(scm, problem.evidence, do, after) >= 0.5) * 1.0
            columns = {
                "confidence": confidence,
                "advised": touched.any(axis=1),
                "failed": np.isin(status, ["not_found", "impossible"]),
                "gamma_obs": values[TARGET],
                "eta_obs": classifier.accepts(after),
                "eta_obs_ind": individually_accepted,
                "cost": cost,
                "features_set": touched.sum(axis=1),
                "sets_a_cause": scm.downstream(TARGET, touched),
            }
            tables.append(pd.DataFrame(columns))
            afters.append(after)
        return Followed(pd.concat(tables, ignore_index=True), np.concatenate(afters))


@dataclass(frozen=True)
class OutcomeCell(Cell):
    """The means of all the advice for one population, judged also by refits of its model.

    Published refits see bootstrap resamples of the training rows; corrected ones see fresh samples of the SCM.
    """

    population: PopulationCell
    advice: tuple[AdviceCell, ...]
    protocol: str
    refits: int

    def compute(self, population: Population, *advice: Followed) -> pd.DataFrame:
        features = self.population.load().features
        model = as_classifier(population.model, features)
        refits = [as_classifier(self._refit(population, number), features) for number in range(self.refits)]
        accuracy, *refit_accuracy = (
            (each.accepts(population.test) == population.test_labels).mean() for each in (model, *refits)
        )
        tables = [
            _means(
                followed.table.assign(eta_refit=np.mean([each.accepts(followed.after) for each in refits], axis=0))
            ).assign(method=cell.method, solver=cell.solver)
            for cell, followed in zip(self.advice, advice, strict=True)
        ]
        return pd.concat(tables).assign(accuracy=accuracy, refit_accuracy=np.mean(refit_accuracy))

    def _refit(self, population: Population, number: int) -> Any:
        seed, size = (
            derive_seed(self.population.seed, self.population.scm, "refit", number),
            len(population.train),
        )
        if self.protocol == "published":
            chosen = stream(seed).integers(size, size=size)
            rows, labels = population.train[chosen], population.train_labels[chosen]
        else:
            scm = self.population.load()
            values = scm.simulate(scm.draw_noise(size, seed))
            rows, labels = scm.matrix(values), values[TARGET]
        return fit_classifier(self.population.classifier, rows, labels, seed)


def _means(table: pd.DataFrame) -> pd.DataFrame:
    """By confidence: the means over advised people, as in the papers, and counts that show who is left out."""
    counts = table.groupby("confidence", dropna=False).agg(
        rejected=("advised", "size"), advised=("advised", "sum"), failed=("failed", "sum")
    )
    means = table[table["advised"]].drop(columns=["advised", "failed"]).groupby("confidence", dropna=False).mean()
    return counts.join(means).reset_index()
