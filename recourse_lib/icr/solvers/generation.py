"""The compiled steps of one generation of `genetic`, for many searches at once."""

from typing import Any, NamedTuple

import numpy as np

from recourse_lib.core import Bools, Floats, Ints
from recourse_lib.core.compiled import compiled, inlined
from recourse_lib.icr.solvers.variation import Script

FEWEST, MOST, PAID_STEPS, STEP_COST = range(4)  # a `room` (searches, features, 4) holds these of a `StepLattice`
GAPS = (132, 57, 23, 10, 4, 1)  # of a Shell sort, which compiles far faster than NumPy's sorts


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
def _mutate(genes: Ints, parent: int, moves: Ints, move: int, room: Ints, search: int, children: Ints, at: int) -> None:
    for gene in range(genes.shape[1]):
        moved = genes[parent, gene] + moves[move, gene]
        children[at, gene] = min(max(moved, room[search, gene, FEWEST]), room[search, gene, MOST])


@inlined
def _cost(genes: Ints, at: int, room: Ints, search: int) -> int:
    cost = 0
    for gene in range(genes.shape[1]):
        cost += min(abs(genes[at, gene]), room[search, gene, PAID_STEPS]) * room[search, gene, STEP_COST]
    return cost


@compiled
def breed(parents: Genomes, script: Script, lines: Ints, room: Ints) -> tuple[Ints, Ints, Ints]:
    """Each parent's number with its new copies; and the search and genes of each child cheap enough to survive."""
    bounds, genes, size = bounds_of(parents.search), parents.genes, script.copies.shape[1] - 1
    copies, at_rank, features = parents.copies.copy(), np.empty(size, dtype=np.uint64), genes.shape[1]
    owner, born = np.empty(2 * size * len(bounds), dtype=np.int64), 0
    children = np.empty((len(owner), features), dtype=np.int64)
    mutated, moves, move_of, mates, swaps = script.mutated, script.moves, script.move_of, script.mates, script.swaps
    for group in range(len(bounds) - 1):
        start, stop = bounds[group], bounds[group + 1]
        search, varying = parents.search[start], 0
        for gene in range(features):
            for parent in range(start, stop):
                if genes[parent, gene] != genes[start, gene]:
                    varying += 1
                    break
        line, mixes = lines[search], varying > 1  # otherwise crossover is copying
        copied, rank, ahead, last_loss = (script.copies if mixes else script.copies_without_mixing)[line], 0, 0, 0
        for parent in range(start, stop):
            own = parents.copies[parent]
            for place in range(rank, rank + own):
                at_rank[np.uint64(place)] = parent
            copies[parent] += copied[rank + own] - copied[rank]
            last_loss = parents.loss[parent] if ahead < size else last_loss
            rank, ahead = rank + own, ahead + copies[parent]
        for event in range(script.mutation_bounds[line], script.mutation_bounds[line + 1]):
            _mutate(genes, at_rank[mutated[event]], moves, move_of[event], room, search, children, born)
            owner[born], born = search, born + (_cost(children, born, room, search) <= last_loss)
        for event in range(script.crossover_bounds[line], script.crossover_bounds[line + mixes]):
            first, second, differs = at_rank[mates[event, 0]], at_rank[mates[event, 1]], False
            for gene in range(features):
                own, other = genes[first, gene], genes[second, gene]
                children[born, gene] = own + swaps[event, gene] * (other - own)
                differs |= swaps[event, gene] & (own != other)
            copies[first] += not differs
            owner[born], born = search, born + (differs & (_cost(children, born, room, search) <= last_loss))
    return copies, owner[:born], children[:born]


@compiled
def mutants(genomes: Genomes, script: Script, lines: Ints, remaining: Ints, room: Ints) -> tuple[Ints, Ints, Ints]:
    """Each mutation that is still to come and makes a genome no dearer: which genome, which move, and the genes."""
    entries, count, features = np.empty((2, len(genomes.key) * len(script.moves)), np.int64), 0, genomes.genes.shape[1]
    genes = np.empty((entries.shape[1], features), dtype=np.int64)
    for entry, search in enumerate(genomes.search):
        for move in range(len(script.moves)):
            if script.wait[lines[search], move] < remaining[search]:
                _mutate(genomes.genes, entry, script.moves, move, room, search, genes, count)
                entries[0, count], entries[1, count] = entry, move
                count += _cost(genes, count, room, search) <= genomes.loss[entry]
    return entries[0, :count], entries[1, :count], genes[:count]


@compiled
def ranking(genomes: Genomes, searches: int, size: int) -> tuple[Ints, Ints]:
    """The order by search, loss and key; and in that order, how many of each are among their search's best `size`."""
    order, loss, key = np.empty_like(genomes.key), np.empty_like(genomes.key), np.empty_like(genomes.key)
    kept, bounds = np.empty_like(order), np.zeros(searches + 2, dtype=np.int64)
    for search in genomes.search:
        bounds[search + 2] += 1
    for search in range(searches):
        bounds[search + 2] += bounds[search + 1]
    for genome, search in enumerate(genomes.search):
        at, bounds[search + 1] = bounds[search + 1], bounds[search + 1] + 1
        order[at], loss[at], key[at] = genome, genomes.loss[genome], genomes.key[genome]
    for search in range(searches):
        start, stop, places = bounds[search], bounds[search + 1], size
        for gap in GAPS:
            for end in range(start + gap, stop):
                at, own = end, (loss[end], key[end], order[end])
                while at >= start + gap and (loss[at - gap], key[at - gap]) > own[:2]:
                    loss[at], key[at], order[at] = loss[at - gap], key[at - gap], order[at - gap]
                    at -= gap
                loss[at], key[at], order[at] = own
        for at in range(start, stop):
            kept[at] = min(places, genomes.copies[order[at]])
            places -= kept[at]
    return order, kept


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
