"""Columns of 0 and 1 that together are one category, as `pd.get_dummies` makes them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from recourse_lib.base import Floats, InputError

EVIDENCE = 5  # rows in which unrelated columns would have been 1 together
SEPARATOR = r"[_=.: \[-]"


@dataclass(frozen=True)
class OneHot:
    """If it `may_be_empty`, a row of zeros is a level too, as after `drop_first`."""

    names: tuple[Any, ...]
    may_be_empty: bool = False


class Dummies:
    """Each candidate's rows with 1, and with a gap, as bits."""

    def __init__(self, rows: int) -> None:
        self.rows, self.ones, self.gaps = rows, dict[Any, np.ndarray](), dict[Any, np.ndarray]()

    def add(self, name: Any, numbers: Floats) -> None:
        if (np.isin(numbers, [0, 1]) | np.isnan(numbers)).all():
            self.ones[name], self.gaps[name] = np.packbits(numbers == 1), np.packbits(np.isnan(numbers))

    def declared(self, names: Sequence[Any]) -> OneHot:
        if others := [name for name in names if name not in self.ones]:
            raise InputError(f"{others[0]!r} is in one_hot, and holds other values than 0 and 1.")
        if len(names) < 2 or len(self._exclusive(names)) < len(names):
            raise InputError(f"A group of one_hot has two or more columns, never 1 in the same row; not so {names}.")
        return OneHot(tuple(names), not self._cover_all(names))

    def find(self, taken: set[Any]) -> list[OneHot]:
        """Columns whose names begin alike, or that stand side by side, and are never 1 together."""
        free = [name for name in self.ones if name not in taken]
        named = sorted((name for name in free if re.search(SEPARATOR, str(name))), key=lambda n: (_stem(n), n))
        families = [list(names) for _, names in groupby(named, _stem)]
        groups: list[OneHot] = []
        for candidates, whole, evidence in [(families, True, 0), ([free], True, EVIDENCE), (families, False, EVIDENCE)]:
            for family in candidates:
                rest = [name for name in family if not any(name in group.names for group in groups)]
                while rest:
                    run = self._exclusive(rest)
                    found = len(run) > 1 and self._cover_all(run) == whole and self._chance_overlap(run) > evidence
                    groups += [OneHot(tuple(name for name in free if name in run), not whole)] * found
                    rest = rest[len(run) if found else 1 :]
        return groups

    def _exclusive(self, names: Sequence[Any]) -> list[Any]:
        """The first of these, as far as no two are 1 together."""
        seen = np.zeros_like(self.ones[names[0]])
        for count, name in enumerate(names):
            if (seen & self.ones[name]).any():
                return list(names[:count])
            seen |= self.ones[name]
        return list(names)

    def _cover_all(self, names: Sequence[Any]) -> bool:
        return _count(np.bitwise_or.reduce([self.ones[name] | self.gaps[name] for name in names])) == self.rows

    def _chance_overlap(self, names: Sequence[Any]) -> float:
        counts = np.array([_count(self.ones[name]) for name in names], dtype=float)
        return float(counts.sum() ** 2 - (counts**2).sum()) / 2 / self.rows


def _stem(name: str) -> str:
    return re.split(SEPARATOR, name, maxsplit=1)[0]


def _count(bits: np.ndarray) -> int:
    return int(np.bitwise_count(bits).sum())


def owners(groups: Sequence[OneHot]) -> Mapping[Any, Any]:
    """From each dummy to the first of its group."""
    return {name: group.names[0] for group in groups for name in group.names}
