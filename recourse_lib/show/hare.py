"""Figures of HARE's experiments."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from recourse_lib.base import Floats
from recourse_lib.base.schema import Schema
from recourse_lib.lab import error_bar
from recourse_lib.papers.classifiers.network import Network
from recourse_lib.show.theme import Panels, legend_above, palette


def policy_panels(runs: pd.DataFrame) -> None:
    """Loss against the questions really asked, from none: a panel for each kind of user and rate of wrong answers."""
    axes = ["user", "noise", "policy", "budget"]
    by_seed = runs.groupby([*axes, "seed"], sort=False, as_index=False)[["loss", "asked"]].mean()
    by_seed["asked"] = by_seed.groupby(axes)["asked"].transform("mean")
    # What asks nothing is a level line. The others begin at the start, unless they have advice of their own by then.
    last = by_seed.groupby("policy")["budget"].transform("max")
    level = by_seed[last == 0].assign(asked=by_seed["asked"].max())
    late = set(by_seed["policy"]) - set(by_seed.query("budget == 0")["policy"]) - {"bayesian"}
    starts = [by_seed.query("policy == 'start'").assign(policy=name) for name in sorted(late)]
    colours = palette(by_seed["policy"])
    table = pd.concat([by_seed, level, *starts], ignore_index=True)
    table["panel"] = table["user"] + table["noise"].map("\n{:.0%} wrong".format)
    columns = min(table["noise"].nunique() if table["noise"].nunique() > 1 else 4, table["panel"].nunique())
    grid = Panels(table, col="panel", col_wrap=columns, sharey=False, height=2.1, aspect=4.3 / max(columns, 3))
    grid.map_dataframe(sns.lineplot, x="asked", y="loss", hue="policy", palette=colours, errorbar=error_bar)
    grid.set_titles("{col_name}").set_axis_labels("questions asked", "loss").set(ylim=(0, None))
    legend_above(grid, {name: Line2D([], [], color=colour) for name, colour in colours.items()})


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
