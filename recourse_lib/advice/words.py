"""A value, and the changes between two rows, as a person reads them."""

from typing import Any

import numpy as np
import pandas as pd

PLAIN_MARKUP = "tex2jax_ignore mathjax_ignore"  # classes that keep Jupyter from reading $…$ as a formula


def shown(value: Any) -> str:
    """In full, so that the model accepts exactly what is shown."""
    if pd.isna(value):
        return "missing"
    if isinstance(value, bool) or not isinstance(value, int | float | np.integer | np.floating) or np.isinf(value):
        return str(value)
    text = str(value) if isinstance(value, int | np.integer) else np.format_float_positional(value, trim="-")
    whole, point, fraction = text.partition(".")
    return (f"{int(whole):,}" if len(whole) > 4 else whole) + point + fraction


def exact_row(table: pd.DataFrame) -> pd.Series:
    """Its first row, with each value in its column's own type. A float32 that is widened shows false digits."""
    return pd.Series([values.array[0] for _, values in table.items()], table.columns, dtype=object)


def changed(before: pd.Series, after: pd.Series) -> list[Any]:
    """The features that differ. A value that is still missing has not changed."""
    return [name for name, new in after.dropna().items() if pd.isna(before[name]) or new != before[name]]
