"""The runs of HARE's trials as tables and sentences, beside the paper's and the authors' logs."""

from collections.abc import Sequence

import pandas as pd

from recourse_lib.core import PROTOCOLS
from recourse_lib.lab import Check, checks_by, hare_settings, reported
from recourse_lib.show.comparison import comparison_panels, comparison_table
from recourse_lib.show.editing import require
from recourse_lib.show.explorers.explorer import Explorer
from recourse_lib.show.explorers.results import explore_cells
from recourse_lib.show.sentences import listed

CELL = ["dataset", "classifier", "generator", "variant", "budget", "noise"]
ARM = ["variant", "budget", "noise"]
METRICS = ["GTP", "GTD", "proximity", "sparsity", "redundancy", "violations", "success"]
LOGGED_NAMES = {"proximity_sq_l2": "squared_proximity", "sparsity_l0": "sparsity", "constraint_violation": "violations"}


def _over_seeds(runs: pd.DataFrame, axes: list[str], metrics: Sequence[str], success: str) -> pd.DataFrame:
    """A row per cell and metric: the mean and the population sd, as in the paper."""
    long = runs.assign(share=runs[success]).melt([*axes, "share"], metrics, "metric")
    groups = long.groupby([*axes, "metric"], sort=False)
    cells = groups.agg(mean=("value", "mean"), repeats=("value", "count"), success=("share", "mean"))
    return cells.assign(std=groups["value"].std(ddof=0)).reset_index()


def tabulate(runs: pd.DataFrame) -> pd.DataFrame:
    """`success` is the share of people for whom the generator found a start. The other metrics leave the rest out."""
    cells = _over_seeds(runs.assign(success=runs["found"]), [*CELL, "protocol", "distance"], METRICS, "found")
    return cells[[*CELL, "metric", "mean", "std", "protocol", "distance", "repeats", "success"]]


def beside_the_paper(runs: pd.DataFrame, table: int) -> pd.DataFrame:
    """Each of our cells under each protocol: our mean and population sd, and the paper's where its table has them."""
    paper = reported("hare_tables").query("table == @table").rename(columns={"mean": "paper", "std": "paper_std"})
    metrics = [name for name in paper["metric"].unique() if name in runs]
    require(metrics, f"Table {table} is about another kind of user. Change `user` back in the experiment.")
    cells = _over_seeds(runs, ["protocol", *CELL], metrics, "success").assign(table=table).merge(paper, how="left")
    return cells[["table", *CELL, "metric", "mean", "std", "protocol", "repeats", "success", "paper", "paper_std"]]


def errors_against_paper(cells: pd.DataFrame) -> pd.DataFrame:
    """The paper's cells under the published protocol, with their `error` and whether that is `within` tolerance."""
    published = cells.query("protocol == 'published'").dropna(subset="paper")
    error = (published["mean"] - published["paper"]).abs()
    allowed = published["paper_std"].clip(lower=hare_settings().tolerances.cell_error)
    return published.assign(error=error, within=error <= allowed)


def accuracy_checks(cells: pd.DataFrame) -> list[Check]:
    """For each metric, and for the base advice and each policy apart; the error also by data set."""
    errors, limits = errors_against_paper(cells).set_index(["metric", *CELL]), hare_settings().tolerances
    by = ["metric", "variant"]
    shares = checks_by(errors["within"] * 1.0, by, "share of cells in tolerance", limits.share_of_cells, at_least=True)
    return checks_by(errors["error"], [*by, "dataset"], "error", limits.mean_error) + shares


