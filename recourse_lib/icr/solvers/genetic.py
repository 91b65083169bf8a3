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

from dataclasses import dataclass, fields, replace
from itertools import repeat

import numpy as np

from recourse_lib.core import Bools, Floats, Ints, derive_seed, hash_rows, ragged_ranges, stream, streams_by_row
from recourse_lib.icr.problem import Problem, Solution
from recourse_lib.icr.solvers.selection import keeping_global_state, select
from recourse_lib.icr.solvers.variation import GaSettings, Script, draw_script

INFEASIBLE = 1 << 60  # added to the cost of an action that misses its target
HASH_BITS = 48  # the bits of a key above these say whose genome it is
PEOPLE_AT_ONCE = 256


def solve_genetic(
    problem: Problem, wanted: Bools, pool: Floats, ga: GaSettings, seed: int, selector: str | None = None
) -> Solution:
    """The best action found for each wanted (target, person), starting from rows of `pool` (rows, features)."""
    solution = Solution.empty(problem)
    script = draw_script(ga, problem.lattice.whole, stream(seed, "script"))
    for start in range(0, len(problem.people), PEOPLE_AT_ONCE):
        row, person = np.nonzero(wanted[:, start : start + PEOPLE_AT_ONCE])
        if len(row):
            person = person + start
            genomes, line = first_generation(problem, person, pool, ga, seed)
            evolution = _Evolution(problem, person, problem.targets[row], script, ga, line, selector)
            with keeping_global_state():
                steps, found = evolution.run(genomes)
            solution.steps[row[found], person[found]] = steps[found]
            solution.found[row, person] = found
    return solution


def first_generation(problem: Problem, who: Ints, pool: Floats, ga: GaSettings, seed: int) -> tuple[Ints, Ints]:
    """Random rows of the pool minus the person, rounded: (people, population, features). Also their script lines."""
    streams = streams_by_row(problem.people[who], seed, "start")
    rows = np.array([rng.integers(len(pool), size=ga.population) for rng in streams])
    lattice = problem.lattice
    steps = np.round((pool[:, lattice.columns][rows] - lattice.origin[who, None]) / lattice.step)
    lines = np.array([rng.integers(2 * ga.generations) for rng in streams])
    return problem.lattice.within_bounds(who[:, None], steps.astype(np.int64)), lines


@dataclass(frozen=True)
class _Genomes:
    """The distinct genomes of many searches, sorted by search and then from best to worst."""

    search: Ints
    genes: Ints
    key: Ints
    count: Ints
    loss: Ints

    def __getitem__(self, chosen: Ints | Bools) -> "_Genomes":
        return _Genomes(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.search, prepend=-1))


def _keys(owner: Ints, hashes: Ints) -> Ints:
    return owner << HASH_BITS | hashes & ((1 << HASH_BITS) - 1)


