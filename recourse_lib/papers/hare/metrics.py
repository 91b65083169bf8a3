"""HARE's measures of a recourse. Arguments are encoded (people, d) arrays; each result has one value a person."""

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema

CHANGED = 1e-5


def ground_truth_proximity(recourses: Floats, ideals: Floats) -> Floats:
    """GTP = |r − g|₂."""
    return np.linalg.norm(recourses - ideals, axis=1)


def ground_truth_direction(people: Floats, recourses: Floats, ideals: Floats) -> Floats:
    """GTD = 1 − cos(the angle between r − x and g − x), from 0 to 2. A move of no length counts as 1."""
    taken, wanted = recourses - people, ideals - people
    lengths = np.linalg.norm(taken, axis=1) * np.linalg.norm(wanted, axis=1)
    return 1 - (taken * wanted).sum(axis=1) / np.maximum(lengths, 1e-300)


def measures(model: Scorer, schema: Schema, people: Floats, recourses: Floats) -> dict[str, np.ndarray]:
    """Those that need no simulated user. All but the last are the paper's."""
    distance, changed = np.linalg.norm(recourses - people, axis=1), np.abs(recourses - people) > CHANGED
    one_undone = np.where(np.eye(people.shape[1], dtype=bool), people[:, None], recourses[:, None])
    return {
        "proximity": distance,  # |r − x|₂, as in Table 7
        "squared_proximity": distance**2,  # as in the authors' logs for the main tables
        "sparsity": changed.sum(axis=1),
        "redundancy": (model.accepts(one_undone) & changed).sum(axis=1),  # changes that could each be undone
        "violations": (~np.isclose(schema.unscale(recourses), schema.unscale(people)) & schema.is_frozen).sum(axis=1),
        "out_of_range": ((recourses < -CHANGED) | (recourses > 1 + CHANGED)).any(axis=1),  # such as a negative count
    }
