"""The papers' genetic search, for all people at once.

Each generation adds twice the population in offspring, and the best survive: feasible before infeasible, then
cheapest first. That is the order of the authors' fitness λ·[confidence > target] − cost, and with one objective
their NSGA-II selection is this truncation. Equal fitness is settled by a hash of the genome.

Four shortcuts leave the distribution of results as it is:
- a population is kept as its distinct genomes and their counts;
- a child too dear to survive is never scored, and no action is scored twice;
- where genomes differ in one gene at most, crossover is copying;
- a population of one genome jumps to the next generation in which a mutation beats it.

With a `selector`, DEAP's NSGA-II or NSGA-III picks among the individuals of equal fitness that straddle the last
place. That is all they can decide, since with one objective their fronts are the levels of fitness. They keep
ties alive, so one further shortcut is not exact: a population of equal fitness also waits for a better mutation.
"""

from functools import lru_cache

import numpy as np

from recourse_lib.base import Bools, Floats, Ints, derive_seed, stream, streams_by_row
from recourse_lib.base.compiled import distinct, hash_rows
from recourse_lib.papers.icr.problem import Problem, Solution
from recourse_lib.papers.icr.solvers.generation import (
    Genomes,
    bounds_of,
    breed,
    mutants,
    new_memory,
    ranking,
    recall,
    remember,
)
from recourse_lib.papers.icr.solvers.selection import keeping_global_state, select
from recourse_lib.papers.icr.solvers.variation import GaSettings, Schedule, draw_schedule

INFEASIBLE = 1 << 60  # added to the cost of an action that misses its target
HASH_BITS = 48  # the bits of a key above these say whose genome it is
PEOPLE_AT_ONCE = 256


def solve_genetic(
    problem: Problem, wanted: Bools, pool: Floats, ga: GaSettings, seed: int, selector: str | None = None
) -> Solution:
    """The best action found for each wanted (target, person), starting from rows of `pool` (rows, features)."""
    solution = Solution.empty(problem)
    schedule = _schedule(ga, tuple(problem.lattice.whole), seed)
    for start in range(0, len(problem.people), PEOPLE_AT_ONCE):
        row, person = np.nonzero(wanted[:, start : start + PEOPLE_AT_ONCE])
        if len(row):
            person = person + start
            genomes, line = first_generation(problem, person, pool, ga, seed)
            evolution = _Evolution(problem, person, problem.targets[row], schedule, ga, line, selector)
            with keeping_global_state():
                steps, found = evolution.run(genomes)
            solution.steps[row[found], person[found]] = steps[found]
            solution.found[row, person] = found
    return solution


@lru_cache(maxsize=3)
def _schedule(ga: GaSettings, whole: tuple[bool, ...], seed: int) -> Schedule:
    return draw_schedule(ga, np.array(whole), stream(seed, "script"))


def first_generation(problem: Problem, who: Ints, pool: Floats, ga: GaSettings, seed: int) -> tuple[Ints, Ints]:
    """Random rows of the pool minus the person, rounded: (people, population, features). Also their schedule lines."""
    people, which = np.unique(who, return_inverse=True)
    streams, lattice = streams_by_row(problem.people[people], seed, "start"), problem.lattice
    rows = np.array([rng.integers(len(pool), size=ga.population) for rng in streams])
    steps = np.round((pool[:, lattice.columns][rows] - lattice.origin[people, None]) / lattice.step)
    lines = np.array([rng.integers(2 * ga.generations) for rng in streams])
    return lattice.within_bounds(people[:, None], steps.astype(np.int64))[which], lines[which]


def _keys(owner: Ints, hashes: Ints) -> Ints:
    return owner << HASH_BITS | hashes & ((1 << HASH_BITS) - 1)


