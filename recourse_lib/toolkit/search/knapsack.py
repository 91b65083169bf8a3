"""The cheapest sets of moves for each amount of gain, if gains added up: a multiple-choice knapsack."""

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled


@compiled
def frontier(groups: Ints, costs: Floats, gains: Floats, counts: Ints, most: int, bins: int) -> Bools:
    """(sets, moves): the sets of at most one move a group that no other beats on cost and gain, cheapest first.

    The moves are sorted by group, and only those with a positive gain are used. A set's `counts` add up to at most
    `most`. Its gain is rounded down to one of `bins` from 0 to 1. Each count and bin has a slot for its cheapest set.
    """
    width = bins + 1
    slots = (most + 1) * width
    cost, gain, last = np.full(slots, np.inf), np.zeros(slots), np.full(slots, -1)
    links = [(-1, -1)]  # a set is a chain of (move, link before), and `last` is its last link
    cost[0], start = 0, 0
    while start < len(groups):
        stop, useful = start, []
        while stop < len(groups) and groups[stop] == groups[start]:
            if gains[stop] > 0:
                useful.append(stop)
            stop += 1
        start = stop
        if not useful:
            continue
        old_cost, old_gain, old_last, added = cost.copy(), gain.copy(), last.copy(), np.full(slots, -1)
        for slot in range(slots):
            if old_cost[slot] < np.inf:
                count = slot // width
                for move in useful:
                    total, price = old_gain[slot] + gains[move], old_cost[slot] + costs[move]
                    to = (count + counts[move]) * width + int(min(total, 1) * bins)
                    if to < slots and price < cost[to]:
                        cost[to], gain[to], added[to], last[to] = price, total, move, old_last[slot]
        for slot in range(slots):
            if added[slot] >= 0:
                links.append((added[slot], last[slot]))
                last[slot] = len(links) - 1

    ends, least = [], np.inf  # from the highest gain down, each set that is cheaper than all before it
    for level in range(bins, 0, -1):
        cheapest = level
        for slot in range(level, slots, width):
            cheapest = slot if cost[slot] < cost[cheapest] else cheapest
        if cost[cheapest] < least:
            least = cost[cheapest]
            ends.append(last[cheapest])
    chosen = np.zeros((len(ends), len(groups)), np.bool_)
    for at in range(len(ends)):
        link = ends[-1 - at]
        while link >= 0:
            chosen[at, links[link][0]] = True
            link = links[link][1]
    return chosen
