"""The runs of ICR's four claims as tables and sentences, beside the papers' Figures 1, 2 and 8."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.lab import Check, checks_by, half_width, icr_settings, reported
from recourse_lib.show.editing import needs
from recourse_lib.show.explorers.explorer import Explorer
from recourse_lib.show.explorers.results import explore_table
from recourse_lib.show.sentences import listed
from recourse_lib.show.words import ours

CELL = ["scm", "method", "confidence"]
AXES = [*CELL, "solver", "protocol"]
METRICS = ["gamma_obs", "eta_obs", "eta_obs_ind", "eta_refit", "cost"]
SOURCES = ["original", "study", "ours"]
GROUPS = {"ce": "CE and CR", "ind-cr": "CE and CR", "sub-cr": "CE and CR", "ind-icr": "ICR", "sub-icr": "ICR"}
RIVALS = [("ind-icr", "ce"), ("ind-icr", "ind-cr"), ("sub-icr", "ce"), ("sub-icr", "sub-cr")]
PAPERS_OWN = {"protocol": "published", "solver": "ga"}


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
    needs(summary, **PAPERS_OWN)
    own = summary.query("protocol == 'published' and solver == 'ga'").assign(source="ours")
    theirs = reported("icr_figures").merge(own[CELL], on=CELL)
    theirs = theirs[theirs["scm"].isin(icr_settings().scms) != reduced]
    gamma, cost = (half_width(theirs[spread], theirs["repeats"]) for spread in ("gamma_sd", "cost_sd"))
    theirs = theirs.assign(gamma_obs_ci=gamma, cost_ci=cost)
    return pd.concat([*(theirs[theirs["source"] == source] for source in SOURCES[:2]), own], ignore_index=True)


def describe_unmatched(sources: pd.DataFrame) -> str:
    """The targets that only we ran. Empty if there are none."""
    mine, theirs = (
        set(sources.loc[(sources["source"] == "ours") == own, "confidence"].dropna()) for own in (True, False)
    )
    only_ce = " Only CE, which has no target, is compared." * (not mine & theirs and "ce" in set(sources["method"]))
    lacking = listed(f"{each:g}" for each in sorted(mine - theirs))
    return f"The papers have no numbers here for a target of {lacking}.{only_ce}" * bool(mine - theirs)


def errors_against(sources: pd.DataFrame, metric: str, paper: str = "study") -> pd.DataFrame:
    """For each cell that the `paper` has, how far each other source is from it. Errors of cost are relative."""
    cells = sources.assign(group=sources["method"].map(GROUPS))
    wide = cells.pivot(index=[*CELL, "group"], columns="source", values=metric).reindex(columns=[*SOURCES, "printed"])
    wide = wide.dropna(subset=paper)
    errors = wide.drop(columns=paper).sub(wide[paper], axis=0).abs()
    return errors.div(wide[paper], axis=0) if metric == "cost" else errors


def closeness(sources: pd.DataFrame, metric: str, paper: str = "study") -> list[Check]:
    """Our mean error for each SCM and group of methods, against its limit in params/icr.yml."""
    limit = getattr(icr_settings().tolerances, "relative_cost" if metric == "cost" else metric)
    measure = f"{'relative ' * (metric == 'cost')}error in {metric}"
    errors = errors_against(sources, metric, paper)["ours"]
    if set(errors.index.unique("method")) == {"ce"}:
        errors = errors.rename({GROUPS["ce"]: "CE alone"}, level="group")
    return checks_by(errors, ["scm", "group"], measure, limit)


def _at_each_target(table: pd.DataFrame) -> pd.DataFrame:
    """CE has no target, so its rows stand under every one."""
    confidences = sorted(table["confidence"].dropna().unique())
    each = table.assign(confidence=[confidences if np.isnan(c) else [c] for c in table["confidence"]])
    return each.explode("confidence").astype({"confidence": float})


def by_method(runs: pd.DataFrame, metric: str, by: Sequence[str]) -> pd.DataFrame:
    """A column for each method, and a row for each repeat of each group. Other axes are averaged."""
    means = _at_each_target(runs).groupby([*by, "seed", "method"], sort=False)[metric].mean()
    return means.unstack("method").reindex(columns=pd.Index(GROUPS, name="method"))


def leads(runs: pd.DataFrame, metric: str, by: Sequence[str], pairs: Sequence[tuple[str, str]] = RIVALS) -> pd.Series:
    """The first method of each pair minus the second, for the same people. By default, each ICR against its rivals."""
    wide = by_method(runs, metric, by)
    return pd.DataFrame({f"{a} against {b}": wide[a] - wide[b] for a, b in pairs}).rename_axis(columns="pair").stack()


def over_target(runs: pd.DataFrame, metric: str, methods: Sequence[str], by: Sequence[str]) -> pd.Series:
    """The rate minus the target. CE promises certainty, so it is held to the highest."""
    rates = by_method(runs, metric, [*by, "confidence"])[list(methods)].stack()
    target, method = (rates.index.get_level_values(axis) for axis in ("confidence", "method"))
    return (rates - target)[(method != "ce") | (target == target.max())]


def overpayment(summary: pd.DataFrame) -> pd.Series:
    """The mean cost of the papers' search over that of the optimum, by SCM, method and target, as published."""
    costs = summary.query("protocol == 'published'").pivot(index=CELL, columns="solver", values="cost")
    costs = costs.reindex(columns=["ga", "exact"])
    return costs["ga"] / costs["exact"]


