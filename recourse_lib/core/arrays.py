"""Array types, and two operations that NumPy lacks."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def ragged_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Concatenate `range(starts[i], stops[i])` over i. Returns (the i of each element, the elements)."""
    lengths = stops - starts
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) + (stops - np.cumsum(lengths))[owner]


def hash_rows(rows: Ints) -> Ints:
    """One well-mixed 64-bit key per row of an integer matrix. Sorting keys is far faster than sorting rows."""
    key = np.zeros(len(rows), dtype=np.uint64)
    for column in rows.T:
        key += column.astype(np.uint64) + np.uint64(1)
        key *= np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
        key *= np.uint64(0xBF58476D1CE4E5B9)
        key ^= key >> np.uint64(32)
    return key.view(np.int64)
