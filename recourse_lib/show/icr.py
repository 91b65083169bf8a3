"""Figures and tables of the ICR experiments, from rows of scm, method, confidence and metrics."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.lines import Line2D

from recourse_lib.show.theme import COLOURS, MARKERS, label, legend_above

DODGE = {"ind-cr": -0.0045, "sub-cr": -0.0015, "ind-icr": 0.0015, "sub-icr": 0.0045}


def method_panels(
    table: pd.DataFrame, metric: str, *, rows: str | None = None, columns: str = "scm", target: bool = False
) -> None:
    """The study's kind of figure: a panel per SCM, a line per method. Bars show `<metric>_ci` where there is one.

    `target` adds the line on which a rate equals the confidence that was asked for.
    """
    confidences = sorted(table["confidence"].dropna().unique())

    def draw(data: pd.DataFrame, **_: Any) -> None:
        axes = plt.gca()
        if target:
            axes.plot(confidences, confidences, ":", color="black", linewidth=1)
        for method, own in data.sort_values("confidence").groupby("method"):
            name, spread = str(method), own.get(f"{metric}_ci", 0 * own[metric]).fillna(0)
            if name == "ce":
                level, width = own[metric].iloc[0], spread.iloc[0]
                axes.axhline(level, color=COLOURS[name], linestyle="--", linewidth=1.2)
                axes.axhspan(level - width, level + width, color=COLOURS[name], alpha=0.12, linewidth=0)
            else:
                style: dict[str, Any] = {"color": COLOURS[name], "marker": MARKERS[name], "markersize": 4}
                axes.errorbar(own["confidence"] + DODGE[name], own[metric], spread, **style)

    grid = sns.FacetGrid(
        table,
        row=rows,
        col=columns,
        sharey="col" if metric == "cost" and rows else True,
        margin_titles=True,
        height=2.1 if rows else 2.6,
        aspect=1.1,
    )
    grid.map_dataframe(draw).set(xticks=confidences).set_axis_labels(label("confidence"), label(metric))
    for axes in grid.axes.flat:
        low, high = axes.get_ylim()
        axes.set_ylim((0, high) if metric == "cost" else (max(low, -0.03), min(high, 1.03)))
    grid.row_names, grid.col_names = ([label(name) for name in names] for names in (grid.row_names, grid.col_names))
    grid.set_titles(row_template="{row_name}", col_template="{col_name}")
    keys = {
        name: Line2D([], [], color=COLOURS[name], marker=MARKERS.get(name, ""), linestyle="--" if name == "ce" else "-")
        for name in sorted(table["method"].unique(), key=list(COLOURS).index)
    } | ({"target": Line2D([], [], color="black", linestyle=":")} if target else {})
    legend_above(grid, keys)


def by_confidence(sources: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The numbers behind the comparison of sources. CE's one value stands under every confidence."""
    confidences = sorted(sources["confidence"].dropna().unique())
    each = sources.assign(confidence=[confidences if np.isnan(c) else [c] for c in sources["confidence"]])
    each = each.explode("confidence").sort_values("confidence", kind="stable")
    return _wide(each, metric, ["confidence", "source"], order=sources[sources["source"] == "ours"])


def by_setting(summary: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The metric under each protocol and solver, averaged over the confidences."""
    return _wide(summary, metric, ["protocol", "solver"], order=summary)


def _wide(table: pd.DataFrame, metric: str, columns: Sequence[str], order: pd.DataFrame) -> pd.DataFrame:
    index = ["scm", "method"]
    wide = table.groupby([*index, *columns], sort=False)[metric].mean().unstack(list(columns))
    rows, headers = (pd.MultiIndex.from_frame(t[k].drop_duplicates()) for t, k in ((order, index), (table, columns)))
    return wide.reindex(index=rows, columns=headers).round(2)


def effects_by_scm(effects: pd.Series) -> pd.DataFrame:
    """Intervals indexed by (scm, protocol, solver), as a table with a row per SCM."""
    return effects.map(str).unstack(["protocol", "solver"], sort=False)
