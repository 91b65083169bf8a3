"""PEAR's world as HARE sees it. An option is a destination for one person's numbers, and a plan leads there.

So both methods advise among the same changes: those that five of PEAR's actions can make. No action may set a category.
"""

from itertools import permutations

import numpy as np
from scipy.special import expit

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.classifiers.network import Network
from recourse_lib.papers.pear.world import LONGEST, Plan, World

NEGLIGIBLE = 0.005  # of a feature's range; a smaller step, such as one dollar, would only cost its fee


class Destinations:
    """A model of rows that hold the scaled features which actions change. It judges a row by where its plan ends."""

    def __init__(self, world: World, state: Floats) -> None:
        self.world, self.state, self.moved = world, state, world.feature[world.functions[:-1]]
        self.person = self.row(state)
        ways = [np.sign(own[0]) + np.sign(own[-1]) for own in np.split(world.amount, world.functions[1:-1])]
        self.schema = Schema(tuple(Column(at, False, direction=int(np.sign(way))) for at, way in enumerate(ways)))
        # The features that stay as they are only add to the first layer's biases.
        first, inputs = world.layers[0], world.inputs(state[None])[0]
        inputs[world.column[self.moved]] = 0
        layers = np.vstack([first[world.column[self.moved]], inputs @ first[:-1] + first[-1]]), *world.layers[1:]
        self.smooth = Network([len(ways), *(each.shape[1] for each in layers)], np.concatenate(layers, axis=None))

    def row(self, states: Floats) -> Floats:
        return self.world.scaled(states)[..., self.moved]

    def _walk(self, rows: Floats) -> tuple[Ints, Floats]:
        wanted = (rows - self.person).reshape(-1, len(self.moved))
        return _nearest_plans(self.world, self.state, np.ascontiguousarray(wanted))

    def plans(self, rows: Floats) -> list[Plan]:
        return [tuple(action for action in own if action >= 0) for own in self._walk(rows)[0].tolist()]

    def routes(self, row: Floats) -> list[Plan]:
        """The plan that leads to one destination, in every order."""
        return sorted(set(permutations(self.plans(row)[0])))

    def ends(self, rows: Floats) -> Floats:
        return self.row(self._walk(rows)[1]).reshape(rows.shape)

    def accepts(self, rows: Floats) -> Bools:
        return self.smooth.margin(self.ends(rows)) > 0

    def probability(self, rows: Floats) -> Floats:
        return expit(self.smooth.margin(self.ends(rows)))

    def loss_gradient(self, rows: Floats) -> Floats:
        return self.smooth.loss_gradient(rows)


@compiled
def _nearest_plans(world: World, state: Floats, wanted: Floats) -> tuple[Ints, Floats]:
    """Each step ends as near to the `wanted` scaled change as it can. None turns back, so any order works."""
    plans, ends = np.full((len(wanted), LONGEST), -1), np.empty((len(wanted), len(state)))
    for row in range(len(wanted)):
        end = ends[row]
        end[:] = state
        for step in range(LONGEST):
            most = 0.0
            for function in range(wanted.shape[1]):
                first, last = world.functions[function], world.functions[function + 1]
                k = world.feature[first]
                left = wanted[row, function] - (end[k] - state[k]) / world.span[k]
                if left * wanted[row, function] <= 0:
                    continue
                above = first + np.searchsorted(world.amount[first:last], left * world.span[k])
                for action in range(max(above - 1, first), min(above + 1, last)):
                    move, after = world.amount[action] / world.span[k], end[k] + world.amount[action]
                    gain = left**2 - (left - move) ** 2
                    if gain > most and abs(move) >= NEGLIGIBLE and 0 <= after <= world.ceiling[k]:
                        most, plans[row, step] = gain, action
            if most == 0:
                break
            end[world.feature[plans[row, step]]] += world.amount[plans[row, step]]
    return plans, ends
