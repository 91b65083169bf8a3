"""The runs of ICR's four claims as tables and sentences, beside the papers' Figures 1, 2 and 8."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.lab import Check, half_width, icr_settings, reported
from recourse_lib.show.sentences import listed

CELL = ["scm", "method", "confidence"]
AXES = [*CELL, "solver", "protocol"]
METRICS = ["gamma_obs", "eta_obs", "eta_obs_ind", "eta_refit", "cost"]
SOURCES = ["original", "study", "ours"]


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


def beside_the_papers(summary: pd.DataFrame, *, reduced: bool = False) -> pd.DataFrame:
    """Our rows in the papers' setting, stacked under theirs for the same cells. `source` tells them apart.

    The study ran the SCMs of its Table 6 at full size, and the other one at `reduced` size.
    """
    ours = summary.query("protocol == 'published' and solver == 'ga'").assign(source="ours")
    theirs = reported("icr_figures").merge(ours[CELL], on=CELL)
    theirs = theirs[theirs["scm"].isin(icr_settings().scms) != reduced]
    gamma, cost = (half_width(theirs[spread], theirs["repeats"]) for spread in ("gamma_sd", "cost_sd"))
    theirs = theirs.assign(gamma_obs_ci=gamma, cost_ci=cost)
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
    first, second = (means.reindex(columns=names).mean(axis=1, skipna=False) for names in (of, over))
    return first - second


def study_effect(sources: pd.DataFrame, effect: Callable[[pd.DataFrame, list[str]], pd.Series]) -> float | None:
    """The mean over SCMs of an effect in the study's own numbers, if it has every SCM and method of ours."""
    study = sources[sources["source"] == "study"]
    complete = all(set(study[axis]) == set(sources[axis]) for axis in ("scm", "method"))
    return float(effects.mean()) if complete and len(effects := effect(study, ["scm"])) else None


def describe_errors(errors: pd.DataFrame) -> str:
    if errors.empty:
        return "The papers have no numbers for these settings, so there is nothing to compare."
    return (
        f"Over {len(errors)} cells we differ from the study by {errors['ours'].mean():.3f} on average. "
        f"The original paper differs from it by {errors['original'].mean():.3f}."
    )


def closeness(name: str, errors: pd.DataFrame, tolerance: str) -> list[Check]:
    """The mean error against its limit in params/icr.yml, if the study has any of our cells."""
    return [Check(name, errors["ours"].mean(), getattr(icr_settings().tolerances, tolerance))] if len(errors) else []


def describe_gaps(leads: pd.Series, scms: Sequence[Any]) -> str:
    """What cannot be judged, or compared with the papers, among the `scms` of an effect. Empty if nothing."""
    names, known = [getattr(each, "name", each) for each in scms], leads.notna().groupby("scm").all()
    silent, new = [n for n in names if not known.get(n)], [n for n in names if n not in icr_settings().scms]
    text = f"No effect can be given for {listed(silent)}: in some repeat, a method advised nobody. " * bool(silent)
    return text + f"The papers did not run this on {listed(new)}, so only the direction is judged there." * bool(new)


def by_confidence(sources: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The numbers behind the comparison of sources. CE's one value stands under every confidence."""
    confidences = sorted(sources["confidence"].dropna().unique())
    each = sources.assign(confidence=[confidences if np.isnan(c) else [c] for c in sources["confidence"]])
    each = each.explode("confidence").sort_values("confidence", kind="stable")
    return _wide(each, metric, ["confidence", "source"], order=sources[sources["source"] == "ours"])


def by_setting(summary: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The metric under each protocol and solver, averaged over the confidences."""
    return _wide(summary, metric, ["protocol", "solver"], order=summary)


def _wide(table: pd.DataFrame, metric: str, columns: Sequence[str], order: pd.DataFrame) -> pd.DataFrame:
    index = ["scm", "method"]
    wide = table.groupby([*index, *columns], sort=False)[metric].mean().unstack(list(columns))
    rows, headers = (pd.MultiIndex.from_frame(t[k].drop_duplicates()) for t, k in ((order, index), (table, columns)))
    return wide.reindex(index=rows, columns=headers).round(2)


def effects_by_scm(effects: pd.Series) -> pd.DataFrame:
    """Intervals indexed by (scm, protocol, solver), as a table with a row per SCM."""
    return effects.map(str).unstack(["protocol", "solver"], sort=False)
