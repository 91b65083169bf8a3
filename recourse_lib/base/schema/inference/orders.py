"""Pairs of numbers of which one never exceeds the other, such as years in a role and years at the firm."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.base.schema.inference import evidence_needed

SCREENED_ROWS = 500
OFTEN = 0.01  # the share of rows that must break an order once a column is shuffled
MOST_TRIED, MOST_ORDERS = 10_000, 50


def find_orders(
    names: Sequence[Any], sample: Floats, numbers: Callable[[Any], Floats], matters: Callable[[Any, Any], bool]
) -> list[tuple[Any, Any]]:
    """(smaller, larger), without those that follow from the others. `sample` is (rows, names), with NaN for gaps."""
    screened, needed, found = sample[:SCREENED_ROWS], evidence_needed(len(names) ** 2), dict[tuple[Any, Any], float]()
    for at, smaller in enumerate(names):
        never_below = ~(screened[:, [at]] > screened).any(axis=0)
        overlaps = np.fmax.reduce(sample[:, at]) > np.fmin.reduce(sample)
        for larger in (names[other] for other in np.flatnonzero(never_below & overlaps).tolist() if other != at):
            if len(found) < MOST_TRIED and matters(smaller, larger):
                found[smaller, larger] = broken_when_shuffled(numbers(smaller), numbers(larger), needed)
    found = {pair: share for pair, share in found.items() if share}
    direct = [(a, c) for a, c in found if not any((a, b) in found and (b, c) in found for b in names)]
    return sorted(direct, key=lambda pair: -found[pair])[:MOST_ORDERS]


def broken_when_shuffled(smaller: Floats, larger: Floats, needed: float) -> float:
    """The share of rows in which the order would then fail; or 0 if that is too few, or if it fails as they are."""
    known = ~np.isnan(smaller + larger)
    smaller, larger = smaller[known], larger[known]
    if (smaller > larger).any() or (smaller == larger).all():
        return 0
    rows = float(np.searchsorted(np.sort(larger), np.sort(smaller)).mean())
    return rows / len(larger) if rows >= max(needed, OFTEN * len(larger)) else 0
