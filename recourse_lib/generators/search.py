"""The default search: a cheap, sparse, accepted row of a lattice, from scores alone.

One person's search is a coroutine that yields rows and is sent their scores. `run_searches` joins the rows of many
people into each call of the model, so nobody's result depends on the others.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

import numpy as np
from scipy.special import logit

from recourse_lib.constraints import Lattice
from recourse_lib.core import Bools, Floats, Ints
from recourse_lib.models.adapter import MARGIN

T = TypeVar("T")
Asks = Generator[Floats, Floats, T]

SPARSITY = 0.05  # each further change must save this share of the cost
SHARES = np.array([256, 128, 32, 64, 8, 192, 96, 16, 48, 4, 1]) / 256  # of the room to move
BEAM = 4
MOVES = 150  # that extend each row of the beam
DEPTH = 4  # changes, once there is an answer to beat
DEPTH_WITHOUT_ANSWER = 10
SECTIONS = np.arange(1, 9) / 8
ROUGH = 0.02  # of a change: how closely the boundary is found while rivals are compared
ROWS_AT_ONCE = 1000
RANDOM_ROUNDS = 5
CELLS_AT_ONCE = 10_000_000
MOST_SORTED = 100_000  # rows of a lattice; a larger one is tried in its own order, to keep memory bounded
NEARER = 1e-5  # of the cost, for each level of an ordered category: enough to settle a tie


class Search:
    """Scores at most `limit` rows. `score` is the person's own; a row is accepted above `threshold`.

    Afterwards `best` is the answer or None, and `complete` says that no row of the lattice could have been better.
    """

    def __init__(self, lattice: Lattice, score: float, threshold: float, limit: int, rng: np.random.Generator) -> None:
        self.lattice, self.score, self.threshold, self.left, self.rng = lattice, score, threshold, limit, rng
        self.best: Floats | None = None
        self.complete, self._least = False, np.inf
        self._movable = np.flatnonzero(lattice.alternatives)

    def run(self) -> Asks[None]:
        if len(self._movable):
            yield from self._beam_search()
        yield from self._enumerate()
        if self.best is None and not self.complete:
            yield from self._try_at_random()
        if self.best is not None and not self.complete:
            yield from self._shrink(self.best[None], tolerance=0)

    def _loss(self, rows: Floats) -> Floats:
        """Rounded, so that the last bits do not choose between equals."""
        lattice = self.lattice
        factor = 1 + SPARSITY * (lattice.changes(rows) - 1)
        if np.any(lattice.ordered):
            factor += NEARER * np.abs(rows - lattice.own) @ lattice.ordered
        return (lattice.cost(rows) * factor).astype(np.float32)

    def _accepted(self, scores: Floats) -> Bools:
        return scores > self.threshold + MARGIN

    def _ask(self, rows: Floats, bound: Floats | float = np.inf) -> Asks[Floats]:
        """The scores of the rows that obey the rules and cost less than `bound`, NaN for the others."""
        loss, scores = self._loss(rows), np.full(len(rows), np.nan)
        if len(asked := np.flatnonzero((loss < bound) & self.lattice.obeys(rows))[: self.left]):
            self.left -= len(asked)
            scores[asked] = yield rows[asked]
            if len(better := np.flatnonzero(self._accepted(scores) & (loss < self._least))):
                cheapest = better[np.lexsort((-scores[better].round(9), loss[better]))[0]]
                self.best, self._least = rows[cheapest].copy(), float(loss[cheapest])
        return scores

    def _moved(self, bases: Floats, features: Ints, values: Floats) -> Floats:
        """Each base with one feature set, and with one more where a rule demands it."""
        rows = bases.copy()
        rows[np.arange(len(rows)), features] = values
        rows = self.lattice.snap(rows)
        return self.lattice.repair(rows, rows != bases)

    def _single_moves(self) -> tuple[Ints, Floats]:
        """Every value of a feature that has few, and otherwise steps of growing length in both directions."""
        lattice, features, values = self.lattice, [], []
        allowance = max(2, self.left // (3 * len(self._movable)))
        crowded = (lattice.alternatives[lattice.nominal] > allowance).sum()
        levels = max(allowance, self.left // (2 * max(1, crowded)))
        for feature in self._movable.tolist():
            if lattice.nominal[feature] or lattice.alternatives[feature] <= min(allowance, 2 * len(SHARES)):
                others = lattice.values(feature)[1:]
                others = self.rng.permutation(others)[:levels] if len(others) > levels else others
            else:
                ends = np.array([[lattice.fewest[feature]], [lattice.most[feature]]])
                near = min(max(lattice.grid.steps(lattice.own)[feature], ends[0, 0]), ends[1, 0])
                others = lattice.grid.at(np.unique((near + (ends - near) * SHARES[: allowance // 2]).round()), feature)
                others = others[others != lattice.own[feature]]
            features += [feature] * len(others)
            values += others.tolist()
        return np.array(features, dtype=np.int64), np.array(values)

    def _beam_search(self) -> Asks[None]:
        """Add one change at a time to the rejected rows that have come furthest for their cost."""
        own = self.lattice.own
        features, values = self._single_moves()
        rows = self._moved(np.tile(own, (len(features), 1)), features, values)
        scores = yield from self._ask(rows)
        # A forest may score exactly 0, which has no log-odds.
        floor = np.min(scores[scores > 0], initial=min(self.score or 1, 0.002)) / 2

        def progress(scores: Floats) -> Floats:
            """In log-odds: 0 at the person's own score, and 1 at the threshold."""
            start, goal = logit(np.clip([self.score, self.threshold], floor, 1 - 1e-12))
            return ((logit(scores.clip(floor, 1 - 1e-12)) - start) / max(goal - start, 1e-9)).round(9)

        gain = np.nan_to_num(progress(scores))
        merit = gain / np.maximum(self._loss(rows), 1e-30)
        climbs = self._climbs(features, values, gain, merit)
        climbed = yield from self._ask(climbs, 2 * self._least)
        accepted = np.concatenate([rows[self._accepted(scores)], climbs[self._accepted(climbed)]])
        yield from self._shrink(self._distinct(accepted, self._loss(accepted)), ROUGH)

        useful = np.argsort(-merit, kind="stable")[:MOVES]
        for depth in range(2, DEPTH_WITHOUT_ANSWER + 1):
            if depth > DEPTH and self.best is not None:
                break
            rejected = (scores <= self.threshold) & (self._loss(rows) < self._least)
            # The rest of the way is priced like the best answer's, or else as dearly as could be.
            rest = min(self._least, 1e3 * self._loss(rows).max(initial=0)) * (1 - progress(scores[rejected]))
            beam = self._distinct(rows[rejected], self._loss(rows[rejected]) + rest)
            rows = self._extensions(beam, features[useful], values[useful])
            scores = yield from self._ask(rows, self._least)
            accepted = rows[self._accepted(scores)]
            yield from self._shrink(self._distinct(accepted, self._loss(accepted)), ROUGH)

    def _climbs(self, features: Ints, values: Floats, gain: Floats, merit: Floats) -> Floats:
        """Give one feature after another its most helpful value, in order of merit: the optimum of a linear model."""
        helpful = np.lexsort((-merit, -gain))[: (gain > 0).sum()]
        strongest = helpful[np.unique(self.lattice.leader[features[helpful]], return_index=True)[1]]
        order = strongest[np.argsort(-merit[strongest], kind="stable")]
        rows = np.tile(self.lattice.own, (len(order), 1))
        rows[:, features[order]] = np.where(np.tri(len(order), dtype=bool), values[order], rows[:, features[order]])
        rows = self.lattice.snap(rows[1:])
        return self.lattice.repair(rows, rows != self.lattice.own)

    def _distinct(self, rows: Floats, rank: Floats) -> Floats:
        """The first few rows by rank, no two of which move the same features in the same directions."""
        chosen: dict[bytes, int] = {}
        for row in np.argsort(rank, kind="stable").tolist():
            chosen.setdefault(np.sign(rows[row] - self.lattice.own).astype(np.int8).tobytes(), row)
            if len(chosen) == BEAM:
                break
        return rows[list(chosen.values())]

    def _extensions(self, beam: Floats, features: Ints, values: Floats) -> Floats:
        lattice = self.lattice
        base, move = np.nonzero((beam == lattice.own)[:, features])
        feature, value = features[move], values[move]
        if self.best is not None:
            # The most telling value of a number is the furthest that would still beat the best answer.
            numbers = np.unique(features[~lattice.nominal[features]])
            which, free = np.nonzero((beam == lattice.own)[:, numbers])
            spare = (1 - ROUGH) * self._least / (1 + SPARSITY * lattice.changes(beam)) - lattice.cost(beam)
            reach, origin = np.maximum(spare[which], 0) / lattice.price[numbers[free]], lattice.own[numbers[free]]
            base, feature = np.concatenate([base, which, which]), np.concatenate([feature, *[numbers[free]] * 2])
            value = np.concatenate([value, origin - reach, origin + reach])
        rows = self._moved(beam[base], feature, value)
        return rows[(rows != beam[base]).any(axis=1)]

    def _shrink(self, rows: Floats, tolerance: float) -> Asks[None]:
        """Take back as much of each accepted row's changes as leaves it accepted, the largest saving first.

        `doubt` is how much of each change might still be spared. It falls eightfold with each look.
        """
        lattice, rows = self.lattice, rows.copy()
        doubt, unordered = rows - lattice.own, lattice.nominal & np.logical_not(lattice.ordered)
        while self.left and (doubt := self._worth_a_look(rows, doubt, tolerance)).any():
            which, feature = np.repeat(np.nonzero(doubt), len(SECTIONS), axis=1)
            share = np.where(unordered[feature], 1, np.resize(SECTIONS, len(which)))
            trials = self._moved(rows[which], feature, rows[which, feature] - share * doubt[which, feature])
            repeated = np.append(False, (trials[1:] == trials[:-1]).all(axis=1))
            scores = yield from self._ask(trials, np.where(repeated, 0, self._loss(rows)[which]))
            good = np.flatnonzero(self._accepted(scores))
            cheapest_first = good[np.argsort(self._loss(trials[good]), kind="stable")]
            taken = cheapest_first[np.unique(which[cheapest_first], return_index=True)[1]]
            # A saving that worked, but lost to a larger one, keeps all its doubt for the next look.
            passed_over = np.zeros(doubt.shape, dtype=bool)
            passed_over[which[good], feature[good]] = True
            passed_over[which[taken], feature[taken]] = False
            rows[which[taken]] = trials[taken]
            doubt = np.where(passed_over, doubt, doubt * ~unordered / len(SECTIONS))

    def _worth_a_look(self, rows: Floats, doubt: Floats, tolerance: float) -> Floats:
        own, size = self.lattice.own, np.abs(doubt)
        matters = (
            (rows != own) & (size * self.lattice.grid.shift > 0.5) & (size > max(tolerance, 1e-9) * np.abs(rows - own))
        )
        could_win = self.lattice.cost(rows - doubt * matters) < self._least
        return doubt * matters * could_win[:, None]

    def _enumerate(self) -> Asks[None]:
        """On a small lattice, score every row that could be better, cheapest first."""
        lattice, size = self.lattice, self.lattice.size
        if size - 1 > self.left or (size > MOST_SORTED and self.best is not None):
            return
        parts: Iterable[Ints] = (np.arange(at, min(size, at + ROWS_AT_ONCE)) for at in range(1, size, ROWS_AT_ONCE))
        if 1 < size <= MOST_SORTED:
            loss = np.concatenate([self._loss(lattice.rows(part)) for part in parts])
            if self.best is not None and (loss < self._least).sum() >= ROWS_AT_ONCE:
                return
            order = 1 + np.argsort(loss, kind="stable")[: (loss < self._least).sum()].astype(np.int32)
            parts = np.split(order, range(ROWS_AT_ONCE, len(order), ROWS_AT_ONCE))
        for part in parts:
            yield from self._ask(lattice.rows(part), self._least)
        self.complete = True

    def _try_at_random(self) -> Asks[None]:
        """For a model that no single change moves at all."""
        lattice = self.lattice
        for _ in range(RANDOM_ROUNDS):
            shape = (min(ROWS_AT_ONCE, self.left // 2), len(lattice.own))
            steps = lattice.fewest + self.rng.uniform(-0.1, 1.1, shape) * (lattice.most - lattice.fewest)
            changed = self.rng.random(shape) < self.rng.uniform(0.2, 1.2, (shape[0], 1))
            rows = lattice.snap(np.where(changed, lattice.grid.at(steps), lattice.own))
            rows = lattice.repair(rows, np.zeros(shape, dtype=bool))
            scores = yield from self._ask(rows)
            if len(accepted := rows[self._accepted(scores)]):
                yield from self._shrink(self._distinct(accepted, self._loss(accepted)), ROUGH)
                return


def run_searches(
    searches: Iterable[tuple[int, Search]], score: Callable[[Ints, Floats], Floats], features: int
) -> Iterator[tuple[int, Search]]:
    """Finish each (person, search). `score(who, rows)` scores `rows[i]` for the person `who[i]`."""
    pending = iter(searches)
    at_once = int(np.clip(CELLS_AT_ONCE // (features * max(ROWS_AT_ONCE, 2 * len(SHARES) * features)), 1, 256))
    while group := dict(islice(pending, at_once)):
        runs = {person: search.run() for person, search in group.items()}
        asking = {person: rows for person, run in runs.items() if (rows := next(run, None)) is not None}
        while asking:
            sizes = [len(rows) for rows in asking.values()]
            scores = score(np.repeat(list(asking), sizes), np.concatenate(list(asking.values())))
            for person, own in zip(list(asking), np.split(scores, np.cumsum(sizes)[:-1]), strict=True):
                try:
                    asking[person] = runs[person].send(own)
                except StopIteration:
                    del asking[person]
        yield from group.items()
