"""A value, and the changes between two rows, as a person reads them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd


def shown(value: Any, longest_plain: int = 4) -> str:
    """In full, so that the model accepts exactly what is shown."""
    if pd.isna(value):
        return "missing"
    if isinstance(value, bool) or not isinstance(value, int | float | np.integer | np.floating) or np.isinf(value):
        return str(value)
    text = str(value) if isinstance(value, int | np.integer) else np.format_float_positional(value, trim="-")
    whole, point, fraction = text.partition(".")
    return (f"{int(whole):,}" if len(whole) > longest_plain else whole) + point + fraction


def exact_row(table: pd.DataFrame) -> pd.Series:
    """Its first row, with each value in its column's own type. A float32 that is widened shows false digits."""
    return pd.Series([values.array[0] for _, values in table.items()], table.columns, dtype=object)


def changed(before: pd.Series, after: pd.Series) -> list[Any]:
    """The features that differ. A value that is still missing has not changed."""
    return [name for name, new in after.dropna().items() if pd.isna(before[name]) or new != before[name]]


def changes_in_words(before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    """For each pair of rows, text such as "hours: 30 -> 40; job: none -> cook"."""
    words: list[list[str]] = [[] for _ in range(len(before))]
    for name, new in after.items():
        old = before[name]
        values = (each.astype(object).where(each.notna(), None).to_numpy() for each in (old, new))
        for row in np.flatnonzero(new.notna().to_numpy() & np.not_equal(*values)).tolist():
            words[row].append(f"{name}: {shown(old.array[row])} -> {shown(new.array[row])}")
    return ["; ".join(each) for each in words]


def unused(name: str, taken: Iterable[Any]) -> str:
    """A name for a column of ours that none of the caller's has, in any letter case."""
    return unused(f"advice_{name}", taken) if name in [str(each).lower() for each in taken] else name
