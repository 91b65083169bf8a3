"""Eight kinds of simulated user. The last four, and their draws, were fixed before the policy was tuned."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.base import Floats, Ints, check_name, stream
from recourse_lib.papers.hare.metrics import CHANGED
from recourse_lib.papers.hare.users import IdealPoints, LinearCosts, QuadraticCosts, User

KINDS = (
    *("far ideal", "near ideal", "linear cost", "quadratic cost"),
    *("fee per change", "comfort zone", "linked changes", "weighted target"),
)


@dataclass(frozen=True)
class Fees(LinearCosts):
    """To begin on a feature costs something, however small the change: Σ w_i·|δ_i| + f_i·[δ_i ≠ 0]."""

    fees: Floats

    def dislike(self, who: Ints, options: Floats) -> Floats:
        begun = np.abs(options - self.people[who]) > CHANGED
        return super().dislike(who, options) + (self.fees[who] * begun).sum(axis=1)


@dataclass(frozen=True)
class ComfortZones(LinearCosts):
    """A change is easy up to a point, and hard beyond it: Σ w_i·(|δ_i| / 10 + max(|δ_i| − t_i, 0))."""

    zones: Floats

    def dislike(self, who: Ints, options: Floats) -> Floats:
        sizes = np.abs(options - self.people[who])
        return (self.weights[who] * (sizes / 10 + (sizes - self.zones[who]).clip(0))).sum(axis=1)


@dataclass(frozen=True)
class LinkedChanges:
    """Changes draw on two resources, and one change may free what another uses: |Aδ|₂ + |δ|₂ / 5."""

    people: Floats
    uses: Floats  # (people, 2, d)

    def dislike(self, who: Ints, options: Floats) -> Floats:
        changes = options - self.people[who]
        used = np.einsum("nkd,nd->nk", self.uses[who], changes)
        return np.linalg.norm(used, axis=1) + np.linalg.norm(changes, axis=1) / 5


def simulated_users(kind: str, people: Floats, far: Floats, near: Floats, weights: Floats, seed: int) -> User:
    """From each person's far and near ideal, and their weights, all (people, d)."""
    rng, (count, width) = stream(seed, "taste", check_name("kind of user", kind, KINDS)), people.shape
    kinds: dict[str, User] = {
        "far ideal": IdealPoints(far),
        "near ideal": IdealPoints(near),
        "linear cost": LinearCosts(people, weights),
        "quadratic cost": QuadraticCosts(people, weights),
        "fee per change": Fees(people, weights, rng.uniform(0, 0.4, people.shape)),
        "comfort zone": ComfortZones(people, weights, rng.uniform(0, 0.3, people.shape)),
        "linked changes": LinkedChanges(people, rng.standard_normal((count, 2, width))),
        "weighted target": LinearCosts(far, weights),  # Σ w_i·|r_i − g_i|
    }
    return kinds[kind]
