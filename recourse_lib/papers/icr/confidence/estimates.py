"""Confidences that have no closed form: from few points where that settles a search's question, and else many."""

from collections.abc import Callable, Sequence

import numpy as np

from recourse_lib.base import Floats, Ints

# (points, doubt): an estimate within `doubt` of a target is computed again with the next, finer rule.
QUADRATURE_STAGES = ((16, 0.2), (128, 0.04), (1024, 0.01))
SAMPLING_STAGES = ((16, 0.3), (128, 0.08), (1024, 0.02))
SMOOTH_STAGES, SMOOTH_FINEST = ((6, 0.03),), 32  # Gauss points for each noise
FINEST = 8192
WORLDS_AT_ONCE = 1 << 15


def refine(
    estimate: Callable[[Ints, int], Floats],
    actions: int,
    targets: Floats | None,
    stages: Sequence[tuple[int, float]],
    finest: int = FINEST,
) -> Floats:
    """`estimate(which actions, points)` for them all. Without `targets`, every one gets the finest rule."""
    confidence, open_ = np.empty(actions), np.arange(actions)
    coarse = [stage for stage in stages if targets is not None and stage[0] < finest]
    for size, doubt in [*coarse, (finest, 0)]:
        for start in range(0, len(open_), at_once := WORLDS_AT_ONCE // size):
            part = open_[start : start + at_once]
            confidence[part] = estimate(part, size)
        if targets is not None:
            open_ = open_[np.abs(confidence[open_] - targets[:, None]).min(axis=0, initial=1) <= doubt]
    return confidence


def standard_error(confidence: Floats, draws: int) -> Floats:
    """That of as many independent draws, with one more of each outcome. Evenly spread points do better."""
    share = (draws * confidence + 1) / (draws + 2)
    return np.sqrt(share * (1 - share) / draws)
