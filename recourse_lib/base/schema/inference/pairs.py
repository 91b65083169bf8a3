"""What a label rules out in another column: labels that it never meets, or all but one band of a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.schema.column import Column
from recourse_lib.base.schema.inference import quoted

MOST_LEVELS = 60  # of a column that is looked at
SCREENED_ROWS = 5000


@dataclass(frozen=True)
class Labels:
    """One category, which may be a 0-1 number or a group of dummies. `codes` number its labels, and are −1 in gaps."""

    columns: Sequence[Column]
    codes: np.ndarray

    @classmethod
    def read(cls, table: pd.DataFrame, columns: Sequence[Column]) -> "Labels":
        if len(columns) == 1:
            return cls(columns, np.nan_to_num(columns[0].numbers(table[columns[0].name]), nan=-1).astype(np.int16))
        codes = np.full(len(table), -1, dtype=np.int16)
        for code, dummy in enumerate(columns):
            codes[dummy.numbers(table[dummy.name]) == 1] = code
        return cls(columns, codes)

    @property
    def names(self) -> list[Any]:
        return [column.name for column in self.columns]

    @property
    def levels(self) -> Sequence[Any]:
        return self.names if len(self.columns) > 1 else self.columns[0].levels or (0, 1)

    def among(self, codes: Sequence[int]) -> str:
        """The condition that a row has one of these labels."""
        if len(self.columns) > 1:
            dummies = (self.columns[code] for code in codes)
            return "(" + " or ".join(f"{quoted(each.name)} == {each.levels[1]!r}" for each in dummies) + ")"
        labels = [self.levels[code] for code in codes]
        return f"{quoted(self.names[0])} in {[x if isinstance(x, int | float) else str(x) for x in labels]}"


def never_together(first: Labels, second: Labels, needed: float) -> str:
    """The rule against pairs that no row has, where that is `needed` nats less likely than chance; or no text."""
    if _crossed(first, second, SCREENED_ROWS).all() or not (counts := _crossed(first, second, None)).any():
        return ""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    telling = (expected >= needed) | _decides(counts, needed)[:, None] | _decides(counts.T, needed)
    ruled_out = (counts == 0) & (expected > 0) & telling
    cases = [
        f"{first.among([code])} and {second.among(np.flatnonzero(others).tolist())}"
        for code, others in enumerate(ruled_out)
        if others.any()
    ]
    return f"not ({' or '.join(cases)})" if cases else ""


def _crossed(first: Labels, second: Labels, rows: int | None) -> Ints:
    """How many of the first rows have each pair of labels."""
    height, width = len(first.levels) + 1, len(second.levels) + 1
    cells = (first.codes[:rows].astype(np.int64) + 1) * width + second.codes[:rows] + 1
    return np.bincount(cells, minlength=height * width).reshape(height, width)[1:, 1:]


def _decides(counts: Ints, needed: float) -> Bools:
    """Whether each row's label always has the same partner, beyond chance. If all do, the rare ones count too."""
    has_one = (counts > 0).sum(axis=1) <= 1
    partners_share = counts.sum(axis=0)[counts.argmax(axis=1)].clip(1) / counts.sum()
    evidence = has_one * (counts.sum(axis=1) - 1).clip(0) * -np.log(partners_share)
    return (evidence >= needed) | (has_one.all() & (evidence.sum() >= 2 * needed))


def in_bands(labels: Labels, name: Any, numbers: Floats, needed: float) -> str:
    """The rule that each label keeps to its own stretch of the number, as an age group does; or no text."""
    known = (labels.codes >= 0) & ~np.isnan(numbers)
    bands = pd.Series(numbers[known]).groupby(labels.codes[known]).agg(["min", "max", "size"]).sort_values("min")
    evidence = ((bands["size"] - 1) * -np.log(bands["size"] / known.sum())).sum()
    if evidence < 2 * needed or (bands["min"].shift(-1) <= bands["max"]).any():
        return ""
    codes, lows, highs = bands.index.tolist(), bands["min"].tolist(), bands["max"].tolist()
    cases = [f"{labels.among([code])} and {quoted(name)} < {low!r}" for code, low in zip(codes, lows, strict=True)][1:]
    cases += [f"{labels.among([code])} and {quoted(name)} > {top!r}" for code, top in zip(codes, highs, strict=True)][
        :-1
    ]
    return f"not ({' or '.join(cases)})"


def may_be_bands(codes: Ints, sample: Floats) -> Bools:
    """For each column of `sample`, whether the two commonest labels keep apart in it."""
    common = pd.Series(codes[codes >= 0]).value_counts().index[:2]
    if len(common) < 2:
        return np.zeros(sample.shape[1], dtype=bool)
    first, second = (sample[codes == code] for code in common)
    return (np.fmax.reduce(first) < np.fmin.reduce(second)) | (np.fmax.reduce(second) < np.fmin.reduce(first))
