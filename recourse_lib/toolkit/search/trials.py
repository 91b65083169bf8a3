"""The rows that one person's search has scored: the best answer, the near misses, and how many more it may score."""

from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled, distinct, hash_rows, inlined
from recourse_lib.base.models.adapter import MARGIN
from recourse_lib.base.schema import Lattice
from recourse_lib.base.schema.records import Features, cost_and_changes, distance

T = TypeVar("T")
Asks = Generator[Floats, Floats, T]

SPARSITY = 0.05  # each further change must save this share of the cost
NEARER = 1e-5  # of the cost, for each level of an ordered category: enough to settle a tie
NEARLY = 1.15  # times the best answer's loss: a row up to this dear may still win once it is shortened
REMEMBERED = 400
MOST_KEPT = 1_000_000  # values, before all but the `REMEMBERED` rows are forgotten


@compiled
def losses(features: Features, rows: Floats) -> Floats:
    """The cost, and a little more for each further change. Rounded, so that last bits do not choose between equals."""
    totals, loss = cost_and_changes(features, rows), np.empty(len(rows))
    for at in range(len(rows)):
        loss[at] = 1 + SPARSITY * (totals[1, at] - 1)
    for j in range(len(features)):
        for at in range(len(rows) * features[j].ordered):
            loss[at] += NEARER * abs(rows[at, j] - features[j].own)
    for at in range(len(rows)):
        loss[at] = np.float32(loss[at] * totals[0, at])
    return loss


class Trials:
    """A row is accepted above `threshold`, and `score` is the person's own. `least` is the loss of the `best` row."""

    def __init__(self, lattice: Lattice, score: float, threshold: float, left: int) -> None:
        self.lattice, self.score, self.threshold, self.left = lattice, float(score), float(threshold), left
        self.best: Floats | None = None
        self.least, self.highest, self._lowest = np.inf, self.score, min(self.score or 1, 0.002)
        # A row with too many changes is no answer, but shows which change could take another's place.
        self._any_number = replace(lattice, max_features=np.inf) if lattice.max_features < np.inf else lattice
        self.has_slope = False  # whether rejected rows have differed in score
        self._kept: list[tuple[Floats, Floats, Floats]] = [(lattice.own[None][:0], np.empty(0), np.empty(0))]
        self._count = 0  # of the kept rows
        self._swept: set[bytes] = set()

    def loss(self, rows: Floats) -> Floats:
        return losses(self.lattice.features, rows)

    def accepted(self, scores: Floats) -> Bools:
        return scores > self.threshold + MARGIN

    def progress(self, scores: Floats) -> Floats:
        """In log-odds: 0 at the person's own score, and 1 at the threshold. A forest's 0 counts as a little above."""
        return _progress(scores, self.score, self.threshold, self._lowest / 2)

    def ask(self, rows: Floats, bound: Floats | float = np.inf) -> Asks[Floats]:
        """The scores of the rows that obey the rules and whose loss is below `bound`, NaN for the others."""
        loss, scores = self.loss(rows), np.full(len(rows), np.nan)
        wanted = loss < bound
        if self._any_number.has_rules:
            wanted &= self._any_number.obeys(rows)
        if not len(asked := wanted.nonzero()[0][: self.left]):
            return scores
        self.left -= len(asked)
        scores[asked] = yield rows.take(asked, axis=0)
        if self._any_number is not self.lattice:
            loss[self.lattice.changes(rows) > self.lattice.max_features] = np.inf
        self._note(rows, loss, scores)
        return scores

    def _note(self, rows: Floats, loss: Floats, scores: Floats) -> None:
        cheapest, lowest, has_slope = _review(loss, scores, self.score, self.threshold, self.least)
        self._lowest, self.has_slope = min(self._lowest, lowest), self.has_slope or has_slope
        if cheapest >= 0:
            self.best, self.least = rows[cheapest].copy(), float(loss[cheapest])
        kept, self.highest = _near_misses(loss, scores, NEARLY * self.least, self.highest)
        self._kept.append((rows.take(kept, axis=0), loss[kept], scores[kept]))
        self._count += len(kept)
        if self._count * rows.shape[1] > MOST_KEPT:
            self._ranked()

    def _ranked(self) -> tuple[Floats, Floats, Floats]:
        """The rows that have come furthest for their loss, with their ranks and scores. The others are forgotten.

        The rest of a row's way is priced like the best answer's, or else as dearly as could be.
        """
        rows, loss, scores = map(np.concatenate, zip(*self._kept, strict=True))
        rank = loss + min(self.least, 1e3 * loss.max(initial=0)) * np.maximum(1 - self.progress(scores), 0)
        order = rank.argsort(kind="stable")[:REMEMBERED]
        rows, scores = rows.take(order, axis=0), scores[order]
        self._kept, self._count = [(rows, loss[order], scores)], len(order)
        return rows, rank[order], scores

    def promising(self, count: int) -> Floats:
        """Rows to sweep from: new ones, which differ in their dearest change."""
        (rows, _, _), chosen = self._ranked(), dict[int, int]()
        for at, change in enumerate(_dearest_changes(self.lattice.features, rows).tolist()):
            if change not in chosen and (key := rows[at].tobytes()) not in self._swept:
                chosen[change] = at
                self._swept.add(key)
                if len(chosen) == count:
                    break
        return rows[list(chosen.values())]

    def rivals(self, count: int) -> Floats:
        """Accepted rows that may yet be shortened to beat the best. No two move the same features the same way."""
        rows, loss, scores = self._ranked()
        rows = rows[self.accepted(scores) & (loss < NEARLY * self.least)]
        first, _ = distinct(hash_rows(np.sign(rows - self.lattice.own).astype(np.int64)))
        return rows[first[:count]]


