"""One person's whole trade-off: the actions that no other beats on cost, improvement and acceptance at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import moocore
import numpy as np

from recourse_lib.base import Floats, InputError, Ints, streams_by_row
from recourse_lib.base.schema.steps import COST_UNIT
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers.exact import has_more_points, next_radius, shell
from recourse_lib.papers.icr.solvers.genetic import first_generation
from recourse_lib.papers.icr.solvers.selection import keeping_global_state, select
from recourse_lib.papers.icr.solvers.variation import GaSettings, front_offspring

ACTION_LIMIT = 5_000_000
DECIMALS = 9  # of a confidence, so that its last bits put no action on the front


@dataclass(frozen=True)
class Front:
    """Sorted by cost. `losses` (actions, objectives) holds the cost, then minus each confidence."""

    steps: Ints
    losses: Floats

    def __getitem__(self, chosen: Any) -> "Front":
        return Front(self.steps[chosen], self.losses[chosen])

    def __add__(self, other: "Front") -> "Front":
        return Front(np.concatenate([self.steps, other.steps]), np.concatenate([self.losses, other.losses]))

    def merged(self, other: "Front") -> "Front":
        """The actions of both that none beats. Of equal ones, the first stays."""
        kept = (both := self + other)[moocore.is_nondominated(both.losses)]
        return kept[np.lexsort(kept.losses.T[::-1])]


def hypervolume(costs: Floats, confidences: Floats, max_cost: float) -> float:
    """The share of the box of costs up to `max_cost` and confidences (actions, kinds) from 0 to 1 that is beaten."""
    losses = np.column_stack([costs / max_cost, 1 - confidences])
    return float(moocore.hypervolume(losses, ref=np.ones(losses.shape[1])))


def _scored(problem: Problem, steps: Ints) -> Front:
    who = np.zeros(len(steps), dtype=np.int64)
    confidences: Sequence[Floats] = problem.each_confidence(who, steps)
    losses = np.column_stack([problem.lattice.cost(steps) * COST_UNIT, *(-each for each in confidences)])
    return Front(steps, losses.round(DECIMALS))


def _doing_nothing(problem: Problem) -> Front:
    return _scored(problem, np.zeros((1, len(problem.lattice.columns)), dtype=np.int64))


def exact_front(problem: Problem, max_cost: float) -> Front:
    """The front of the problem's one person, from every action on the lattice that costs up to `max_cost`."""
    axes, prices = problem.axes(0), (problem.lattice.step_cost, problem.lattice.paid_steps)
    radii, last = [0], round(max_cost / COST_UNIT)
    while radii[-1] < last:
        radii.append(min(last, next_radius(radii[-1], problem.lattice.step_cost)))
        if has_more_points(axes, *prices, radii[-1], ACTION_LIMIT):
            remedy = f"Lower max_cost to {radii[-2] * COST_UNIT:.3g}, or use the solver 'nsga-ii'."
            raise InputError(f"Over {ACTION_LIMIT:,} actions cost up to {max_cost:g}. {remedy}")
    front = _doing_nothing(problem)
    for inner, outer in pairwise(radii):
        for steps in shell(axes, *prices, inner, outer):
            front = front.merged(_scored(problem, steps))
    return front


def genetic_front(problem: Problem, max_cost: float, selector: str, pool: Floats, ga: GaSettings, seed: int) -> Front:
    """The front of the last generation of NSGA-II or NSGA-III on the real objectives.

    The start and the crossover are the papers'. Their mutation hardly ever fires and could not fill a front, so
    here every child that is not a cross mutates one gene: it is released to zero, or takes a random step.
    """
    who, (rng,) = np.zeros(1, dtype=np.int64), streams_by_row(problem.people, seed, "front")
    genomes = np.unique(first_generation(problem, who, pool, ga, seed)[0][0], axis=0)
    population = _scored(problem, genomes)
    with keeping_global_state():
        for generation in count():
            # An action above the cost limit earns nothing, so the search is drawn back below it.
            losses = population.losses.copy()
            losses[losses[:, 0] > max_cost + COST_UNIT, 1:] = 0
            kept = select(selector, losses, min(ga.population, len(losses)), int(rng.integers(2**32)))
            population = population[kept]
            if generation == ga.generations:
                break
            children = problem.lattice.within_bounds(
                who, front_offspring(population.steps, problem.lattice.whole, ga, rng)
            )
            _, first = np.unique(np.concatenate([population.steps, children]), axis=0, return_index=True)
            population += _scored(problem, children[first[first >= len(kept)] - len(kept)])
    return _doing_nothing(problem).merged(population[population.losses[:, 0] <= max_cost + COST_UNIT])
