"""A lattice's features as records that compiled loops can read, and what those loops need of a row.

A search makes thousands of small steps for each person. In NumPy their calls would take longer than the model does.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recourse_lib.base import Floats
from recourse_lib.base.compiled import compiled, inlined

# The fields are those of `Lattice` and `Grid`. A group of dummies is a chain of `next_dummy`, which ends in -1.
# Only its first dummy is `counted` as a feature, and a derived feature is not counted.
FEATURE = np.dtype(
    [(name, float) for name in ("own", "fewest", "most", "shift", "origin", "grain", "price", "entry")]
    + [(name, np.int64) for name in ("leader", "next_dummy")]
    + [(name, bool) for name in ("nominal", "ordered", "counted")],
    align=True,
)
Features = NDArray[np.void]


@inlined
def value_at(steps: Any, shift: Any, origin: Any, grain: Any) -> Any:
    """`Grid.at`, for numbers or arrays. The origin comes back bit for bit."""
    rounded = np.rint((origin + steps / shift) * grain) / grain
    return rounded * (steps != 0) + origin * (steps == 0)


@inlined
def nearest_step(feature: Any, wanted: float) -> float:
    """The value of the nearest allowed step."""
    steps = np.rint((wanted - feature.origin) * feature.shift)
    steps = np.minimum(np.maximum(steps, feature.fewest), feature.most)
    return value_at(steps, feature.shift, feature.origin, feature.grain) + 0.0


@compiled
def snapped(features: Features, wanted: Floats) -> Floats:
    rows = np.empty(wanted.shape)
    for at in range(len(rows)):
        for j in range(len(features)):
            own, value = features[j].own, wanted[at, j]
            rows[at, j] = own
            if value != own and features[j].fewest <= features[j].most:
                step = nearest_step(features[j], value)
                if not (abs(value - own) <= abs(value - step) or (step - own) * (value - own) <= 0):
                    rows[at, j] = step
    return rows


@inlined
def distance(feature: Any, value: float) -> float:
    return 1.0 * (value != feature.own) if feature.nominal else abs(value - feature.own)


@compiled
def cost_and_changes(features: Features, rows: Floats) -> Floats:
    """(2, rows). A group of dummies is one change, and costs what its dearest does."""
    totals = np.zeros((2, len(rows)))
    for at in range(len(rows)):
        for first in range(len(features)):
            j, dearest, changed = first if features[first].counted else -1, 0.0, False
            while j >= 0:
                if rows[at, j] != features[j].own:
                    cost = distance(features[j], rows[at, j]) * features[j].price + features[j].entry
                    dearest, changed = np.maximum(dearest, cost), True
                j = features[j].next_dummy
            if changed:
                totals[0, at] += dearest
                totals[1, at] += 1
    return totals
