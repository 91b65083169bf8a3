"""The random choices of the papers' genetic algorithm, drawn in advance.

Which ranks mate, which genes swap and which mutate does not depend on what a population holds. So the choices
for many generations are drawn once, as a schedule, and each person reads it from a line of their own. A person's
generations are still independent draws from the papers' operators.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import hash_rows

OFFSPRING_PER_PARENT = 2
CROSSOVER_RATE = 0.3
MUTATION_RATE = 0.05  # the remaining 65% of the offspring are copies
SWAP_RATE = 0.3
GENE_RATE = 0.05  # the authors apply it twice to a continuous gene
RELEASE_RATE = 0.3  # of a mutation on a front


@dataclass(frozen=True)
class GaSettings:
    generations: int
    population: int

    @property
    def evaluations(self) -> int:
        """The first generation, and every child that is not a plain copy."""
        return round(self.population * (1 + self.generations * OFFSPRING_PER_PARENT * (CROSSOVER_RATE + MUTATION_RATE)))

    def scaled(self, factor: float) -> "GaSettings":
        return GaSettings(max(2, round(self.generations * factor)), max(2, round(self.population * factor)))


class Schedule(NamedTuple):
    """`lines` generations of choices. Line t owns the events from `…_bounds[t]` up to `…_bounds[t + 1]`."""

    lines: int
    copies: Ints  # (lines, population + 1): the number of copies made of ranks below each rank
    copies_without_mixing: Ints  # the same, with each crossover counted as a copy of its first parent
    crossover_bounds: Ints
    mates: Ints  # (crossovers, 2) ranks
    swaps: Bools  # (crossovers, features): the genes taken from the second mate
    mutation_bounds: Ints
    mutated: Ints  # (mutations,) ranks; a mutation that changes no gene counts as a copy
    move_of: Ints  # (mutations,) rows of `moves`
    moves: Ints  # (distinct moves, features)
    wait: Ints  # (lines, distinct moves): the generations until each move next happens


def mutation_steps(normals: Floats, whole: Bools) -> Floats:
    """One step up or down for a count. A continuous gene moves by a standard normal, which is ten steps of 0.1."""
    return np.where(whole, np.sign(normals), np.round(normals / 0.1))


def draw_schedule(ga: GaSettings, whole: Bools, rng: np.random.Generator) -> Schedule:
    """A schedule twice as long as a run, so that two people share only part of their draws."""
    lines, size, features = 2 * ga.generations, ga.population, len(whole)
    rates = [CROSSOVER_RATE, MUTATION_RATE, 1 - CROSSOVER_RATE - MUTATION_RATE]
    counts = rng.multinomial(OFFSPRING_PER_PARENT * size, rates, size=lines)
    crossover_line, mutation_line, copy_line = (np.repeat(np.arange(lines), count) for count in counts.T)
    first, mutated, copied = (rng.integers(size, size=total) for total in counts.sum(axis=0))
    second = (first + rng.integers(1, size, size=len(first))) % size

    changes = np.zeros((len(mutated), features), dtype=np.int64)
    event, gene = np.nonzero(rng.random(changes.shape) < np.where(whole, GENE_RATE, GENE_RATE**2))
    draw = rng.standard_normal(len(event))
    changes[event, gene] = mutation_steps(draw, whole[gene])
    real = changes.any(axis=1)
    _, example, move_of = np.unique(hash_rows(changes[real]), return_index=True, return_inverse=True)

    def cumulative(line: Ints, rank: Ints) -> Ints:
        tally = np.bincount(line * (size + 1) + rank + 1, minlength=lines * (size + 1))
        return tally.reshape(lines, size + 1).cumsum(axis=1)

    copies = cumulative(copy_line, copied) + cumulative(mutation_line[~real], mutated[~real])
    return Schedule(
        lines=lines,
        copies=copies,
        copies_without_mixing=copies + cumulative(crossover_line, first),
        crossover_bounds=np.searchsorted(crossover_line, np.arange(lines + 1)),
        mates=np.stack([first, second], axis=1),
        swaps=rng.random((len(first), features), dtype=np.float32) < SWAP_RATE,
        mutation_bounds=np.searchsorted(mutation_line[real], np.arange(lines + 1)),
        mutated=mutated[real],
        move_of=move_of,
        moves=changes[real][example],
        wait=_waits(lines, len(example), mutation_line[real], move_of),
    )


def _waits(lines: int, moves: int, line: Ints, move: Ints) -> Ints:
    # The schedule is read in a circle, so look along two copies of it.
    happens = np.full((2 * lines, moves), 2 * lines)
    happens[line, move], happens[line + lines, move] = line, line + lines
    upcoming = np.minimum.accumulate(happens[::-1], axis=0)[::-1]
    return upcoming[:lines] - np.arange(lines)[:, None]


def front_offspring(parents: Ints, whole: Bools, ga: GaSettings, rng: np.random.Generator) -> Ints:
    size = OFFSPRING_PER_PARENT * ga.population
    children, mates = parents[rng.integers(len(parents), size=(2, size))]
    crossed = rng.random(size) < CROSSOVER_RATE
    children = np.where(crossed[:, None] & (rng.random(children.shape) < SWAP_RATE), mates, children)
    mutant = np.flatnonzero(~crossed)
    gene, draw = rng.integers(children.shape[1], size=len(mutant)), rng.standard_normal(len(mutant))
    moved = children[mutant, gene] + mutation_steps(draw, whole[gene])
    children[mutant, gene] = np.where(rng.random(len(mutant)) < RELEASE_RATE, 0, moved)
    return children
