"""What PEAR believes about a person's weights.

Its authors move 100 particles by rejection and four steps of slice sampling. The prior is six tight clusters, so here
a fixed sample of it is reweighted, and the particles are drawn from that.
"""

import numpy as np
from scipy.special import log_softmax, softmax

from recourse_lib.base import Floats
from recourse_lib.papers.pear.world import World

DRAWS, PARTICLES, DENSEST = 3000, 100, 25
TEMPERATURE = 0.9


def log_chances(costs: Floats, logistic: bool) -> Floats:
    """That each plan along the last axis is chosen: a softmax of −0.9·cost, or else the first of the cheapest."""
    if logistic:
        return log_softmax(-TEMPERATURE * costs, axis=-1)
    return np.where(np.arange(costs.shape[-1]) == costs.round(9).argmin(axis=-1)[..., None], 0, -np.inf)


class Posterior:
    """`graph` is 1 for the weights that PEAR knows of. `estimate` starts as the prior's mean."""

    def __init__(self, world: World, graph: Floats, logistic: bool, rng: np.random.Generator) -> None:
        draws = world.draw_weights(DRAWS, rng)
        self.log_prior = -0.5 * np.min([((draws - mean) ** 2) @ graph for mean in world.means], axis=0)
        self.draws, self.log_likelihood, self.logistic, self.rng = draws * graph, np.zeros(DRAWS), logistic, rng
        self.particles, self.estimate = self.draws[:PARTICLES], world.means.mean(axis=0) * graph

    def hear(self, costs: Floats, chosen: int) -> bool:
        """`costs` is (draws, plans). False, with nothing changed, if no draw would have answered so."""
        updated = self.log_likelihood + log_chances(costs, self.logistic)[:, chosen]
        if not np.isfinite(updated).any():
            return False
        drawn = self.rng.choice(DRAWS, PARTICLES, p=softmax(updated))
        densest = drawn[np.argsort(-(updated + self.log_prior)[drawn], kind="stable")[:DENSEST]]
        self.log_likelihood, self.particles, self.estimate = (
            updated,
            self.draws[drawn],
            self.draws[densest].mean(axis=0),
        )
        return True