class _Evolution:
    """Searches that advance together, each on its own clock. Search i is for `person[i]` and `target[i]`."""

    def __init__(
        self,
        problem: Problem,
        person: Ints,
        target: Floats,
        script: Script,
        ga: GaSettings,
        line: Ints,
        selector: str | None,
    ) -> None:
        self.problem, self.person, self.target, self.script = problem, person, target, script
        self.size, self.line, self.selector = ga.population, line.copy(), selector
        self.remaining = np.full(len(person), ga.generations)
        self.known: dict[int, float] = {}

    def run(self, genomes: Ints) -> tuple[Ints, Bools]:
        searches, size, features = genomes.shape
        best, loss = np.zeros((searches, features), dtype=np.int64), np.zeros(searches, dtype=np.int64)
        nothing = np.empty(0, dtype=np.int64)
        population = _Genomes(nothing, best[:0], nothing, nothing, nothing)
        owners = np.repeat(np.arange(searches), size)
        population = self._select(population, nothing, owners, genomes.reshape(-1, features))
        while True:
            starts = population.starts()
            leaders = population[starts]
            best[leaders.search], loss[leaders.search] = leaders.genes, leaders.loss
            last = np.append(starts[1:], len(population.loss)) - 1
            settled = population.loss[last] == leaders.loss if self.selector else last == starts
            self._skip_ahead(population[np.repeat(settled, last - starts + 1)])
            population = population[self.remaining[population.search] > 0]
            if len(population.search) == 0:
                return best, loss < INFEASIBLE
            population = self._generation(population)

    def _advance(self, search: Ints, generations: Ints | int) -> None:
        self.remaining[search] -= generations
        self.line[search] = (self.line[search] + generations) % self.script.lines

    def _loss(self, search: Ints, genes: Ints, key: Ints) -> Ints:
        who = self.person[search]
        actions, first, inverse = np.unique(_keys(who, key), return_index=True, return_inverse=True)
        confidence = np.fromiter(map(self.known.get, actions.tolist(), repeat(np.nan)), float, len(actions))
        new = np.isnan(confidence)
        confidence[new] = self.problem.confidence(who[first[new]], genes[first[new]])
        self.known.update(zip(actions[new].tolist(), confidence[new].tolist(), strict=True))
        return self.problem.lattice.cost(genes) + INFEASIBLE * (confidence[inverse] <= self.target[search])

    def _skip_ahead(self, alone: _Genomes) -> None:
        wait = self.script.wait[self.line[alone.search]]
        entry, move = np.nonzero(wait < self.remaining[alone.search, None])
        genes = alone.genes[entry] + self.script.moves[move]
        genes = self.problem.lattice.within_bounds(self.person[alone.search[entry]], genes)
        hopeful = self.problem.lattice.cost(genes) <= alone.loss[entry]
        entry, move, genes = entry[hopeful], move[hopeful], genes[hopeful]
        key = _keys(alone.search[entry], hash_rows(genes))
        loss = self._loss(alone.search[entry], genes, key)
        beats = loss < alone.loss[entry]
        if self.selector is None:
            beats |= (loss == alone.loss[entry]) & (key < alone.key[entry])
        skipped = self.remaining.copy()
        np.minimum.at(skipped, alone.search[entry[beats]], wait[entry[beats], move[beats]])
        resting = np.unique(alone.search)
        self._advance(resting, skipped[resting])

    def _generation(self, parents: _Genomes) -> _Genomes:
        starts = parents.starts()
        live = parents.search[starts]
        slot = np.searchsorted(live, parents.search)  # each genome's place among the live searches
        varies = np.logical_or.reduceat(parents.genes != parents.genes[starts[slot]], starts)
        mixes = varies.sum(axis=1) > 1  # where crossover is more than copying
        count = parents.count + self._copies(parents, slot, mixes)
        total = np.cumsum(count)
        last_survivor = np.searchsorted(total, (total - count)[starts] + self.size)
        child, genes = self._children(parents, live, mixes)
        hopeful = self.problem.lattice.cost(genes) <= parents.loss[last_survivor][child]
        self._advance(live, 1)
        return self._select(parents, count, live[child[hopeful]], genes[hopeful])

    def _copies(self, parents: _Genomes, slot: Ints, mixes: Bools) -> Ints:
        """How many plain copies the script makes of the ranks that each genome holds."""
        line, top = self.line[parents.search], np.cumsum(parents.count) - slot * self.size
        tables = (self.script.copies, self.script.copies_without_mixing)
        return np.where(mixes[slot], *(table[line, top] - table[line, top - parents.count] for table in tables))

    def _children(self, parents: _Genomes, live: Ints, mixes: Bools) -> tuple[Ints, Ints]:
        """The mutants and the crosses: which live search each belongs to, and their genes."""
        script, line, ends = self.script, self.line[live], np.cumsum(parents.count)

        def at_rank(slot: Ints, rank: Ints) -> Ints:
            return parents.genes[np.searchsorted(ends, slot * self.size + rank, "right")]

        mutant, event = ragged_ranges(script.mutation_bounds[line], script.mutation_bounds[line + 1])
        mutants = at_rank(mutant, script.mutated[event]) + script.moves[script.move_of[event]]
        mutants = self.problem.lattice.within_bounds(self.person[live[mutant]], mutants)
        cross, event = ragged_ranges(script.crossover_bounds[line], script.crossover_bounds[line + mixes])
        first, second = (at_rank(cross, ranks) for ranks in script.mates[event].T)
        return np.concatenate([mutant, cross]), np.concatenate([mutants, np.where(script.swaps[event], second, first)])

    def _select(self, old: _Genomes, with_copies: Ints, search: Ints, genes: Ints) -> _Genomes:
        """Add copies and children to the populations, and keep the best `size` of each."""
        keys = np.concatenate([old.key, _keys(search, hash_rows(genes))])
        key, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        count = np.bincount(inverse, np.concatenate([with_copies, np.ones(len(search))])).astype(np.int64)
        search, genes = key >> HASH_BITS, np.concatenate([old.genes, genes])[first]
        new = first >= len(old.key)
        loss = np.empty(len(key), dtype=np.int64)
        loss[~new] = old.loss[first[~new]]
        loss[new] = self._loss(search[new], genes[new], key[new])

        order = np.lexsort((loss, search))
        ranked = _Genomes(search, genes, key, count, loss)[order]
        ahead = np.cumsum(ranked.count) - ranked.count
        starts = ranked.starts()
        ahead -= np.repeat(ahead[starts], np.diff(starts, append=len(key)))
        kept = np.clip(self.size - ahead, 0, ranked.count)
        if self.selector:
            parents = np.bincount(inverse[: len(old.key)], old.count, len(key)).astype(np.int64)
            self._settle_ties(self.selector, ranked, parents[order], kept)
        return replace(ranked, count=kept)[kept > 0]

    def _settle_ties(self, selector: str, ranked: _Genomes, parents: Ints, kept: Ints) -> None:
        """Let DEAP share out `kept` again, wherever the last place falls among different genomes of one fitness."""
        starts = np.flatnonzero(np.diff(ranked.search, prepend=-1) | np.diff(ranked.loss, prepend=-1))
        stops = np.append(starts[1:], len(kept))
        places, rivals = np.add.reduceat(kept, starts), np.add.reduceat(ranked.count, starts)
        for front in np.flatnonzero((stops - starts > 1) & (places > 0) & (places < rivals)):
            tied, search = slice(starts[front], stops[front]), ranked.search[starts[front]]
            seed = derive_seed(self.line[search], ranked.key[tied][0] % (1 << HASH_BITS))
            genomes, rng = np.arange(stops[front] - starts[front]), np.random.default_rng(seed)
            # Parents come before offspring, as in DEAP's loop: NSGA-II breaks ties by position.
            groups = (parents[tied], ranked.count[tied] - parents[tied])
            individuals = np.concatenate([rng.permutation(np.repeat(genomes, group)) for group in groups])
            losses = np.full((len(individuals), 1), float(ranked.loss[tied][0]))
            kept[tied] = np.bincount(individuals[select(selector, losses, places[front], seed)], minlength=len(genomes))
