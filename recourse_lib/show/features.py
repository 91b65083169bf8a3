"""A schema's columns as a person reads them: with distinct plain names, units, and dummies as one feature."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base.schema import Caption, Column, Schema
from recourse_lib.toolkit.advice.words import shown

SEPARATORS = "_-=.: "


@dataclass(frozen=True)
class Feature:
    """One column, or the dummies of one category, whose names begin with `prefix`."""

    title: str
    columns: tuple[Column, ...]
    prefix: str = ""

    @property
    def name(self) -> Any:
        """That by which it is frozen."""
        return next((column for column in self.columns if not column.frozen), self.columns[0]).name

    @property
    def frozen(self) -> bool:
        return all(column.frozen for column in self.columns)

    @property
    def is_ordered(self) -> bool:
        return not self.columns[0].levels or self.columns[0].ordered

    def is_among(self, names: list[Any]) -> bool:
        return any(column.name in names for column in self.columns)

    def change(self, before: pd.Series, after: pd.Series) -> tuple[str, str]:
        """Both values, in full if they would otherwise read the same."""
        exact = self.reads(before) == self.reads(after)
        return self.reads(before, exact=exact), self.reads(after, exact=exact)

    def reads(self, row: pd.Series, *, exact: bool = False) -> str:
        """A person's own number may be long, and is cut to one decimal more than advice has."""
        if len(self.columns) > 1:
            held = [str(self.columns[at].name).removeprefix(self.prefix) for at in self._set_dummies(row)]
            return ", ".join(held) or "none of those listed"
        (column,) = self.columns
        value, number, caption = row[column.name], self.number(row), column.caption or Caption("")
        if pd.isna(value):
            return "missing"
        if number in range(len(caption.words)):
            return caption.words[int(number)]
        if column.levels or column.carried or np.isnan(number):
            return str(value)
        if not exact and number % 1:
            value = round(number, column.decimals + 1)
        # Thousands are marked throughout a column, or not at all, as in one of years.
        is_large = caption.unit == "$" or max(map(abs, column.ends)) >= 10_000
        text = shown(np.float32(value) if column.single else value, longest_plain=3 if is_large else 4)
        return f"${text}" if caption.unit == "$" else f"{text} {caption.unit.removesuffix('s' * (number == 1))}".strip()

    def number(self, row: pd.Series) -> float:
        """Where the row lies between the `ends`. NaN for a gap, a code or an unknown level."""
        if len(self.columns) > 1:
            return next(iter(self._set_dummies(row)), np.nan)
        number = _number(self.columns[0], row)
        return np.nan if number in self.columns[0].codes else number

    @property
    def ends(self) -> tuple[float, float]:
        return (0, len(self.columns) - 1) if len(self.columns) > 1 else self.columns[0].ends

    def _set_dummies(self, row: pd.Series) -> list[int]:
        return [at for at, column in enumerate(self.columns) if _number(column, row) == 1]


def _number(column: Column, row: pd.Series) -> float:
    return float(column.numbers(pd.Series([row[column.name]], dtype=object))[0])


def features(schema: Schema) -> list[Feature]:
    groups = {name: group.names for group in schema.one_hot for name in group.names}
    columns = {column.name: column for column in schema.columns}
    found = [
        _feature([columns[name] for name in names]) for names in dict.fromkeys(groups.get(n, (n,)) for n in columns)
    ]
    uses = Counter(feature.title for feature in found)
    return [each if uses[each.title] == 1 else Feature(_spelled(each.columns), each.columns) for each in found]


def _feature(columns: list[Column]) -> Feature:
    if len(columns) == 1:
        return Feature(columns[0].caption.title if columns[0].caption else _plain(columns[0].name), tuple(columns))
    letters = zip(*(str(column.name) for column in columns), strict=False)
    shared = "".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, letters))
    prefix = shared[: max(map(shared.rfind, SEPARATORS)) + 1]
    return Feature(_plain(prefix.rstrip(SEPARATORS)) or _spelled(tuple(columns)), tuple(columns), prefix)


def _plain(name: Any) -> str:
    return name.replace("_", " ") if isinstance(name, str) else f"column {name}"


def _spelled(columns: tuple[Column, ...]) -> str:
    return " / ".join(str(column.name) for column in columns)
