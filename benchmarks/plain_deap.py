"""The papers' genetic search as one would first write it: one person at a time, with DEAP.

It is the yardstick for speed, and the plain definition that the batched search is tested against.
"""

import random
from functools import cache
from typing import Any

import numpy as np
from deap import algorithms, base, creator, tools

from recourse_lib.base import Floats
from recourse_lib.base.schema.steps import COST_UNIT
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers.variation import GaSettings

REWARD = 300

creator.create("PlainFitness", base.Fitness, weights=(1.0,))
creator.create("PlainGenome", list, fitness=creator.PlainFitness)


def plain_search(problem: Problem, person: int, pool: Floats, ga: GaSettings, seed: int) -> float:
    """The cost of the best action found for the problem's first target, or NaN if none meets it."""
    who = np.array([person])

    @cache
    def fitness(genes: tuple[int, ...]) -> tuple[float]:
        steps = np.array([genes])
        meets = problem.confidence(who, steps)[0] > problem.targets[0]
        return (REWARD * meets - problem.lattice.cost(steps)[0] * COST_UNIT,)

    def mutate(genome: Any) -> tuple[Any]:
        for gene, (whole, step) in enumerate(zip(problem.lattice.whole, problem.lattice.step, strict=True)):
            if random.random() < 0.05 and (whole or random.random() < 0.05):
                genome[gene] += random.choice([-1, 1]) if whole else round(random.gauss(0, 1) / step)
                genome[:] = problem.lattice.within_bounds(who, np.array([genome]))[0].tolist()
        return (genome,)

    def scored(genomes: list[Any]) -> list[Any]:
        for genome in genomes:
            if not genome.fitness.valid:
                genome.fitness.values = fitness(tuple(genome))
        return genomes

    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxUniform, indpb=0.3)
    toolbox.register("mutate", mutate)
    state = random.getstate()
    random.seed(seed)
    try:
        rows = pool[random.choices(range(len(pool)), k=ga.population)][:, problem.lattice.columns]
        starts = problem.lattice.within_bounds(
            who, np.round((rows - problem.lattice.origin[person]) / problem.lattice.step).astype(np.int64)
        )
        population = scored([creator.PlainGenome(genes) for genes in starts.tolist()])
        for _ in range(ga.generations):
            offspring = algorithms.varOr(population, toolbox, 2 * ga.population, cxpb=0.3, mutpb=0.05)
            population = tools.selBest(population + scored(offspring), ga.population)
    finally:
        random.setstate(state)
    best = population[0].fitness.values[0]
    return REWARD - best if best > 0 else np.nan
