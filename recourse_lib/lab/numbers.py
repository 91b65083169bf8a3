"""Comparisons with a paper's numbers, against limits that are fixed in `params/`."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Check:
    name: str
    cells: str  # those that were compared, in words
    value: float
    limit: float
    at_least: bool = False

    @classmethod
    def each(
        cls, values: pd.Series, by: list[str], measure: str, limit: float, at_least: bool = False
    ) -> list["Check"]:
        """The mean of each group of cells, so that easy cells cannot hide hard ones. A missing value fails it."""
        checks = []
        for key, own in values.groupby(by, sort=False):
            varied = [str(axis) for axis in own.index.names if len(own.index.unique(axis)) > 1]
            cells = f"{len(own)}, by {' × '.join(varied)}" if varied else "1"
            name = ", ".join([measure, *map(str, key)])
            checks.append(cls(name, cells, float(own.mean(skipna=False)), limit, at_least))
        return checks

    @property
    def met(self) -> bool:
        return bool(self.value >= self.limit if self.at_least else self.value <= self.limit)

    def __str__(self) -> str:
        return f"{self.name}: {self.value:.3f} ({'min' if self.at_least else 'max'} {self.limit:g})"
