"""One column of a table: its kind and range, and how its values become numbers and come back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import pandas_dtype

from recourse_lib.core import Floats, InputError

EXACT_INTEGERS = 2**53  # a float holds every whole number below this


@dataclass(frozen=True)
class Column:
    """A number from `low` to `high`, or a category with `levels`. Only an SCM's has a `step`, or an infinite end."""

    name: str
    frozen: bool
    low: float = 0
    high: float = 1
    levels: tuple[Any, ...] = ()
    decimals: int = 3  # of a value that is advised; 0 for whole numbers
    direction: int = 0  # 1 if it can only rise, −1 if it can only fall
    dtype: str = "float64"
    categories: tuple[Any, ...] = ()  # of a pandas category, also those that never occur and so are no levels
    ordered: bool = False
    weight: float = 1  # the cost of a change of one `span`
    step: float = 0  # an action moves it by whole steps from the person's own value

    @property
    def span(self) -> float:
        """Its range, or else 1: a change of level, or one unit."""
        return self.high - self.low if not self.levels and 0 < self.high - self.low < np.inf else 1

    @property
    def whole(self) -> bool:
        return bool(self.levels) or (self.decimals == 0 and self.step % 1 == 0)

    @property
    def ends(self) -> tuple[float, float]:
        """The lowest and the highest of its `numbers`."""
        return (0, len(self.levels) - 1) if self.levels else (self.low, self.high)

    def stepped(self, step: float, unit_cost: float) -> "Column":
        return replace(self, step=step, weight=unit_cost * self.span)

    def within(self, other: "Column") -> "Column":
        """What both allow, at this one's cost for its whole range."""
        low, high = max(self.low, other.low), min(self.high, other.high)
        stuck = other.frozen or self.direction * other.direction < 0 or low > high
        if stuck or self.levels:
            return replace(self, frozen=self.frozen or stuck)
        decimals = 0 if other.whole else self.decimals
        return replace(self, low=low, high=high, decimals=decimals, direction=self.direction or other.direction)

    @classmethod
    def infer(cls, name: str, values: pd.Series) -> "Column":
        known = values.dropna()
        if known.empty:
            raise InputError(f"The column {name!r} has no values.")
        if isinstance(values.dtype, pd.CategoricalDtype):
            levels = _plain(name, known.cat.remove_unused_categories().cat.categories)
            every = _plain(name, values.cat.categories)
            return cls(name, False, levels=levels, dtype="category", categories=every, ordered=values.cat.ordered)
        if pd.api.types.is_bool_dtype(values):
            return cls(name, False, levels=(False, True), dtype=str(values.dtype))
        if not pd.api.types.is_numeric_dtype(values):
            levels = tuple(sorted(_plain(name, known.unique()), key=str))
            return cls(name, False, levels=levels, dtype=str(values.dtype))
        numbers = known.to_numpy(float)
        if not np.isfinite(numbers).all():
            raise InputError(f"The column {name!r} holds an infinite value.")
        low, lower, upper, high = np.quantile(numbers, [0, 0.25, 0.75, 1]).tolist()
        # Fine enough for the range, and for the bulk of the values where outliers stretch the range.
        step = min((each for each in ((high - low) / 1000, (upper - lower) / 100) if each > 0), default=0.001)
        decimals = 0 if (numbers % 1 == 0).all() else max(1, -int(np.floor(np.log10(step))))
        return cls(name, False, low, high, decimals=decimals, dtype=str(values.dtype))

    def numbers(self, values: pd.Series) -> Floats:
        """A category is the number of its level. NaN stands for what is missing, unknown or no finite number."""
        if self.levels:
            codes = pd.Index(self.levels, dtype=object).get_indexer(values.astype(object))
            return np.where(codes < 0, np.nan, codes)
        numbers = pd.to_numeric(values, errors="coerce").to_numpy(float, na_value=np.nan)
        limit = EXACT_INTEGERS if pd.api.types.is_integer_dtype(self.dtype) else np.inf
        return np.where(np.abs(numbers) < limit, numbers, np.nan)

    @cached_property
    def _kind(self) -> Any:
        return pd.CategoricalDtype(self.categories, self.ordered) if self.categories else pandas_dtype(self.dtype)

    @cached_property
    def _typed_levels(self) -> Any:
        return pd.Series(list(self.levels), dtype=self._kind).values

    def values(self, numbers: Floats, *, typed: bool) -> Any:
        """The inverse of `numbers`, as an array. If `typed`, in the column's own dtype wherever that can hold them."""
        if self.levels:
            return self._typed_levels.take(numbers.round().astype(int))
        if typed and self._kind.kind in "iu":
            limits = np.iinfo(getattr(self._kind, "numpy_dtype", self._kind))
            typed = not ((numbers != numbers.round()) | (numbers < limits.min) | (numbers > limits.max)).any()
        kind = self._kind if typed else np.dtype(float)
        return numbers.astype(kind) if isinstance(kind, np.dtype) else pd.Series(numbers).astype(kind).array

    def complaint(self, value: Any) -> str:
        """Why `numbers` could not read this value."""
        if pd.isna(value):
            return f"{self.name} is missing"
        wanted = f"one of {', '.join(map(str, self.levels[:12]))}" if self.levels else "a finite number"
        return f"{self.name} must be {wanted}{', …' * (len(self.levels) > 12)}, not {value}"


def _plain(name: str, values: Any) -> tuple[Any, ...]:
    """Levels that can be shown and saved."""
    for level in (levels := tuple(values.tolist())):
        if not isinstance(level, str | int | float):
            raise InputError(f"The column {name!r} holds {type(level).__name__}; turn it into numbers or text.")
    return levels


def check_range(name: str, limits: object) -> tuple[float, float]:
    pair = list(limits) if isinstance(limits, Iterable) else []
    if len(pair) != 2 or not all(isinstance(each, Real) and isfinite(each) for each in pair) or pair[0] > pair[1]:
        raise InputError(f"The range of {name!r} must be two finite numbers, low then high, not {limits!r}.")
    return float(pair[0]), float(pair[1])
