"""The cheapest plan, by best-first branch and bound. PEAR has no such planner; it gives the optimum to judge by.

A box is a sequence of functions, each with a range of its actions. Interval arithmetic bounds the cost of its plans
from below, and a linear relaxation of the network (Zhang et al., 2018) their score from above. The cheapest box that
might be accepted is halved, until it is a single plan.
"""

import heapq
from dataclasses import dataclass

import numpy as np

from recourse_lib.base import Floats, InputError, Ints
from recourse_lib.base.compiled import compiled, in_place
from recourse_lib.papers.pear.world import LONGEST, Plan, World

BOX_LIMIT = 10_000_000  # about 1 GB
COST_PER_LOGIT = 50  # decides only which range is halved first


@dataclass(frozen=True)
class ExactPlanner:
    world: World

    def plan(self, state: Floats, weights: Floats, first: int | None = None) -> Plan | None:
        """None is a proof that no plan is accepted."""
        begun = () if first is None else (first,)
        state = self.world.end(state, begun)
        if self.world.margin(state[None])[0] > 0:
            return begun
        rest, boxes = _search(self.world, state, self.world.matrix(weights), LONGEST - len(begun), BOX_LIMIT)
        if boxes > BOX_LIMIT:
            raise InputError(f"The exact planner gave up after {BOX_LIMIT:,} boxes; use the learnt one.")
        return (*begun, *rest.tolist()) if len(rest) else None


@compiled
def _search(world: World, state: Floats, weights: Floats, longest: int, limit: int) -> tuple[Ints, int]:
    """The plan, which is empty if there is none, and the number of boxes that were kept."""
    boxes = np.zeros((1024, LONGEST, 2), dtype=np.int16)  # each step's first and last action
    box, ranges, slopes = boxes[0].copy(), np.empty((2, len(state))), np.empty(len(state))
    slack, units = np.empty(LONGEST), np.empty((7, world.layers[0].shape[1]))
    # Least cost; the newest first among equals; steps; and whether the box stands for its longer sequences.
    heap, count = [(0.0, 0, 0, True)], 1
    while heap and count <= limit:
        _, newest, steps, grows = heapq.heappop(heap)
        _copy(boxes[-newest], box)
        step = middle = 0
        if not grows:
            _least_cost(world, state, weights, box, steps, ranges, slack)
            if _most_margin(world, ranges, slopes, units) <= 0:
                continue
            step = _widest(world, box, steps, slopes, slack)
            if step < 0:
                return box[:steps, 0].astype(np.int64), count
            middle = (box[step, 0] + box[step, 1]) // 2
        if count + 2 * len(world.functions) > len(boxes):
            boxes = np.concatenate((boxes, boxes))
        for branch in range(len(world.functions) - 1 if grows else 2):
            new = boxes[count]
            _copy(box, new)
            if not grows:
                new[step, branch] = middle + 1 - branch
            elif _may_follow(world, weights, box, steps, world.feature[world.functions[branch]]):
                new[steps, 0], new[steps, 1] = world.functions[branch], world.functions[branch + 1] - 1
            else:
                continue
            cost = _least_cost(world, state, weights, new, steps + grows, ranges, slack)
            if cost < np.inf:
                heapq.heappush(heap, (cost, -count, steps + grows, False))
                if grows and steps + 1 < longest:
                    heapq.heappush(heap, (cost + 1, -count, steps + 1, True))
                count += 1
    return np.zeros(0, dtype=np.int64), count


@in_place
def _copy(box: Ints, into: Ints) -> None:
    for step in range(LONGEST):
        into[step, 0], into[step, 1] = box[step, 0], box[step, 1]


@in_place
def _may_follow(world: World, weights: Floats, box: Ints, steps: int, feature: int) -> bool:
    """A category is set once. Of two neighbours whose order cannot matter, the earlier feature goes first."""
    for step in range(steps):
        if world.feature[box[step, 0]] == feature and world.levels[feature]:
            return False
    last = world.feature[box[steps - 1, 0]] if steps else feature
    if last <= feature:
        return True
    helps = weights[last, feature] != 0 and world.levels[last] == 0
    return helps or (weights[feature, last] != 0 and world.levels[feature] == 0)


@in_place
def _least_cost(
    world: World, state: Floats, weights: Floats, box: Ints, steps: int, ranges: Floats, slack: Floats
) -> float:
    """Infinite if no plan of the box is allowed. Fills in the last state's `ranges`, and each step's doubt."""
    total = 0.0
    for k in range(len(state)):
        ranges[0, k] = ranges[1, k] = state[k]
    for step in range(steps):
        k = world.feature[box[step, 0]]
        least, most = _advance(world, box[step], ranges[:, k])
        if least == np.inf:
            return np.inf
        cost, spread = min(weights[k, k] * least, weights[k, k] * most), abs(weights[k, k]) * (most - least)
        for j in range(len(state)):
            if j != k and weights[j, k] != 0:
                cost += weights[j, k] * (1 + _scaled(world, j, ranges[1, j] if weights[j, k] < 0 else ranges[0, j]))
        total, slack[step] = total + max(1, cost), max(1, cost + spread) - max(1, cost)
        for later in range(step + 1, steps):  # whose fees a number's range blurs
            child = world.feature[box[later, 0]]
            if child != k and world.levels[k] == 0:
                slack[step] += abs(weights[k, child]) * (most - least)
    return total


