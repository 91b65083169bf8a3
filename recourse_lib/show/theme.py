"""One look for every figure and table."""

from collections.abc import Iterable, Mapping
from itertools import cycle

import pandas as pd
import seaborn as sns
from matplotlib.artist import Artist

# Warm colours aim at acceptance and blue ones at improvement; all are from the Okabe-Ito palette.
COLOURS = {
    "ce": "#555555",
    "ind-cr": "#d55e00",
    "sub-cr": "#e69f00",
    "ind-icr": "#0072b2",
    "sub-icr": "#56b4e9",
    "paper": "#555555",
    "published": "#0072b2",
    "corrected": "#009e73",
}
MARKERS = {
    "ind-cr": "o",
    "sub-cr": "s",
    "ind-icr": "o",
    "sub-icr": "s",
    "paper": "D",
    "published": "o",
    "corrected": "s",
}
SPARE_COLOURS = ["#009e73", "#cc79a7", "#000000", "#999933"]


def in_order(names: Iterable[str], known: Mapping[str, str] = COLOURS) -> list[str]:
    """The built-in names in their usual order, and then a reader's own."""
    given = dict.fromkeys(names)
    return [name for name in known if name in given] + [name for name in given if name not in known]


def palette(names: Iterable[str], known: Mapping[str, str] = COLOURS) -> dict[str, str]:
    spare = cycle(SPARE_COLOURS)
    return {name: known.get(name) or next(spare) for name in in_order(names, known)}


class Panels(sns.FacetGrid):
    """Laid out once, by `legend_above`. seaborn does so after every step, which takes most of a figure's time."""

    def tight_layout(self) -> None:
        pass


def legend_above(grid: Panels, keys: Mapping[str, Artist]) -> None:
    grid.figure.legend(keys.values(), keys, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(keys), frameon=False)
    grid.figure.tight_layout()


def apply_theme() -> None:
    sns.set_theme(
        style="whitegrid",
        context="paper",
        font_scale=1.1,
        rc={"figure.dpi": 100, "grid.color": "#e8ecf0", "axes.edgecolor": "#b8c4d0", "font.family": "DejaVu Sans"},
    )
    # nbval compares the text of a table, so none of it may be elided.
    for option in ("max_rows", "max_columns", "max_colwidth"):
        pd.set_option(f"display.{option}", None)
    pd.set_option("display.width", 200)
    pd.set_option("display.precision", 3)
