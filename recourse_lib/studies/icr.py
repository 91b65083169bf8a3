"""The ICR experiment as a notebook asks for it: axes in, a tidy table out."""

from collections.abc import Callable, Sequence
from itertools import product

import pandas as pd

from recourse_lib.causal.catalogue import load_scm
from recourse_lib.core.errors import check_name
from recourse_lib.core.protocols import PROTOCOLS
from recourse_lib.icr.variation import Effort
from recourse_lib.lab.claims import half_width
from recourse_lib.lab.grid import compute_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.lab.settings import icr_settings, reported
from recourse_lib.studies.icr_cells import AdviceCell, OutcomeCell, PopulationCell

CELL = ["scm", "method", "confidence"]
AXES = [*CELL, "solver", "protocol"]
METRICS = ["gamma_obs", "eta_obs", "eta_obs_ind", "eta_refit", "cost"]
SOURCES = ["original", "study", "ours"]


def experiment(
    run: Run,
    *,
    scms: Sequence[str],
    methods: Sequence[str],
    solvers: Sequence[str],
    protocols: Sequence[str] = PROTOCOLS,
) -> pd.DataFrame:
    """One row per SCM, method, confidence, solver, protocol and seed. CE has no confidence, so NaN there."""
    settings, profile = icr_settings(), run.profile
    cells = []
    for scm, protocol, seed in product(scms, protocols, run.seeds(profile.icr)):
        own = settings.scms[check_name("SCM", scm, settings.scms)]
        # Where the protocols have the same equations they share the search, and differ only in the refits.
        equations = "published" if load_scm(scm, protocol) == load_scm(scm, "published") else protocol
        observations = round(own.observations * profile.icr_data_scale)
        population = PopulationCell(scm, equations, own.classifier, observations, run.people(profile.icr), seed)
        effort = Effort(*(max(2, round(n * profile.icr_search_scale)) for n in (own.generations, own.population)))
        advice = [AdviceCell(population, *pair, run["confidences"], effort) for pair in product(methods, solvers)]
        cells.append(OutcomeCell(population, tuple(advice), protocol, settings.refits))
    tables = [
        table.assign(scm=cell.population.scm, protocol=cell.protocol, seed=cell.population.seed)
        for cell, table in zip(cells, compute_cells(cells), strict=True)
    ]
    return pd.concat(tables).set_index([*AXES, "seed"]).reset_index()


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """The mean over repeats of each metric, and under `<metric>_ci` half of its 95% interval."""
    groups = runs.groupby(AXES, dropna=False, sort=False)
    spreads = half_width(groups[METRICS].std(), groups[METRICS].count()).add_suffix("_ci")
    counts = groups[["rejected", "advised", "failed"]].sum().assign(repeats=groups.size())
    return pd.concat([groups[METRICS].mean(), spreads, counts], axis=1).reset_index()


def describe_size(runs: pd.DataFrame) -> str:
    """The size of the experiment in words, with everyone whom the means leave out."""
    cases, advised, failed = runs[["rejected", "advised", "failed"]].sum()
    fewest, most = runs["rejected"].agg(["min", "max"])
    return (
        f"{runs['seed'].nunique()} repeats of {most if fewest == most else f'{fewest} to {most}'} rejected people, "
        f"{cases:,} cases in all. As in the papers, means are over the people who get advice: that leaves out "
        f"{cases - advised - failed:,} cases that met the target already, and {failed:,} failed searches."
    )


def beside_the_papers(summary: pd.DataFrame) -> pd.DataFrame:
    """Our rows in the papers' setting, stacked under theirs for the same cells. `source` tells them apart."""
    ours = summary.query("protocol == 'published' and solver == 'ga'").assign(source="ours")
    theirs = reported("icr_figures").merge(ours[CELL], on=CELL)
    theirs = theirs.assign(
        gamma_obs_ci=half_width(theirs["gamma_sd"], theirs["repeats"]),
        cost_ci=half_width(theirs["cost_sd"], theirs["repeats"]),
    )
    return pd.concat([*(theirs[theirs["source"] == source] for source in SOURCES[:2]), ours], ignore_index=True)


def errors_against_study(sources: pd.DataFrame, metric: str, relative: bool = False) -> pd.DataFrame:
    """For each cell that the study has, the absolute error of our value and of the original paper's."""
    wide = sources.pivot(index=CELL, columns="source", values=metric).reindex(columns=SOURCES)
    wide = wide.dropna(subset="study")
    errors = wide[["ours", "original"]].sub(wide["study"], axis=0).abs()
    return errors.div(wide["study"], axis=0) if relative else errors


def lead(table: pd.DataFrame, metric: str, of: Sequence[str], over: Sequence[str], by: Sequence[str]) -> pd.Series:
    """The mean metric of the methods `of`, minus that of the methods `over`. Every method weighs the same."""
    means = table.groupby([*by, "method"], sort=False)[metric].mean(skipna=False).unstack("method", sort=False)
    return means[list(of)].mean(axis=1, skipna=False) - means[list(over)].mean(axis=1, skipna=False)


def study_effect(sources: pd.DataFrame, effect: Callable[[pd.DataFrame, list[str]], pd.Series]) -> float | None:
    """The mean over SCMs of an effect in the study's own numbers, if it has every method at our confidences."""
    study = sources[sources["source"] == "study"]
    return float(effect(study, ["scm"]).mean()) if set(study["method"]) == set(sources["method"]) else None
