"""HARE's candidates: ActionableSampling spreads them out, and BoundaryPointSearch asks no more than the model needs."""

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.classifiers.optimisers import Adam

STEPS = 100
RATE = 0.1
DIVERSITY = 10
TOLERANCE = 1e-6


def actionable_sampling(model: Scorer, schema: Schema, centres: Floats, starts: Floats, steps: int = STEPS) -> Floats:
    """Candidates r + q_i around each centre r: (people, d) and standard normals (people, k, d) → (people, k, d).

    The q_i are unit vectors that minimise `sampling_gradient`'s loss over all columns. Only afterwards are their
    frozen and binary entries set to zero, as in the authors' code. Some candidates may be rejected.
    """
    vectors, centres = starts.T.copy(), np.asfortranarray(centres)
    optimiser = Adam(vectors.shape, RATE)
    for _ in range(steps):
        vectors += optimiser.step(sampling_gradient(model, centres, vectors.T).T)
    return np.ascontiguousarray(centres[:, None] + _directions(vectors)[0].T * schema.is_free)


def sampling_gradient(model: Scorer, centres: Floats, vectors: Floats) -> Floats:
    """The gradient by P of (1/k) Σ_i [−log p(r + q_i) + 10·max_{j≠i} q_i·q_j], where q_i = P_i / |P_i|."""
    units, lengths = _directions(np.ascontiguousarray(vectors.T))
    gradient = np.ascontiguousarray(model.loss_gradient((centres.T[:, None] + units).T).T)
    if vectors.shape[1] > 1:
        _add_crowding(gradient, units)
    return _by_vectors(gradient, units, lengths).T


# These take arrays as (d, k, people), so that their innermost loops run over people.


@compiled
def _dot(a: Floats, i: int, b: Floats, j: int, total: Floats) -> None:
    """Each person's a_i · b_j, into `total`."""
    total[:] = 0
    for feature in range(len(a)):
        for person in range(len(total)):
            total[person] += a[feature, i, person] * b[feature, j, person]


@compiled
def _directions(vectors: Floats) -> tuple[Floats, Floats]:
    """The unit vectors, and the lengths."""
    units, lengths = np.empty_like(vectors), np.empty(vectors.shape[1:])
    for i in range(len(lengths)):
        _dot(vectors, i, vectors, i, lengths[i])
    lengths = np.sqrt(lengths)
    for feature, i in np.ndindex(vectors.shape[:2]):
        for person in range(vectors.shape[2]):
            units[feature, i, person] = vectors[feature, i, person] / lengths[i, person]
    return units, lengths


@compiled
def _add_crowding(gradient: Floats, units: Floats) -> None:
    features, count, people = units.shape
    similarity, most, nearest = np.empty(people), np.full((count, people), -np.inf), np.zeros((count, people), np.int64)
    for i in range(count):
        for j in range(i):
            _dot(units, i, units, j, similarity)
            for one, other in ((i, j), (j, i)):
                for person in range(people):
                    nearer = similarity[person] > most[one, person]
                    most[one, person] = similarity[person] if nearer else most[one, person]
                    nearest[one, person] = other if nearer else nearest[one, person]
    for feature, i in np.ndindex((features, count)):
        for person in range(people):
            gradient[feature, i, person] += DIVERSITY * units[feature, nearest[i, person], person]
            gradient[feature, nearest[i, person], person] += DIVERSITY * units[feature, i, person]


@compiled
def _by_vectors(gradient: Floats, units: Floats, lengths: Floats) -> Floats:
    """From the sum's gradient by the unit vectors to the mean's by the vectors: only what lies across them counts."""
    along, result = np.empty(units.shape[2]), np.empty_like(units)
    for i in range(len(lengths)):
        _dot(gradient, i, units, i, along)
        scale = 1 / (len(lengths) * lengths[i])
        for feature in range(len(units)):
            for person in range(len(along)):
                across = gradient[feature, i, person] - units[feature, i, person] * along[person]
                result[feature, i, person] = across * scale[person]
    return result


def boundary_point_search(
    model: Scorer, origins: Floats, accepted: Floats, tolerance: float = TOLERANCE, parts: int = 2
) -> Floats:
    """Bisect each segment, (n, d) to (n, d), until its ends are within `tolerance` in L2. Returns the accepted ends.

    An origin that is itself accepted is returned as it is. More `parts` than two take fewer calls of a slow model.
    """
    found = np.where(model.accepts(origins)[:, None], origins, accepted)
    origins, moves, width = np.ascontiguousarray(origins), np.ascontiguousarray(found - origins), 1.0
    lengths, reach = np.linalg.norm(moves, axis=1), np.ones(len(found))  # the least share known to be accepted
    while len(open_ := np.flatnonzero(lengths * width > tolerance)):
        width /= parts
        _shorten(reach, open_, width, model.accepts(_points(origins, moves, reach, open_, width, parts).T).ravel())
    return np.where(reach[:, None] < 1, moves * reach[:, None] + origins, found)


@compiled
def _points(origins: Floats, moves: Floats, reach: Floats, open_: Ints, width: float, parts: int) -> Floats:
    """(d, parts − 1, open segments): point j lies j + 1 widths short of its segment's reach."""
    points = np.empty((origins.shape[1], parts - 1, len(open_)))
    for at, segment in enumerate(open_):
        for j in range(parts - 1):
            share = reach[segment] - width * (j + 1)
            for feature in range(len(points)):
                points[feature, j, at] = moves[segment, feature] * share + origins[segment, feature]
    return points


@compiled
def _shorten(reach: Floats, open_: Ints, width: float, accepted: Bools) -> None:
    """To the accepted point that is nearest to the origin."""
    each = len(accepted) // len(open_)
    for at, segment in enumerate(open_):
        steps = each
        while steps and not accepted[at * each + steps - 1]:
            steps -= 1
        reach[segment] -= width * steps
