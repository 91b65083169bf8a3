"""The ICR study's Tables 3 to 5 and 7 to 10, with our runs beside them."""

import pandas as pd

from recourse_lib.lab import Check, half_width, icr_settings, load_profile, stored_table
from recourse_lib.show.comparison import Comparison
from recourse_lib.show.editing import needs, require
from recourse_lib.show.icr_figures import GROUPS

# What the ± of each table is the standard deviation of. Elsewhere it is that of all single runs.
SPREAD_OF_SCM_MEANS = (3, 7, 8)
TARGET, SCMS = 0.95, {"3var-causal", "3var-noncausal"}


class IcrTable(Comparison):
    """Every row of the study's table `number`, under each protocol. `ci` is half of our 95% interval over repeats.

    `ga` stands in for NSGA-II, as the same search with one objective. The study's values are missing wherever it ran
    another target, classifier or SCM.
    """

    def __init__(self, runs: pd.DataFrame, number: int) -> None:
        needs(runs, protocol="published")
        targets = set(runs["confidence"].dropna())
        require(len(targets) <= 1, "A table has one target. Give the experiment one confidence at a time.")
        one_search = not {"ga", "nsga-ii"} <= set(runs["solver"])
        require(one_search, "The table's NSGA-II is the same search as ga. Give the experiment only one of the two.")

        study = stored_table("reported/icr_tables").query("table == @number")
        self.number, self.metric, self.profile = number, study["metric"].iloc[0], runs.attrs["profile"]
        keys = ["method", "classifier", "selection", *(["shift"] if number == 4 else [])]
        ours = self._ours(runs.assign(selection=runs["solver"].replace("ga", "nsga-ii")), [*keys, "solver", "protocol"])
        theirs = study.rename(columns={"mean": "paper", "std": "paper_std"})
        cells = theirs.merge(ours, on=keys)
        if len(lacking := ours.merge(theirs[keys], how="left_anti")):
            cells = pd.concat([cells, lacking.assign(table=number, metric=self.metric)])
        comparable = ((cells["method"] == "ce") | (targets <= {TARGET})) & (set(runs["scm"]) == SCMS)
        cells[["paper", "paper_std"]] = cells[["paper", "paper_std"]].where(comparable)
        cells = cells.sort_values("protocol", ascending=False, kind="stable", ignore_index=True)
        self.cells = cells[[*study.columns, "solver", "protocol", "ci", "repeats", "paper", "paper_std"]]

    def _ours(self, runs: pd.DataFrame, axes: list[str]) -> pd.DataFrame:
        by_repeat = runs.groupby([*axes, "seed"])[self.metric].mean().groupby(axes)
        if self.number in SPREAD_OF_SCM_MEANS:
            spread = runs.groupby([*axes, "scm"])[self.metric].mean().groupby(axes).std()
        else:
            spread = runs.groupby(axes)[self.metric].std()
        ours = by_repeat.agg(mean="mean", repeats="count")
        return ours.assign(std=spread, ci=half_width(by_repeat.std(), ours["repeats"])).reset_index()

    def checks(self) -> list[Check]:
        """Our mean error under the published protocol, for each classifier, group of methods and shift."""
        published = self.cells.query("protocol == 'published'").dropna(subset="paper")
        whole = published["method"].nunique() > 1  # or else only CE, which has no target, can be compared
        published = published.assign(group=published["method"].map(GROUPS) if whole else published["method"] + " alone")
        published = published.set_index(["classifier", "group", "method", "selection", "shift"])
        by = ["classifier", "group", "shift"] if self.number == 4 else ["classifier", "group"]
        errors, limit = (published["mean"] - published["paper"]).abs(), icr_settings().tolerances.tables[self.number]
        return Check.each(errors, by, f"error in {self.metric}", limit)

    def describe_settings(self) -> str:
        profile = load_profile(self.profile)
        own, table = icr_settings().further("3var-causal", profile), 6 if profile.icr_full_size else 2
        rows, ga = round(own.observations * profile.icr_data_scale), profile.icr_search_scale
        return (
            f"The settings of the study's Table {table}{', scaled down' * (ga < 1)}: {rows:,} rows, and a search of "
            f"{own.generations * ga:.0f} generations of {own.population * ga:.0f}."
        )
