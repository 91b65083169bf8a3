"""The ICR study's Tables 3 to 5 and 7 to 10, with our runs beside them."""

from collections.abc import Sequence
from itertools import combinations

import pandas as pd

from recourse_lib.lab import Check, checks_by, half_width, icr_settings, load_profile, reported
from recourse_lib.show.editing import require
from recourse_lib.show.icr_claims import GROUPS

# What the ± of each table is the standard deviation of. Elsewhere it is that of all single runs.
SPREAD_OF_SCM_MEANS = (3, 7, 8)
TARGET, SCMS = 0.95, {"3var-causal", "3var-noncausal"}


def beside_the_study(runs: pd.DataFrame, table: int) -> pd.DataFrame:
    """Every row of the table under each protocol: our `mean`, `std` and `ci`, and the study's `paper` and `paper_std`.

    `ci` is half of the 95% interval over repeats. `ga` stands in for NSGA-II, as the same search with one objective.
    The study's values are missing wherever it ran another target, or other SCMs.
    """
    study, targets = reported("icr_tables").query("table == @table"), set(runs["confidence"].dropna())
    require(len(targets) <= 1, "A table has one target. Give the experiment one confidence at a time.")
    one_search = not {"ga", "nsga-ii"} <= set(runs["solver"])
    require(one_search, "The table's NSGA-II is the same search as ga. Give the experiment only one of the two.")
    metric, keys = study["metric"].iloc[0], ["method", "classifier", "selection", *(["shift"] if table == 4 else [])]
    runs = runs.assign(selection=runs["solver"].replace("ga", "nsga-ii"))
    axes = [*keys, "solver", "protocol"]
    by_repeat = runs.groupby([*axes, "seed"])[metric].mean().groupby(axes)
    of_means = table in SPREAD_OF_SCM_MEANS
    spread = runs.groupby([*axes, "scm"])[metric].mean() if of_means else runs.set_index(axes)[metric]
    ours = by_repeat.agg(mean="mean", repeats="count").assign(std=spread.groupby(axes).std())
    ours["ci"] = half_width(by_repeat.std(), ours["repeats"])
    theirs = study.rename(columns={"mean": "paper", "std": "paper_std"})
    lacking = ours.reset_index().merge(theirs[keys], how="left_anti").assign(table=table, metric=metric)
    cells = pd.concat([theirs.merge(ours.reset_index(), on=keys), *[lacking] * bool(len(lacking))])
    comparable = ((cells["method"] == "ce") | (targets <= {TARGET})) & (set(runs["scm"]) == SCMS)
    cells[["paper", "paper_std"]] = cells[["paper", "paper_std"]].where(comparable)
    cells = cells.sort_values("protocol", ascending=False, kind="stable", ignore_index=True)
    return cells[[*study.columns, "solver", "protocol", "ci", "repeats", "paper", "paper_std"]]


def accuracy_checks(cells: pd.DataFrame) -> list[Check]:
    """Our mean error under the published protocol, for each classifier, group of methods and shift."""
    table, metric = cells.iloc[0][["table", "metric"]]
    published = cells.query("protocol == 'published'").dropna(subset="paper")
    whole = published["method"].nunique() > 1  # or else only CE, which has no target, can be compared
    published = published.assign(group=published["method"].map(GROUPS) if whole else published["method"] + " alone")
    published = published.set_index(["classifier", "group", "method", "selection", "shift"])
    errors, limit = (published["mean"] - published["paper"]).abs(), icr_settings().tolerances.tables[int(table)]
    return checks_by(errors, ["classifier", "group", *["shift"] * int(table == 4)], f"error in {metric}", limit)


def between(runs: pd.DataFrame, metric: str, axis: str, by: Sequence[str] = ("protocol", "method")) -> pd.Series:
    """The difference within each repeat, for every two values of `axis`. The SCMs are averaged, as in the study."""
    require(runs[axis].nunique() > 1, f"This compares one {axis} with another. Give the experiment two or more.")
    wide = runs.groupby([*by, "seed", axis], sort=False)[metric].mean().unstack(axis)
    pairs = {f"{a} against {b}": wide[a] - wide[b] for a, b in combinations(runs[axis].unique(), 2)}
    return pd.DataFrame(pairs).rename_axis(columns="pair").stack()


def describe_settings(runs: pd.DataFrame) -> str:
    profile = load_profile(runs.attrs["profile"])
    own, table = icr_settings().further("3var-causal", profile), 6 if profile.icr_full_size else 2
    rows, ga = round(own.observations * profile.icr_data_scale), profile.icr_search_scale
    return (
        f"The settings of the study's Table {table}{', scaled down' * (ga < 1)}: {rows:,} rows, and a search of "
        f"{own.generations * ga:.0f} generations of {own.population * ga:.0f}."
    )
