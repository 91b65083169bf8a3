"""Finding the rows on which a model raises, such as those with a level that it never saw."""

from collections.abc import Callable

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.models.outputs import ModelError
from recourse_lib.base.schema import Schema, limits

Ask = Callable[[Ints, Floats], Floats]  # (who, rows) → scores, or a ValueError for the whole call


def by_halves(ask: Ask, who: Ints, rows: Floats) -> Floats:
    """The scores, with NaN for each row that the model refuses."""
    try:
        return ask(who, rows)
    except ValueError as error:
        if isinstance(error, ModelError):
            raise
    halves = np.array_split(np.arange(len(who)), 2) if len(who) > 1 else []
    return np.concatenate([by_halves(ask, who[half], rows[half]) for half in halves] or [np.full(1, np.nan)])


def a_row_it_takes(ask: Ask, schema: Schema, who: Ints, rows: Floats, unknown: Bools) -> tuple[int, Floats] | None:
    """One of these, or else an ordinary row that keeps only the `unknown` values of the first."""
    trials = [(int(who[i]), rows[i]) for i in np.linspace(0, len(who) - 1, 5).astype(int)]
    for level in range(3):
        usual = [level % len(c.levels) if c.levels else round((c.low + c.high) / 2, c.decimals) for c in schema.columns]
        trials.append((int(who[0]), np.where(unknown, rows[0], usual)))
    return next(((p, row) for p, row in trials if np.isfinite(by_halves(ask, np.array([p]), row[None]))), None)


def refused_levels(ask: Ask, schema: Schema, person: int, row: Floats) -> dict[int, list[int]]:
    """Each level is tried once, so that the rows that have it need not be sifted out of every later call."""
    refused = {}
    for position, column in enumerate(schema.columns):
        if 0 < (count := len(column.levels)) <= limits.LEVELS:
            varied = np.tile(row, (count, 1))
            varied[:, position] = np.arange(count)
            refused[position] = np.flatnonzero(np.isnan(by_halves(ask, np.full(count, person), varied))).tolist()
    return refused
