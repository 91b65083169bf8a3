"""From the runs of an ICR experiment to means, and to differences that are paired within each repeat."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
import pandas as pd

from recourse_lib.lab import Run, half_width, intervals
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.studies.icr.claims import claims

AXES = ["scm", "method", "confidence", "solver", "protocol"]
METRICS = ["gamma_obs", "eta_obs", "eta_obs_ind", "eta_refit", "cost"]
RIVALS = [("ind-icr", "ce"), ("ind-icr", "ind-cr"), ("sub-icr", "ce"), ("sub-icr", "sub-cr")]
YARDSTICKS = ["ind-icr", "ind-cr"]


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """The mean over repeats of each metric, and under `<metric>_ci` half of its 95% interval."""
    groups = runs.groupby(AXES, dropna=False, sort=False)
    spreads = half_width(groups[METRICS].std(), groups[METRICS].count()).add_suffix("_ci")
    counts = groups[["rejected", "advised", "failed"]].sum().assign(repeats=groups.size())
    return pd.concat([groups[METRICS].mean(), spreads, counts], axis=1).reset_index()


def at_each_target(table: pd.DataFrame) -> pd.DataFrame:
    """CE has no target, so its rows stand under every one."""
    confidences = sorted(table["confidence"].dropna().unique()) or [1.0]
    each = table.assign(confidence=[confidences if np.isnan(c) else [c] for c in table["confidence"]])
    return each.explode("confidence").astype({"confidence": float})


def by_method(
    runs: pd.DataFrame, metric: str, by: Sequence[str], methods: Sequence[str] = tuple(METHODS)
) -> pd.DataFrame:
    """A column for each method, and a row for each repeat of each group. Other axes are averaged."""
    means = at_each_target(runs).groupby([*by, "seed", "method"], sort=False)[metric].mean()
    return means.unstack("method").reindex(columns=pd.Index(methods, name="method"))


def _differences(wide: pd.DataFrame, pairs: Sequence[tuple[str, str]]) -> pd.Series:
    differences = pd.DataFrame({f"{a} against {b}": wide[a] - wide[b] for a, b in pairs}, index=wide.index)
    return differences.rename_axis(columns="pair").stack()


def leads(runs: pd.DataFrame, metric: str, by: Sequence[str], pairs: Sequence[tuple[str, str]] = RIVALS) -> pd.Series:
    """The first method of each pair minus the second, for the same people. By default, each ICR against its rivals."""
    return _differences(by_method(runs, metric, by, sorted({name for pair in pairs for name in pair})), pairs)


def between(runs: pd.DataFrame, metric: str, axis: str, by: Sequence[str] = ("protocol", "method")) -> pd.Series:
    """The difference within each repeat, for every two values of `axis`. The SCMs are averaged, as in the study."""
    wide = runs.groupby([*by, "seed", axis], sort=False)[metric].mean().unstack(axis)
    return _differences(wide, list(combinations(runs[axis].unique(), 2)))


def over_target(runs: pd.DataFrame, metric: str, methods: Sequence[str], by: Sequence[str]) -> pd.Series:
    """The rate minus the target. CE promises certainty, so it is held to the highest."""
    rates = by_method(runs, metric, [*by, "confidence"], methods).stack()
    target, method = (rates.index.get_level_values(axis) for axis in ("confidence", "method"))
    return (rates - target)[(method != "ce") | (target == target.max())]


def own_leads(run: Run, metric: str) -> pd.DataFrame | None:
    """Each plugged-in method minus ICR, and minus CR, with 95% intervals. None if the run has no such method.

    Those two run whether or not `methods` lists them. The rows are published as `own_methods`.
    """
    if not (own := [each for each in run["methods"] if each.pickled]):
        return None
    solvers = ["ga", *run["solvers"]]
    runs = claims(run, scms=run["scms"], methods=[*own, *YARDSTICKS], solvers=solvers, protocols=["published"])
    pairs = list(product(map(str, own), YARDSTICKS))
    effects = intervals(leads(runs, metric, ["solver", "scm", "confidence"], pairs))
    rows = pd.DataFrame(effects.tolist(), index=effects.index).reset_index()
    run.publish("own_methods", rows.assign(metric=metric))
    return effects.map(str).unstack("confidence")
