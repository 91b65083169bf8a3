"""Growing Spheres (Laugel et al., 2017), as HARE's code runs it: random points in growing L1 shells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Decider
from recourse_lib.core.schema import Schema
from recourse_lib.generators.recourses import Recourses

RAYS = 1000
SHELL_WIDTH = 0.2
SHELL_LIMIT = 1000


@dataclass(frozen=True)
class Rays:
    """The draws of one search, which every shell reuses."""

    directions: Floats  # (RAYS, free columns), of unit L1 length
    depths: Floats  # (RAYS,): how far into a shell each point lies, from 0 to 1

    @classmethod
    def draw(cls, schema: Schema, rng: np.random.Generator | np.random.RandomState) -> "Rays":
        directions = rng.standard_normal((RAYS, int(schema.is_free.sum())))
        return cls(directions / np.abs(directions).sum(axis=1, keepdims=True), rng.random(RAYS))


def growing_spheres(
    model: Decider, schema: Schema, people: Floats, rays: Sequence[Rays], *, constrained: bool
) -> Recourses:
    """For each person and their rays, the L1-nearest accepted point of the first shell that has one.

    Point j of shell t lies at L1 distance 0.2·(t + depth_j). Laugel's own version uses L2, shrinks a ball first
    and makes the answer sparse. If `constrained`, points are clipped to the range before they are checked, and
    the search ends at twice the range's L1 diameter, by when nearly all of them lie on its edges.
    """
    recourses = Recourses.none(people)
    shells = round(2 * schema.is_free.sum() / SHELL_WIDTH) if constrained else SHELL_LIMIT
    for index, (person, own) in enumerate(zip(people, rays, strict=True)):
        directions = np.zeros((RAYS, len(person)))
        directions[:, schema.is_free] = SHELL_WIDTH * own.directions
        for shell in range(shells):
            points = person + (shell + own.depths)[:, None] * directions
            if constrained:
                points = points.clip(0, 1)
            if len(accepted := points[model.accepts(points)]):
                recourses.record(index, accepted[np.abs(accepted - person).sum(axis=1).argmin()])
                break
    return recourses
