"""Array types, and an operation that NumPy lacks."""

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
