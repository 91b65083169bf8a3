"""Growing Spheres (Laugel et al., 2017): random points in growing shells around the person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from recourse_lib.base import Floats, streams_by_row
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.protocol import Counterfactuals, Generator

RAYS = 1000
SHELL_WIDTH = 0.2
SHELL_LIMIT = 1000
FIRST_BALL, SMALLEST_BALL = 0.1, 1e-4


@dataclass(frozen=True)
class Rays:
    """The draws of one search, which every shell reuses."""

    directions: Floats  # (RAYS, free columns), of unit L1 length
    depths: Floats  # (RAYS,): how far into a shell each point lies, from 0 to 1

    @classmethod
    def draw(cls, schema: Schema, rng: np.random.Generator | np.random.RandomState) -> "Rays":
        directions = rng.standard_normal((RAYS, int(schema.is_free.sum())))
        return cls(directions / np.abs(directions).sum(axis=1, keepdims=True), rng.random(RAYS))


@dataclass(frozen=True)
class GrowingSpheres(Generator):
    """As HARE's code runs it: for each person and their rays, the L1-nearest accepted point of the first shell.

    Point j of shell t lies at L1 distance 0.2·(t + depth_j). If `constrained`, points are clipped to the range
    before they are checked, and the search ends at twice the range's L1 diameter, by when nearly all of them lie
    on its edges.
    """

    NUMBERS_ONLY = True

    constrained: bool = True
    rays: Sequence[Rays] | None = None  # one for each person, in place of their own draws

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        answers = Counterfactuals.none(people)
        rays = self.rays or [Rays.draw(schema, rng) for rng in streams_by_row(people, seed, "rays")]
        shells = round(2 * schema.is_free.sum() / SHELL_WIDTH) if self.constrained else SHELL_LIMIT
        for index, (person, own) in enumerate(zip(people, rays, strict=True)):
            directions = np.zeros((RAYS, len(person)))
            directions[:, schema.is_free] = SHELL_WIDTH * own.directions
            bounds = schema.bounds(person) if self.constrained else None
            for shell in range(shells):
                points = person + (shell + own.depths)[:, None] * directions
                if answers.record_nearest(index, model, schema, points.clip(*bounds) if bounds else points):
                    break
        return answers


@dataclass(frozen=True)
class LaugelSpheres(Generator):
    """As its paper has it. Halve an L2 ball until it holds no accepted point, grow layers of that thickness until
    one does, and take the L2-nearest. Then undo its smallest changes for as long as it stays accepted.

    Points are clipped to the range, and the search ends at twice the range's diameter.
    """

    NUMBERS_ONLY = True

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        answers = Counterfactuals.none(people)
        for index, (person, rng) in enumerate(zip(people, streams_by_row(people, seed, "laugel"), strict=True)):
            accepted_between, radius = partial(_accepted_between, model, schema, person, rng), FIRST_BALL
            while radius > SMALLEST_BALL and len(accepted_between(0, radius)):
                radius /= 2
            for layer in range(1, min(SHELL_LIMIT, round(2 * np.sqrt(schema.is_free.sum()) / radius))):
                if len(accepted := accepted_between(layer * radius, (layer + 1) * radius)):
                    nearest = accepted[np.linalg.norm(accepted - person, axis=1).argmin()]
                    rank = np.abs(nearest - person).argsort(kind="stable").argsort()
                    sparser = np.where(rank < np.arange(len(person))[:, None], person, nearest)
                    answers.record(index, sparser[np.logical_and.accumulate(model.accepts(sparser))][-1])
                    break
        return answers


def _accepted_between(model: Scorer, schema: Schema, person: Floats, rng: Any, inner: float, outer: float) -> Floats:
    steps, free = rng.standard_normal((RAYS, len(person))) * schema.is_free, int(schema.is_free.sum())
    radii = rng.uniform(inner**free, outer**free, (RAYS, 1)) ** (1 / free)
    points = (person + radii * steps / np.linalg.norm(steps, axis=1, keepdims=True)).clip(*schema.bounds(person))
    return points[model.accepts(points)]
