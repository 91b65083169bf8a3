"""From the runs of HARE's trials to the paper's kind of cell, and to differences that are paired within each seed."""

from collections.abc import Sequence

import pandas as pd

from recourse_lib.lab import stored_table

CELL = ["dataset", "classifier", "generator", "variant", "budget", "noise"]
METRICS = ["GTP", "GTD", "proximity", "sparsity", "redundancy", "violations", "success"]
LOGGED_NAMES = {"proximity_sq_l2": "squared_proximity", "sparsity_l0": "sparsity", "constraint_violation": "violations"}


def over_seeds(runs: pd.DataFrame, metrics: Sequence[str], by: Sequence[str]) -> pd.DataFrame:
    """A row per cell, metric and value of `by`: the mean and the population sd, as in the paper."""
    long = runs.assign(share=runs["success"]).melt([*CELL, *by, "share"], metrics, "metric")
    groups = long.groupby([*CELL, "metric", *by], sort=False)
    cells = groups.agg(mean=("value", "mean"), repeats=("value", "count"), success=("share", "mean"))
    cells = cells.assign(std=groups["value"].std(ddof=0)).reset_index()
    return cells[[*CELL, "metric", "mean", "std", *by, "repeats", "success"]]


def gains(runs: pd.DataFrame, metrics: Sequence[str], arms: Sequence[str], base: str = "base") -> pd.Series:
    """Each metric of the variant `base` minus that of each other arm, for the same users. `arms` tells those apart."""
    shared = [axis for axis in ("dataset", "classifier", "generator", "distance") if runs[axis].nunique() > 1]
    table = runs.set_index(keys := ["protocol", *shared, "seed"])
    others = table[~table["variant"].isin(["base", base])]
    differences = (
        table.loc[table["variant"] == base, list(metrics)].reindex(others.index) - others[list(metrics)].to_numpy()
    )
    labelled = differences.set_axis(others.reset_index().set_index([*keys, *arms]).index)
    return labelled.rename_axis(columns="metric").stack()


def beside_the_logs(runs: pd.DataFrame) -> pd.DataFrame:
    """Our cells in the published protocol that the authors' logs have too, with their mean as `logged`."""
    logs = stored_table("reported/hare_logged").query("user == 'ideal_point'").astype({"noise": str})
    logs = logs.replace({"metric": LOGGED_NAMES, "variant": {"multi_hare_bisect_winner_only": "winner_only"}})
    long = runs.query("protocol == 'published' and distance == 'far' and rounds == 0").assign(success=runs["found"])
    long = long.melt(CELL, [*METRICS, "squared_proximity"], "metric")
    ours = long.groupby([*CELL, "metric"], sort=False, as_index=False).agg(ours=("value", "mean"))
    theirs = logs.drop_duplicates([*CELL, "metric"]).replace({"noise": {"0.0": "0"}})
    return ours.merge(theirs[[*CELL, "metric", "mean", "std"]].rename(columns={"mean": "logged", "std": "logged_std"}))
