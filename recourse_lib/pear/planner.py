"""The cheapest accepted sequence of actions, by exact search. PEAR learns its planner; this one needs few features."""

import numpy as np

from recourse_lib.constraints import Schema
from recourse_lib.core import Floats, InputError
from recourse_lib.models import Scorer

SHARES = (1 / 16, 1 / 4, 1 / 2, 1)  # of the way to either end of the range: the values that an action may set
STATE_LIMIT = 100_000


class Planner:
    """Each free feature is set at most once. A state is a point of the grid, on which index 0 is the person's own."""

    def __init__(self, model: Scorer, schema: Schema, person: Floats, shares: tuple[float, ...] = SHARES) -> None:
        schema.require_free("The planner", numbers=True)
        self.person, self.free = person, np.flatnonzero(schema.is_free)
        moves = (np.outer([-own, 1 - own], shares).ravel() for own in person[self.free])
        self.axes = [person[at] + np.append(0, np.unique(m[m != 0])) for at, m in zip(self.free, moves, strict=True)]
        self.shape = tuple(map(len, self.axes))
        if np.prod(self.shape, dtype=float) > STATE_LIMIT:
            raise InputError(f"{len(self.free)} free features give over {STATE_LIMIT:,} states; freeze some.")
        self.indices = np.indices(self.shape).reshape(len(self.shape), -1).T
        self.states = np.tile(person, (len(self.indices), 1))
        self.states[:, self.free] = np.transpose([axis[at] for axis, at in zip(self.axes, self.indices.T, strict=True)])
        self.goals = np.flatnonzero(model.accepts(self.states))

    def plans(self, weights: Floats) -> Floats:
        """The cheapest plan under each of `weights` (n, d, d), as (n, 2d); or (0, 2d) if no state is accepted.

        least(s) = min over the changed features k of least(s with k undone) + the cost of then setting k.
        """
        count, width = len(weights), len(self.person)
        if len(self.goals) == 0:
            return np.empty((0, 2 * width))
        least, last = np.full((len(self.states), count), np.inf), np.zeros((len(self.states), count), dtype=np.int8)
        least[0], depth = 0, (self.indices > 0).sum(axis=1)
        strides = np.cumprod([1, *self.shape[:0:-1]])[::-1]
        for changes in range(1, len(self.free) + 1):
            for axis, feature in enumerate(self.free):
                states = np.flatnonzero((depth == changes) & (self.indices[:, axis] > 0))
                rates = np.where(np.arange(width) == feature, 1, 1 - self.states[states]) @ weights[:, :, feature].T
                size = np.abs(self.states[states, feature] - self.person[feature])
                cost = least[states - self.indices[states, axis] * strides[axis]] + size[:, None] * rates
                last[states] = np.where(cost < least[states] * (1 - 1e-12), axis, last[states])
                least[states] = np.minimum(least[states], cost)
        state = self.goals[least[self.goals].round(12).argmin(axis=0)]
        ends, places, each = self.states[state], np.zeros((count, width)), np.arange(count)
        for _ in self.free:
            axis = last[state, each]
            places[each, self.free[axis]] += depth[state]
            state = state - self.indices[state, axis] * strides[axis]
        return np.hstack([ends, places])
