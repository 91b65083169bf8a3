"""DEAP's NSGA-II and NSGA-III selectors on arrays, with no trace left in the global random state."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from deap import base, tools

from recourse_lib.base import Floats, Ints

SELECTORS = ("nsga-ii", "nsga-iii")
# NSGA-III's reference directions: the simplex is cut into this many parts, by number of objectives.
DIVISIONS = {1: 1, 2: 39, 3: 8}


@dataclass(slots=True)
class _Individual:
    index: int
    fitness: Any


@cache
def _fitness_class(objectives: int) -> Any:
    return type("Losses", (base.Fitness,), {"weights": (-1.0,) * objectives})


@cache
def _reference_points(objectives: int) -> Floats:
    return tools.uniform_reference_points(objectives, DIVISIONS[objectives])


@contextmanager
def keeping_global_state() -> Iterator[None]:
    """`select` reseeds NumPy's global generator, since DEAP draws from it. Wrap a whole search in this."""
    state = np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002


def select(selector: str, losses: Floats, places: int, seed: int) -> Ints:
    """The rows of `losses` (individuals, objectives to minimise) that fill the places."""
    objectives = losses.shape[1]
    fitness = _fitness_class(objectives)
    individuals = [_Individual(index, fitness(values)) for index, values in enumerate(losses.tolist())]
    sorting = "standard" if objectives == 1 else "log"  # the faster one needs two objectives
    if selector == "nsga-ii":
        chosen = tools.selNSGA2(individuals, places, nd=sorting)
    else:
        np.random.seed(seed)  # noqa: NPY002
        chosen = tools.selNSGA3(individuals, places, _reference_points(objectives), nd=sorting)
    return np.array([individual.index for individual in chosen], dtype=np.int64)
