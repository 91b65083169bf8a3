"""HARE's Tables 7 to 10, with our runs beside them."""

from typing import Self

import numpy as np
import pandas as pd

from recourse_lib.base import PROTOCOLS
from recourse_lib.lab import Check, half_width, hare_settings, stored_table
from recourse_lib.show.comparison import Comparison
from recourse_lib.show.editing import require
from recourse_lib.studies.hare.effects import CELL, over_seeds
from recourse_lib.studies.hare.trials import AUTHORS_SEEDS

ARM = ["variant", "budget", "noise"]


class HareTable(Comparison):
    """Each of our cells under each protocol, and the paper's where its table `number` has them."""

    def __init__(self, runs: pd.DataFrame, number: int) -> None:
        paper = stored_table("reported/hare_tables").query("table == @number")
        paper, metrics = paper.rename(columns={"mean": "paper", "std": "paper_std"}), list(paper["metric"].unique())
        require(set(metrics) <= set(runs), f"Table {number} needs its own kind of user, or a plug-in; change `users`.")
        self.cells = over_seeds(runs, metrics, ["protocol"]).merge(paper.drop(columns="table"), how="left")
        self.cells.insert(0, "table", number)
        if "own_user" in runs:
            self.cells[["paper", "paper_std"]] = np.nan
        # These deviations divide by n, as the paper's do.
        for name, sd, count in (("ci", "std", self.cells["repeats"]), ("paper_ci", "paper_std", AUTHORS_SEEDS)):
            self.cells[name] = half_width(self.cells[sd] * np.sqrt(count / np.maximum(count - 1, 1)), count)

    def _errors(self) -> pd.DataFrame:
        """The paper's cells under the published protocol, with their `error` and whether it is `within` tolerance."""
        published = self.cells.query("protocol == 'published'").dropna(subset="paper")
        error = (published["mean"] - published["paper"]).abs()
        allowed = published["paper_std"].clip(lower=hare_settings().tolerances.cell_error)
        return published.assign(error=error, within=error <= allowed)

    def checks(self) -> list[Check]:
        """For each metric, and for the base advice and each policy apart; the error also by data set."""
        errors, limits = self._errors().set_index(["metric", *CELL]), hare_settings().tolerances
        by = ["metric", "variant"]
        shares = Check.each(
            errors["within"] * 1.0, by, "share of cells in tolerance", limits.share_of_cells, at_least=True
        )
        return Check.each(errors["error"], [*by, "dataset"], "error", limits.mean_error) + shares

    def describe_errors(self) -> str:
        errors = self._errors()
        if errors["error"].isna().all():
            return "None of these cells is in the paper, under the published protocol."
        worst = errors.loc[errors["error"].idxmax()]
        arm = "base" if worst.variant == "base" else f"{worst.variant}, budget {worst.budget}, noise {worst.noise}"
        allowed = hare_settings().tolerances.cell_error
        return (
            f"Under the published protocol the mean absolute error is {errors['error'].mean():.3f}, and "
            f"{errors['within'].sum()} of {len(errors)} cells are within {allowed:g} or the "
            f"paper's own sd. The largest miss is {worst.metric} on {worst.dataset} ({worst.classifier}, "
            f"{worst.generator}, {arm}): {worst['mean']:.2f} against {worst.paper:.2f} ± {worst.paper_std:.2f}."
        )

    def means(self, metric: str, arm: list[str]) -> pd.DataFrame:
        """The mean of a metric over data sets and generators: the paper's, and ours under each protocol."""
        own = self.cells[self.cells["metric"] == metric]
        ours = own.pivot_table("mean", index=arm, columns="protocol")
        both = ours.assign(paper=own.groupby(arm)["paper"].mean(skipna=False))
        return both.filter(["paper", *PROTOCOLS]).rename_axis(columns=None)

    def by_arm(self, arm: str) -> Self:
        """The column `arm` names the arms, the base advice first. Whatever else tells two apart joins their names."""
        cells = self.cells.sort_values(["budget", "noise"], kind="stable")
        names, arms = cells[arm].astype(str), cells.query("variant != 'base'")
        for axis in [each for each in ARM if each != arm and arms.groupby(arm)[each].nunique().max() > 1]:
            names += f", {axis} " + cells[axis].astype(str)
        return self._with(cells.assign(**{arm: names.where(cells["variant"] != "base", "base")}))
