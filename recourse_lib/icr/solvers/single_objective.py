"""Two optimisers that were made for one objective, on the papers' genome and fitness, for a comparison with theirs.

Each starts from other people's rows, as the papers' search does, and starts again from new ones once it has converged.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from deap import cma
from scipy.optimize import differential_evolution

from recourse_lib.constraints.steps import COST_UNIT
from recourse_lib.core import Floats, Ints
from recourse_lib.icr.problem import Problem

POPULATION = 30
PENALTY = 1e6  # for missing the target; the papers' λ
Loss = Callable[[Floats], Floats]


class _Spent(Exception):
    pass


class _Scored(list[float]):
    """A point as DEAP wants it: larger `fitness` is better."""

    def __init__(self, point: Floats, loss: float) -> None:
        super().__init__(point)
        self.fitness = -loss


def _cma_es(loss: Loss, starts: Floats, rng: np.random.Generator) -> None:
    """Hansen and Ostermeier (2001), around the best start and as wide as the starts."""
    spread = starts.var(axis=0) + 1
    strategy = cma.Strategy(starts[loss(starts).argmin()], sigma=1.0, cmatrix=np.diag(spread), lambda_=POPULATION)
    while 0.2 < strategy.sigma * strategy.diagD.max() < 1e4:  # in steps
        normals = rng.standard_normal((POPULATION, starts.shape[1]))
        points = strategy.centroid + strategy.sigma * normals @ strategy.BD.T
        strategy.update(list(map(_Scored, points, loss(points))))


def _differential_evolution(loss: Loss, starts: Floats, rng: np.random.Generator) -> None:
    """Storn and Price (1997), with SciPy's default strategy, within a box that holds the starts and doing nothing."""
    low, high = starts.min(axis=0).clip(max=0), starts.max(axis=0).clip(min=0)
    bounds = np.column_stack([2 * low - high - 1, 2 * high - low + 1])
    options = {"vectorized": True, "updating": "deferred", "polish": False, "tol": 0}
    differential_evolution(lambda genes: loss(genes.T), bounds, init=starts, seed=rng, **options)


OPTIMISERS = {"cma-es": _cma_es, "differential evolution": _differential_evolution}


def least_costs(
    problem: Problem, person: int, optimiser: str, starts: Ints, evaluations: int, rng: np.random.Generator
) -> Floats:
    """After each evaluation, the cost of the cheapest action so far that meets the target; infinite until there is one.

    `starts` (rows, features) are in steps from the person.
    """
    costs: list[float] = []

    def loss(points: Floats) -> Floats:
        if len(costs) >= evaluations:
            raise _Spent
        who = np.full(len(points), person)
        steps = problem.lattice.within_bounds(who, points.round().astype(np.int64))
        cost, meets = problem.lattice.cost(steps) * COST_UNIT, problem.confidence(who, steps) > problem.targets[0]
        costs.extend(np.where(meets, cost, np.inf))
        return cost + PENALTY * ~meets

    with suppress(_Spent):
        while True:
            OPTIMISERS[optimiser](loss, rng.choice(starts, POPULATION).astype(float), rng)
    return np.minimum.accumulate(costs[:evaluations])
