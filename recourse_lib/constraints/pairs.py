"""Labels of two columns that go together in every row of a table, or in none, each as the rule that says so."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.constraints.column import Column

EVIDENCE = 10  # rows that would have broken the pattern, were it chance
MOST_LEVELS = 30  # of a column that is looked at
MOST_LABELS, SAMPLED_BYTES, MOST_TRIALS = 1000, 500, 2000
MOST_ADVISED = 5


@dataclass(frozen=True, eq=False)
class _Label:
    column: Column
    level: Any
    rows: np.ndarray  # as bits
    count: int

    def __str__(self) -> str:
        return f"`{self.column.name}` == {self.level if isinstance(self.level, int | float) else str(self.level)!r}"


class Pairs:
    """`owner` maps each dummy to the first of its group. Columns that share one of the rules `settled` are left out."""

    def __init__(
        self, table: pd.DataFrame, columns: Sequence[Column], owner: Mapping[Any, Any], settled: Sequence[set[Any]]
    ) -> None:
        self.rows, self.labels, self._settled = len(table), list[_Label](), list(settled)
        self._owner = {column.name: owner.get(column.name, column.name) for column in columns}
        few = [c for c in columns if 0 < len(c.levels) <= MOST_LEVELS and "`" not in f"{c.name}{c.levels}"]
        for column in few if len({self._owner[each.name] for each in few}) > 1 else ():
            numbers = column.numbers(table[column.name])
            for number, level in list(enumerate(column.levels))[column.name in owner :]:
                if EVIDENCE <= (count := int((numbers == number).sum())) <= self.rows - EVIDENCE:
                    self.labels.append(_Label(column, level, np.packbits(numbers == number), count))
        self._same: dict[bytes, list[_Label]] = {}
        for label in self.labels:
            self._same.setdefault(label.rows.tobytes(), []).append(label)

    def tied(self) -> list[str]:
        """Such as "No internet service" and `internet = No`: each is in just the rows of the other."""
        rules: dict[Any, str] = {}
        for first, *others in self._same.values():
            for other in (each for each in others if self._matters(first, each, self._settled)):
                both = (first.column, other.column)
                # Of two columns with two levels each, one rule says it all.
                key = both if all(len(column.levels) == 2 for column in both) else (first, other)
                rules.setdefault(key, f"({first}) == ({other})")
        return list(rules.values())

    def ruled_out(self) -> list[str]:
        """The most striking pairs that never occur. That may be the sample's doing, so these are only suggested."""
        return list(islice(self._never_together(), MOST_ADVISED))

    def _never_together(self) -> Iterator[str]:
        if len(labels := sorted(self.labels, key=lambda label: -label.count)[:MOST_LABELS]) < 2:
            return
        every = max(1, len(labels[0].rows) // SAMPLED_BYTES)
        sample = np.unpackbits([label.rows[::every] for label in labels], axis=1).astype(np.float32)
        counts = np.array([label.count for label in labels], dtype=float)
        expected = np.triu(np.outer(counts, counts) / self.rows * (sample @ sample.T == 0), 1)
        ties = [{self._owner[each.column.name] for each in same} for same in self._same.values() if len(same) > 1]
        settled = self._settled + [{name for name in self._owner if self._owner[name] in tie} for tie in ties]
        first, second = np.nonzero(expected >= EVIDENCE)
        pairs = ((labels[first[i]], labels[second[i]]) for i in np.argsort(-expected[first, second], kind="stable"))
        for one, other in islice((pair for pair in pairs if self._matters(*pair, settled)), MOST_TRIALS):
            if not (one.rows & other.rows).any():
                yield f"not ({one} and {other})"

    def _matters(self, one: _Label, other: _Label, settled: Sequence[set[Any]]) -> bool:
        a, b = one.column, other.column
        apart = self._owner[a.name] != self._owner[b.name] and not (a.frozen and b.frozen)
        return apart and not any({a.name, b.name} <= names for names in settled)
