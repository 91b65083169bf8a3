"""The cheapest sets of moves for each amount of gain, if gains added up: a multiple-choice knapsack."""

from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled


@compiled
def frontier(groups: Ints, costs: Floats, gains: Floats, counts: Ints, most: int, bins: int) -> Bools:
    """(sets, moves): the sets of at most one move a group that no other beats on cost and gain, cheapest first.

    The moves are sorted by group, and their gains are positive. A set's `counts` add up to at most `most`. Its gain
    is rounded down to one of `bins` from 0 to 1.
    """
    cost, gain = np.full((most + 1, bins + 1), np.inf), np.zeros((most + 1, bins + 1))
    last = np.full((most + 1, bins + 1), -1)  # of each set, its last link in a chain of (move, link before)
    links: list[Any] = [(-1, -1)]
    start = 0
    cost[0, 0] = 0
    while start < len(groups):
        stop = start + np.searchsorted(groups[start:], groups[start], side="right")
        old_cost, old_gain, old_last, added = cost.copy(), gain.copy(), last.copy(), np.full(last.shape, -1)
        for count, at in np.ndindex(cost.shape):
            for move in range(start, stop if old_cost[count, at] < np.inf else start):
                total, price = old_gain[count, at] + gains[move], old_cost[count, at] + costs[move]
                to, used = int(min(total, 1) * bins), count + counts[move]
                if used <= most and price < cost[used, to]:
                    cost[used, to], gain[used, to] = price, total
                    added[used, to], last[used, to] = move, old_last[count, at]
        for count, at in np.ndindex(cost.shape):
            if added[count, at] >= 0:
                links.append((added[count, at], last[count, at]))
                last[count, at] = len(links) - 1
        start = stop
    chosen, first, least = np.zeros((bins, len(groups)), dtype=np.bool_), bins, np.inf
    for at in range(bins, 0, -1):
        count = np.argmin(cost[:, at])
        if cost[count, at] < least:
            least, link, first = cost[count, at], last[count, at], first - 1
            while link >= 0:
                chosen[first, links[link][0]] = True
                link = links[link][1]
    return chosen[first:]
