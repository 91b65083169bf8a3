"""The rows that one person's search has scored: the best answer, the near misses, and how many more it may score."""

from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

import numpy as np
from scipy.special import logit

from recourse_lib.base import Bools, Floats
from recourse_lib.base.compiled import hash_rows
from recourse_lib.base.models.adapter import MARGIN
from recourse_lib.base.schema import Lattice

T = TypeVar("T")
Asks = Generator[Floats, Floats, T]

SPARSITY = 0.05  # each further change must save this share of the cost
NEARER = 1e-5  # of the cost, for each level of an ordered category: enough to settle a tie
NEARLY = 1.15  # times the best answer's loss: a row up to this dear may still win once it is shortened
REMEMBERED = 400


class Trials:
    """A row is accepted above `threshold`, and `score` is the person's own. `least` is the loss of the `best` row."""

    def __init__(self, lattice: Lattice, score: float, threshold: float, left: int) -> None:
        self.lattice, self.score, self.threshold, self.left = lattice, score, threshold, left
        self.best: Floats | None = None
        self.least, self.highest, self._lowest = np.inf, score, min(score or 1, 0.002)
        # A row with too many changes is no answer, but shows which change could take another's place.
        self._any_number = replace(lattice, max_features=np.inf) if lattice.max_features < np.inf else lattice
        self.has_slope = False  # whether rejected rows have differed in score
        self._is_ordered = np.any(lattice.ordered)
        self._kept: list[tuple[Floats, Floats, Floats]] = [(lattice.own[None][:0], np.empty(0), np.empty(0))]
        self._swept: set[bytes] = set()

    def loss(self, rows: Floats) -> Floats:
        """Rounded, so that the last bits do not choose between equals."""
        lattice = self.lattice
        factor = 1 + SPARSITY * (lattice.changes(rows) - 1)
        if self._is_ordered:
            factor += NEARER * np.abs(rows - lattice.own) @ lattice.ordered
        return (lattice.cost(rows) * factor).astype(np.float32)

    def accepted(self, scores: Floats) -> Bools:
        return scores > self.threshold + MARGIN

    def progress(self, scores: Floats) -> Floats:
        """In log-odds: 0 at the person's own score, and 1 at the threshold. A forest's 0 counts as a little above."""
        ends = self._lowest / 2, 1 - 1e-12
        start, goal = logit(np.array([self.score, self.threshold]).clip(*ends))
        return ((logit(scores.clip(*ends)) - start) / max(goal - start, 1e-9)).round(9)

    def ask(self, rows: Floats, bound: Floats | float = np.inf) -> Asks[Floats]:
        """The scores of the rows that obey the rules and whose loss is below `bound`, NaN for the others."""
        loss, scores = self.loss(rows), np.full(len(rows), np.nan)
        if not len(asked := np.flatnonzero((loss < bound) & self._any_number.obeys(rows))[: self.left]):
            return scores
        self.left -= len(asked)
        scores[asked] = yield rows[asked]
        self._lowest = np.min(scores[scores > 0], initial=self._lowest)
        self.has_slope = self.has_slope or bool((scores[scores <= self.threshold] != self.score).any())
        if self._any_number is not self.lattice:
            loss[self.lattice.changes(rows) > self.lattice.max_features] = np.inf
        if len(better := np.flatnonzero(self.accepted(scores) & (loss < self.least))):
            cheapest = better[np.lexsort((-scores[better].round(9), loss[better]))[0]]
            self.best, self.least = rows[cheapest].copy(), float(loss[cheapest])
        kept = (loss > 0) & (loss < NEARLY * self.least) & ~np.isnan(scores)
        self._kept.append((rows[kept], loss[kept], scores[kept]))
        self.highest = np.max(scores[kept], initial=self.highest)
        if sum(len(each[0]) for each in self._kept) * len(self.lattice.own) > 1_000_000:
            self._ranked()
        return scores

    def _ranked(self) -> tuple[Floats, Floats, Floats]:
        """The rows that have come furthest for their loss, with their ranks and scores. The others are forgotten.

        The rest of a row's way is priced like the best answer's, or else as dearly as could be.
        """
        rows, loss, scores = map(np.concatenate, zip(*self._kept, strict=True))
        rank = loss + min(self.least, 1e3 * loss.max(initial=0)) * np.maximum(1 - self.progress(scores), 0)
        order = np.argsort(rank, kind="stable")[:REMEMBERED]
        self._kept = [(rows[order], loss[order], scores[order])]
        return rows[order], rank[order], scores[order]

    def promising(self, count: int) -> Floats:
        """Rows to sweep from: new ones, which differ in their dearest change."""
        (rows, _, _), lattice, chosen = self._ranked(), self.lattice, dict[int, int]()
        moves = rows - lattice.own
        dearest = (np.where(lattice.nominal, moves != 0, np.abs(moves)) * lattice.price).argmax(axis=1)
        main = 2 * dearest + (moves[np.arange(len(rows)), dearest] > 0)
        for at, change in enumerate(main.tolist()):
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
        patterns = hash_rows(np.sign(rows - self.lattice.own).astype(np.int64))
        return rows[np.sort(np.unique(patterns, return_index=True)[1])[:count]]
