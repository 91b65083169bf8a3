"""PEAR's questions: a posterior over the graph's weights, and pairs picked by expected utility of selection."""

from collections.abc import Callable

import numpy as np

from recourse_lib.core import Floats, streams_by_row
from recourse_lib.hare.policies.belief import ERROR_RATE
from recourse_lib.hare.policies.protocol import PersonalSpace
from recourse_lib.hare.space import Space
from recourse_lib.pear.costs import GraphCosts, assumed_graph, draw_weights, efforts
from recourse_lib.pear.planner import Planner

PARTICLES = 1000
PLANNED = 100  # of the particles, whose cheapest plans are the options


def boundary_plans(space: Space, person: Floats, weights: Floats) -> Floats:
    """The distinct cheapest plans, each then shortened to the boundary as HARE's options are."""
    ends, places = np.split(np.unique(Planner(space.model, space.schema, person).plans(weights), axis=0), 2, axis=1)
    return np.hstack([space.pull(np.tile(person, (len(ends), 1)), ends), places])


class Pear:
    """It assumes that everyone's costs follow the graph that the seed draws. Its options and its advice are plans."""

    remembers = True

    def __init__(self, space: PersonalSpace) -> None:
        self.person, self.left, pools = space.person, space.budget, space.shared.pools
        (rng,) = streams_by_row(space.person[None], space.seed, "pear")
        self.weights = draw_weights(assumed_graph(space.shared.schema.is_free, space.seed), PARTICLES, rng)
        self.posterior = np.full(PARTICLES, 1 / PARTICLES)
        if (key := (self.person.tobytes(), space.seed, "pear")) not in pools:
            pools[key] = boundary_plans(space.shared, self.person, self.weights[:PLANNED])
        # The generator's start serves only a person for whom the grid has no accepted state.
        self.plans = pools[key] if len(pools[key]) else np.append(space.start, range(len(self.person)))[None]
        self.costs = self._costs(self.plans)
        self.asked = np.tri(len(self.plans), dtype=bool)
        self.best = self.plans[0]

    def _costs(self, plans: Floats) -> Floats:
        """(particles, plans)."""
        return self.weights.reshape(PARTICLES, -1) @ efforts(self.person, plans).reshape(len(plans), -1).T

    def tell(self, a: Floats, b: Floats, answer: str) -> None:
        first, second = self._costs(np.stack([a, b])).T
        self.posterior *= np.where((second <= first) == (answer == "b"), 1 - ERROR_RATE, ERROR_RATE)
        self.posterior /= self.posterior.sum()
        self.left -= 1

    def ask(self) -> tuple[Floats, Floats] | None:
        """The new pair of least E[min(cost of a, cost of b)]. Also renews `best`, the plan of least expected cost."""
        self.best = self.plans[(self.posterior @ self.costs).round(12).argmin()]
        if self.left <= 0 or self.asked.all():
            return None
        chosen = np.array([self.posterior @ np.minimum(own[:, None], self.costs) for own in self.costs.T])
        pair = np.unravel_index(np.where(self.asked, np.inf, chosen.round(12)).argmin(), chosen.shape)
        self.asked[pair] = True
        return self.plans[pair[0]], self.plans[pair[1]]


def regret(space: Space, users: GraphCosts, starts: Floats) -> Callable[[Floats], Floats]:
    """From advice to the share of its cost that the planner would have saved, had it known the true weights."""
    everyone = np.arange(len(starts))
    least = users.dislike(everyone, starts)
    for user in everyone[:, None]:
        if len(plan := boundary_plans(space, users.people[user[0]], users.weights[user])):
            least[user] = users.dislike(user, plan)
    return lambda advice: 1 - least / users.dislike(everyone, advice)
