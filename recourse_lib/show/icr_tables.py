"""The ICR study's Tables 3 to 5 and 7 to 10, with our runs beside them."""

from collections.abc import Sequence
from itertools import combinations

import pandas as pd

from recourse_lib.lab import Check, Run, checks_by, half_width, icr_settings, reported
from recourse_lib.show.icr_claims import GROUPS

# What the ± of each table is the standard deviation of. Elsewhere it is that of all single runs.
SPREAD_OF_SCM_MEANS = (3, 7, 8)


def beside_the_study(runs: pd.DataFrame, table: int) -> pd.DataFrame:
    """Every row of the table under each protocol: our `mean`, `std` and `ci`, and the study's `paper` and `paper_std`.

    `ci` is half of the 95% interval over repeats. `ga` stands in for NSGA-II, as the same search with one objective.
    """
    study = reported("icr_tables").query("table == @table")
    metric, keys = study["metric"].iloc[0], ["method", "classifier", "selection", *(["shift"] if table == 4 else [])]
    runs = runs.assign(selection=runs["solver"].replace("ga", "nsga-ii"))
    axes = [*keys, "solver", "protocol"]
    by_repeat = runs.groupby([*axes, "seed"])[metric].mean().groupby(axes)
    of_means = table in SPREAD_OF_SCM_MEANS
    spread = runs.groupby([*axes, "scm"])[metric].mean() if of_means else runs.set_index(axes)[metric]
    ours = by_repeat.agg(mean="mean", repeats="count").assign(std=spread.groupby(axes).std())
    ours["ci"] = half_width(by_repeat.std(), ours["repeats"])
    cells = study.rename(columns={"mean": "paper", "std": "paper_std"}).merge(ours.reset_index(), on=keys)
    cells = cells.sort_values("protocol", ascending=False, kind="stable", ignore_index=True)
    return cells[[*study.columns, "solver", "protocol", "ci", "repeats", "paper", "paper_std"]]


def accuracy_checks(cells: pd.DataFrame) -> list[Check]:
    """Our mean error under the published protocol, for each classifier, group of methods and shift."""
    table, metric = cells.iloc[0][["table", "metric"]]
    published = cells.query("protocol == 'published'").assign(group=lambda own: own["method"].map(GROUPS))
    published = published.set_index(["classifier", "group", "method", "selection", "shift"])
    errors, limit = (published["mean"] - published["paper"]).abs(), icr_settings().tolerances.tables[int(table)]
    return checks_by(errors, ["classifier", "group", *["shift"] * int(table == 4)], f"error in {metric}", limit)


def between(runs: pd.DataFrame, metric: str, axis: str, by: Sequence[str] = ("protocol", "method")) -> pd.Series:
    """The difference within each repeat, for every two values of `axis`. The SCMs are averaged, as in the study."""
    wide = runs.groupby([*by, "seed", axis], sort=False)[metric].mean().unstack(axis)
    pairs = {f"{a} against {b}": wide[a] - wide[b] for a, b in combinations(runs[axis].unique(), 2)}
    return pd.DataFrame(pairs).rename_axis(columns="pair").stack()


def describe_settings(run: Run) -> str:
    own, table = icr_settings().further("3var-causal", run.profile), 6 if run.profile.icr_full_size else 2
    rows, ga = round(own.observations * run.profile.icr_data_scale), run.profile.icr_search_scale
    return (
        f"The settings of the study's Table {table}{', scaled down' * (ga < 1)}: {rows:,} rows, and a search of "
        f"{own.generations * ga:.0f} generations of {own.population * ga:.0f}."
    )
