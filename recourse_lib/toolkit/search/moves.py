"""Which single changes a sweep tries. A move sets one feature to one value."""

from functools import cache
from typing import NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.schema import Lattice
from recourse_lib.base.schema.records import Features, distance, nearest_step
from recourse_lib.toolkit.search import rays

SHARES = np.array([256, 128, 32, 64, 8, 192, 96, 16, 48, 4, 1, 0]) / 256  # of the way to the range's end
SHORTER = np.array([0.5, 0.75, 0.9, 0.97])
CLOSE_MOVES, CLOSE_EACH_WAY = 900, 150
MOST_DRAWN = 150


class Moves(NamedTuple):
    features: Ints
    values: Floats

    def only(self, chosen: Bools | Ints) -> "Moves":
        return Moves(self.features[chosen], self.values[chosen])


NONE = Moves(np.empty(0, dtype=np.int64), np.empty(0))


@cache
def _quotas(most: int) -> Floats:
    return np.geomspace(2, most, 30).round()


class MovePlanner:
    """Its moves are on the lattice, distinct, and sorted by their group. A `budget` is the most that one may cost."""

    def __init__(self, lattice: Lattice, rng: np.random.Generator) -> None:
        self.lattice, self.rng, self.proven, self.notable = lattice, rng, NONE, NONE
        self.movable, self._rays, self._levels = lattice.alternatives.nonzero()[0], rays.of(lattice), NONE

    def _joined(self, *parts: tuple[Ints, Floats]) -> Moves:
        moved, values = map(np.concatenate, zip(*parts, strict=True))
        _put_on_steps(self.lattice.features, moved, values)
        order = np.lexsort((values, moved, self.lattice.leader[moved]))
        return Moves(*_distinct(self.lattice.features, moved, values, order))

    def _affordable(self, moves: Moves, budget: float) -> tuple[Ints, Floats]:
        return _below(self.lattice.features, *moves, budget)

    def wide(self, evaluations: int) -> Moves:
        """Every level, as far as the evaluations allow, and for each number steps of growing length both ways."""
        lattice, allowance = self.lattice, max(2, evaluations // (3 * len(self.movable)))
        crowded = int((lattice.alternatives[lattice.nominal] > allowance).sum())
        most, levels = max(allowance, evaluations // (2 * max(1, crowded))), [NONE]
        for feature in self.movable[lattice.nominal[self.movable]].tolist():
            values = lattice.grid.at(np.arange(lattice.fewest[feature], lattice.most[feature] + 1), feature)
            values = values[values != lattice.own[feature]]
            values = self.rng.permutation(values)[:most] if len(values) > most else values
            levels.append(Moves(np.full(len(values), feature), values))
        self._levels = self._joined(*levels)
        return self._joined(self._levels, rays.at_shares(self._rays, SHARES[: allowance // 2]))

    def close(self, budget: float, effort: int, spare: int) -> Moves:
        """Every affordable value of each number, or else the `spare` number of them, most of them near the person's."""
        numbers = rays.close(self._rays, budget, _quotas(effort * CLOSE_EACH_WAY), min(effort * CLOSE_MOVES, spare))
        return self._joined(numbers, self._affordable(self.notable, budget))

    def around(self, bases: Floats, budget: float) -> Moves:
        """Those that have served, the bases' own, shorter ones of both, and fresh ones that the budget allows."""
        own, features, rng = self.lattice.own, self.lattice.features, self.rng
        drawn = rays.at_random(self._rays, budget, rng.random(rays.draws(self._rays, budget)))
        taken = (changed := bases != own).nonzero()[1], bases[changed]
        shorter = _shortened(features, *taken, SHORTER[None].repeat(len(taken[0]), axis=0))
        trimmed = _shortened(features, *self.proven, rng.uniform(0.7, 1, (len(self.proven.values), 1)))
        fresh = map(self._some, (drawn, shorter, trimmed, self._affordable(self._levels, budget)))
        served = (self._affordable(each, budget) for each in (self.proven, self.notable))
        return self._joined(*fresh, *served, taken)

    def _some(self, moves: tuple[Ints, Floats]) -> tuple[Ints, Floats]:
        count = len(moves[0])
        return moves if count <= MOST_DRAWN else Moves(*moves).only(self.rng.permutation(count)[:MOST_DRAWN])

    def learn(self, moves: Moves, gains: Floats, used: Bools) -> None:
        """From a sweep's `gains` (bases, moves), and the moves that its best combinations `used`."""
        rays.mark_helpful(self._rays, *moves, gains)
        self.proven = moves.only(used)

    @property
    def is_smooth(self) -> bool:
        """Whether the score changed with every move that helped, as that of trees does not."""
        helps = self._rays["helps"]
        return bool(2 * (helps & self._rays["is_smooth"]).sum() > helps.sum())

    def note(self, moves: Moves, gains: Floats, costs: Floats) -> None:
        """From a sweep of the person's own row: which ways are smooth, and each one's best move for its cost."""
        rays.mark_smooth(self._rays, *moves, gains)
        merit = gains / np.maximum(costs, 1e-300)
        best = rays.best_of_each(self._rays, *moves, merit)
        self.notable = moves.only(best[(-merit[best]).argsort(kind="stable")[:MOST_DRAWN]])


@compiled
def _put_on_steps(features: Features, moved: Ints, values: Floats) -> None:
    for at in range(len(moved)):
        values[at] = nearest_step(features[moved[at]], values[at])


@compiled
def _distinct(features: Features, moved: Ints, values: Floats, order: Ints) -> tuple[Ints, Floats]:
    """The moves in this order, without those that repeat the one before or change nothing."""
    kept, count = (np.empty_like(moved), np.empty_like(values)), 0
    for at in order:
        repeats = count > 0 and moved[at] == kept[0][count - 1] and values[at] == kept[1][count - 1]
        if not repeats and values[at] != features[moved[at]].own:
            kept[0][count], kept[1][count] = moved[at], values[at]
            count += 1
    return kept[0][:count], kept[1][:count]


@compiled
def _below(features: Features, moved: Ints, values: Floats, budget: float) -> tuple[Ints, Floats]:
    kept, count = (np.empty_like(moved), np.empty_like(values)), 0
    for at in range(len(moved)):
        if distance(features[moved[at]], values[at]) * features[moved[at]].price < budget:
            kept[0][count], kept[1][count] = moved[at], values[at]
            count += 1
    return kept[0][:count], kept[1][:count]


@compiled
def _shortened(features: Features, moved: Ints, values: Floats, shares: Floats) -> tuple[Ints, Floats]:
    """Each move of a number, cut to each of its `shares` (moves, any)."""
    short, count = (np.empty(shares.size, np.int64), np.empty(shares.size)), 0
    for at in range(len(moved)):
        feature = features[moved[at]]
        for cut in range(0 if feature.nominal else shares.shape[1]):
            short[0][count], short[1][count] = moved[at], feature.own + (values[at] - feature.own) * shares[at, cut]
            count += 1
    return short[0][:count], short[1][:count]


def undone(lattice: Lattice, row: Floats) -> Floats:
    """The row without each one of its changes."""
    return np.where(lattice.leader == np.unique(lattice.leader[row != lattice.own])[:, None], lattice.own, row)
