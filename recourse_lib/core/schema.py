"""A table's columns: their units, and what a person may change. The one owner of constraints."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.errors import InputError, check_name


@dataclass(frozen=True)
class Column:
    """A number from `low` to `high`, or a category with `levels`."""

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
            return cls(
                name, False, levels=tuple(sorted(_plain(name, known.unique()), key=str)), dtype=str(values.dtype)
            )
        numbers = known.to_numpy(float)
        if not np.isfinite(numbers).all():
            raise InputError(f"The column {name!r} holds an infinite value.")
        low, lower, upper, high = np.quantile(numbers, [0, 0.25, 0.75, 1]).tolist()
        # Fine enough for the range, and for the bulk of the values where outliers stretch the range.
        step = min((each for each in ((high - low) / 1000, (upper - lower) / 100) if each > 0), default=0.001)
        decimals = 0 if (numbers % 1 == 0).all() else max(1, -int(np.floor(np.log10(step))))
        return cls(name, False, low, high, decimals=decimals, dtype=str(values.dtype))


@dataclass(frozen=True)
class Schema:
    """The algorithms work on encoded rows, in which every column runs from 0 to 1. Levels are evenly spaced."""

    columns: tuple[Column, ...]

    @classmethod
    def infer(
        cls,
        table: pd.DataFrame,
        frozen: Iterable[str] = (),
        increase_only: Iterable[str] = (),
        decrease_only: Iterable[str] = (),
        ranges: Mapping[str, tuple[float, float]] | None = None,
    ) -> "Schema":
        """Read each column's kind and range from a table of features, and add what a person cannot do."""
        if not isinstance(table, pd.DataFrame) or table.columns.empty:
            raise InputError("A schema is inferred from a DataFrame with the model's features as its columns.")
        if not table.columns.is_unique or not all(isinstance(name, str) for name in table.columns):
            raise InputError(f"Column names must be different strings, and these are {list(table.columns)}.")
        columns = {name: Column.infer(name, table[name]) for name in table.columns}

        def numeric(name: str, role: str) -> Column:
            if (column := columns[check_name("column", name, columns)]).levels:
                raise InputError(f"{name!r} is a category, so it cannot be in {role}.")
            return column

        for role, direction, names in [("increase_only", 1, increase_only), ("decrease_only", -1, decrease_only)]:
            for name in _names(names):
                if numeric(name, role).direction == -direction:
                    raise InputError(f"{name!r} is in both increase_only and decrease_only; freeze it instead.")
                columns[name] = replace(columns[name], direction=direction)
        for name, limits in (ranges or {}).items():
            pair = list(limits) if isinstance(limits, Iterable) else []
            if (
                len(pair) != 2
                or not all(isinstance(x, Real) and np.isfinite(float(x)) for x in pair)
                or pair[0] > pair[1]
            ):
                raise InputError(f"The range of {name!r} must be two finite numbers, low then high, not {limits!r}.")
            columns[name] = replace(numeric(name, "ranges"), low=float(pair[0]), high=float(pair[1]))
        return cls(tuple(columns.values())).freezing(_names(frozen))

    def freezing(self, names: Iterable[str]) -> "Schema":
        chosen = {check_name("column", name, self.names) for name in names}
        return Schema(tuple(replace(each, frozen=each.frozen or each.name in chosen) for each in self.columns))

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def is_frozen(self) -> Bools:
        return np.array([column.frozen for column in self.columns])

    @cached_property
    def is_category(self) -> Bools:
        return np.array([bool(column.levels) for column in self.columns])

    @cached_property
    def is_free(self) -> Bools:
        """Numeric and not frozen: the columns along which a search can move."""
        return ~self.is_frozen & ~self.is_category

    @cached_property
    def _scale(self) -> tuple[Floats, Floats, Floats]:
        """Each column's zero, its unit, and its top when encoded: 1, or 0 if it has a single value."""
        low, high = np.array([(0, len(c.levels) - 1) if c.levels else (c.low, c.high) for c in self.columns], float).T
        return low, np.where(high > low, high - low, 1), (high > low) * 1.0

    def scale(self, numbers: Floats) -> Floats:
        return (numbers - self._scale[0]) / self._scale[1]

    def unscale(self, rows: Floats) -> Floats:
        """Encoded rows in the table's own units, with each category as the number of its level."""
        return self._scale[0] + rows * self._scale[1]

    def numbers(self, table: pd.DataFrame) -> Floats:
        """The table in its own units, with each category as the number of its level."""
        numbers = np.empty((len(table), len(self.columns)))
        for position, column in enumerate(self.columns):
            if column.name not in table:
                raise InputError(f"The feature {column.name!r} is missing.")
            values = table[column.name]
            if column.levels:
                codes = pd.Index(column.levels, dtype=object).get_indexer(values.astype(object))
                numbers[:, position] = np.where(codes < 0, np.nan, codes)
            else:
                numbers[:, position] = pd.to_numeric(values, errors="coerce").to_numpy(float, na_value=np.nan)
            if not (known := np.isfinite(numbers[:, position])).all():
                wanted = f"one of {', '.join(map(str, column.levels[:12]))}" if column.levels else "a finite number"
                raise InputError(f"{column.name} must be {wanted}, not {values.iloc[known.argmin()]}.")
        return numbers

    def encode(self, table: pd.DataFrame) -> Floats:
        return self.scale(self.numbers(table))

    def table(self, numbers: Floats, *, typed: bool = False) -> pd.DataFrame:
        """The inverse of `numbers`. If `typed`, every column has its own dtype, as a model expects."""
        columns: dict[str, Any] = {}
        for column, values in zip(self.columns, np.atleast_2d(numbers).T, strict=True):
            if column.levels:
                kind = pd.CategoricalDtype(column.categories, column.ordered) if column.categories else column.dtype
                columns[column.name] = pd.Series(column.levels, dtype=kind).array.take(values.round().astype(int))
            elif typed and not (pd.api.types.is_integer_dtype(column.dtype) and (values % 1).any()):
                columns[column.name] = pd.Series(values).astype(column.dtype).array
            else:
                columns[column.name] = values
        return pd.DataFrame(columns)

    def decode(self, rows: Floats) -> pd.DataFrame:
        """Encoded rows as a table. A category between two levels shows as the nearer one."""
        return self.table(self.unscale(rows))

    def constrain(self, people: Floats, rows: Floats) -> Floats:
        """The nearest rows that the people could reach: each value is their own, or an allowed one in range."""
        _, unit, top = self._scale
        moved = rows.clip(0, top)
        moved = np.where(self.is_category, (moved * unit).round() / unit, moved)
        wrong_way = (moved - people) * [column.direction for column in self.columns] < 0
        return np.where(self.is_frozen | wrong_way | (rows == people), people, moved)

    def changes(self, people: Floats, rows: Floats) -> Floats:
        """Rows minus people, where any change of category counts as 1."""
        return np.where(self.is_category, rows != people, rows - people)


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _plain(name: str, values: Any) -> tuple[Any, ...]:
    """Levels that can be shown and saved."""
    for level in (levels := tuple(values.tolist())):
        if not isinstance(level, str | int | float):
            raise InputError(f"The column {name!r} holds {type(level).__name__}; turn it into numbers or text.")
    return levels
