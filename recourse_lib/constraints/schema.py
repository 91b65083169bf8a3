"""A table's columns: their units, and what a person may change. The one owner of constraints."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.internals import create_dataframe_from_blocks

from recourse_lib.constraints.column import Column, check_range
from recourse_lib.constraints.lattice import Lattice
from recourse_lib.constraints.rules import Rule
from recourse_lib.core import Bools, Floats, InputError, check_mapping, check_name, check_names, check_positive


@dataclass(frozen=True)
class Schema:
    """What a person may change, and at what cost, in the manner of Ustun, Spangher and Liu (2019). See `Schema.infer`.

    The algorithms work on encoded rows, in which every column runs from 0 to 1. Levels are evenly spaced.

    Examples
    --------
    >>> rl.Schema.infer(pd.DataFrame({"age": [20, 60], "job": ["cook", "clerk"]}), frozen=["age"]).names
    ['age', 'job']
    """

    columns: tuple[Column, ...]
    rules: tuple[str, ...] = ()

    @classmethod
    def infer(
        cls,
        table: pd.DataFrame,
        frozen: Iterable[str] = (),
        increase_only: Iterable[str] = (),
        decrease_only: Iterable[str] = (),
        ranges: Mapping[str, tuple[float, float]] | None = None,
        *,
        rules: Iterable[str] = (),
        costs: Mapping[str, float] | None = None,
    ) -> "Schema":
        """Read each column's kind and range from a table, and add what a person cannot do.

        Parameters
        ----------
        table : a DataFrame of the model's features.
        frozen, increase_only, decrease_only : lists of columns.
        ranges : from a column to (low, high).
        rules : conditions on a whole row, such as "part <= total".
        costs : from a column to a factor. A change of category costs 1, as does one across all that the table holds.

        Returns
        -------
        Schema : for `advise` and `Dialogue`.
        """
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
            for name in check_names(role, names):
                if numeric(name, role).direction == -direction:
                    raise InputError(f"{name!r} is in both increase_only and decrease_only; freeze it instead.")
                columns[name] = replace(columns[name], direction=direction)
        for name, limits in check_mapping("ranges", ranges).items():
            seen, (low, high) = numeric(name, "ranges"), check_range(name, limits)
            # A unit costs the same whatever the range allows.
            weight = (high - low or 1) / (seen.high - seen.low or high - low or 1)
            columns[name] = replace(seen, low=low, high=high, weight=weight)
        for name, cost in check_mapping("costs", costs).items():
            column = columns[check_name("column", name, columns)]
            columns[name] = replace(column, weight=column.weight * check_positive(f"The cost of {name!r}", cost))
        schema = cls(tuple(columns.values()), tuple(check_names("rules", rules)))
        return schema.freezing(check_names("frozen", frozen))

    def __post_init__(self) -> None:
        _ = self._rules  # so that a mistake in one shows now

    def __getitem__(self, name: str) -> Column:
        return self.columns[self.names.index(check_name("feature", name, self.names))]

    def freezing(self, names: Iterable[str]) -> "Schema":
        if not (chosen := {check_name("column", name, self.names) for name in names}):
            return self
        columns = tuple(replace(each, frozen=True) if each.name in chosen else each for each in self.columns)
        return Schema(columns, self.rules)

    def holding(self, numbers: Floats) -> "Schema":
        """With double precision in any column whose single precision would alter one of these values."""
        altered = self._is_single.copy()
        narrow = numbers[:, altered]
        altered[altered] = (np.isfinite(narrow) & (narrow.astype(np.float32) != narrow)).any(axis=0)
        widened = (replace(c, dtype="float64") if wide else c for c, wide in zip(self.columns, altered, strict=True))
        return Schema(tuple(widened), self.rules) if altered.any() else self

    @cached_property
    def _is_single(self) -> Bools:
        return np.array([column.dtype.lower() == "float32" for column in self.columns])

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
    def is_unordered(self) -> Bools:
        """A category of more than two levels: its encoded values have no meaningful order."""
        return np.array([len(column.levels) > 2 for column in self.columns])

    @cached_property
    def is_free(self) -> Bools:
        """Numeric and not frozen: the columns along which a search can move."""
        return ~self.is_frozen & ~self.is_category

    @cached_property
    def _scale(self) -> tuple[Floats, Floats, Floats]:
        """Each column's zero, its unit, and its top when encoded: 1, or 0 if it has a single value."""
        low, high = np.array([column.ends for column in self.columns], float).T
        return low, np.where(high > low, high - low, 1), (high > low) * 1.0

    @cached_property
    def _rules(self) -> list[Rule]:
        return [Rule(text, {column.name: column.levels for column in self.columns}) for text in self.rules]

    @property
    def names_in_rules(self) -> set[str]:
        return {self.columns[position].name for rule in self._rules for position in rule.columns}

    @cached_property
    def _directions(self) -> Floats:
        return np.array([column.direction for column in self.columns], dtype=float)

    @cached_property
    def _steps(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Each column's steps per unit, its lowest and highest step, and its cost per unit."""
        low, high, decimals = np.array([(*c.ends, 0 if c.levels else c.decimals) for c in self.columns], float).T
        shift = 10**decimals
        fewest, most = (low * shift).round(), (high * shift).round()
        price = np.array([column.weight / column.span for column in self.columns])
        return shift, fewest + (fewest / shift < low), most - (most / shift > high), price

    def lattice(self, own: Floats, unknown: Bools | bool = False) -> Lattice:
        """What can be advised to a person with these numbers. A number that is `unknown` stays as it is."""
        shift, fewest, most, price = self._steps
        step = (own * shift).round()
        fewest = np.where(self._directions > 0, np.maximum(fewest, step + (step / shift < own)), fewest)
        most = np.where(self._directions < 0, np.minimum(most, step - (step / shift > own)), most)
        most = np.where(self.is_frozen | (unknown & ~self.is_category), fewest - 1, most)
        return Lattice(own, fewest, most, shift, price, self.is_category, self._rules, unknown, self._is_single)

    def require_free(self, searcher: str, *, numbers: bool) -> None:
        """Stop a search that has nothing to change. Some can change only `numbers`."""
        if self.is_frozen.all():
            raise InputError(f"{searcher} has nothing to change: every feature of the schema is frozen.")
        if numbers and not self.is_free.any():
            raise InputError(f"{searcher} changes only numbers, and every number of the schema is frozen.")

    def scale(self, numbers: Floats) -> Floats:
        return (numbers - self._scale[0]) / self._scale[1]

    def unscale(self, rows: Floats) -> Floats:
        """Encoded rows in the table's own units, with each category as the number of its level."""
        return self._scale[0] + rows * self._scale[1]

    def numbers(self, table: pd.DataFrame, *, strict: bool = True) -> Floats:
        """The table in its own units, with each category as the number of its level.

        A value that cannot be read is an error if `strict`, and otherwise NaN.
        """
        numbers, present = np.empty((len(table), len(self.columns))), list(table.columns)
        for position, column in enumerate(self.columns):
            if (copies := present.count(column.name)) != 1:
                raise InputError(f"The feature {column.name!r} is {'there twice' if copies else 'missing'}.")
            numbers[:, position] = column.numbers(table[column.name])
            if strict and (unread := np.isnan(numbers[:, position])).any():
                raise InputError(f"{column.complaint(table[column.name].iloc[unread.argmax()])}.")
        return numbers

    def encode(self, table: pd.DataFrame) -> Floats:
        return self.scale(self.numbers(table))

    def table(self, numbers: Floats, *, typed: bool = False) -> pd.DataFrame:
        """The inverse of `numbers`. If `typed`, every column has its own dtype, as a model expects."""
        pairs = zip(self.columns, np.atleast_2d(numbers).T, strict=True)
        arrays = (column.values(values, typed=typed) for column, values in pairs)
        # A search builds thousands of small tables, and DataFrame's own checks would take most of its time.
        blocks = [
            (each[None] if isinstance(each, np.ndarray) else each, np.array([at])) for at, each in enumerate(arrays)
        ]
        return create_dataframe_from_blocks(blocks, pd.RangeIndex(len(np.atleast_2d(numbers))), self._header.view())

    @cached_property
    def _header(self) -> pd.Index:
        return pd.Index(self.names)

    def decode(self, rows: Floats) -> pd.DataFrame:
        """Encoded rows as a table. A category between two levels shows as the nearer one."""
        return self.table(self.unscale(rows))

    def constrain(self, people: Floats, rows: Floats) -> Floats:
        """The nearest rows that the people could reach: each value is their own, or an allowed one in range."""
        _, unit, top = self._scale
        moved = rows.clip(0, top)
        moved = np.where(self.is_category, (moved * unit).round() / unit, moved)
        wrong_way = (moved - people) * self._directions < 0
        return np.where(self.is_frozen | wrong_way | (rows == people), people, moved)

    def bounds(self, people: Floats) -> tuple[Floats, Floats]:
        """The box of encoded rows that a search along the free numbers must stay in."""
        lowest = np.where(self._directions > 0, np.maximum(people, 0), 0)
        highest = np.where(self._directions < 0, np.minimum(people, self._scale[2]), self._scale[2])
        fixed = ~self.is_free | (lowest > highest)
        return np.where(fixed, people, lowest), np.where(fixed, people, highest)

    def changes(self, people: Floats, rows: Floats) -> Floats:
        """Rows minus people, where any change of category counts as 1."""
        return np.where(self.is_category, rows != people, rows - people)
