"""PEAR's questions: a posterior over the graph's weights, and pairs picked by expected utility of selection."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.hare.bayesian import Inquiries
from recourse_lib.hare.belief import ERROR_RATE
from recourse_lib.hare.dialogue import SAME
from recourse_lib.hare.pear.costs import draw_weights, efforts
from recourse_lib.hare.pear.planner import Planner
from recourse_lib.hare.space import Space

PARTICLES = 1000
PLANNED = 100  # of the particles, whose cheapest plans are the options


def boundary_plans(space: Space, person: Floats, weights: Floats) -> Floats:
    """The distinct cheapest plans, each then shortened to the boundary as HARE's options are."""
    ends, places = np.split(np.unique(Planner(space.model, space.schema, person).plans(weights), axis=0), 2, axis=1)
    return np.hstack([space.pull(np.tile(person, (len(ends), 1)), ends), places])


@dataclass(frozen=True, eq=False)
class Pear:
    """It assumes that everyone's costs follow `graph`. Its options and its advice are plans."""

    budget: int
    graph: Bools

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> Inquiries:
        starts = np.hstack([starts, np.broadcast_to(np.arange(starts.shape[1]), starts.shape)])
        return Inquiries([_Elicitation(self, space, *pair, seed) for pair in zip(people, starts, strict=True)], starts)


class _Elicitation:
    def __init__(self, policy: Pear, space: Space, person: Floats, start: Floats, seed: int) -> None:
        (rng,) = streams_by_row(person[None], seed, "pear")
        self.person, self.left = person, policy.budget
        self.weights, self.posterior = draw_weights(policy.graph, PARTICLES, rng), np.full(PARTICLES, 1 / PARTICLES)
        if (key := (person.tobytes(), seed, policy.graph.tobytes())) not in space.pools:
            space.pools[key] = boundary_plans(space, person, self.weights[:PLANNED])
        # The generator's start serves only a person for whom the grid has no accepted state.
        self.plans = space.pools[key] if len(space.pools[key]) else start[None]
        self.costs = self._costs(self.plans)
        self.asked = np.tri(len(self.plans), dtype=bool)
        self.best = self.plans[0]

    def _costs(self, plans: Floats) -> Floats:
        """(particles, plans)."""
        return self.weights.reshape(PARTICLES, -1) @ efforts(self.person, plans).reshape(len(plans), -1).T

    def hear(self, a: Floats, b: Floats, prefers_b: float) -> None:
        first, second = self._costs(np.stack([a, b])).T
        self.posterior *= np.where((second <= first) == (prefers_b > SAME), 1 - ERROR_RATE, ERROR_RATE)
        self.posterior /= self.posterior.sum()
        self.left -= 1

    def next_pair(self) -> tuple[Floats, Floats] | None:
        """The new pair of least E[min(cost of a, cost of b)]. Also renews `best`, the plan of least expected cost."""
        self.best = self.plans[(self.posterior @ self.costs).round(12).argmin()]
        if self.left <= 0 or self.asked.all():
            return None
        chosen = np.array([self.posterior @ np.minimum(own[:, None], self.costs) for own in self.costs.T])
        pair = np.unravel_index(np.where(self.asked, np.inf, chosen.round(12)).argmin(), chosen.shape)
        self.asked[pair] = True
        return self.plans[pair[0]], self.plans[pair[1]]
