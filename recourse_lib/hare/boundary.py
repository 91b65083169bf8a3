"""BoundaryPointSearch: ask no more of a person than the model needs."""

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Decider

TOLERANCE = 1e-6


def boundary_point_search(model: Decider, origins: Floats, accepted: Floats) -> Floats:
    """Bisect each segment, (n, d) to (n, d), until its ends are within 1e-6 in L2. Returns the accepted ends.

    An origin that is itself accepted is returned as it is.
    """
    near = origins.copy()
    far = np.where(model.accepts(origins)[:, None], origins, accepted)
    while (open_ := np.linalg.norm(far - near, axis=1) > TOLERANCE).any():
        middle = (near + far) / 2
        inside = model.accepts(middle)
        far = np.where((open_ & inside)[:, None], middle, far)
        near = np.where((open_ & ~inside)[:, None], middle, near)
    return far
