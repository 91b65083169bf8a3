"""A paper's table beside ours."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from recourse_lib.show.explorers.explorer import Explorer
from recourse_lib.show.explorers.results import explore_table
from recourse_lib.show.theme import COLOURS, MARKERS, Panels, legend_above
from recourse_lib.show.words import label

SOURCES = {"paper": -0.17, "published": 0.0, "corrected": 0.17}  # and how far each is moved aside


class Comparison:
    """`cells` has a row for each cell and `protocol`: our `mean`, `std` and `ci`, and the `paper` and `paper_std`.

    `ci` is half of the 95% interval over the repeats. The paper has a `paper_ci` if its spread is over repeats too.
    """

    cells: pd.DataFrame

    def _with(self, cells: pd.DataFrame) -> Self:
        other = copy(self)
        other.cells = cells
        return other

    def where(self, condition: str) -> Self:
        """The cells that meet a condition of `DataFrame.query`."""
        return self._with(self.cells.query(condition))

    def _by_source(self) -> pd.DataFrame:
        """The paper's rows, then ours under each protocol."""
        cells = self.cells
        paper = cells[cells["protocol"] == cells["protocol"].iloc[0]]
        paper = paper.assign(
            source="paper", mean=paper["paper"], std=paper["paper_std"], ci=paper.get("paper_ci", np.nan)
        )
        return pd.concat([paper, cells.assign(source=cells["protocol"])], ignore_index=True)

    def panels(self, *, x: str, columns: str, rows: str | None = None) -> None:
        """Points are means, and bars 95% intervals. Categories keep their order in `cells`."""
        table = self._by_source()
        places = list(table[x].unique())

        def draw(data: pd.DataFrame, **_: Any) -> None:
            for source, own in data.groupby("source"):
                name = str(source)
                style: dict[str, Any] = {
                    "color": COLOURS[name],
                    "marker": MARKERS[name],
                    "markersize": 4,
                    "linestyle": "",
                }
                plt.gca().errorbar(
                    own[x].map(places.index) + SOURCES[name], own["mean"], own["ci"], elinewidth=1, **style
                )

        height = 2.1 if rows and table[rows].nunique() > 1 else 2.8
        width = min(3.6, 9.4 / table[columns].nunique())
        grid = Panels(table, row=rows, col=columns, margin_titles=True, height=height, aspect=width / height)
        grid.map_dataframe(draw).set(xticks=range(len(places)), ylim=(0, None))
        grid.set_xticklabels(places, rotation=45 if len("".join(places)) > 8 * width else 0)
        grid.set_axis_labels(label(x), label(table["metric"].iloc[0]))
        grid.set_titles(row_template="{row_name}", col_template="{col_name}")
        shown = table["source"].unique()
        legend_above(grid, {label(n): Line2D([], [], color=COLOURS[n], marker=MARKERS[n], linestyle="") for n in shown})

    def table(self, *, rows: Sequence[str], columns: str) -> pd.DataFrame:
        """Mean ± sd: the paper's, then ours under each protocol. A cell that the paper lacks is empty."""
        table = self._by_source()
        pairs = zip(table["mean"], table["std"], strict=True)
        table["text"] = [f"{mean:.2f}±{std:.2f}".replace("±nan", "").replace("nan", "") for mean, std in pairs]
        wide = table.pivot(index=list(rows), columns=[columns, "source"], values="text")
        index = pd.MultiIndex.from_product([table[name].unique() for name in rows], names=rows)
        header = pd.MultiIndex.from_product([table[columns].unique(), table["source"].unique()])
        wide = wide.reindex(index=index if len(rows) > 1 else index.get_level_values(0), columns=header)
        return wide.rename(columns=label, level=1).dropna(how="all").fillna("")

    def explore(self, *, rows: str, by: Sequence[str]) -> Explorer:
        table, note = self._by_source().rename(columns={"ci": "spread"}), "Bars are 95% intervals over the repeats."
        return explore_table(table, rows=rows, series="source", by=by, note=note)
