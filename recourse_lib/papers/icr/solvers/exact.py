"""The exact solver: try the lattice in shells of growing cost, and stop at the first shell that has an answer."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import prod

import numpy as np

from recourse_lib.base import Bools, Ints, ragged_ranges
from recourse_lib.base.schema.steps import UNBOUNDED
from recourse_lib.papers.icr.problem import Axis, Problem, Solution

GROWTH = 1.15  # wider shells mean fewer calls, but more actions scored beyond the optimum
BATCH = 1 << 16
PART_CELLS, SHELL_CELLS = 1 << 20, 1 << 24  # steps in a part of a shell, and in a shell that is beyond the action limit


def solve_exact(problem: Problem, wanted: Bools) -> Solution:
    """The cheapest action for each wanted (target, person); ties go to the highest confidence.

    One sweep serves all the targets.
    """
    solution = Solution.empty(problem)
    open_ = wanted.copy()
    axes = {person: problem.axes(person) for person in np.flatnonzero(open_.any(axis=0)).tolist()}
    dearest = {person: _dearest(own, problem) for person, own in axes.items()}
    tried = dict.fromkeys(axes, 0)
    inner = 0
    while people := np.flatnonzero(open_.any(axis=0)).tolist():
        outer = next_radius(inner, problem.lattice.step_cost)
        too_many: set[int] = set()
        shells = _shells({person: axes[person] for person in people}, problem, inner, outer, too_many)
        for who, steps in _batches(shells, tried):
            confidence = problem.confidence(who, steps)
            for row, target in enumerate(problem.targets):
                good = np.flatnonzero((confidence > target) & open_[row, who])
                solved, best = _best_per_person(problem, who[good], steps[good])
                solution.steps[row, solved] = best
                solution.found[row, solved] = solution.proven[row, solved] = True
                open_[row, solved] = False
            del steps  # with 200 features a batch takes 200 MB, and the next is about to be built
        for person in people:
            exhausted = dearest[person] <= outer and person not in too_many
            if exhausted or person in too_many or tried[person] > problem.scm.action_limit:
                solution.proven[open_[:, person], person] = exhausted
                open_[:, person] = False
        inner = outer
    return solution


def every_action(problem: Problem, person: int) -> Ints | None:
    """The steps of all that a person can do, unless they are more than the SCM's limit."""
    axes = problem.axes(person)
    if prod(map(len, axes)) > problem.scm.action_limit:
        return None
    return np.array(list(product(*axes)))


def next_radius(inner: int, step_cost: Ints) -> int:
    return max(int(inner * GROWTH), inner + int(step_cost.min()))


def _best_per_person(problem: Problem, who: Ints, steps: Ints) -> tuple[Ints, Ints]:
    if len(who) == 0:
        return who, steps
    cost = problem.lattice.cost(steps)
    lowest = np.full(len(problem.people), cost.max())
    np.minimum.at(lowest, who, cost)
    who, steps = who[cost == lowest[who]], steps[cost == lowest[who]]
    # Rounded, so that the last bits do not choose between equally good actions.
    confidence = problem.confidence_of(who, problem.lattice.settings(who, steps)).round(10)
    order = np.lexsort((*steps.T, -confidence, who))
    solved, first = np.unique(who[order], return_index=True)
    return solved, steps[order[first]]


def _dearest(axes: tuple[Axis, ...], problem: Problem) -> int:
    features = zip(axes, problem.lattice.step_cost.tolist(), problem.lattice.paid_steps.tolist(), strict=True)
    return sum(min(max(-axis[0], axis[-1]), paid) * cost for axis, cost, paid in features)


