"""Running many people's searches in step, so that each call of the model serves them all."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, islice

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.compiled import distinct, hash_rows
from recourse_lib.toolkit.search.moves import SHARES
from recourse_lib.toolkit.search.stages import ROWS_AT_ONCE, Search

CELLS_AT_ONCE = 10_000_000
PEOPLE_AT_ONCE = 256
SLOTS = 2048  # for each person's scores
Score = Callable[[Ints, Floats], Floats]  # `score(who, rows)` scores `rows[i]` for the person `who[i]`


def run_searches(searches: Iterable[tuple[int, Search]], score: Score, features: int) -> Iterator[tuple[int, Search]]:
    """Finish each (person, search)."""
    pending = iter(searches)
    at_once = int(
        np.clip(CELLS_AT_ONCE // (features * max(ROWS_AT_ONCE, 2 * len(SHARES) * features)), 1, PEOPLE_AT_ONCE)
    )
    while group := dict(islice(pending, at_once)):
        runs = {person: search.run() for person, search in group.items()}
        score_once = _remembering(score, SLOTS * len(group))
        asking = {person: rows for person, run in runs.items() if (rows := next(run, None)) is not None}
        while asking:
            sizes = [len(rows) for rows in asking.values()]
            scores = score_once(np.repeat(list(asking), sizes), np.concatenate(list(asking.values())))
            for person, size, end in zip(list(asking), sizes, accumulate(sizes), strict=True):
                try:
                    asking[person] = runs[person].send(scores[end - size : end])
                except StopIteration:
                    del asking[person]
        yield from group.items()


def _remembering(score: Score, slots: int) -> Score:
    """On a narrow table a search comes back to about half of its rows. The model need not see them again.

    A row's hash picks its slot, which holds the latest score that fell into it.
    """
    held, known = np.zeros(slots, dtype=np.int64), np.zeros(slots)

    def score_once(who: Ints, rows: Floats) -> Floats:
        keys = hash_rows(rows.view(np.int64)) + who
        scores, missing = known[slot := keys % slots], (held[slot] != keys).nonzero()[0]
        if len(missing):
            first, place = distinct(keys[missing])
            new = missing[first]
            scores[missing] = score(who[new], rows.take(new, axis=0))[place]
            held[slot[new]], known[slot[new]] = keys[new], scores[new]
        return scores

    return score_once
