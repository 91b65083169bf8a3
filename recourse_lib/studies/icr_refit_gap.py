"""Ways in which the study's refit experiment might have differed from its description, each as a run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import pandas as pd

from recourse_lib.core.errors import check_name
from recourse_lib.lab.parameters import Run
from recourse_lib.studies.icr import Setting, collect
from recourse_lib.studies.icr_cells import OutcomeCell
from recourse_lib.studies.icr_shift_cells import Shift, ShiftedCell
from recourse_lib.studies.icr_tables import CONFIDENCE


def _last_shift(cell: OutcomeCell) -> ShiftedCell:
    """The shift experiment ends with both shifts of the last feature."""
    return ShiftedCell(cell.population, Shift.named("both", "x3", "published"))


def _shifted_people(cell: OutcomeCell) -> OutcomeCell:
    return replace(cell, advice=tuple(replace(each, population=_last_shift(cell)) for each in cell.advice))


def _refits(cell: OutcomeCell, **changes: Any) -> OutcomeCell:
    return replace(cell, refits=replace(cell.refits, **changes))


EXPLANATIONS: dict[str, Callable[[OutcomeCell], OutcomeCell]] = {
    "as published": lambda cell: cell,
    "shifted people": _shifted_people,
    "fresh samples": lambda cell: _refits(cell, protocol="corrected"),
    "logistic refits": lambda cell: _refits(cell, population=replace(cell.population, classifier="logreg")),
    "forest refits": lambda cell: _refits(cell, population=replace(cell.population, classifier="forest")),
    "shifted refits": lambda cell: _refits(cell, population=_last_shift(cell)),
}


def explanation_experiment(
    run: Run, *, explanations: Sequence[str], scms: Sequence[str], classifiers: Sequence[str], methods: Sequence[str]
) -> pd.DataFrame:
    """One row per explanation, SCM, classifier, method and seed. A seed has the same rows under every classifier."""
    cells = {}
    for name, scm, classifier in product(explanations, scms, classifiers):
        change = EXPLANATIONS[check_name("explanation", name, EXPLANATIONS)]
        for setting in Setting.reduced(run, scm, classifier, run.profile.icr_explanations):
            cells[name, scm, classifier, setting.seed] = change(
                setting.outcome(setting.advice(methods, ["ga"], [CONFIDENCE]))
            )
    return collect(cells, ["explanation", "scm", "classifier", "seed"])
