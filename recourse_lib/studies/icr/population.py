"""What every ICR experiment starts from: rows of an SCM, a model, and people whom it rejects."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from recourse_lib.base import Floats, Ints, blaming, derive_seed, stream
from recourse_lib.base.models.arrays import Classifier
from recourse_lib.lab import Choice, Task
from recourse_lib.papers.causal import SCM, Values, load_scm
from recourse_lib.papers.classifiers.catalogue import fit_classifier
from recourse_lib.papers.classifiers.fast_paths import as_classifier
from recourse_lib.toolkit.causal.inputs import check_scm


@cache
def chosen_scm(choice: Choice, protocol: str = "corrected") -> SCM:
    if not choice.pickled:
        return load_scm(choice.name, protocol)
    with blaming(f"In the plug-in {choice.name}"):
        check_scm(choice.value)
    return replace(choice.value, name=choice.name)


@dataclass(frozen=True)
class Population:
    """The first half of the rows is for training. The people are rows of the second half that `model` rejects."""

    task: "PopulationTask"
    model: Any
    rows: Floats
    labels: Floats
    who: Ints
    noise: Values  # the people's true noise, which no method sees

    @classmethod
    def among(cls, task: "PopulationTask", model: Any, rows: Floats, labels: Floats, noise: Values) -> "Population":
        """The rows are independent, so the first rejected ones are a random choice."""
        half, classifier = len(rows) // 2, as_classifier(model, chosen_scm(task.scm, task.equations).features)
        who = half + np.flatnonzero(~classifier.accepts(rows[half:]))[: task.people]
        return cls(task, model, rows, labels, who, {name: column[who] for name, column in noise.items()})

    @property
    def scm(self) -> SCM:
        return chosen_scm(self.task.scm, self.task.equations)

    @property
    def people(self) -> Floats:
        return self.rows[self.who]

    @property
    def training(self) -> tuple[Floats, Floats]:
        return self.rows[: len(self.rows) // 2], self.labels[: len(self.rows) // 2]

    @property
    def test(self) -> Floats:
        return self.rows[len(self.rows) // 2 :]

    def classifier(self, model: Any = None) -> Classifier:
        return as_classifier(self.model if model is None else model, self.scm.features)


@dataclass(frozen=True)
class PopulationTask(Task):
    scm: Choice
    equations: str  # the protocol whose equations are used, or "printed"
    classifier: str | Choice
    observations: int
    people: int
    seed: int

    def compute(self) -> Population:
        scm, half = chosen_scm(self.scm, self.equations), self.observations // 2
        noise = scm.draw_noise(self.observations, derive_seed(self.seed, scm.name))
        values = scm.simulate(noise)
        rows, labels = scm.matrix(values), values[scm.target]
        model = fit_classifier(self.classifier, rows[:half], labels[:half], derive_seed(self.seed, "model"))
        return Population.among(self, model, rows, labels, noise)


@dataclass(frozen=True)
class RefitsTask(Task):
    """Other fits of a population's model: on bootstrap resamples as published, on fresh samples if corrected."""

    population: Task
    protocol: str
    count: int

    def compute(self, population: Population) -> list[Any]:
        return [self._refit(population, number) for number in range(self.count)]

    def _refit(self, population: Population, number: int) -> Any:
        scm, size = population.scm, len(population.rows) // 2
        seed = derive_seed(population.task.seed, scm.name, "refit", number)
        if self.protocol == "published":
            chosen = stream(seed).integers(size, size=size)
            rows, labels = population.rows[chosen], population.labels[chosen]
        else:
            values = scm.simulate(scm.draw_noise(size, seed))
            rows, labels = scm.matrix(values), values[scm.target]
        return fit_classifier(population.task.classifier, rows, labels, seed)
