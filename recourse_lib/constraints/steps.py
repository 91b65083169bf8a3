"""The actions that people can take in an SCM: whole steps from their own values, and what those cost."""

from collections.abc import Sequence

import numpy as np

from recourse_lib.constraints.lattice import Lattice
from recourse_lib.constraints.schema import Schema
from recourse_lib.core import Bools, Floats, InputError, Ints

COST_UNIT = 1e-9  # costs are counted in whole units, so that ties are exact
UNBOUNDED = 1 << 40
DEAREST_STEP = 10**13  # in those units; beyond it a long action's cost would overflow


class StepLattice:
    """For `people` (people, features), on the features `names`. An action is a number of steps for each of those.

    Zero steps leave a feature to follow its parents, so holding it in place costs one step.
    """

    def __init__(self, schema: Schema, names: Sequence[str], people: Floats) -> None:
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
        self.origin = people[:, self.columns]
        self.starts_outside = bool(((self.origin < self.low) | (self.origin > self.high)).any())
        self.fewest = np.ceil((self.low - self.origin) / self.step - 1e-9).clip(-UNBOUNDED, 0).astype(np.int64)
        self.most = np.floor((self.high - self.origin) / self.step + 1e-9).clip(0, UNBOUNDED).astype(np.int64)
        self.fewest *= [not column.frozen and column.direction <= 0 for column in columns]
        self.most *= [not column.frozen and column.direction >= 0 for column in columns]

    def cost(self, steps: Ints) -> Ints:
        """Σ unit cost · |δ|, in `COST_UNIT`s: (..., names) → (...)."""
        return np.minimum(np.abs(steps), self.paid_steps) @ self.step_cost

    def within_bounds(self, who: Ints, steps: Ints) -> Ints:
        return np.clip(steps, self.fewest[who], self.most[who])

    def reaches_range(self, who: Ints, steps: Ints) -> Bools:
        """For someone who starts outside a range, a step that does not reach it is no action."""
        values, slack = self.origin[who] + steps * self.step, 1e-9 * self.step
        return ((steps == 0) | ((values >= self.low - slack) & (values <= self.high + slack))).all(axis=1)

    def settings(self, who: Ints, steps: Ints) -> Floats:
        """The values that the steps set: (actions, features), NaN where left alone."""
        do = np.full((self.width, len(who)), np.nan)
        for axis, column in enumerate(self.columns):
            value = self.origin[who, axis] + steps[:, axis] * self.step[axis]
            do[column] = np.where(steps[:, axis] == 0, np.nan, value.clip(self.low[axis], self.high[axis]))
        return do.T

    def of(self, person: int, reach: int) -> Lattice:
        """One person's actions of at most `reach` steps a feature, as the default search takes them."""
        fewest, most = (each[person].clip(-reach, reach) * 1.0 for each in (self.fewest, self.most))
        return Lattice(0 * self.step, fewest, most, np.ones(len(most)), self.step_cost * 1.0, self.paid_steps == 1)
