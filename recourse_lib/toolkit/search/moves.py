"""Which single changes a sweep tries. A move sets one feature to one value."""

from typing import NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, Ints, ragged_ranges
from recourse_lib.base.schema import Lattice, repair

SHARES = np.array([256, 128, 32, 64, 8, 192, 96, 16, 48, 4, 1]) / 256  # of the way to the range's end
SHORTER = np.array([0.5, 0.75, 0.9, 0.97])
CLOSE_MOVES, CLOSE_EACH_WAY, CLOSE_IF_SMOOTH = 900, 150, 6
DRAWS = 4  # in a direction that has helped
MOST_DRAWN = 150
WAYS = np.array([-1, 1])


class Moves(NamedTuple):
    features: Ints
    values: Floats

    def only(self, chosen: Bools | Ints) -> "Moves":
        return Moves(self.features[chosen], self.values[chosen])


NONE = Moves(np.empty(0, dtype=np.int64), np.empty(0))


class MovePlanner:
    """Its moves are on the lattice, distinct, and sorted by their group. A `budget` is the most that one may cost."""

    def __init__(self, lattice: Lattice, rng: np.random.Generator) -> None:
        self.lattice, self.rng, self.proven, self.notable = lattice, rng, NONE, NONE
        self.movable = np.flatnonzero(lattice.alternatives)
        self._rate, is_number = lattice.price.copy(), (lattice.alternatives > 0) & ~lattice.nominal
        for columns in lattice.together:
            self._rate[columns[0]], is_number[columns[1:]] = lattice.price[columns].sum(), False
        ends = lattice.grid.at(np.array([lattice.fewest, lattice.most]))
        self._to_the_ends = np.maximum((ends - lattice.own) * WAYS[:, None], 0) * is_number  # (2, d): down, and up
        self._gap = np.maximum((ends[::-1] - lattice.own) * WAYS[:, None], 0)  # to the range, from outside it
        self._entry = 0 if lattice.entry is None else lattice.entry
        self._helps, self._is_smooth = np.zeros((2, 2, len(lattice.own)), dtype=bool)
        self._levels = NONE

    def _joined(self, *parts: Moves) -> Moves:
        lattice, (features, values) = self.lattice, map(np.concatenate, zip(*parts, strict=True))
        steps = lattice.grid.steps(values, features).round().clip(lattice.fewest[features], lattice.most[features])
        values = lattice.grid.at(steps, features) + 0.0
        moves = np.unique((features + 1j * values)[values != lattice.own[features]])
        moves = moves[np.argsort(lattice.leader[moves.real.astype(np.int64)], kind="stable")]
        return Moves(moves.real.astype(np.int64), moves.imag)

    def _along(self, way: Ints, feature: Ints, distance: Floats) -> Moves:
        return Moves(feature, self.lattice.own[feature] + WAYS[way] * (self._gap[way, feature] + distance))

    def _reach(self, budget: float) -> tuple[Ints, Ints, Floats]:
        """Each way and number that the budget allows, and how far it may go within its range."""
        reach = np.minimum(self._to_the_ends, (budget - self._entry) / self._rate) - self._gap
        way, feature = np.nonzero((reach >= 0) & (self._to_the_ends > 0))
        return way, feature, reach[way, feature]

    def _affordable(self, moves: Moves, budget: float) -> Moves:
        features, lattice = moves.features, self.lattice
        distance = np.where(lattice.nominal[features], 1, np.abs(moves.values - lattice.own[features]))
        return moves.only(distance * lattice.price[features] < budget)

    def wide(self, evaluations: int) -> Moves:
        """Every level, as far as the evaluations allow, and for each number steps of growing length both ways."""
        lattice, allowance = self.lattice, max(2, evaluations // (3 * len(self.movable)))
        crowded = (lattice.alternatives[lattice.nominal] > allowance).sum()
        most, levels = max(allowance, evaluations // (2 * max(1, crowded))), [NONE]
        for feature in self.movable[lattice.nominal[self.movable]].tolist():
            values = lattice.values(feature)[1:]
            values = self.rng.permutation(values)[:most] if len(values) > most else values
            levels.append(Moves(np.full(len(values), feature), values))
        self._levels, shares = self._joined(*levels), np.append(SHARES, 0)[: allowance // 2]
        way, feature, reach = self._reach(np.inf)
        numbers = self._along(way.repeat(len(shares)), feature.repeat(len(shares)), np.outer(reach, shares).ravel())
        return self._joined(self._levels, numbers)

    def close(self, budget: float, effort: int, spare: int) -> Moves:
        """Every affordable value of each number, or else the `spare` number of them, most of them near the person's.

        A score that jumps may hide a narrow window. One that changed with every move so far is taken to have none.
        """
        way, feature, reach = self._reach(budget)
        step, most = 1 / self.lattice.grid.shift[feature], effort * CLOSE_EACH_WAY
        wanted = np.minimum(reach / step + 1, np.where(self._is_smooth[way, feature], CLOSE_IF_SMOOTH, most))
        quotas = np.geomspace(2, most, 30).round()
        quota = quotas[np.minimum(wanted, quotas[:, None]).sum(axis=1) <= min(effort * CLOSE_MOVES, spare)].max(
            initial=1
        )
        counts = np.minimum(wanted, quota).astype(np.int64)
        at, number = ragged_ranges(0 * counts, counts)
        nearest = (number + (self._gap[way, feature][at] == 0)) * step[at]
        distance = np.maximum(nearest, reach[at] * ((number + 1) / counts[at]) ** 1.5)
        return self._joined(self._along(way[at], feature[at], distance), self._affordable(self.notable, budget))

    def around(self, bases: Floats, budget: float) -> Moves:
        """Those that have served, the bases' own, shorter ones of both, and fresh ones that the budget allows."""
        own, rng, (way, feature, reach) = self.lattice.own, self.rng, self._reach(budget)
        counts = np.where(self._helps[way, feature], DRAWS, 1)
        at, number = ragged_ranges(0 * counts, counts)
        shares = ((number + rng.random(len(at))) / counts[at]) ** 1.5
        drawn = self._along(way[at], feature[at], reach[at] * np.where(counts[at] > 1, shares, 0.2 + 0.8 * shares))
        served = (self._affordable(each, budget) for each in (self.proven, self.notable))
        taken = Moves(np.nonzero(bases != own)[1], bases[bases != own])
        again = taken.only(np.arange(len(taken.values)).repeat(len(SHORTER)))
        shorter = self._shortened(again, np.resize(SHORTER, len(again.values)))
        trimmed = self._shortened(self.proven, rng.uniform(0.7, 1, len(self.proven.values)))
        fresh = map(self._some, (drawn, shorter, trimmed, self._affordable(self._levels, budget)))
        return self._joined(*fresh, *served, taken)

    def _some(self, moves: Moves) -> Moves:
        count = len(moves.values)
        return moves if count <= MOST_DRAWN else moves.only(self.rng.permutation(count)[:MOST_DRAWN])

    def _shortened(self, moves: Moves, shares: Floats) -> Moves:
        own = self.lattice.own[moves.features]
        return Moves(moves.features, own + (moves.values - own) * shares).only(~self.lattice.nominal[moves.features])

    def learn(self, moves: Moves, gains: Floats, used: Bools) -> None:
        """From a sweep's `gains` (bases, moves), and the moves that its best combinations `used`."""
        features, way = moves.features, (moves.values > self.lattice.own[moves.features]) * 1
        helpful = (gains > 0).any(axis=0)
        self._helps[way[helpful], features[helpful]], self.proven = True, moves.only(used)

    @property
    def is_smooth(self) -> bool:
        """Whether the score changed with every move that helped, as that of trees does not."""
        return bool(self._helps.any() and self._is_smooth[self._helps].mean() > 0.5)

    def note(self, moves: Moves, gains: Floats, costs: Floats) -> None:
        """From a sweep of the person's own row: which ways are smooth, and each one's best move for its cost."""
        ray = (moves.values > self.lattice.own[moves.features]) * len(self.lattice.own) + moves.features
        is_flat = np.append(False, (gains[1:] == gains[:-1]) & (ray[1:] == ray[:-1])) | (gains == 0)
        self._is_smooth.flat[ray], self._is_smooth.flat[ray[is_flat]] = True, False
        order = np.argsort(-gains / np.maximum(costs, 1e-300), kind="stable")[: (gains > 0).sum()]
        self.notable = moves.only(order[np.sort(np.unique(ray[order], return_index=True)[1])][:MOST_DRAWN])


def moved(lattice: Lattice, bases: Floats, moves: Moves) -> Floats:
    """Each base with one feature set, and with one more where a rule demands it."""
    rows = bases.copy()
    rows[np.arange(len(rows)), moves.features] = moves.values
    rows = lattice.snap(rows)
    return repair(lattice, rows, rows != bases)


def undone(lattice: Lattice, row: Floats) -> Floats:
    """The row without each one of its changes."""
    return np.where(lattice.leader == np.unique(lattice.leader[row != lattice.own])[:, None], lattice.own, row)
