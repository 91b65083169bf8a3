"""The ICR study's Tables 3 to 5 and 7 to 10, with our runs beside them."""

from collections.abc import Sequence

import pandas as pd

from recourse_lib.lab import Check, half_width, icr_settings, reported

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


def errors(cells: pd.DataFrame, by: str) -> pd.Series:
    """The mean absolute error under the published protocol, by a column."""
    published = cells[cells["protocol"] == "published"]
    return (published["mean"] - published["paper"]).abs().groupby(published[by], sort=False).mean()


def accuracy_checks(cells: pd.DataFrame) -> list[Check]:
    """Table 4 must be close for each classifier, and the others as a whole."""
    table = int(cells["table"].iloc[0])
    limit = icr_settings().tolerances.tables[table]
    if table == 4:
        return [Check(f"mean error, {name}", error, limit) for name, error in errors(cells, "classifier").items()]
    return [Check("mean error", errors(cells, "table").item(), limit)]


def study_rows(cells: pd.DataFrame) -> pd.DataFrame:
    """The study's values under the metric's own name, so that an effect is computed on them as on our runs."""
    published = cells[cells["protocol"] == "published"]
    return published.assign(**{published["metric"].iloc[0]: published["paper"]})


def between_selectors(runs: pd.DataFrame, metric: str, by: Sequence[str]) -> pd.Series:
    """NSGA-III's mean minus NSGA-II's, within each group."""
    means = runs.groupby([*by, "solver"], sort=False)[metric].mean()
    return means.xs("nsga-iii", level="solver") - means.xs("nsga-ii", level="solver")


def holds_for(effects: pd.Series, levels: Sequence[str]) -> str:
    """A sentence on which of the intervals are above zero."""
    others = [
        f"{' / '.join(map(str, key)) if isinstance(key, tuple) else key} ({effect.direction})"
        for key, effect in effects.items()
        if effect.direction != "supported"
    ]
    every = f"every {' and '.join(levels)}"
    return f"The interval is above zero for {every}" + (f" except {', '.join(others)}." if others else ".")
