"""The grid that a column's values lie on, such as half points or whole hundreds."""

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.schema.inference import FEWEST_ROWS

MOST_DECIMALS = 6
NEARLY_ALL = 0.98  # a few values may have been filled in, or typed with more care
REPEATS = 10  # rows for each value but the commonest, from which even two or three values show a grid
CHANCE = 1e-4


def _are_round(numbers: Floats, decimals: int) -> Bools:
    """Also where single precision has moved them."""
    rounded = numbers.round(decimals)
    return (np.abs(rounded - numbers) <= 1e-13 * np.abs(numbers)) | (rounded.astype(np.float32) == numbers)


def written_decimals(numbers: Floats) -> int | None:
    """How many decimals the values were rounded to, if they were."""
    others = numbers[numbers != np.median(numbers)]
    if not len(others) or np.abs(numbers).max() > 1e12:
        return None
    return next((n for n in range(MOST_DECIMALS + 1) if _are_round(others, n).mean() >= NEARLY_ALL), None)


def find_grid(numbers: Floats, rounding: int) -> tuple[float, float] | None:
    """A value of the grid, and its spacing. None if any value that is rounded to `rounding` decimals would be on it."""
    if len(numbers) < FEWEST_ROWS or (decimals := written_decimals(numbers)) is None:
        return None
    unit = 10**decimals
    seen = np.unique((numbers[_are_round(numbers, decimals)] * unit).round().astype(np.int64))
    if len(seen) < 2:
        return None
    spacing = int(np.gcd.reduce(np.diff(seen)))
    could_be_chance = (1 / spacing) ** (len(seen) - 1) > CHANCE and (
        numbers != np.median(numbers)
    ).sum() < REPEATS * len(seen)
    if could_be_chance:
        spacing = 1
    if decimals >= rounding and 10 ** (decimals - rounding) % spacing == 0 and seen[0] % spacing == 0:
        return None
    return float(seen[0] / unit), spacing / unit
