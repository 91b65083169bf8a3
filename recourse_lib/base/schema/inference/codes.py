"""What a column of numbers shows about itself: values that are codes, and counts whose gaps were filled."""

import re

import numpy as np

from recourse_lib.base import Floats

NINES = re.compile(r"-?9+[6-9]")  # 98, 999, −9999
NEGATIVE = re.compile(r"-[1-9]|-9+[6-9]")
MANY_VALUES = 10  # beside which a lone −1 is no point of a scale


def find_codes(numbers: Floats) -> tuple[float, ...]:
    """Values that surveys and credit files use as labels, where they lie apart from all the others."""
    seen, counts = np.unique(numbers, return_counts=True)
    low, high = _run(seen, NEGATIVE), len(seen) - _run(seen[::-1], NINES)
    if len(real := seen[low:high]) < 2:
        return ()
    spacing, span = np.median(np.diff(real)), real[-1] - real[0]
    codes: list[float] = []
    if counts[:low].sum() > 1:
        gap = real[0] - seen[low - 1]
        lone = low == 1 and seen[0] == -1 and len(real) >= MANY_VALUES
        apart = gap > 1.5 * spacing and seen[low - 1] < -1 and len(real) > 2
        if (real[0] >= 0 and (lone or apart)) or gap > max(span, 3 * spacing):
            codes += seen[:low].tolist()
    if counts[high:].sum() > 1 and seen[high] - real[-1] > max(span / 2, 3 * spacing):
        codes += seen[high:].tolist()
    return tuple(codes)


def _run(values: Floats, form: re.Pattern[str]) -> int:
    """How many of the first values are written in this form."""
    return next((at for at, value in enumerate(values) if not form.fullmatch(f"{value:.15g}")), len(values))


def are_filled_counts(numbers: Floats) -> bool:
    """Whole numbers, but for one value near their mean, or for a few that are no halves or quarters."""
    whole = numbers % 1 == 0
    counts, filled = np.unique(numbers[whole]), np.unique(numbers[~whole])
    if len(counts) < 2 or not len(filled) or not counts[0] < filled[0] <= filled[-1] < counts[-1]:
        return False
    is_round = (filled % 0.25 == 0).all()
    if len(filled) == 1 and abs(filled[0] - numbers.mean()) < numbers.std() / 2:
        return bool(whole.mean() > 0.5 and (len(counts) > 3 or not is_round))
    return bool(whole.mean() >= 0.9 and len(counts) > max(2, len(filled)) and not is_round)