def describe_size(runs: pd.DataFrame) -> str:
    """The size of the experiment in words, with everyone whom the means leave out."""
    success = runs.groupby(["dataset", "classifier", "generator", "protocol"])["success"].mean()
    seeds = listed(f"{count} {name}" for name, count in runs.groupby("protocol", sort=False)["seed"].nunique().items())
    text = (
        f"Seeds: {seeds}. Each has a newly trained model and up to {runs['people'].max()} simulated "
        f"users. As in the paper, means leave out the users who have no starting advice or no ideal: "
        f"{1 - runs['success'].mean():.1%} of all"
    )
    if success.min() == 1:
        return f"{text}."
    dataset, _, generator, _ = success.idxmin()
    empty = (runs["success"] == 0).sum()
    note = f" In {empty} of {len(runs)} runs that is everyone." if empty else ""
    return f"{text}, and at most {1 - success.min():.0%} ({generator} on {dataset}).{note}"


def describe_errors(cells: pd.DataFrame) -> str:
    errors = errors_against_paper(cells)
    if errors["error"].isna().all():
        return "None of these cells is in the paper, under the published protocol."
    worst = errors.loc[errors["error"].idxmax()]
    arm = "base" if worst.variant == "base" else f"{worst.variant}, budget {worst.budget}, noise {worst.noise}"
    return (
        f"Under the published protocol the mean absolute error is {errors['error'].mean():.3f}, and "
        f"{errors['within'].sum()} of {len(errors)} cells are within {hare_settings().tolerances.cell_error:g} or the "
        f"paper's own sd. The largest miss is {worst.metric} on {worst.dataset} ({worst.classifier}, "
        f"{worst.generator}, {arm}): {worst['mean']:.2f} against {worst.paper:.2f} ± {worst.paper_std:.2f}."
    )


def mean_by_arm(cells: pd.DataFrame, metric: str, arm: list[str]) -> pd.DataFrame:
    """The mean of a metric over data sets and generators: the paper's, and ours under each protocol."""
    own = cells[cells["metric"] == metric]
    ours = own.pivot_table("mean", index=arm, columns="protocol")
    both = ours.assign(paper=own.groupby(arm)["paper"].mean(skipna=False))
    return both.filter(["paper", *PROTOCOLS]).rename_axis(columns=None)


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
    logs = reported("hare_logged").query("user == 'ideal_point'").astype({"noise": str})
    logs = logs.replace({"metric": LOGGED_NAMES, "variant": {"multi_hare_bisect_winner_only": "winner_only"}})
    long = runs.query("protocol == 'published' and distance == 'far' and rounds == 0").assign(success=runs["found"])
    long = long.melt(CELL, [*METRICS, "squared_proximity"], "metric")
    ours = long.groupby([*CELL, "metric"], sort=False, as_index=False).agg(ours=("value", "mean"))
    theirs = logs.drop_duplicates([*CELL, "metric"]).replace({"noise": {"0.0": "0"}})
    return ours.merge(theirs[[*CELL, "metric", "mean", "std"]].rename(columns={"mean": "logged", "std": "logged_std"}))


def _by_arm(cells: pd.DataFrame, arm: str) -> pd.DataFrame:
    """The column `arm` names the arms, the base advice first. Whatever else tells two arms apart joins their names."""
    cells = cells.sort_values(["budget", "noise"], kind="stable")
    names, arms = cells[arm].astype(str), cells.query("variant != 'base'")
    for axis in [each for each in ARM if each != arm and arms.groupby(arm)[each].nunique().max() > 1]:
        names += f", {axis} " + cells[axis].astype(str)
    return cells.assign(**{arm: names.where(cells["variant"] != "base", "base")})


def paper_panels(cells: pd.DataFrame, metric: str, *, arm: str) -> None:
    comparison_panels(_by_arm(cells[cells["metric"] == metric], arm), x=arm, columns="dataset", rows="generator")


def paper_table(cells: pd.DataFrame, metric: str, *, arm: str, rows: Sequence[str] = ("generator",)) -> pd.DataFrame:
    return comparison_table(_by_arm(cells[cells["metric"] == metric], arm), rows=[*rows, arm], columns="dataset")


def explore(cells: pd.DataFrame, *, arm: str) -> Explorer:
    return explore_cells(_by_arm(cells, arm), rows=arm, by=["dataset", "classifier", "generator"])
