"""ActionableSampling: spread-out candidates around a recourse that the model is likely to accept."""

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Differentiable
from recourse_lib.core.optimisers import Adam
from recourse_lib.core.schema import Schema

STEPS = 100
RATE = 0.1
DIVERSITY = 10


def actionable_sampling(
    model: Differentiable, schema: Schema, centres: Floats, starts: Floats, steps: int = STEPS
) -> Floats:
    """Candidates r + q_i around each centre r: (people, d) and standard normals (people, k, d) → (people, k, d).

    The q_i are unit vectors that minimise `sampling_gradient`'s loss over all columns. Only afterwards are their
    frozen and binary entries set to zero, as in the authors' code. Some candidates may be rejected.
    """
    vectors = starts.copy()
    optimiser = Adam(vectors.shape, RATE)
    for _ in range(steps):
        vectors += optimiser.step(sampling_gradient(model, centres, vectors))
    return centres[:, None] + vectors / _length(vectors) * schema.is_free


def sampling_gradient(model: Differentiable, centres: Floats, vectors: Floats) -> Floats:
    """The gradient by P of (1/k) Σ_i [−log p(r + q_i) + 10·max_{j≠i} q_i·q_j], where q_i = P_i / |P_i|."""
    count = vectors.shape[1]
    length = _length(vectors)
    units = vectors / length
    gradient = model.loss_gradient(centres[:, None] + units)
    if count > 1:
        similarity = units @ units.transpose(0, 2, 1).copy()
        similarity[:, np.arange(count), np.arange(count)] = -np.inf
        nearest = (DIVERSITY * np.eye(count))[similarity.argmax(axis=2)]
        gradient += (nearest + nearest.transpose(0, 2, 1)) @ units
    gradient -= units * np.einsum("pkd,pkd->pk", gradient, units)[..., None]
    return gradient / (count * length)


def _length(vectors: Floats) -> Floats:
    return np.sqrt(np.einsum("pkd,pkd->pk", vectors, vectors))[..., None]
