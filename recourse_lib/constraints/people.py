"""The forms in which a caller may pass people."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import pandas as pd

from recourse_lib.core import InputError

Person: TypeAlias = Mapping[str, Any] | pd.Series


def as_table(people: Any) -> pd.DataFrame:
    if isinstance(people, pd.DataFrame):
        return people
    if isinstance(people, pd.Series):
        return people.to_frame().T
    if isinstance(people, Mapping):
        return pd.DataFrame([dict(people)])
    raise InputError(f"People must be a DataFrame, or one Series or mapping, not {type(people).__name__}.")
