"""One column of a table: its kind and range, and how its values become numbers and come back."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import pandas_dtype

from recourse_lib.base import Floats, InputError, is_amount

EXACT_INTEGERS = 2**53  # a float holds every whole number below this
MOST_SEEN = 1000
TIMES = ("date", "datetime", "datetime64", "period", "timedelta", "timedelta64")  # as pandas infers them


@dataclass(frozen=True)
class Caption:
    """How a person reads a column. `words` stand for the values 0, 1, …"""

    title: str
    unit: str = ""
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    """A number from `low` to `high`, or a category with `levels`. Only an SCM's has an infinite end."""

    name: Any  # text, or a whole number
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
    codes: tuple[float, ...] = ()  # numbers that are labels, such as 999 for "never"; `low` and `high` leave them out
    carried: bool = False  # a date or a duration, which goes to the model as the person has it; its number is 0
    max_change: float | None = None  # from the person's own value; of an ordered category, in levels
    soft: bool = False  # someone beyond the range, as an outlier is, may also move only part of the way back
    grid: tuple[float, float] | None = None  # a value that can be advised, and the spacing of all the others
    formula: str = ""  # of other columns, in the words of a rule; it then follows them, and is never set
    caption: Caption | None = field(default=None, compare=False)
    seen: tuple[Any, ...] = field(default=(), compare=False, repr=False)  # its whole numbers, if few; never saved

    @property
    def title(self) -> str:
        return self.caption.title if self.caption else str(self.name)

    @property
    def span(self) -> float:
        """Its range, or else 1: a change of level, or one unit."""
        return self.high - self.low if not self.levels and 0 < self.high - self.low < np.inf else 1

    @property
    def whole(self) -> bool:
        return bool(self.levels) or (self.decimals == 0 and self.step % 1 == 0)

    @property
    def is_ranked(self) -> bool:
        """Whether its levels have an order."""
        return self.ordered or (len(self.levels) > 2 and self.direction != 0)

    @property
    def stride(self) -> float:
        """The distance between the values that a step or a grid allows, or 0 if only rounding limits them."""
        return 0 if self.levels else self.step or (self.grid[1] if self.grid else 0)

    @property
    def single(self) -> bool:
        """Whether its values are kept in single precision."""
        return self.dtype.lower() in ("float32", "float[pyarrow]")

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
        direction, soft = self.direction or other.direction, self.soft and np.isinf(other.ends).all()
        return replace(self, low=low, high=high, decimals=decimals, direction=direction, soft=bool(soft))

    @classmethod
    def infer(cls, name: Any, values: pd.Series) -> "Column":
        values = values.sparse.to_dense() if isinstance(values.dtype, pd.SparseDtype) else values
        known, dtype = values.dropna(), _dtype_name(values)
        if known.empty:
            raise InputError(f"The column {name!r} has no values.")
        if isinstance(values.dtype, pd.CategoricalDtype):
            levels = _plain(name, known.cat.remove_unused_categories().cat.categories)
            every = _plain(name, values.cat.categories)
            return cls(name, False, levels=levels, dtype="category", categories=every, ordered=values.cat.ordered)
        if pd.api.types.is_bool_dtype(values):
            return cls(name, False, levels=(False, True), dtype=dtype)
        if (kind := pd.api.types.infer_dtype(known)) in TIMES:
            return cls(
                name, True, 0, 0, decimals=0, dtype=kind if (kind, dtype) == ("date", "object") else dtype, carried=True
            )
        if not pd.api.types.is_numeric_dtype(values):
            if not isinstance(first := known.iloc[0], str | Real | pd.Interval | np.bool_):
                raise _unusable(name, first)
            try:
                return cls(name, False, levels=tuple(sorted(_plain(name, known.unique()), key=str)), dtype=dtype)
            except TypeError:
                raise _unusable(name, next(each for each in known if not isinstance(each, Hashable))) from None
        numbers = known.to_numpy(float)
        if not np.isfinite(numbers).all():
            raise InputError(f"The column {name!r} holds an infinite value.")
        seen = pd.unique(numbers)
        few = tuple(sorted(map(int, seen))) if len(seen) <= MOST_SEEN and (seen % 1 == 0).all() else ()
        return cls(name, False, dtype=dtype, seen=few).spanning(numbers)

    @property
    def labels(self) -> tuple[int, ...]:
        """If its whole numbers are labels: those of its table that advice may use."""
        return tuple(x for x in self.seen if self.soft or self.low <= x <= self.high)

    def as_category(self) -> "Column":
        levels = tuple(x for x in self.labels if x not in self.codes)
        return replace(self, levels=levels, step=0, grid=None, soft=False, codes=(), seen=()) if levels else self

    def spanning(self, numbers: Floats) -> "Column":
        """With the range of these numbers, and as many decimals as they need."""
        low, lower, upper, high = np.quantile(numbers, [0, 0.25, 0.75, 1]).tolist()
        # Fine enough for the range, and for the bulk of the values where outliers stretch the range.
        step = min((each for each in ((high - low) / 1000, (upper - lower) / 100) if each > 0), default=0.001)
        decimals = 0 if (numbers % 1 == 0).all() else max(1, -int(np.floor(np.log10(step))))
        return replace(self, low=low, high=high, decimals=decimals)

    def carry(self, values: pd.Series) -> Any:
        """People's own values of a `carried` column, as an array of its dtype. A saved dialogue has them as text."""
        try:
            return (pd.to_datetime(values).dt.date if self.dtype == "date" else values.astype(self.dtype)).array
        except (TypeError, ValueError) as error:
            raise InputError(f"{self.name} must be of the dtype {self.dtype}: {error}") from None

    def numbers(self, values: pd.Series) -> Floats:
        """A category is the number of its level. NaN stands for what is missing, unknown or no finite number."""
        if self.carried:
            return np.zeros(len(values))
        if self.levels:
            codes = pd.Index(self.levels, dtype=object).get_indexer(pd.Index(values, dtype=object))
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
        if (typed := typed and not self.carried) and self._kind.kind in "iu":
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


