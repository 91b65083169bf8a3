"""Running many people's searches in step, so that each call of the model serves them all."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.toolkit.search.moves import SHARES
from recourse_lib.toolkit.search.stages import ROWS_AT_ONCE, Search

CELLS_AT_ONCE = 10_000_000


def run_searches(
    searches: Iterable[tuple[int, Search]], score: Callable[[Ints, Floats], Floats], features: int
) -> Iterator[tuple[int, Search]]:
    """Finish each (person, search). `score(who, rows)` scores `rows[i]` for the person `who[i]`."""
    pending = iter(searches)
    at_once = int(np.clip(CELLS_AT_ONCE // (features * max(ROWS_AT_ONCE, 2 * len(SHARES) * features)), 1, 256))
    while group := dict(islice(pending, at_once)):
        runs = {person: search.run() for person, search in group.items()}
        asking = {person: rows for person, run in runs.items() if (rows := next(run, None)) is not None}
        while asking:
            sizes = [len(rows) for rows in asking.values()]
            scores = score(np.repeat(list(asking), sizes), np.concatenate(list(asking.values())))
            for person, own in zip(list(asking), np.split(scores, np.cumsum(sizes)[:-1]), strict=True):
                try:
                    asking[person] = runs[person].send(own)
                except StopIteration:
                    del asking[person]
        yield from group.items()
