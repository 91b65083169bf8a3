"""Data shifts: a second model is fitted after one feature's noise has changed. Does it honour the advice?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from recourse_lib.base import check_name, derive_seed
from recourse_lib.lab import Choice, Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.causal import Shift, load_scm
from recourse_lib.papers.classifiers.catalogue import fit_classifier
from recourse_lib.studies.icr.population import Population, PopulationTask
from recourse_lib.studies.icr.repeat import AdviceTask, Followed, Repeat, advised_only, results


@dataclass(frozen=True)
class ShiftedTask(Task):
    """New rows from the shifted SCM. The model stays the first one, and the people are new rows that it rejects."""

    base: PopulationTask
    shift: Shift

    def compute(self, base: Population) -> Population:
        scm = self.shift.applied(base.scm)
        # The same draws for every shift, so that shifts are compared on like rows.
        noise = scm.draw_noise(self.base.observations, derive_seed(self.base.seed, scm.name, "shifted"))
        values = scm.simulate(noise)
        return Population.among(self.base, base.model, scm.matrix(values), self.shift.labels(scm, values, noise), noise)


@dataclass(frozen=True)
class InvalidityTask(Task):
    """For each method, the share of advised people whom a model of the shifted rows rejects afterwards."""

    shifted: ShiftedTask
    advice: tuple[AdviceTask, ...]
    seeded_as: str = "second"  # with "model", it has the first model's seed

    def compute(self, shifted: Population, *advice: list[Followed]) -> Results:
        seed = derive_seed(shifted.task.seed, self.seeded_as)
        second = fit_classifier(shifted.task.classifier, *shifted.training, seed)
        followed = [each for own in advice for each in own]
        rejected = ~shifted.classifier(second).accepts(np.stack([each.after for each in followed]))
        return results(shifted, followed, "invalidity", rejected * 1.0, collapses=second.collapses_)


@experiment("scm", "classifier", "shift", "feature", "protocol", "seed", then=advised_only)
def shifts(run: Run, *, scms: Names, classifiers: Names, methods: Names, shifts: Names, protocols: Names) -> Grid:
    """Table 4. As published, the advice is for rejected people of the shifted rows; corrected, for the first ones."""
    grid = {}
    for protocol, scm, classifier, name in product(protocols, scms, Choice.each(classifiers), shifts):
        for feature, (seed, each) in product(load_scm(scm).features, Repeat.reduced(run, scm, classifier).items()):
            shifted = ShiftedTask(each.population, Shift.named(name, feature, protocol))
            advice = each.advice(methods, people=shifted if protocol == "published" else None)
            grid[scm, classifier.name, name, feature, protocol, seed] = InvalidityTask(shifted, advice)
    return grid


@experiment("scm", "feature", "kind", "size", "seed", then=advised_only)
def shift_sizes(run: Run, *, sizes: Mapping[tuple[str, str, str], Sequence[float]], methods: Names) -> Grid:
    """The corrected protocol with logistic regression. `sizes` is by SCM, feature and kind of shift.

    A shift of the "mean" adds its size to the feature's noise. One of the "variance" doubles that so many times.
    """
    grid = {}
    for (scm, feature, kind), own in sizes.items():
        mechanisms: dict[str, Any] = {node.name: node.mechanism for node in load_scm(scm).nodes}
        _, sd = mechanisms[load_scm(scm).schema[feature].name].noise.moments
        repeats = Repeat.reduced(run, scm, "logreg", run.profile.icr_explanations)
        for size, (seed, each) in product(own, repeats.items()):
            mean, doublings = (
                (size, 0) if check_name("kind of shift", kind, ["mean", "variance"]) == "mean" else (0, size)
            )
            shift = Shift(feature, float(mean), round(sd * 2 ** (doublings / 2), 12), recentred=False)
            grid[scm, feature, kind, size, seed] = InvalidityTask(
                ShiftedTask(each.population, shift), each.advice(methods)
            )
    return grid