def _reach(outer: int, step_cost: Ints, paid_steps: Ints) -> list[int]:
    """The most steps on each feature that cost no more than `outer`."""
    return np.where(outer // step_cost >= paid_steps, UNBOUNDED, outer // step_cost).tolist()


def _shells(
    axes: dict[int, tuple[Axis, ...]], problem: Problem, inner: int, outer: int, too_many: set[int]
) -> Iterator[tuple[int, Ints]]:
    """Each person with their shell, or else added to `too_many`. Those whose axes agree within its reach share one."""
    width = len(problem.lattice.columns)
    most = max(problem.scm.action_limit, SHELL_CELLS // width)
    reach = _reach(outer, problem.lattice.step_cost, problem.lattice.paid_steps)
    alike: dict[tuple[Axis, ...], list[int]] = {}
    for person, own in axes.items():
        alike.setdefault(tuple(map(_within, own, reach)), []).append(person)
    for shared, people in alike.items():
        parts, size = [np.zeros((0, width), dtype=np.int64)], 0
        for part in shell(shared, problem.lattice.step_cost, problem.lattice.paid_steps, inner, outer):
            if (size := size + len(part)) > most:
                too_many.update(people)
                break
            parts.append(part)
        else:
            parts = [np.concatenate(parts)]
            yield from ((person, parts[0]) for person in people)


def _within(axis: Axis, reach: int) -> Axis:
    if isinstance(axis, range):
        return range(max(axis.start, -reach), min(axis.stop, reach + 1))
    return tuple(step for step in axis if abs(step) <= reach)


def _by_cost(axis: Axis, reach: int, step_cost: int, paid_steps: int) -> tuple[Ints, Ints]:
    """The steps within reach, cheapest first, and their costs."""
    steps = np.array(sorted(_within(axis, reach), key=abs))
    return steps, np.minimum(np.abs(steps), paid_steps) * step_cost


def shell(axes: tuple[Axis, ...], step_cost: Ints, paid_steps: Ints, inner: int, outer: int) -> Iterator[Ints]:
    """All points of the product of the axes with inner < cost ≤ outer, in parts (points, features) of bounded size."""
    # The longest axis comes last, where the inner bound cuts it too.
    *others, last = sorted(range(len(axes)), key=lambda feature: len(axes[feature]))
    order = [*(feature for feature in others if len(axes[feature]) > 1), last]
    choices = list(map(_by_cost, axes, _reach(outer, step_cost, paid_steps), step_cost, paid_steps))
    pending = [(0, np.zeros((1, len(axes)), dtype=np.int64), np.zeros(1, dtype=np.int64))]
    while pending:
        depth, points, spent = pending.pop()
        (steps, costs), floor = choices[feature := order[depth]], inner if order[depth] == last else -1
        starts, ends = (np.searchsorted(costs, limit - spent, "right") for limit in (floor, outer))
        if (ends - starts).sum() * len(axes) > PART_CELLS and (half := len(points) // 2):
            pending += [(depth, points[half:], spent[half:]), (depth, points[:half], spent[:half])]
            continue
        source, choice = ragged_ranges(starts, ends)
        points, spent = points[source], spent[source] + costs[choice]
        points[:, feature] = steps[choice]
        if feature == last:
            yield points
        else:
            pending.append((depth + 1, points, spent))


def has_more_points(axes: tuple[Axis, ...], step_cost: Ints, paid_steps: Ints, outer: int, limit: int) -> bool:
    """Whether more than `limit` points besides the origin cost up to `outer`. They are counted, and never listed."""
    spent, counts = np.zeros(1, dtype=np.int64), np.ones(1)
    for axis, reach, cost, paid in zip(axes, _reach(outer, step_cost, paid_steps), step_cost, paid_steps, strict=True):
        if len(_within(axis, reach)) > limit + 1:
            return True
        costs = _by_cost(axis, reach, cost, paid)[1]
        ends = np.searchsorted(costs, outer - spent, "right")
        if counts @ ends > limit + 1:
            return True
        source, choice = ragged_ranges(0 * ends, ends)
        spent, same = np.unique(spent[source] + costs[choice], return_inverse=True)
        counts = np.bincount(same, counts[source]).astype(float)
    return False


def _batches(shells: Iterable[tuple[int, Ints]], tried: dict[int, int]) -> Iterator[tuple[Ints, Ints]]:
    """Join people's shells into (who, steps) batches, so that a model is called rarely, and count the actions."""
    pending: dict[int, Ints] = {}
    size = 0
    for person, steps in shells:
        tried[person] += len(steps)
        pending[person] = steps
        size += len(steps)
        if size >= BATCH:
            yield _join(pending)
            pending, size = {}, 0
    if size:
        yield _join(pending)


def _join(shells: dict[int, Ints]) -> tuple[Ints, Ints]:
    return np.repeat(list(shells), [len(steps) for steps in shells.values()]), np.concatenate([*shells.values()])
