"""HARE's measures of a recourse. Arguments are encoded (people, d) arrays; each result has one value a person."""

import numpy as np

from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.classifiers import Decider
from recourse_lib.core.schema import Schema

CHANGED = 1e-5


def ground_truth_proximity(recourses: Floats, ideals: Floats) -> Floats:
    """GTP = |r − g|₂."""
    return np.linalg.norm(recourses - ideals, axis=1)


def ground_truth_direction(people: Floats, recourses: Floats, ideals: Floats) -> Floats:
    """GTD = 1 − cos(the angle between r − x and g − x), from 0 to 2. A move of no length counts as 1."""
    taken, wanted = recourses - people, ideals - people
    lengths = np.linalg.norm(taken, axis=1) * np.linalg.norm(wanted, axis=1)
    return 1 - (taken * wanted).sum(axis=1) / np.maximum(lengths, 1e-300)


def proximity(people: Floats, recourses: Floats) -> Floats:
    """|r − x|₂, as in Table 7. The authors' logs for the main tables hold its square."""
    return np.linalg.norm(recourses - people, axis=1)


def sparsity(people: Floats, recourses: Floats) -> Ints:
    """The number of columns that change."""
    return (np.abs(recourses - people) > CHANGED).sum(axis=1)


def redundancy(model: Decider, people: Floats, recourses: Floats) -> Ints:
    """The number of changes that could each be undone with the recourse still accepted."""
    one_undone = np.where(np.eye(people.shape[1], dtype=bool), people[:, None], recourses[:, None])
    return (model.accepts(one_undone) & (np.abs(recourses - people) > CHANGED)).sum(axis=1)


def constraint_violations(schema: Schema, people: Floats, recourses: Floats) -> Ints:
    """The number of frozen features that change, in the table's own units."""
    return (~np.isclose(schema.unscale(recourses), schema.unscale(people)) & schema.is_frozen).sum(axis=1)


def out_of_range(recourses: Floats) -> Bools:
    """Whether any value lies outside all that the table holds, such as a negative count. Not one of the paper's."""
    return np.any((recourses < -CHANGED) | (recourses > 1 + CHANGED), axis=1)
