"""Our runs of ICR's four claims beside the papers' Figures 1, 2 and 8."""

from collections.abc import Sequence

import pandas as pd

from recourse_lib.lab import Check, half_width, icr_settings, stored_table
from recourse_lib.show.editing import needs
from recourse_lib.show.explorers.explorer import Explorer
from recourse_lib.show.explorers.results import explore_table
from recourse_lib.show.sentences import listed, say
from recourse_lib.show.theme import in_order
from recourse_lib.studies.icr.effects import at_each_target

CELL = ["scm", "method", "confidence"]
SOURCES = ["original", "study", "ours", "printed"]
GROUPS = {"ce": "CE and CR", "ind-cr": "CE and CR", "sub-cr": "CE and CR", "ind-icr": "ICR", "sub-icr": "ICR"}


class IcrFigures:
    """`rows` has ours in the papers' setting, stacked under theirs for the same cells; `source` tells them apart.

    The study ran the SCMs of its Table 6 at full size, and the other one at `reduced` size.
    """

    def __init__(self, summary: pd.DataFrame, *, reduced: bool = False) -> None:
        needs(summary, protocol="published", solver="ga")
        ours = summary.query("protocol == 'published' and solver == 'ga'").assign(source="ours")
        theirs = stored_table("reported/icr_figures").merge(ours[CELL], on=CELL)
        theirs = theirs[theirs["scm"].isin(icr_settings().scms) != reduced]
        gamma, cost = (half_width(theirs[spread], theirs["repeats"]) for spread in ("gamma_sd", "cost_sd"))
        theirs = theirs.assign(gamma_obs_ci=gamma, cost_ci=cost).sort_values("source", kind="stable")
        self.rows = pd.concat([theirs, ours], ignore_index=True)
        if unmatched := sorted(set(ours["confidence"].dropna()) - set(theirs["confidence"])):
            only_ce = " Only CE, which has no target, is compared." if set(theirs["method"]) == {"ce"} else ""
            say(f"The papers have no numbers here for a target of {listed(f'{c:g}' for c in unmatched)}.{only_ce}")

    def errors(self, metric: str, paper: str = "study") -> pd.DataFrame:
        """For each cell that the `paper` has, how far each other source is from it. Errors of cost are relative."""
        cells = self.rows.assign(group=self.rows["method"].map(GROUPS))
        wide = cells.pivot(index=[*CELL, "group"], columns="source", values=metric).reindex(columns=SOURCES)
        wide = wide.dropna(subset=paper)
        errors = wide.drop(columns=paper).sub(wide[paper], axis=0).abs()
        return errors.div(wide[paper], axis=0) if metric == "cost" else errors

    def checks(self, metric: str, paper: str = "study") -> list[Check]:
        """Our mean error for each SCM and group of methods, against its limit in params/icr.yml."""
        limit = getattr(icr_settings().tolerances, "relative_cost" if metric == "cost" else metric)
        measure = "relative error in cost" if metric == "cost" else f"error in {metric}"
        errors = self.errors(metric, paper)["ours"]
        if set(errors.index.unique("method")) == {"ce"}:
            errors = errors.rename({GROUPS["ce"]: "CE alone"}, level="group")
        return Check.each(errors, ["scm", "group"], measure, limit)

    def table(self, metric: str) -> pd.DataFrame:
        """By confidence and source. CE's one value stands under every confidence."""
        each = at_each_target(self.rows).sort_values("confidence", kind="stable")
        rows = pd.MultiIndex.from_frame(self.rows.query("source == 'ours'")[["scm", "method"]].drop_duplicates())
        columns = pd.MultiIndex.from_frame(each[["confidence", "source"]].drop_duplicates())
        wide = each.pivot_table(metric, rows.names, columns.names)
        return wide.reindex(index=rows, columns=columns).round(2)

    def explore(self, metrics: Sequence[str]) -> Explorer:
        each, order = at_each_target(self.rows), in_order(self.rows["method"])
        table = pd.concat(each.assign(metric=name, mean=each[name], spread=each.get(f"{name}_ci")) for name in metrics)
        table = table.astype({"spread": float})
        table = table.sort_values("method", key=lambda names: names.map(order.index), kind="stable")
        note = "Bars are 95% intervals."
        return explore_table(table, rows="method", series="source", by=["scm", "confidence"], note=note)
