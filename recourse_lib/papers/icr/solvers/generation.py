"""The compiled steps of one generation of `genetic`, for many searches at once."""

from typing import Any, NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled, inlined
from recourse_lib.papers.icr.solvers.variation import OFFSPRING_PER_PARENT, Schedule

FEWEST, MOST, PAID_STEPS, STEP_COST = range(4)  # a `gene_limits` (searches, features, 4) holds these of a `StepLattice`


class Genomes(NamedTuple):
    """The distinct genomes of many searches, sorted by search and then from best to worst."""

    search: Ints
    genes: Ints
    key: Ints
    copies: Ints
    loss: Ints

    def at(self, chosen: Ints | Bools) -> "Genomes":
        rows = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Genomes(*(each.take(rows, axis=0) for each in self))


@compiled
def bounds_of(search: Ints) -> Ints:
    """Where each search's genomes start, and then where the last one's end."""
    bounds, count = np.empty(len(search) + 1, dtype=np.int64), 0
    for at in range(len(bounds)):
        bounds[count], count = at, count + (at == 0 or at == len(search) or search[at] != search[at - 1])
    return bounds[:count]


@inlined
def _mutate(
    genes: Ints, parent: int, moves: Ints, move: int, gene_limits: Ints, search: int, children: Ints, at: int
) -> None:
    for gene in range(genes.shape[1]):
        moved = genes[parent, gene] + moves[move, gene]
        children[at, gene] = min(max(moved, gene_limits[search, gene, FEWEST]), gene_limits[search, gene, MOST])


@inlined
def _cost(genes: Ints, at: int, gene_limits: Ints, search: int) -> int:
    cost = 0
    for gene in range(genes.shape[1]):
        cost += min(abs(genes[at, gene]), gene_limits[search, gene, PAID_STEPS]) * gene_limits[search, gene, STEP_COST]
    return cost


@inlined
def _mixes(genes: Ints) -> bool:
    """Whether a population varies in two genes or more. Otherwise crossover is copying."""
    varying = 0
    for gene in range(genes.shape[1]):
        for genome in range(len(genes)):
            if genes[genome, gene] != genes[0, gene]:
                varying += 1
                break
    return varying > 1


@inlined
def _copy(parents: Genomes, start: int, stop: int, copied: Ints, copies: Ints, at_rank: Ints) -> int:
    """Add one population's plain `copies`, and note the parent `at_rank`. Returns the worst loss that survives."""
    rank, ahead, worst = 0, 0, 0
    for parent in range(start, stop):
        end = rank + parents.copies[parent]
        at_rank[rank:end] = parent
        copies[parent] += copied[end] - copied[rank]
        if ahead < len(at_rank):
            worst = parents.loss[parent]
        rank, ahead = end, ahead + copies[parent]
    return worst


@inlined
def _cross(genes: Ints, first: int, second: int, swaps: Bools, event: int, children: Ints, at: int) -> bool:
    """Returns whether the child differs from its first parent."""
    differs = False
    for gene in range(genes.shape[1]):
        children[at, gene] = genes[second if swaps[event, gene] else first, gene]
        differs |= children[at, gene] != genes[first, gene]
    return differs


@compiled
def breed(parents: Genomes, schedule: Schedule, lines: Ints, gene_limits: Ints) -> tuple[Ints, Ints, Ints]:
    """Each parent's number with its new copies; and the search and genes of each child cheap enough to survive."""
    bounds, genes, size = bounds_of(parents.search), parents.genes, schedule.copies.shape[1] - 1
    copies, at_rank = parents.copies.copy(), np.empty(size, dtype=np.int64)
    owner = np.empty(OFFSPRING_PER_PARENT * size * len(bounds), dtype=np.int64)
    children, born = np.empty((len(owner), genes.shape[1]), dtype=np.int64), 0
    # Taken out of the schedule here, since numba counts a reference each time.
    mutated, moves, move_of = schedule.mutated, schedule.moves, schedule.move_of
    mates, swaps = schedule.mates, schedule.swaps
    for group in range(len(bounds) - 1):
        start, stop = bounds[group], bounds[group + 1]
        search, mixes = parents.search[start], _mixes(genes[start:stop])
        line = lines[search]
        copied = schedule.copies[line] if mixes else schedule.copies_without_mixing[line]
        worst = _copy(parents, start, stop, copied, copies, at_rank)

        for event in range(schedule.mutation_bounds[line], schedule.mutation_bounds[line + 1]):
            _mutate(genes, at_rank[mutated[event]], moves, move_of[event], gene_limits, search, children, born)
            if _cost(children, born, gene_limits, search) <= worst:
                owner[born], born = search, born + 1

        if not mixes:
            continue
        for event in range(schedule.crossover_bounds[line], schedule.crossover_bounds[line + 1]):
            first, second = at_rank[mates[event, 0]], at_rank[mates[event, 1]]
            if not _cross(genes, first, second, swaps, event, children, born):
                copies[first] += 1
            elif _cost(children, born, gene_limits, search) <= worst:
                owner[born], born = search, born + 1
    return copies, owner[:born], children[:born]


@compiled
def mutants(
    genomes: Genomes, schedule: Schedule, lines: Ints, remaining: Ints, gene_limits: Ints
) -> tuple[Ints, Ints, Ints]:
    """Each mutation that is still to come and makes a genome no dearer: which genome, which move, and the genes."""
    entries, count, features = (
        np.empty((2, len(genomes.key) * len(schedule.moves)), np.int64),
        0,
        genomes.genes.shape[1],
    )
    genes = np.empty((entries.shape[1], features), dtype=np.int64)
    for entry, search in enumerate(genomes.search):
        for move in range(len(schedule.moves)):
            if schedule.wait[lines[search], move] < remaining[search]:
                _mutate(genomes.genes, entry, schedule.moves, move, gene_limits, search, genes, count)
                entries[0, count], entries[1, count] = entry, move
                count += _cost(genes, count, gene_limits, search) <= genomes.loss[entry]
    return entries[0, :count], entries[1, :count], genes[:count]


def ranking(genomes: Genomes, size: int) -> tuple[Ints, Ints]:
    """The order by search, loss and key; and in that order, how many of each are among their search's best `size`."""
    order = np.lexsort((genomes.key, genomes.loss, genomes.search))
    copies, bounds = genomes.copies[order], bounds_of(genomes.search[order])
    before = copies.cumsum() - copies
    ahead = before - np.repeat(before[bounds[:-1]], np.diff(bounds))
    return order, (size - ahead).clip(0, copies)


@compiled
def new_memory() -> Any:
    """From an action's key to its confidence."""
    return {np.int64(-1): np.nan}


@compiled
def recall(memory: Any, keys: Ints) -> Floats:
    confidences = np.empty(len(keys))
    for at, key in enumerate(keys):
        confidences[at] = memory[key] if key in memory else np.nan  # noqa: SIM401
    return confidences


@compiled
def remember(memory: Any, keys: Ints, confidences: Floats) -> None:
    for at, key in enumerate(keys):
        memory[key] = confidences[at]
