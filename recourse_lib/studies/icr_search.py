"""Experiments on the search itself: how near the optimum it gets, how good its fronts are, and how long it takes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.icr.interface import FRONT_EFFORT
from recourse_lib.lab.grid import compute_cells, stack_cells, time_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.studies.icr import Setting, collect
from recourse_lib.studies.icr_front_cells import FrontsCell
from recourse_lib.studies.icr_tables import CONFIDENCE


def search_size_experiment(
    run: Run, *, scms: Sequence[str], methods: Sequence[str], scales: Sequence[float]
) -> pd.DataFrame:
    """One row per SCM, method, search and seed, for the same people throughout.

    The column `search` is "exact", or the factor on both the generations and the population of the study's Table 6.
    """
    cells = {}
    for scm in scms:
        for setting in Setting.full(run, scm, size=run.profile.icr_reduced):
            cells[scm, "exact", setting.seed] = setting.outcome(setting.advice(methods, ["exact"], [CONFIDENCE]))
            for scale in scales:
                advice = replace(setting, effort=setting.effort.scaled(scale)).advice(methods, ["ga"], [CONFIDENCE])
                cells[scm, f"{scale:g}", setting.seed] = setting.outcome(advice)
    return collect(cells, ["scm", "search", "seed"])


def front_experiment(
    run: Run, *, scms: Sequence[str], objectives: Sequence[int], selectors: Sequence[str], generations: Sequence[int]
) -> pd.DataFrame:
    """One row per SCM, number of objectives, seed, person, selector and number of generations."""
    efforts = tuple(replace(FRONT_EFFORT, generations=count) for count in generations)
    cells = {
        (scm, count, setting.seed): FrontsCell(setting.population, count, tuple(selectors), efforts)
        for scm, count in product(scms, objectives)
        for setting in Setting.full(run, scm, "corrected", run.profile.icr_fronts)
    }
    return stack_cells(cells, ["scm", "objectives", "seed"])


def timing_experiment(
    run: Run, *, scms: Sequence[str], methods: Sequence[str], solvers: Sequence[str], workers: Sequence[int]
) -> pd.DataFrame:
    """Wall-clock seconds for all methods on all the SCMs, by solver, workers and seed. Never taken from the store."""
    rows = []
    for solver, settings in product(
        solvers, zip(*(Setting.reduced(run, scm, "logreg", run.profile.icr_timing) for scm in scms), strict=True)
    ):
        cells = [cell for setting in settings for cell in setting.advice(methods, [solver], [CONFIDENCE])]
        people = sum(len(each.people) for each in compute_cells([cell.population for cell in cells]))
        rows += [(solver, count, settings[0].seed, time_cells(cells, count), people) for count in workers]
    table = pd.DataFrame(rows, columns=["solver", "workers", "seed", "seconds", "searches"])
    return table.assign(ms_per_search=1000 * table["seconds"] / np.maximum(table["searches"], 1))
