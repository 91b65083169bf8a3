"""The exact solver: try the lattice in shells of growing cost, and stop at the first shell that has an answer."""

from collections.abc import Iterable, Iterator

import numpy as np

from recourse_lib.constraints.steps import UNBOUNDED
from recourse_lib.core import Bools, Ints, ragged_ranges
from recourse_lib.icr.problem import Axis, Problem, Solution

GROWTH = 1.15  # wider shells mean fewer calls, but more actions scored beyond the optimum
BATCH = 1 << 16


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
        shells = _shells({person: axes[person] for person in people}, problem, inner, outer)
        for who, steps in _batches(shells, tried):
            confidence = problem.confidence(who, steps)
            for row, target in enumerate(problem.targets):
                good = np.flatnonzero((confidence > target) & open_[row, who])
                solved, best = _best_per_person(problem, who[good], steps[good])
                solution.steps[row, solved] = best
                solution.found[row, solved] = solution.proven[row, solved] = True
                open_[row, solved] = False
        for person in people:
            exhausted = dearest[person] <= outer
            if exhausted or tried[person] > problem.scm.action_limit:
                solution.proven[open_[:, person], person] = exhausted
                open_[:, person] = False
        inner = outer
    return solution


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


def _shells(axes: dict[int, tuple[Axis, ...]], problem: Problem, inner: int, outer: int) -> Iterator[tuple[int, Ints]]:
    """Each person with their shell. People whose axes agree within its reach share one enumeration."""
    reach = _reach(outer, problem.lattice.step_cost, problem.lattice.paid_steps)
    alike: dict[tuple[Axis, ...], list[int]] = {}
    for person, own in axes.items():
        alike.setdefault(tuple(map(_within, own, reach)), []).append(person)
    for shared, people in alike.items():
        steps = shell(shared, problem.lattice.step_cost, problem.lattice.paid_steps, inner, outer)
        yield from ((person, steps) for person in people)


def _within(axis: Axis, reach: int) -> Axis:
    if isinstance(axis, range):
        return range(max(axis.start, -reach), min(axis.stop, reach + 1))
    return tuple(step for step in axis if abs(step) <= reach)


def shell(axes: tuple[Axis, ...], step_cost: Ints, paid_steps: Ints, inner: int, outer: int) -> Ints:
    """All points of the product of the axes with inner < cost ≤ outer, as (points, features)."""
    # The longest axis comes last, where the inner bound cuts it too.
    order = sorted(range(len(axes)), key=lambda feature: len(axes[feature]))
    points = np.zeros((1, len(axes)), dtype=np.int64)
    spent, reach = np.zeros(1, dtype=np.int64), _reach(outer, step_cost, paid_steps)
    for feature in order:
        if len(axes[feature]) == 1 and feature != order[-1]:
            continue
        steps = np.array(sorted(_within(axes[feature], reach[feature]), key=abs))
        costs = np.minimum(np.abs(steps), paid_steps[feature]) * step_cost[feature]
        floor = inner if feature == order[-1] else -1
        source, choice = ragged_ranges(*(np.searchsorted(costs, limit - spent, "right") for limit in (floor, outer)))
        points, spent = points[source], spent[source] + costs[choice]
        points[:, feature] = steps[choice]
    return points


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
