"""HARE's candidates: ActionableSampling spreads them out, and BoundaryPointSearch asks no more than the model needs."""

import numpy as np

from recourse_lib.constraints import Schema
from recourse_lib.core import Floats
from recourse_lib.models import Scorer
from recourse_lib.models.optimisers import Adam

STEPS = 100
RATE = 0.1
DIVERSITY = 10
TOLERANCE = 1e-6


def actionable_sampling(model: Scorer, schema: Schema, centres: Floats, starts: Floats, steps: int = STEPS) -> Floats:
    """Candidates r + q_i around each centre r: (people, d) and standard normals (people, k, d) → (people, k, d).

    The q_i are unit vectors that minimise `sampling_gradient`'s loss over all columns. Only afterwards are their
    frozen and binary entries set to zero, as in the authors' code. Some candidates may be rejected.
    """
    vectors = starts.copy()
    optimiser = Adam(vectors.shape, RATE)
    for _ in range(steps):
        vectors += optimiser.step(sampling_gradient(model, centres, vectors))
    return centres[:, None] + vectors / _length(vectors) * schema.is_free


def sampling_gradient(model: Scorer, centres: Floats, vectors: Floats) -> Floats:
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


def boundary_point_search(
    model: Scorer, origins: Floats, accepted: Floats, tolerance: float = TOLERANCE, parts: int = 2
) -> Floats:
    """Bisect each segment, (n, d) to (n, d), until its ends are within `tolerance` in L2. Returns the accepted ends.

    An origin that is itself accepted is returned as it is. More `parts` than two take fewer calls of a slow model.
    """
    near = origins.copy()
    far = np.where(model.accepts(origins)[:, None], origins, accepted)
    shares = np.arange(1, parts)[:, None] / parts
    while len(open_ := np.flatnonzero(np.linalg.norm(far - near, axis=1) > tolerance)):
        low, high = near[open_, None], far[open_, None]
        points = np.concatenate([low, low + shares * (high - low), high], axis=1)
        first = 1 + np.column_stack([model.accepts(points[:, 1:-1]), np.ones(len(open_), dtype=bool)]).argmax(axis=1)
        near[open_], far[open_] = points[np.arange(len(open_)), first - 1], points[np.arange(len(open_)), first]
    return far
