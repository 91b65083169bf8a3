"""The forms in which a caller may pass people."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from recourse_lib.base import InputError

Person: TypeAlias = Mapping[Any, Any] | pd.Series | np.ndarray


def in_pandas(table: Any) -> Any:
    """A frame of Polars or Arrow as a DataFrame, and anything else as it is."""
    return table.to_pandas() if hasattr(type(table), "to_pandas") else table


def as_table(people: Any, names: Sequence[Any]) -> pd.DataFrame:
    """An array has no names of its own, so its columns are the features' `names` in order."""
    if isinstance(people := in_pandas(people), pd.DataFrame):
        return people
    if isinstance(people, pd.Series):
        return people.to_frame().T
    if isinstance(people, np.ndarray):
        if people.ndim > 2 or np.atleast_2d(people).shape[1] != len(names):
            raise InputError(f"An array of people needs {len(names)} columns, and this has the shape {people.shape}.")
        return pd.DataFrame(np.atleast_2d(people), columns=list(names)).infer_objects()
    if isinstance(people, Mapping):
        lengths = {len(each) for each in people.values() if pd.api.types.is_list_like(each)}
        if len(lengths) > 1:
            raise InputError(f"The lists of people must be equally long, and have the lengths {sorted(lengths)}.")
        return pd.DataFrame(dict(people) if lengths else [dict(people)])
    if isinstance(people, list) and people and all(isinstance(each, Mapping) for each in people):
        return pd.DataFrame(people)
    raise InputError(f"People must be a DataFrame, an array, or one Series or mapping, not {type(people).__name__}.")