def describe_overpayment(summary: pd.DataFrame) -> str:
    ratios = overpayment(summary).dropna()
    if ratios.empty:
        return ""
    scm, method, _ = ratios.index[ratios.argmax()]
    medians = listed(f"{ratio:.1f} on {name}" for name, ratio in ratios.groupby("scm").median().items())
    return (
        f"**The ICR papers' search asks up to {ratios.max():.1f} times the optimal cost** (`{method}` on {scm}). "
        f"That is the worst of {len(ratios)} cases; the median is {medians}."
    )


def describe_gaps(leads: pd.Series, scms: Sequence[Any]) -> str:
    """What cannot be judged, or compared with the papers, among the `scms` of an effect. Empty if nothing."""
    names, known = [getattr(each, "name", each) for each in scms], leads.notna().groupby("scm").all()
    silent, new = [n for n in names if not known.get(n)], [n for n in names if n not in icr_settings().scms]
    text = f"Not every case can be judged for {listed(silent)}: in some repeat, a method advised nobody. " * bool(
        silent
    )
    return text + f"The papers did not run this on {listed(new)}, so only the direction is judged there." * bool(new)


def by_confidence(sources: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The numbers behind the comparison of sources. CE's one value stands under every confidence."""
    each = _at_each_target(sources).sort_values("confidence", kind="stable")
    return _wide(each, metric, ["confidence", "source"], order=sources[sources["source"] == "ours"])


def explore(sources: pd.DataFrame, metrics: Sequence[str]) -> Explorer:
    each = _at_each_target(sources)
    table = pd.concat(each.assign(metric=name, mean=each[name], spread=each.get(f"{name}_ci")) for name in metrics)
    table = table.astype({"spread": float}).sort_values(
        "method", key=lambda names: names.map(list(GROUPS).index), kind="stable"
    )
    return explore_table(
        table, rows="method", series="source", by=["scm", "confidence"], note="Bars are 95% intervals."
    )


def by_setting(summary: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The metric under each protocol and solver, averaged over the confidences."""
    return ours(_wide(summary, metric, ["protocol", "solver"], order=summary))


def _wide(table: pd.DataFrame, metric: str, columns: Sequence[str], order: pd.DataFrame) -> pd.DataFrame:
    index = ["scm", "method"]
    wide = table.groupby([*index, *columns], sort=False)[metric].mean().unstack(list(columns))
    rows, headers = (pd.MultiIndex.from_frame(t[k].drop_duplicates()) for t, k in ((order, index), (table, columns)))
    return wide.reindex(index=rows, columns=headers).round(2)


def in_words(effects: pd.Series, columns: str) -> pd.DataFrame:
    """The intervals of the papers' own setting as a table."""
    own = effects[
        [
            all(PAPERS_OWN.get(axis, label) == label for axis, label in zip(effects.index.names, key, strict=True))
            for key in effects.index
        ]
    ]
    return own.droplevel([axis for axis in PAPERS_OWN if axis in own.index.names]).map(str).unstack(columns)