def _dtype_name(values: pd.Series) -> str:
    """One that pandas can read back. Some of Arrow's, such as decimals and dictionaries, have none."""
    with suppress(TypeError, NotImplementedError):
        return str(pandas_dtype(str(values.dtype)))
    return "float64" if pd.api.types.is_numeric_dtype(values) else "object"


def _plain(name: Any, values: Any) -> tuple[Any, ...]:
    """Levels that can be shown and saved."""
    for level in (levels := tuple(values.tolist())):
        if not isinstance(level.left if isinstance(level, pd.Interval) else level, str | Real):
            raise _unusable(name, level)
    return levels


def _unusable(name: Any, value: Any) -> InputError:
    return InputError(f"The column {name!r} holds {type(value).__name__}; turn it into numbers or text.")


def common_step(columns: Iterable[Column]) -> float:
    """The shortest change that all of these numbers can make."""
    steps = [(each.stride or (1.0 if each.whole else 0), 10.0**-each.decimals) for each in columns]
    if len(fixed := {step for step, _ in steps if step}) < 2:
        return max(fixed, default=min(rounding for _, rounding in steps))
    exact = [Fraction(step).limit_denominator(10**12) for step in fixed]
    return lcm(*(each.numerator for each in exact)) / gcd(*(each.denominator for each in exact))


def check_range(name: str, limits: object) -> tuple[float, float]:
    pair = list(limits) if isinstance(limits, Iterable) else []
    if len(pair) != 2 or not all(map(is_amount, pair)) or pair[0] > pair[1]:
        raise InputError(f"The range of {name!r} must be two finite numbers, low then high, not {limits!r:.60}.")
    return float(pair[0]), float(pair[1])
