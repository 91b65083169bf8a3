"""Figures and tables of HARE's experiments."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from recourse_lib.core.arrays import Floats
from recourse_lib.core.network import Network
from recourse_lib.core.schema import Schema
from recourse_lib.show.theme import COLOURS, MARKERS, label

SOURCES = {"paper": -0.17, "published": 0.0, "corrected": 0.17}  # and how far each is moved aside


def _by_source(cells: pd.DataFrame, metric: str, arm: str) -> pd.DataFrame:
    """The paper's rows, then ours under each protocol. `arm` names the column that tells the arms apart."""
    cells = cells[cells["metric"] == metric]
    cells = cells.assign(arm=cells[arm].astype(str).where(cells["variant"] != "base", "base"))
    paper = cells[cells["protocol"] == cells["protocol"].iloc[0]]
    paper = paper.assign(source="paper", mean=paper["paper"], std=paper["paper_std"])
    return pd.concat([paper, cells.assign(source=cells["protocol"])], ignore_index=True)


def _arms(table: pd.DataFrame) -> list[str]:
    ordered = table.sort_values(["budget", "noise"], kind="stable")
    return list(ordered["arm"].unique())


def paper_panels(cells: pd.DataFrame, metric: str, *, arm: str, rows: str = "generator") -> None:
    """A column per data set. Points are means over seeds, and bars their standard deviation, as in the paper."""
    table = _by_source(cells, metric, arm)
    arms = _arms(table)

    def draw(data: pd.DataFrame, **_: Any) -> None:
        for source, own in data.groupby("source"):
            name = str(source)
            places = own["arm"].map(arms.index) + SOURCES[name]
            style: dict[str, Any] = {"color": COLOURS[name], "marker": MARKERS[name], "markersize": 4, "linestyle": ""}
            plt.gca().errorbar(places, own["mean"], own["std"], elinewidth=1, **style)

    height = 2.1 if table[rows].nunique() > 1 else 2.8
    grid = sns.FacetGrid(table, row=rows, col="dataset", margin_titles=True, height=height, aspect=3.1 / height)
    grid.map_dataframe(draw).set(xticks=range(len(arms)), xticklabels=arms, ylim=(0, None))
    grid.set_axis_labels(label(arm), label(metric)).set_titles(row_template="{row_name}", col_template="{col_name}")
    keys = {label(n): Line2D([], [], color=COLOURS[n], marker=MARKERS[n], linestyle="") for n in SOURCES}
    grid.figure.legend(keys.values(), keys, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    grid.tight_layout()


def paper_table(cells: pd.DataFrame, metric: str, *, arm: str, rows: Sequence[str] = ("generator",)) -> pd.DataFrame:
    """Mean ± sd over seeds: the paper's, then ours under each protocol."""
    table = _by_source(cells, metric, arm)
    table["text"] = [f"{mean:.2f}±{std:.2f}" for mean, std in zip(table["mean"], table["std"], strict=True)]
    wide = table.pivot(index=[*rows, "arm"], columns=["dataset", "source"], values="text")
    index = pd.MultiIndex.from_product([*(table[name].unique() for name in rows), _arms(table)], names=[*rows, arm])
    columns = pd.MultiIndex.from_product([table["dataset"].unique(), table["source"].unique()])
    return wide.reindex(index=index, columns=columns)


class Plane:
    """The model's decisions for one person, over the two free columns of `schema`, in the table's own units."""

    def __init__(self, axes: Axes, model: Network, schema: Schema, person: Floats) -> None:
        self.axes, self.schema, self.person = axes, schema, person
        self.columns = np.flatnonzero(schema.is_free)
        ticks = np.linspace(0, 1, 200)
        rows = np.tile(person, (len(ticks), len(ticks), 1))
        rows[..., self.columns] = np.stack(np.meshgrid(ticks, ticks), axis=-1)
        across, up = self._place(rows)
        margin = model.margin(rows)
        axes.contourf(across, up, margin, levels=[-np.inf, 0, np.inf], colors=["#fbe9e0", "#e1f2e8"])
        axes.contour(across, up, margin, levels=[0], colors="#555555", linewidths=1)
        axes.set(xlabel=schema.names[self.columns[0]], ylabel=schema.names[self.columns[1]])
        axes.use_sticky_edges = False
        axes.grid(visible=False)
        self.mark(person, "the person", marker="o", color="black")

    def _place(self, rows: Floats) -> Floats:
        return np.moveaxis(self.schema.unscale(rows)[..., self.columns], -1, 0)

    def mark(self, rows: Floats, name: str, **style: Any) -> None:
        self.axes.scatter(*self._place(np.atleast_2d(rows)), label=name, zorder=3, **style)

    def rays(self, rows: Floats) -> None:
        """Thin lines from the person to each row."""
        for row in rows:
            self.axes.plot(*self._place(np.stack([self.person, row])), color="#9aa5b1", linewidth=0.7)
