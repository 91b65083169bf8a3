"""A measure of a column's width that its outliers do not stretch."""

import numpy as np

from recourse_lib.base import Floats


def spread(numbers: Floats, percentiles: tuple[float, float]) -> float:
    """The distance between two percentiles.

    Where one value fills both, as 0 does for a rare debt, they are those of the other values, widened to include it.
    """
    low, high = np.percentile(numbers, percentiles)
    if low == high and len(others := numbers[numbers != low]):
        return float(np.ptp([low, *np.percentile(others, percentiles)]))
    return float(high - low)
