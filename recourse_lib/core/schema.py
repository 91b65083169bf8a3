"""A table's columns: their units, and what a person may change. The one owner of constraints."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from recourse_lib.core.arrays import Bools, Floats


@dataclass(frozen=True)
class Column:
    """A number from `low` to `high`, or a category with two `levels`, coded 0 and 1."""

    name: str
    frozen: bool
    low: float = 0
    high: float = 1
    levels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Schema:
    """The algorithms work on encoded rows, in which every column runs from 0 to 1."""

    columns: tuple[Column, ...]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def is_frozen(self) -> Bools:
        return np.array([column.frozen for column in self.columns])

    @cached_property
    def is_binary(self) -> Bools:
        return np.array([bool(column.levels) for column in self.columns])

    @cached_property
    def is_free(self) -> Bools:
        """Numeric and not frozen: the columns along which a search can move."""
        return ~self.is_frozen & ~self.is_binary

    def encode(self, table: pd.DataFrame) -> Floats:
        return np.column_stack(
            [
                table[column.name] == column.levels[1]
                if column.levels
                else (table[column.name] - column.low) / (column.high - column.low)
                for column in self.columns
            ]
        ).astype(float)

    def unscale(self, rows: Floats) -> Floats:
        """Encoded rows in the table's own units, with categories left as numbers."""
        low, high = np.array([(column.low, column.high) for column in self.columns]).T
        return low + rows * (high - low)

    def decode(self, rows: Floats) -> pd.DataFrame:
        """Encoded rows as a table. A category between its two levels shows as the nearer one."""
        table = pd.DataFrame(self.unscale(np.atleast_2d(rows)), columns=self.names)
        for column in self.columns:
            if column.levels:
                table[column.name] = np.take(column.levels, table[column.name] > 0.5)
        return table

    def constrain(self, people: Floats, rows: Floats) -> Floats:
        """The nearest rows that the people could reach: in range, frozen columns theirs, categories 0 or 1."""
        rows = rows.clip(0, 1)
        return np.where(self.is_frozen, people, np.where(self.is_binary, rows.round(), rows))
