"""The actions that people can take in an SCM: whole steps from their own values, and what those cost."""

from collections.abc import Sequence

import numpy as np

from recourse_lib.base import Bools, Floats, InputError, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.schema.grid import Grid
from recourse_lib.base.schema.lattice import Lattice
from recourse_lib.base.schema.schema import Schema

COST_UNIT = 1e-9  # costs are counted in whole units, so that ties are exact
UNBOUNDED = 1 << 40
DEAREST_STEP = 10**13  # in those units; beyond it a long action's cost would overflow


class StepLattice:
    """For `people` (people, features), on the features `names`. An action is a number of steps for each of those.

    Zero steps leave a feature to follow its parents, so holding it in place costs one step. With `ends`, a step that
    would pass an end of a range stops at that end.
    """

    def __init__(self, schema: Schema, names: Sequence[str], people: Floats, *, ends: bool = False) -> None:
        self.names, self.width, columns = names, len(schema.columns), [schema[name] for name in names]
        self.columns = [schema.names.index(name) for name in names]
        self.step = np.array([column.step for column in columns], dtype=float)
        self.whole = np.array([column.whole for column in columns])
        self.step_cost = np.array([round(c.step * c.weight / c.span / COST_UNIT) for c in columns])
        for name, cost in zip(names, self.step_cost.tolist(), strict=True):
            if not 1 <= cost <= DEAREST_STEP:
                raise InputError(f"A step of {name} must cost from {COST_UNIT:g} to {DEAREST_STEP * COST_UNIT:g}.")
        self.paid_steps = np.array([1 if column.levels else UNBOUNDED for column in columns])
        self.low, self.high = np.array([column.ends for column in columns], dtype=float).T
        if ends:
            self.low, self.high = np.where(self.whole, [np.ceil(self.low), np.floor(self.high)], [self.low, self.high])
        self.origin = np.ascontiguousarray(people[:, self.columns])
        self._scales = np.array([self.step, self.low, self.high])
        self.starts_outside = bool(((self.origin < self.low) | (self.origin > self.high)).any())
        # The steps that land in range. For someone who starts outside it, zero is not among them.
        slack = 1 - 1e-9 if ends else 1e-9
        self.first = np.ceil((self.low - self.origin) / self.step - slack).clip(-UNBOUNDED, UNBOUNDED).astype(np.int64)
        self.last = np.floor((self.high - self.origin) / self.step + slack).clip(-UNBOUNDED, UNBOUNDED).astype(np.int64)
        self.fewest, self.most = np.minimum(self.first, 0), np.maximum(self.last, 0)
        self.fewest *= [not column.frozen and column.direction <= 0 for column in columns]
        self.most *= [not column.frozen and column.direction >= 0 for column in columns]

    def cost(self, steps: Ints) -> Ints:
        """Σ unit cost · |δ|, in `COST_UNIT`s: (..., names) → (...)."""
        flat = np.ascontiguousarray(steps, dtype=np.int64).reshape(-1, len(self.names))
        return _cost(flat, self.paid_steps, self.step_cost).reshape(steps.shape[:-1])

    def within_bounds(self, who: Ints, steps: Ints) -> Ints:
        return np.minimum(np.maximum(steps, self.fewest.take(who, axis=0)), self.most.take(who, axis=0))

    def reaches_range(self, who: Ints, steps: Ints) -> Bools:
        """For someone who starts outside a range, a step that does not reach it is no action."""
        return ((steps == 0) | ((self.first[who] <= steps) & (steps <= self.last[who]))).all(axis=1)

    def nearest(self, person: int, feature: int) -> tuple[int, int]:
        """The shortest steps down and up that are actions, if there are any that way."""
        return min(-1, int(self.last[person, feature])), max(1, int(self.first[person, feature]))

    def paid(self, do: Floats) -> Floats:
        """The cost of each person's action (people, features), from the values that it sets and not from its steps."""
        steps = np.nan_to_num(np.abs(do[:, self.columns] - self.origin)) / self.step
        return np.minimum(steps, self.paid_steps) @ self.step_cost * COST_UNIT

    def settings(self, who: Ints, steps: Ints) -> Floats:
        """The values that the steps set: (actions, features), NaN where left alone."""
        do = np.full((self.width, len(who)), np.nan)
        do[self.columns] = _settings(self.origin.take(who, axis=0), np.ascontiguousarray(steps), self._scales)
        return do.T

    def of(self, person: int, reach: int) -> Lattice:
        """One person's actions of at most `reach` steps a feature, as the default search takes them."""
        fewest, most = (each[person].clip(-reach, reach) * 1.0 for each in (self.fewest, self.most))
        grid = Grid(np.ones(len(most)))
        return Lattice(0 * self.step, fewest, most, grid, self.step_cost * 1.0, self.paid_steps == 1)


@compiled
def _cost(steps: Ints, paid_steps: Ints, step_cost: Ints) -> Ints:
    cost = np.zeros(len(steps), dtype=np.int64)
    for action in range(len(steps)):
        for axis in range(len(step_cost)):
            cost[action] += min(abs(steps[action, axis]), paid_steps[axis]) * step_cost[axis]
    return cost


@compiled
def _settings(origins: Floats, steps: Ints, scales: Floats) -> Floats:
    values = np.empty((steps.shape[1], len(steps)))
    for axis in range(len(values)):
        step, low, high = scales[0, axis], scales[1, axis], scales[2, axis]
        for action in range(len(steps)):
            value = min(max(origins[action, axis] + steps[action, axis] * step, low), high)
            values[axis, action] = value if steps[action, axis] else np.nan
    return values
