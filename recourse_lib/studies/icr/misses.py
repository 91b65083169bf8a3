"""Where our numbers miss the study's: the same experiment, brought nearer to the study's own run step by step."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import check_name
from recourse_lib.lab import Grid, Names, Run, Task, experiment
from recourse_lib.papers.causal import Shift, load_scm
from recourse_lib.papers.classifiers.catalogue import fit_classifier
from recourse_lib.studies.icr.population import Population, PopulationTask, RefitsTask
from recourse_lib.studies.icr.repeat import OutcomeTask, Repeat, advised_only
from recourse_lib.studies.icr.shifts import InvalidityTask, ShiftedTask

STUDY_ROWS = Path(__file__).parent / "tables" / "study_rows.csv.gz"
STEPS = ["as published", "its people", "its training rows", "its resamples"]  # each keeps those before it


def study_seed(task: PopulationTask) -> int:
    """Our repeats go round the study's three. Its MLP has only two."""
    return task.seed % (2 if task.classifier == "mlp" else 3)


@cache
def _study_rows() -> pd.DataFrame:
    return pd.read_csv(STUDY_ROWS, index_col=["scm", "seed"]).sort_index(kind="stable")


@dataclass(frozen=True)
class StudyRowsTask(Task):
    """The training rows and the model's seed are the study's. The people are new ones whom that model rejects."""

    base: PopulationTask
    shift: Shift | None

    def compute(self, base: Population) -> Population:
        scm, theirs = base.scm, _study_rows().loc[self.base.scm.name, study_seed(self.base)]
        source = self.shift.applied(scm) if self.shift else scm
        values = source.simulate(noise := source.draw_noise(2 * len(theirs), self.base.seed))
        rows, labels = source.matrix(values), values[scm.target]
        rows[: len(theirs)], labels[: len(theirs)] = theirs[scm.features], theirs[scm.target]
        model = fit_classifier(self.base.classifier, rows[: len(theirs)], labels[: len(theirs)], study_seed(self.base))
        return Population.among(self.base, model, rows, labels, noise)


@dataclass(frozen=True)
class StudyRefitsTask(RefitsTask):
    """The study's very resamples: the first draws of NumPy's generator after its seed, which each refit has too."""

    def compute(self, population: Population) -> list[Any]:
        (rows, labels), seed = population.training, study_seed(population.task)
        rng = np.random.RandomState(seed)
        resamples = (rng.choice(len(rows), len(rows)) for _ in range(self.count))
        return [fit_classifier(population.task.classifier, rows[each], labels[each], seed) for each in resamples]


def _after_steps(task: OutcomeTask, base: PopulationTask, steps: int) -> OutcomeTask:
    advice: Any = task.advice
    # The shift experiment, which was run on the linear SCMs, ends with both shifts of the last feature.
    shift = None if "nonlinear" in base.scm.name else Shift.named("both", "x3", "published")
    if steps < 2:
        people = ShiftedTask(base, shift) if shift and steps else base
        return replace(task, advice=tuple(replace(each, population=people) for each in advice))
    theirs = StudyRowsTask(base, shift)
    refits = (StudyRefitsTask if steps > 2 else RefitsTask)(theirs, "published", task.refits.count)
    return OutcomeTask(theirs, refits, tuple(replace(each, population=theirs) for each in advice))


@experiment("step", "scm", "classifier", "seed", then=advised_only)
def refit_misses(run: Run, *, steps: Names, scms: Names, classifiers: Names) -> Grid:
    """CE's advice, after each of the `STEPS`."""
    return {
        (step, scm, classifier, seed): _after_steps(
            each.outcome(each.advice(["ce"])), each.population, STEPS.index(step)
        )
        for step, scm, classifier in product([check_name("step", each, STEPS) for each in steps], scms, classifiers)
        for seed, each in Repeat.reduced(run, scm, classifier, run.profile.icr_explanations).items()
    }


@experiment("scm", "classifier", "second_seed", "feature", "seed", then=advised_only)
def shift_misses(run: Run, *, scms: Names, classifiers: Names) -> Grid:
    """CE after Table 4's shift of spread, as published. The study gives the second model the first one's seed."""
    grid = {}
    for scm, classifier, (name, label) in product(scms, classifiers, {"own": "second", "same": "model"}.items()):
        repeats = Repeat.reduced(run, scm, classifier, run.profile.icr_explanations)
        for feature, (seed, each) in product(load_scm(scm).features, repeats.items()):
            shifted = ShiftedTask(each.population, Shift.named("spread", feature, "published"))
            grid[scm, classifier, name, feature, seed] = InvalidityTask(
                shifted, each.advice(["ce"], people=shifted), label
            )
    return grid
