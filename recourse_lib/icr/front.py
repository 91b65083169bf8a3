"""One person's whole trade-off: the actions that no other beats on cost, improvement and acceptance at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import moocore
import numpy as np

from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.errors import InputError
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.icr.exact import ACTION_LIMIT, next_radius, shell
from recourse_lib.icr.genetic import first_generation
from recourse_lib.icr.problem import COST_UNIT, Problem
from recourse_lib.icr.selection import keeping_global_state, select
from recourse_lib.icr.variation import CROSSOVER_RATE, OFFSPRING_PER_PARENT, SWAP_RATE, Effort, mutation_steps

DECIMALS = 9  # of a confidence, so that its last bits put no action on the front
RELEASE_RATE = 0.3


@dataclass(frozen=True)
class Front:
    """Sorted by cost. `losses` (actions, objectives) holds the cost, then minus each confidence."""

    steps: Ints
    losses: Floats

    def merged(self, other: "Front") -> "Front":
        """The actions of both that none beats. Of equal ones, the first stays."""
        steps, losses = np.concatenate([self.steps, other.steps]), np.concatenate([self.losses, other.losses])
        kept = np.flatnonzero(moocore.is_nondominated(losses))
        kept = kept[np.lexsort(losses[kept].T[::-1])]
        return Front(steps[kept], losses[kept])


def hypervolume(costs: Floats, confidences: Floats, max_cost: float) -> float:
    """The share of the box of costs up to `max_cost` and confidences (actions, kinds) from 0 to 1 that is beaten."""
    losses = np.column_stack([costs / max_cost, 1 - confidences])
    return float(moocore.hypervolume(losses, ref=np.ones(losses.shape[1])))


def _scored(problem: Problem, steps: Ints) -> Front:
    who = np.zeros(len(steps), dtype=np.int64)
    confidences: Sequence[Floats] = problem.each_confidence(who, steps)
    return Front(
        steps, np.column_stack([problem.cost(steps) * COST_UNIT, *(-each for each in confidences)]).round(DECIMALS)
    )


def _doing_nothing(problem: Problem) -> Front:
    return _scored(problem, np.zeros((1, len(problem.columns)), dtype=np.int64))


def exact_front(problem: Problem, max_cost: float) -> Front:
    """The front of the problem's one person, from every action on the lattice that costs up to `max_cost`."""
    front, axes, last = _doing_nothing(problem), problem.axes(0), round(max_cost / COST_UNIT)
    inner = tried = 0
    while inner < last:
        outer = min(last, next_radius(inner, problem.step_cost))
        steps = shell(axes, problem.step_cost, problem.paid_steps, inner, outer)
        if (tried := tried + len(steps)) > ACTION_LIMIT:
            raise InputError(
                f"Over {ACTION_LIMIT:,} actions cost up to {max_cost:g}. "
                f"Lower max_cost to {inner * COST_UNIT:.3g}, or use the solver 'nsga-ii'."
            )
        front, inner = front.merged(_scored(problem, steps)), outer
    return front


def genetic_front(problem: Problem, max_cost: float, selector: str, pool: Floats, effort: Effort, seed: int) -> Front:
    """The front of the last generation of NSGA-II or NSGA-III on the real objectives.

    The start and the crossover are the papers'. Their mutation hardly ever fires and could not fill a front, so
    here every child that is not a cross mutates one gene: it is released to zero, or takes a random step.
    """
    who, (rng,) = np.zeros(1, dtype=np.int64), streams_by_row(problem.people, seed, "front")
    genomes = np.unique(first_generation(problem, who, pool, effort, seed)[0][0], axis=0)
    population = _scored(problem, genomes)
    with keeping_global_state():
        for generation in count():
            # An action above the cost limit earns nothing, so the search is drawn back below it.
            losses = population.losses.copy()
            losses[losses[:, 0] > max_cost + COST_UNIT, 1:] = 0
            kept = select(selector, losses, min(effort.population, len(losses)), int(rng.integers(2**32)))
            population = Front(population.steps[kept], population.losses[kept])
            if generation == effort.generations:
                break
            children = problem.within_bounds(who, _offspring(population.steps, problem, effort, rng))
            _, first = np.unique(np.concatenate([population.steps, children]), axis=0, return_index=True)
            new = _scored(problem, children[first[first >= len(kept)] - len(kept)])
            population = Front(
                np.concatenate([population.steps, new.steps]), np.concatenate([population.losses, new.losses])
            )
    affordable = population.losses[:, 0] <= max_cost + COST_UNIT
    return _doing_nothing(problem).merged(Front(population.steps[affordable], population.losses[affordable]))


def _offspring(parents: Ints, problem: Problem, effort: Effort, rng: np.random.Generator) -> Ints:
    size = OFFSPRING_PER_PARENT * effort.population
    children, mates = parents[rng.integers(len(parents), size=(2, size))]
    crossed = rng.random(size) < CROSSOVER_RATE
    children = np.where(crossed[:, None] & (rng.random(children.shape) < SWAP_RATE), mates, children)
    mutant = np.flatnonzero(~crossed)
    gene, draw = rng.integers(children.shape[1], size=len(mutant)), rng.standard_normal(len(mutant))
    moved = children[mutant, gene] + mutation_steps(draw, problem.whole[gene])
    children[mutant, gene] = np.where(rng.random(len(mutant)) < RELEASE_RATE, 0, moved)
    return children
