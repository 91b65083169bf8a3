"""Where to try a number. Each feature has two rays from the person's own value: one down, and one up.

Functions that place moves along the rays return their features and their values.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recourse_lib.base import Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.schema import Lattice

CLOSE_IF_SMOOTH = 6
DRAWS = 4  # on a ray that has helped
# `length` is to the end of the range, and 0 for a category. `gap` is to its start, for someone who is outside it.
RAY = np.dtype(
    [(name, float) for name in ("own", "sign", "length", "gap", "price", "entry", "step")]
    + [("feature", np.int64), ("helps", bool), ("is_smooth", bool)],
    align=True,
)
Rays = NDArray[np.void]
SIGNS = np.array([[-1.0], [1.0]])


def of(lattice: Lattice) -> Rays:
    """All the rays down, and then all those up. Features that change together use their leader's."""
    rays = np.zeros((2, len(lattice.own)), RAY)
    price, is_number = lattice.price.copy(), (lattice.alternatives > 0) & ~lattice.nominal
    for columns in lattice.together:
        price[columns[0]], is_number[columns[1:]] = lattice.price[columns].sum(), False
    to_the_ends = lattice.grid.at(np.array([lattice.fewest, lattice.most])) - lattice.own
    rays["length"], rays["gap"] = (
        np.maximum(to_the_ends * SIGNS, 0) * is_number,
        np.maximum(to_the_ends[::-1] * SIGNS, 0),
    )
    rays["feature"], rays["own"], rays["sign"] = np.arange(len(price)), lattice.own, SIGNS
    rays["price"], rays["entry"], rays["step"] = price, lattice.features["entry"], 1 / lattice.grid.shift
    return rays.ravel()


@compiled
def _reach(ray: Any, budget: float) -> float:
    """How far it may go within its range. Negative if the budget does not get there."""
    return min(ray.length, (budget - ray.entry) / ray.price) - ray.gap if ray.length > 0 else -1.0


@compiled
def _along(ray: Any, distance: float) -> tuple[int, float]:
    return ray.feature, ray.own + ray.sign * (ray.gap + distance)


@compiled
def _ray_of(rays: Rays, feature: int, value: float) -> int:
    return feature + len(rays) // 2 * (value > rays[feature].own)


@compiled
def at_shares(rays: Rays, shares: Floats) -> tuple[Ints, Floats]:
    """At these shares of the way to each end."""
    moved, values, count = np.empty(len(rays) * len(shares), np.int64), np.empty(len(rays) * len(shares)), 0
    for ray in rays:
        reach = _reach(ray, np.inf)
        if reach >= 0:
            for share in shares:
                moved[count], values[count] = _along(ray, reach * share)
                count += 1
    return moved[:count], values[:count]


@compiled
def close(rays: Rays, budget: float, quotas: Floats, most: int) -> tuple[Ints, Floats]:
    """Every step within the budget, up to the largest quota a ray that leaves `most` in all. Near steps come first.

    A score that jumps may hide a narrow window. One that changed with every move so far is taken to have none.
    """
    wanted, quota = np.zeros(len(rays)), 1.0
    for at, ray in enumerate(rays):
        reach = _reach(ray, budget)
        if reach >= 0:
            wanted[at] = min(reach / ray.step + 1, CLOSE_IF_SMOOTH if ray.is_smooth else quotas[-1])
    for each in quotas:
        total = 0.0
        for at in range(len(rays)):
            total += min(wanted[at], each)
        quota = each if total <= most else quota
    moved, values, count = np.empty(len(rays) * int(quota), np.int64), np.empty(len(rays) * int(quota)), 0
    for at, ray in enumerate(rays):
        steps = int(min(wanted[at], quota))
        for number in range(steps):
            nearest = (number + (ray.gap == 0)) * ray.step
            moved[count], values[count] = _along(ray, max(nearest, _reach(ray, budget) * ((number + 1) / steps) ** 1.5))
            count += 1
    return moved[:count], values[:count]


@compiled
def draws(rays: Rays, budget: float) -> int:
    """How many uniform numbers `at_random` needs."""
    count = 0
    for ray in rays:
        if _reach(ray, budget) >= 0:
            count += DRAWS if ray.helps else 1
    return count


@compiled
def at_random(rays: Rays, budget: float, uniforms: Floats) -> tuple[Ints, Floats]:
    """One in each of a few stretches of a ray that has helped, and one that is not too short on any other."""
    moved, values, count = np.empty(len(uniforms), np.int64), np.empty(len(uniforms)), 0
    for ray in rays:
        reach = _reach(ray, budget)
        if reach >= 0:
            for number in range(DRAWS if ray.helps else 1):
                draw = uniforms[count]
                share = ((number + draw) / DRAWS) ** 1.5 if ray.helps else 0.2 + 0.8 * draw**1.5
                moved[count], values[count] = _along(ray, reach * share)
                count += 1
    return moved, values


@compiled
def mark_helpful(rays: Rays, moved: Ints, values: Floats, gains: Floats) -> None:
    for base in range(len(gains)):
        for at in range(len(moved)):
            if gains[base, at] > 0:
                rays[_ray_of(rays, moved[at], values[at])].helps = True


@compiled
def mark_smooth(rays: Rays, moved: Ints, values: Floats, gains: Floats) -> None:
    """A ray is smooth if each of its moves gains something other than nothing, and than its neighbour."""
    before = -1
    for at in range(len(moved)):
        ray = _ray_of(rays, moved[at], values[at])
        if ray != before:
            rays[ray].is_smooth = True
        if gains[at] == 0 or (ray == before and gains[at] == gains[at - 1]):
            rays[ray].is_smooth = False
        before = ray


@compiled
def best_of_each(rays: Rays, moved: Ints, values: Floats, merit: Floats) -> Ints:
    """On each ray, the move of the highest merit, if that is above 0."""
    best, count = np.empty(len(rays), np.int64), 0
    for at in range(len(moved)):
        if merit[at] > 0:
            last = best[count - 1]
            if count == 0 or _ray_of(rays, moved[at], values[at]) != _ray_of(rays, moved[last], values[last]):
                best[count] = at
                count += 1
            elif merit[at] > merit[last]:
                best[count - 1] = at
    return best[:count]
