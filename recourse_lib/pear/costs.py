"""What a sequence of actions costs when a feature is easier to change once its parents are high.

An action sets one feature k from its value in the state s, at a cost of |Δₖ|·(w_kk + Σⱼ w_jk·(1 − sⱼ)) over k's
parents j. So order matters, and a sequence's cost is linear in the weights w, a (d, d) matrix.

A plan is a row of 2d numbers: the destination, then each feature's place in the order.
"""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from recourse_lib.core import Bools, Floats, Ints, stream

WEIGHT_RANGE = 10.0  # a weight lies within this factor of 1, and its logarithm is uniform


def assumed_graph(free: Bools, seed: int) -> Bools:
    """(d, d), true at [parent, child] and on the diagonal: in a random order, each free feature depends on the last."""
    order, graph = stream(seed, "graph").permutation(np.flatnonzero(free)), np.diag(free)
    graph[order[:-1], order[1:]] = True
    return graph


def draw_weights(graph: Bools, count: int, rng: np.random.Generator) -> Floats:
    """(count, d, d), zero off the graph."""
    return graph * WEIGHT_RANGE ** rng.uniform(-1, 1, (count, *graph.shape))


def efforts(people: Floats, plans: Floats) -> Floats:
    """(plans, d, d): what each weight is multiplied by, so that the cost is the sum of `weights * efforts`."""
    ends, places = np.split(plans, 2, axis=-1)
    states = np.where(places[:, :, None] < places[:, None, :], ends[:, :, None], people[..., :, None])
    return np.where(np.eye(ends.shape[1], dtype=bool), 1, 1 - states) * np.abs(ends - people)[:, None, :]


@dataclass(frozen=True)
class GraphCosts:
    """Simulated users. One follows a plan in its order, and reaches a bare destination in their cheapest order."""

    people: Floats
    weights: Floats  # (people, d, d)

    def dislike(self, who: Ints, options: Floats) -> Floats:
        people, weights = self.people[who], self.weights[who]
        if options.shape[1] > people.shape[1]:
            return (weights * efforts(people, options)).sum(axis=(1, 2))
        places, movers = np.zeros(options.shape), np.flatnonzero(self.weights.any(axis=(0, 1)))
        least = np.full(len(who), np.inf)
        for order in permutations(range(len(movers))):
            places[:, movers] = order
            least = np.minimum(least, self.dislike(who, np.hstack([options, places])))
        return least
