"""The ICR experiment as a notebook asks for it: axes in, a tidy table out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import pandas as pd

from recourse_lib.causal.catalogue import load_scm
from recourse_lib.core.errors import check_name
from recourse_lib.core.protocols import PROTOCOLS
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.solve import SOLVERS
from recourse_lib.icr.variation import Effort
from recourse_lib.lab.cell import Cell
from recourse_lib.lab.claims import half_width
from recourse_lib.lab.grid import stack_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.lab.settings import ScmSettings, Size, icr_settings, reported
from recourse_lib.studies.icr_cells import AdviceCell, OutcomeCell, PopulationCell, RefitsCell
from recourse_lib.studies.icr_models import CLASSIFIERS

CELL = ["scm", "method", "confidence"]
AXES = [*CELL, "solver", "protocol"]
METRICS = ["gamma_obs", "eta_obs", "eta_obs_ind", "eta_refit", "cost"]
SOURCES = ["original", "study", "ours"]


@dataclass(frozen=True)
class Setting:
    """One repeat of an experiment: its population, and how hard the genetic search tries."""

    population: PopulationCell
    effort: Effort

    @property
    def seed(self) -> int:
        return self.population.seed

    @classmethod
    def full(cls, run: Run, scm: str, protocol: str = "published", size: Size | None = None) -> list["Setting"]:
        """The repeats at the settings of the study's Table 6."""
        own = icr_settings().scms[check_name("SCM", scm, icr_settings().scms)]
        # Where the protocols have the same equations they share the search, and differ only in the refits.
        equations = "published" if load_scm(scm, protocol) == load_scm(scm, "published") else protocol
        return cls._repeats(run, scm, equations, own, size or run.profile.icr)

    @classmethod
    def reduced(cls, run: Run, scm: str, classifier: str, size: Size | None = None) -> list["Setting"]:
        """The repeats at the settings of its Table 2."""
        own = replace(icr_settings().reduced, classifier=check_name("classifier", classifier, CLASSIFIERS))
        return cls._repeats(run, scm, "published", own, size or run.profile.icr_reduced)

    @classmethod
    def _repeats(cls, run: Run, scm: str, equations: str, own: ScmSettings, size: Size) -> list["Setting"]:
        observations = round(own.observations * run.profile.icr_data_scale)
        effort = Effort(own.generations, own.population).scaled(run.profile.icr_search_scale)
        return [
            cls(PopulationCell(scm, equations, own.classifier, observations, run.people(size), seed), effort)
            for seed in run.seeds(size)
        ]

    def advice(
        self, methods: Sequence[str], solvers: Sequence[str], confidences: Sequence[float], people: Cell | None = None
    ) -> tuple[AdviceCell, ...]:
        """A cell per method and solver, for this population or for other `people`."""
        pairs = product(
            [check_name("method", each, METHODS) for each in methods],
            [check_name("solver", each, SOLVERS) for each in solvers],
        )
        return tuple(AdviceCell(people or self.population, *pair, tuple(confidences), self.effort) for pair in pairs)

    def outcome(self, advice: tuple[AdviceCell, ...], protocol: str = "published") -> OutcomeCell:
        refits = RefitsCell(self.population, check_name("protocol", protocol, PROTOCOLS), icr_settings().refits)
        return OutcomeCell(self.population, refits, advice)


def collect(cells: Mapping[Any, Cell], names: Sequence[str]) -> pd.DataFrame:
    """Compute the cells, and stack their tables under the labels that are their keys.

    A row in which nobody was advised has no means. It is kept out of the table, and `describe_size` reports it.
    """
    stacked = stack_cells(cells, names)
    runs = stacked[stacked["advised"] > 0].reset_index(drop=True)
    empty = stacked[stacked["advised"] == 0]
    runs.attrs["empty"] = {"rows": len(empty), "nobody rejected": int((empty["rejected"] == 0).sum())}
    runs.attrs["empty"] |= {name: int(empty[name].sum()) for name in ("rejected", "failed")}
    return runs


def experiment(
    run: Run, *, scms: Sequence[str], methods: Sequence[str], solvers: Sequence[str], protocols: Sequence[str]
) -> pd.DataFrame:
    """At full size: one row per SCM, method, confidence, solver, protocol and seed. CE's confidence is NaN."""
    cells = {
        (scm, protocol, setting.seed): setting.outcome(setting.advice(methods, solvers, run["confidences"]), protocol)
        for scm, protocol in product(scms, protocols)
        for setting in Setting.full(run, scm, protocol)
    }
    return collect(cells, ["scm", "protocol", "seed"])


def reduced_experiment(
    run: Run,
    *,
    scms: Sequence[str],
    classifiers: Sequence[str],
    methods: Sequence[str],
    confidences: Sequence[float],
    solvers: Sequence[str],
    protocols: Sequence[str],
) -> pd.DataFrame:
    """The same at the study's reduced size, with the classifier as a further axis."""
    cells = {
        (scm, classifier, protocol, each.seed): each.outcome(each.advice(methods, solvers, confidences), protocol)
        for scm, classifier, protocol in product(scms, classifiers, protocols)
        for each in Setting.reduced(run, scm, classifier)
    }
    return collect(cells, ["scm", "classifier", "protocol", "seed"])


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """The mean over repeats of each metric, and under `<metric>_ci` half of its 95% interval."""
    groups = runs.groupby(AXES, dropna=False, sort=False)
    spreads = half_width(groups[METRICS].std(), groups[METRICS].count()).add_suffix("_ci")
    counts = groups[["rejected", "advised", "failed"]].sum().assign(repeats=groups.size())
    return pd.concat([groups[METRICS].mean(), spreads, counts], axis=1).reset_index()


def describe_size(runs: pd.DataFrame) -> str:
    """The size of the experiment in words, with everyone whom the means leave out."""
    empty = runs.attrs["empty"]
    note = (
        f" In {empty['rows']} of {empty['rows'] + len(runs)} runs nobody was advised, and in "
        f"{empty['nobody rejected']} of those the classifier rejected nobody. Those empty results are in no mean."
    )
    if runs.empty:
        return note.strip()
    cases, failed = (runs[name].sum() + empty[name] for name in ("rejected", "failed"))
    fewest, most = runs["rejected"].agg(["min", "max"])
    return (
        f"{runs['seed'].nunique()} repeats of {most if fewest == most else f'{fewest} to {most}'} rejected people, "
        f"{cases:,} cases in all. As in the papers, means are over the people who get advice: that leaves out "
        f"{cases - runs['advised'].sum() - failed:,} cases that met the target already, and {failed:,} failed searches."
    ) + (note if empty["rows"] else "")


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
