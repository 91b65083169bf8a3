"""One person's search, stage by stage."""

from collections.abc import Iterable

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.schema import Lattice, nearest_allowed, repair
from recourse_lib.toolkit.search.moves import MovePlanner, Moves
from recourse_lib.toolkit.search.shrink import drop_needless, shrink
from recourse_lib.toolkit.search.sweep import Effects, combine, measure, trade
from recourse_lib.toolkit.search.trials import NEARLY, Asks, Trials

ROUNDS = 12
PATIENCE, PATIENCE_IF_SMOOTH = 3, 2  # rounds without progress
BASES = 4  # that are swept in a round
BLIND_EFFORT = 7  # times as many close moves, where all rejected rows score alike
RIVALS = 4
ROUGH = 0.02  # of a change: how closely the boundary is found while rivals are compared
RESERVED = 0.1  # of the evaluations, for the end
ROWS_AT_ONCE = 1000
RANDOM_ROUNDS = 5
MOST_SORTED = 100_000  # rows of a lattice; a larger one is tried in its own order, to keep memory bounded


class Search:
    """Scores at most `limit` rows, any `starts` first. `score` is the person's, and accepted is above `threshold`.

    Afterwards `best` is the answer or None, and `complete` says that no row of the lattice could have been better.
    """

    def __init__(
        self,
        lattice: Lattice,
        score: float,
        threshold: float,
        limit: int,
        rng: np.random.Generator,
        starts: Floats | None = None,
    ) -> None:
        self.lattice, self.rng, self.complete, self._starts = lattice, rng, False, starts
        self._trials, self._planner = Trials(lattice, score, threshold, limit), MovePlanner(lattice, rng)

    @property
    def best(self) -> Floats | None:
        return self._trials.best

    def run(self) -> Asks[None]:
        trials = self._trials
        if self._starts is not None and len(self._starts):
            yield from trials.ask(self._starts)
        if len(self._planner.movable):
            yield from self._sweep_own_row(self._planner.wide(trials.left))
        yield from self._enumerate()
        if self.complete:
            return
        reserved = int(RESERVED * trials.left)
        trials.left -= reserved
        yield from self._explore()
        trials.left += reserved
        if self.best is not None:
            yield from shrink(trials, trials.rivals(RIVALS), ROUGH)
            yield from shrink(trials, self.best[None], tolerance=0.0)
            yield from drop_needless(trials)

    def _explore(self) -> Asks[None]:
        trials = self._trials
        if self.best is not None:
            yield from shrink(trials, self.best[None], 5 * ROUGH)
        effort = 1 if trials.has_slope else BLIND_EFFORT
        spare = 2 * trials.left // 5  # the rest is for changes of several features
        yield from self._sweep_own_row(self._planner.close(trials.least, effort, spare))
        yield from self._sweep_on()
        if self.best is None:
            yield from self._try_at_random()
            yield from self._sweep_on()

    def _sweep_own_row(self, moves: Moves) -> Asks[None]:
        effects = yield from self._sweep(self.lattice.own[None], moves)
        self._planner.note(moves, effects.gains[0], effects.costs[0])

    def _sweep_on(self) -> Asks[None]:
        trials, idle, patience = self._trials, 0, PATIENCE_IF_SMOOTH if self._planner.is_smooth else PATIENCE
        for _ in range(ROUNDS):
            least, highest = trials.least, trials.highest
            if idle == patience or not trials.left or not len(bases := trials.promising(BASES)):
                return
            yield from self._sweep(bases, self._planner.around(bases, NEARLY * least))
            is_nearer = trials.highest > highest if self.best is None else trials.least < 0.99 * least
            idle = 0 if is_nearer else idle + 1

    def _sweep(self, bases: Floats, moves: Moves) -> Asks[Effects]:
        trials, lattice = self._trials, self.lattice
        effects = yield from measure(trials, bases, moves)
        rows, used = combine(trials, moves, effects)
        self._planner.learn(moves, effects.gains, used)
        if self.best is not None and len(moves.values):
            parents, every = np.concatenate([self.best[None], bases, rows[:5]]), np.arange(len(used))
            if len(favoured := used.nonzero()[0]):  # these are drawn half of the time
                moves = moves.only(np.concatenate([every, favoured[every % len(favoured)]]))
            rows = np.concatenate([rows, trade(lattice, parents, moves, trials.least, self.rng)])
        yield from trials.ask(repair(lattice, rows, rows != lattice.own), NEARLY * trials.least)
        return effects

    def _enumerate(self) -> Asks[None]:
        """On a small lattice, score every row that could be better, cheapest first."""
        trials, lattice, size = self._trials, self.lattice, self.lattice.size
        if size - 1 > trials.left or (size > MOST_SORTED and self.best is not None):
            return
        parts: Iterable[Ints] = (np.arange(at, min(size, at + ROWS_AT_ONCE)) for at in range(1, size, ROWS_AT_ONCE))
        if 1 < size <= MOST_SORTED:
            loss = np.concatenate([trials.loss(lattice.rows(part)) for part in parts])
            if self.best is not None and (loss < trials.least).sum() >= 2 * ROWS_AT_ONCE:
                return
            order = 1 + np.argsort(loss, kind="stable")[: (loss < trials.least).sum()].astype(np.int32)
            parts = np.split(order, range(ROWS_AT_ONCE, len(order), ROWS_AT_ONCE))
        for part in parts:
            yield from trials.ask(lattice.rows(part), trials.least)
        self.complete = True

    def _try_at_random(self) -> Asks[None]:
        """For a model that no single change moves at all."""
        lattice = self.lattice
        for _ in range(RANDOM_ROUNDS):
            shape = (min(ROWS_AT_ONCE, self._trials.left // 2), len(lattice.own))
            steps = lattice.fewest + self.rng.uniform(-0.1, 1.1, shape) * (lattice.most - lattice.fewest)
            changed = self.rng.random(shape) < self.rng.uniform(0.2, 1.2, (shape[0], 1))
            yield from self._trials.ask(
                nearest_allowed(lattice, np.where(changed, lattice.grid.at(steps), lattice.own))
            )
            if self.best is not None:
                yield from shrink(self._trials, self._trials.rivals(RIVALS), ROUGH)
                return