class _Evolution:
    """Searches that advance together, each on its own clock. Search i is for `person[i]` and `target[i]`."""

    def __init__(
        self,
        problem: Problem,
        person: Ints,
        target: Floats,
        schedule: Schedule,
        ga: GaSettings,
        line: Ints,
        selector: str | None,
    ) -> None:
        self.problem, self.person, self.target, self.schedule = problem, person, target, schedule
        self.size, self.line, self.selector = ga.population, line.copy(), selector
        self.remaining = np.full(len(person), ga.generations)
        self.known, lattice = new_memory(), problem.lattice
        limits = lattice.fewest[person], lattice.most[person], lattice.paid_steps, lattice.step_cost
        self.gene_limits = np.stack(np.broadcast_arrays(*limits), axis=-1)

    def run(self, genomes: Ints) -> tuple[Ints, Bools]:
        searches, size, features = genomes.shape
        best, loss = np.zeros((searches, features), dtype=np.int64), np.zeros(searches, dtype=np.int64)
        nothing = np.empty(0, dtype=np.int64)
        population = Genomes(nothing, best[:0], nothing, nothing, nothing)
        owners = np.repeat(np.arange(searches), size)
        population = self._select(population, nothing, owners, genomes.reshape(-1, features))
        while True:
            bounds = bounds_of(population.search)
            leaders, sizes = population.at(bounds[:-1]), np.diff(bounds)
            best[leaders.search], loss[leaders.search] = leaders.genes, leaders.loss
            settled = population.loss[bounds[1:] - 1] == leaders.loss if self.selector else sizes == 1
            if settled.any():
                self._skip_ahead(population.at(np.repeat(settled, sizes)))
            if not (going := self.remaining[leaders.search] > 0).any():
                return best, loss < INFEASIBLE
            population = population if going.all() else population.at(np.repeat(going, sizes))
            offspring = breed(population, self.schedule, self.line, self.gene_limits)
            self._advance(leaders.search[going], 1)
            population = self._select(population, *offspring)

    def _advance(self, search: Ints, generations: Ints | int) -> None:
        self.remaining[search] -= generations
        self.line[search] = (self.line[search] + generations) % self.schedule.lines

    def _loss(self, search: Ints, genes: Ints, key: Ints) -> Ints:
        who = self.person[search]
        actions = _keys(who, key)
        confidence = recall(self.known, actions)
        if len(new := np.flatnonzero(np.isnan(confidence))):
            first, inverse = distinct(actions[new])
            scores = self.problem.confidence(who[new[first]], genes.take(new[first], axis=0))
            remember(self.known, actions[new[first]], scores)
            confidence[new] = scores[inverse]
        return self.problem.lattice.cost(genes) + INFEASIBLE * (confidence <= self.target[search])

    def _skip_ahead(self, alone: Genomes) -> None:
        entry, move, genes = mutants(alone, self.schedule, self.line, self.remaining, self.gene_limits)
        key = _keys(alone.search[entry], hash_rows(genes))
        loss = self._loss(alone.search[entry], genes, key)
        beats = loss < alone.loss[entry]
        if self.selector is None:
            beats |= (loss == alone.loss[entry]) & (key < alone.key[entry])
        skipped = self.remaining.copy()
        np.minimum.at(
            skipped, alone.search[entry[beats]], self.schedule.wait[self.line[alone.search[entry[beats]]], move[beats]]
        )
        resting = alone.search[bounds_of(alone.search)[:-1]]
        self._advance(resting, skipped[resting])

    def _select(self, old: Genomes, with_copies: Ints, search: Ints, genes: Ints) -> Genomes:
        """Add copies and children to the populations, and keep the best `size` of each."""
        keys = _keys(search, hash_rows(genes))
        first, inverse = distinct(np.concatenate([old.key, keys]))
        count, new = np.bincount(inverse), first[len(old.key) :] - len(old.key)
        count[: len(old.key)] += with_copies - 1
        search, genes, keys = search[new], genes.take(new, axis=0), keys[new]
        children = Genomes(search, genes, keys, 0 * new, self._loss(search, genes, keys))
        everyone = Genomes(*map(np.concatenate, zip(old, children, strict=True)))
        order, kept = ranking(counted := everyone._replace(copies=count), self.size)
        if self.selector:
            self._settle_ties(self.selector, counted.at(order), everyone.copies[order], kept)
        return everyone.at(order[kept > 0])._replace(copies=kept[kept > 0])

    def _settle_ties(self, selector: str, ranked: Genomes, parents: Ints, kept: Ints) -> None:
        """Let DEAP share out `kept` again, wherever the last place falls among different genomes of one fitness."""
        starts = np.flatnonzero(np.diff(ranked.search, prepend=-1) | np.diff(ranked.loss, prepend=-1))
        stops = np.append(starts[1:], len(kept))
        places, rivals = np.add.reduceat(kept, starts), np.add.reduceat(ranked.copies, starts)
        for front in np.flatnonzero((stops - starts > 1) & (places > 0) & (places < rivals)):
            tied, search = slice(starts[front], stops[front]), ranked.search[starts[front]]
            seed = derive_seed(self.line[search], ranked.key[tied][0] % (1 << HASH_BITS))
            genomes, rng = np.arange(stops[front] - starts[front]), np.random.default_rng(seed)
            # Parents come before offspring, as in DEAP's loop: NSGA-II breaks ties by position.
            groups = (parents[tied], ranked.copies[tied] - parents[tied])
            individuals = np.concatenate([rng.permutation(np.repeat(genomes, group)) for group in groups])
            losses = np.full((len(individuals), 1), float(ranked.loss[tied][0]))
            kept[tied] = np.bincount(individuals[select(selector, losses, places[front], seed)], minlength=len(genomes))
