"""Values so far from the rest of a column that they should set neither its cost nor its range."""

import numpy as np

from recourse_lib.base import Bools, Floats

FEWEST_VALUES = 10
SPREADS = 4  # how many times the distance from the 5th to the 95th percentile a tail may reach beyond the latter
TAIL_POWER = 2.5  # a lognormal tail passes p95 · (p95 / p75) ** this once in 40,000 rows
STEEPEST_TAIL = 3
SHORT_COUNT = 25  # a whole number this near to the median is never an outlier


def without_outliers(numbers: Floats) -> Floats:
    if len(numbers) < FEWEST_VALUES or np.ptp(numbers) == 0:
        return numbers
    are_outliers = _too_high(numbers) | _too_high(-numbers)
    if (numbers % 1 == 0).all():
        are_outliers &= np.abs(numbers - np.median(numbers)) > SHORT_COUNT
    return numbers[~are_outliers]


def _too_high(numbers: Floats) -> Bools:
    """Beyond any plausible tail, or cut off from the others by a gap that is wider than all of them."""
    # Without the median's own rows, so that a debt which few people have is judged among debts.
    median = np.median(numbers)
    others = np.sort(numbers[numbers != median])
    low, upper, high = np.percentile(others, [5, 75, 95])
    fence = max(high, median) + SPREADS * np.ptp([low, median, high])
    if upper > 0:
        fence = max(fence, high * min(high / upper, STEEPEST_TAIL) ** TAIL_POWER)
    top = others[-2 - len(others) // 100 :]
    before_a_gap = top[:-1][(np.diff(top) > top[:-1] - min(low, median)) & (top[:-1] > median)]
    return numbers > before_a_gap.min(initial=fence)
