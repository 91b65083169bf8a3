"""The cells of the ICR experiments: a population with its model, the advice for it, and what follows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.causal.catalogue import load_scm
from recourse_lib.causal.scm import SCM, Values
from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.errors import check_name
from recourse_lib.core.known_models import as_classifier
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
    """The first half of the rows is for training. The people are rows of the second half that `model` rejects."""

    names: tuple[str, str]  # of the SCM and of its protocol; equations cannot be pickled
    classifier: str
    seed: int
    model: Any
    rows: Floats
    labels: Floats
    people: Floats
    noise: Values  # the people's true noise, which no method sees

    @property
    def scm(self) -> SCM:
        return load_scm(*self.names)

    @property
    def train(self) -> Floats:
        return self.rows[: len(self.rows) // 2]

    @property
    def train_labels(self) -> Floats:
        return self.labels[: len(self.train)]

    @property
    def test(self) -> Floats:
        return self.rows[len(self.train) :]

    def with_rows(self, rows: Floats, labels: Floats, noise: Values, people: int) -> "Population":
        """The same model among other rows. They are independent, so the first rejected ones are a random choice."""
        half = len(rows) // 2
        chosen = half + np.flatnonzero(~as_classifier(self.model, self.scm.features).accepts(rows[half:]))[:people]
        own_noise = {name: column[chosen] for name, column in noise.items()}
        return replace(self, rows=rows, labels=labels, people=rows[chosen], noise=own_noise)


@dataclass(frozen=True)
class PopulationCell(Cell):
    scm: str
    equations: str  # the protocol whose equations are used
    classifier: str
    observations: int
    people: int
    seed: int

    def compute(self) -> Population:
        scm, half = load_scm(self.scm, self.equations), self.observations // 2
        noise = scm.draw_noise(self.observations, derive_seed(self.seed, self.scm))
        values = scm.simulate(noise)
        rows, labels = scm.matrix(values), values[scm.target]
        model = fit_classifier(self.classifier, rows[:half], labels[:half], derive_seed(self.seed, "model"))
        nobody = Population((self.scm, self.equations), self.classifier, self.seed, model, rows, labels, rows[:0], {})
        return nobody.with_rows(rows, labels, noise, self.people)


@dataclass(frozen=True)
class Followed:
    """Advice that was followed: one row per (confidence, person), and the features that each then has."""

    table: pd.DataFrame
    after: Floats


@dataclass(frozen=True)
class AdviceCell(Cell):
    """One method's advice, followed by people with their true noise. Seeds omit the method, to pair the methods."""

    population: Cell  # any cell that gives a Population
    method: str
    solver: str
    confidences: tuple[float, ...]
    effort: Effort

    @property
    def labels(self) -> tuple[float, ...]:
        """The confidences of the result's rows. CE's is 0 or 1, so every target gives the same advice."""
        return (
            (np.nan,) if METHODS[check_name("method", self.method, METHODS)].knowledge == "none" else self.confidences
        )

    def compute(self, population: Population) -> Followed:
        scm, targets, method = population.scm, np.nan_to_num(self.labels, nan=0.5).tolist(), METHODS[self.method]
        classifier = as_classifier(population.model, scm.features)
        problem = Problem(scm, population.people, method, classifier, targets)
        advice = solve(problem, self.solver, population.test, self.effort, population.seed)
        tables, afters = [], []
        for confidence, do, cost, status in zip(self.labels, advice.do, advice.cost, advice.status, strict=True):
            values = scm.simulate(population.noise, do)
            after, touched = scm.matrix(values), ~np.isnan(do)
            individually_accepted: Any = np.nan
            if method == Method("improvement", "individual"):
                individually_accepted = (post_recourse_probability(scm, problem.evidence, do, after) >= 0.5) * 1.0
            columns = {
                "confidence": confidence,
                "advised": touched.any(axis=1),
                "failed": np.isin(status, ["not_found", "impossible"]),
                "gamma_obs": values[scm.target],
                "eta_obs": classifier.accepts(after),
                "eta_obs_ind": individually_accepted,
                "cost": cost,
                "features_set": touched.sum(axis=1),
            }
            tables.append(pd.DataFrame(columns))
            afters.append(after)
        return Followed(pd.concat(tables, ignore_index=True), np.concatenate(afters))


@dataclass(frozen=True)
class RefitsCell(Cell):
    """Other fits of a population's model: on bootstrap resamples as published, on fresh samples if corrected."""

    population: Cell
    protocol: str
    count: int

    def compute(self, population: Population) -> list[Any]:
        return [self._refit(population, number) for number in range(self.count)]

    def _refit(self, population: Population, number: int) -> Any:
        scm, size = population.scm, len(population.train)
        seed = derive_seed(population.seed, scm.name, "refit", number)
        if self.protocol == "published":
            chosen = stream(seed).integers(size, size=size)
            rows, labels = population.train[chosen], population.train_labels[chosen]
        else:
            values = scm.simulate(scm.draw_noise(size, seed))
            rows, labels = scm.matrix(values), values[scm.target]
        return fit_classifier(population.classifier, rows, labels, seed)


@dataclass(frozen=True)
class OutcomeCell(Cell):
    """The means of all the advice for one population, judged also by the refits."""

    population: PopulationCell
    refits: RefitsCell
    advice: tuple[AdviceCell, ...]

    def compute(self, population: Population, refitted: list[Any], *advice: Followed) -> pd.DataFrame:
        models = [population.model, *refitted]
        first, *refits = (as_classifier(model, population.scm.features) for model in models)
        truth = population.labels[len(population.train) :]
        accuracy, *refit_accuracy = ((each.accepts(population.test) == truth).mean() for each in (first, *refits))
        tables = [
            means_over_advised(cell, followed, eta_refit=np.mean([each.accepts(followed.after) for each in refits], 0))
            for cell, followed in zip(self.advice, advice, strict=True)
        ]
        collapses = sum(model.collapses_ for model in models)
        return pd.concat(tables).assign(accuracy=accuracy, refit_accuracy=np.mean(refit_accuracy), collapses=collapses)


def means_over_advised(cell: AdviceCell, followed: Followed, **more: Floats | Bools) -> pd.DataFrame:
    """By confidence: the means over advised people, as in the papers, and counts that show who is left out."""
    table, index = followed.table.assign(**more), pd.Index(cell.labels, name="confidence")
    counts = table.groupby("confidence", dropna=False).agg(
        rejected=("advised", "size"), advised=("advised", "sum"), failed=("failed", "sum")
    )
    means = table[table["advised"]].drop(columns=["advised", "failed"]).groupby("confidence", dropna=False).mean()
    return counts.reindex(index, fill_value=0).join(means).reset_index().assign(method=cell.method, solver=cell.solver)