@inlined
def _log_odds(score: float, floor: float) -> float:
    score = np.minimum(np.maximum(score, floor), 1 - 1e-12)
    return np.log(score / (1 - score))


@compiled
def _progress(scores: Floats, own: float, threshold: float, floor: float) -> Floats:
    start, progress = _log_odds(own, floor), np.empty(len(scores))
    way = max(_log_odds(threshold, floor) - start, 1e-9)
    for at in range(len(scores)):
        progress[at] = np.rint((_log_odds(scores[at], floor) - start) / way * 1e9) / 1e9
    return progress


@compiled
def _review(loss: Floats, scores: Floats, own: float, threshold: float, least: float) -> tuple[int, float, bool]:
    """The cheapest accepted row below `least`, or -1; the lowest score above 0; and if a rejected row's is not `own`.

    Of equally cheap rows, the one with the highest score wins.
    """
    cheapest, its_score, lowest, has_slope = -1, np.inf, 1.0, False
    for at in range(len(scores)):
        if scores[at] > 0:
            lowest = min(lowest, scores[at])
        has_slope |= scores[at] <= threshold and scores[at] != own
        if scores[at] > threshold + MARGIN and loss[at] <= least:
            score = np.rint(scores[at] * 1e9)
            if loss[at] < least or score > its_score:
                cheapest, its_score, least = at, score, loss[at]
    return cheapest, lowest, has_slope


@compiled
def _near_misses(loss: Floats, scores: Floats, bound: float, highest: float) -> tuple[Ints, float]:
    """The scored rows below the `bound`, and the `highest` score with theirs."""
    kept, count = np.empty(len(loss), np.int64), 0
    for at in range(len(loss)):
        if 0 < loss[at] < bound and not np.isnan(scores[at]):
            kept[count], highest = at, max(highest, scores[at])
            count += 1
    return kept[:count], highest


@compiled
def _dearest_changes(features: Features, rows: Floats) -> Ints:
    """For each row, twice the feature of its dearest change, and 1 more if that is upward."""
    changes = np.zeros(len(rows), np.int64)
    for at in range(len(rows)):
        dearest = -1.0
        for j in range(len(features)):
            cost = distance(features[j], rows[at, j]) * features[j].price
            if cost > dearest:
                dearest, changes[at] = cost, 2 * j + (rows[at, j] > features[j].own)
    return changes
