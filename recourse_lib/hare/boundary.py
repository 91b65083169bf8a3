"""BoundaryPointSearch: ask no more of a person than the model needs."""

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Decider

TOLERANCE = 1e-6


def boundary_point_search(
    model: Decider, origins: Floats, accepted: Floats, tolerance: float = TOLERANCE, parts: int = 2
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
