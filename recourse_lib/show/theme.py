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
    "bayesian": "#0072b2",
    "multi-hare": "#d55e00",
    "hare": "#e69f00",
    "pear": "#009e73",
    "random choice": "#555555",
    "start": "#9aa5b1",
    "wachter": "#0072b2",
    "gs": "#d55e00",
    "face": "#009e73",
    "ga": "#d55e00",
    "exact": "#009e73",
    "ours": "#0072b2",
    "study": "#555555",
    "printed": "#555555",
    "original": "#9aa5b1",
}
# As HARE's tables spell them.
COLOURS |= {"multi_hare": COLOURS["multi-hare"], "random_choice": COLOURS["random choice"], "base": COLOURS["start"]}
MARKERS = {
    "ind-cr": "o",
    "sub-cr": "s",
    "ind-icr": "o",
    "sub-icr": "s",
    "paper": "D",
    "published": "o",
    "corrected": "s",
}
SPARE_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9", "#999933", "#882255"]


def in_order(names: Iterable[str]) -> list[str]:
    """The built-in names in their usual order, and then a reader's own."""
    given = dict.fromkeys(names)
    return [name for name in COLOURS if name in given] + [name for name in given if name not in COLOURS]


def palette(names: Iterable[str]) -> dict[str, str]:
    """A built-in's own colour, and for any other name one that those leave free."""
    ordered = in_order(names)
    spare = cycle([colour for colour in SPARE_COLOURS if colour not in map(COLOURS.get, ordered)])
    return {name: COLOURS.get(name) or next(spare) for name in ordered}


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