@in_place
def _advance(world: World, actions: Ints, values: Floats) -> tuple[float, float]:
    """Trims what cannot be allowed off a range of `actions`, and moves its feature's range of `values`. Bounds v."""
    k, low, high = world.feature[actions[0]], values[0], values[1]
    if world.levels[k]:
        values[0], values[1] = world.amount[actions[0]], world.amount[actions[1]]
        return np.inf if values[0] == values[1] == low else 1.0, 1.0
    while actions[0] <= actions[1] and high + world.amount[actions[0]] < 0:
        actions[0] += 1
    while actions[0] <= actions[1] and low + world.amount[actions[1]] > world.ceiling[k]:
        actions[1] -= 1
    if actions[0] > actions[1]:
        return np.inf, 1.0
    down, up, top = world.amount[actions[0]], world.amount[actions[1]], world.low[k] + world.span[k]
    values[0], values[1] = max(low + down, 0), min(high + up, world.ceiling[k])
    # Above the top of the training range a move counts for less, and one that counts for nothing counts as 1.
    if min(low, values[0]) >= top:
        return 1.0, 1.0
    least = max(max(down, -up, 0) - max(high - top, values[1] - top, 0), 0)
    longest = max(min(values[1], top) - min(low, top), min(high, top) - min(values[0], top))
    most = world.span[k] if min(high, values[1]) >= top else min(max(up, -down), longest)
    return least / world.span[k], most / world.span[k]


@in_place
def _scaled(world: World, k: int, value: float) -> float:
    return 1.0 if world.levels[k] else min(max((value - world.low[k]) / world.span[k], 0), 1)


@in_place
def _most_margin(world: World, ranges: Floats, slopes: Floats, units: Floats) -> float:
    """At least the logit of any state in `ranges`. Fills in how much each feature can move it; `units` is scratch."""
    first, second, third = world.layers
    low, high, centre, radius, by_first, least, most = units
    for i in range(len(low)):
        low[i] = high[i] = first[-1, i]
    for k in range(len(slopes)):
        least[:], most[:] = np.inf, -np.inf
        for corner in range(_corners(world, ranges, k)):
            row, value = _corner(world, ranges, k, corner)
            for i in range(len(low)):
                least[i], most[i] = min(least[i], value * first[row, i]), max(most[i], value * first[row, i])
        for i in range(len(low)):
            low[i], high[i] = low[i] + least[i], high[i] + most[i]
    width = second.shape[1]
    for j in range(width):
        centre[j], radius[j] = second[-1, j], 0
    for i in range(len(low)):
        if high[i] > 0:
            half = (high[i] - max(low[i], 0)) / 2
            for j in range(width):
                centre[j] += (high[i] - half) * second[i, j]
                radius[j] += half * abs(second[i, j])

    bound, by_second = third[-1, 0], most
    for j in range(width):
        by_second[j], lift = _relaxed(third[j, 0], centre[j] - radius[j], centre[j] + radius[j])
        bound += lift + by_second[j] * second[-1, j]
    for i in range(len(low)):
        weight = 0.0
        for j in range(width if high[i] > 0 else 0):
            weight += second[i, j] * by_second[j]
        by_first[i], lift = _relaxed(weight, low[i], high[i])
        bound += lift + by_first[i] * first[-1, i]
    for k in range(len(slopes)):
        best, worst = -np.inf, np.inf
        for corner in range(_corners(world, ranges, k)):
            (row, value), gain = _corner(world, ranges, k, corner), 0.0
            for i in range(len(low)):
                gain += value * first[row, i] * by_first[i]
            best, worst = max(best, gain), min(worst, gain)
        bound, slopes[k] = bound + best, (best - worst) / max(ranges[1, k] - ranges[0, k], 1e-12)
    return bound


@in_place
def _corners(world: World, ranges: Floats, k: int) -> int:
    """A linear function of a feature's inputs is greatest at one of its levels, or at an end of its range."""
    return 1 + (int(ranges[1, k] - ranges[0, k]) if world.levels[k] else ranges[1, k] > ranges[0, k])


@in_place
def _corner(world: World, ranges: Floats, k: int, corner: int) -> tuple[int, float]:
    if world.levels[k]:
        return world.column[k] + int(ranges[0, k]) + corner, 1.0
    return world.column[k], _scaled(world, k, ranges[corner, k])


@in_place
def _relaxed(weight: float, low: float, high: float) -> tuple[float, float]:
    """The slope and offset of a line that lies above weight·max(z, 0) for z from `low` to `high`."""
    if high <= 0 or low >= 0:
        return weight * (high > 0), 0.0
    if weight < 0:
        return weight * (high > -low), 0.0
    return weight * high / (high - low), -weight * high * low / (high - low)


@in_place
def _widest(world: World, box: Ints, steps: int, slopes: Floats, slack: Floats) -> int:
    """The step that leaves the most doubt about score and cost, or −1 if each is a single action."""
    chosen, most = -1, -1.0
    for step in range(steps):
        first, last = box[step, 0], box[step, 1]
        doubt = slopes[world.feature[first]] * (world.amount[last] - world.amount[first]) + slack[step] / COST_PER_LOGIT
        if first < last and doubt > most:
            chosen, most = step, doubt
    return chosen
