"""Figures of the ICR experiments, from rows of scm, method, confidence and metrics."""

from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.lines import Line2D

from recourse_lib.show.editing import require
from recourse_lib.show.theme import MARKERS, Panels, legend_above, palette
from recourse_lib.show.words import label

DODGE = {"ind-cr": -0.0045, "sub-cr": -0.0015, "ind-icr": 0.0015, "sub-icr": 0.0045}


def method_panels(
    table: pd.DataFrame, metric: str, *, rows: str | None = None, columns: str = "scm", target: bool = False
) -> None:
    """The study's kind of figure: a panel per SCM, a line per method. Bars show `<metric>_ci` where there is one.

    `target` adds the line on which a rate equals the confidence that was asked for.
    """
    require(len(table), "This figure needs the published protocol. Add it to the experiment above, and run that again.")
    confidences, colours = sorted(table["confidence"].dropna().unique()), palette(table["method"])
    styles: dict[str, Any] = {name: {"color": colours[name], "marker": MARKERS.get(name, "^")} for name in colours}
    if "ce" in styles:
        styles["ce"] = {"color": colours["ce"], "linestyle": "--"}

    def draw(data: pd.DataFrame, **_: Any) -> None:
        axes = plt.gca()
        if target:
            axes.plot(confidences, confidences, ":", color="black", linewidth=1)
        for method, own in data.sort_values("confidence").groupby("method"):
            name, spread = str(method), own.get(f"{metric}_ci", 0 * own[metric]).fillna(0)
            if name == "ce":
                level, width = own[metric].iloc[0], spread.iloc[0]
                axes.axhline(level, linewidth=1.2, **styles[name])
                axes.axhspan(level - width, level + width, color=colours[name], alpha=0.12, linewidth=0)
            else:
                axes.errorbar(own["confidence"] + DODGE.get(name, 0), own[metric], spread, markersize=4, **styles[name])

    shared, height = "col" if metric == "cost" and rows else True, 2.1 if rows else 2.6
    grid = Panels(table, row=rows, col=columns, sharey=shared, margin_titles=True, height=height, aspect=1.1)
    grid.map_dataframe(draw).set(xticks=confidences).set_axis_labels(
        label("confidence"), label(metric).replace(" by", "\nby")
    )
    for axes in grid.axes.flat:
        low, high = axes.get_ylim()
        axes.set_ylim((0, high) if metric == "cost" else (max(low, -0.03), min(high, 1.03)))
    grid.row_names, grid.col_names = ([label(name) for name in names] for names in (grid.row_names, grid.col_names))
    grid.set_titles(row_template="{row_name}", col_template="{col_name}")
    keys = {name: Line2D([], [], **style) for name, style in styles.items()}
    legend_above(grid, keys | ({"target": Line2D([], [], color="black", linestyle=":")} if target else {}))
