"""A table of results, one slice at a time."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from recourse_lib.lab import half_width
from recourse_lib.show.explorers.explorer import Control, Explorer
from recourse_lib.show.explorers.picture import FAINT, LINE, WIDTH, Picture, View, scale, ticks
from recourse_lib.show.theme import palette
from recourse_lib.show.words import label

ROWS_A_PANEL = 6


def _words(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else label(value)


def _panel(table: pd.DataFrame, rows: str, series: str, colours: dict[Any, str], span: Any, title: str) -> Picture:
    """A dot, a bar and a number for each series of each row. A missing value leaves its place empty."""
    groups, top = list(table.groupby(rows, sort=False)), LINE * ((len(colours) + 1) // 2) + 8
    pitch, left = 13 * len(colours) + 10, min(140, 14 + 6.5 * max(len(_words(name)) for name, _ in groups))
    picture, across = Picture(top + pitch * len(groups) + 36), scale(span, left, WIDTH - 48)
    for at, (name, colour) in enumerate(colours.items()):
        picture.dot((x := 8 + WIDTH / 2 * (at % 2), (y := 12 + LINE * (at // 2)) - 4), 4, colour)
        picture.text(x + 8, y, _words(name), "start")
    for value in ticks(*span):
        picture.line([(across(value), top), (across(value), picture.height - 36)], FAINT)
        picture.text(across(value), picture.height - 22, f"{value:g}", font_size=11)
    picture.text((left + WIDTH - 48) / 2, picture.height - 5, title)
    for at, (name, own) in enumerate(groups):
        picture.line([(0, start := top + pitch * at), (WIDTH, start)], FAINT)
        picture.text(left - 8, start + pitch / 2 + 4, _words(name), "end")
        for source, mean, spread in own[[series, "mean", "spread"]].dropna(subset="mean").itertuples(index=False):
            y = start + 11 + 13 * list(colours).index(source)
            if spread > 0:
                ends = max(mean - spread, span[0]), min(mean + spread, span[1])
                picture.line([(across(end), y) for end in ends], colours[source])
            picture.dot((across(mean), y), 3.5, colours[source])
            picture.text(WIDTH - 4, y + 4, f"{round(mean, 2) + 0:.2f}", "end", font_size=11)
    return picture


def explore_table(table: pd.DataFrame, *, rows: str, series: str, by: Sequence[str], note: str) -> Explorer:
    """From rows with `metric`, `mean` and `spread`. Each column of `by` gets a control."""
    names, by = list(table[series].unique()), [*by, "metric"]
    colours = {name: palette(names)[name] for name in names}
    slices = dict(list(table.groupby(by, sort=False)))

    def draw(*chosen: Any) -> View:
        if (shown := slices.get(chosen)) is None or shown["mean"].isna().all():
            return View([], "The experiment has no result for this choice.")
        span = min(0, shown["mean"].min()), max((shown["mean"] + shown["spread"].fillna(0)).max(), 0.01)
        span = span[0], 1 if label(chosen[-1]).startswith("share") else span[1]
        place = pd.factorize(shown[rows])[0]
        halves = shown.groupby(place > place.max() / 2) if place.max() >= ROWS_A_PANEL else [(0, shown)]
        pictures = [_panel(half, rows, series, colours, span, label(chosen[-1])) for _, half in halves]
        which = "; ".join(f"{label(axis)}: {_words(value)}" for axis, value in zip(by, chosen, strict=True))
        return View(pictures, f"By {label(rows)}, for {which}. {note}")

    menus = ({_words(value): value for value in table[axis].dropna().unique().tolist()} for axis in by)
    titles = (label(axis)[0].upper() + label(axis)[1:] for axis in by)
    return Explorer("results", draw, list(map(Control, titles, menus)))


def explore_runs(
    runs: pd.DataFrame, metrics: Sequence[str], *, rows: str, series: str, by: Sequence[str], over: str = "seed"
) -> Explorer:
    """An experiment's own rows. Axes that are not named are averaged within each repeat, or each `over`."""
    axes, units = [*by, rows, series], {"seed": "repeats", "person": "people"}[over]
    repeats = runs.groupby([*axes, over], sort=False)[list(metrics)].mean().rename_axis(columns="metric").stack()
    table = repeats.astype(float).groupby([*axes, "metric"], sort=False).agg(["mean", "std", "count"])
    table = table.assign(spread=half_width(table["std"], table["count"])).reset_index()
    return explore_table(table, rows=rows, series=series, by=by, note=f"Bars are 95% intervals over the {units}.")
