"""Multi-HARE's rounds, with the winner found by an algorithm for noisy comparisons, as its Appendix B.2 proposes.

The algorithms' own guarantees need hundreds of comparisons for each pair. Here a lead of two wins decides one.
Rounds go on until the whole budget is spent, so all three policies ask equally many questions.
"""

from collections.abc import Generator

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.papers.hare.policies.protocol import SAME, BatchPolicy, Questions
from recourse_lib.papers.hare.policies.tournament import MULTI_HARE_SAMPLES, sample_round
from recourse_lib.papers.hare.space import Space

LEAD = 2
# Yields the option in the lead and then a pair, and is told whether the pair's second won. Returns the winner.
Selection = Generator[tuple[int, int, int], bool, int]


class SingleComparisons(BatchPolicy):
    """The control: as in Multi-HARE, the winner meets each challenger once. Option 0 is the round's centre."""

    @staticmethod
    def select(count: int) -> Selection:
        best = 0
        for challenger in range(1, count):
            if (yield best, best, challenger):
                best = challenger
        return best

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, starts, budget, seed)
        self._streams, self._rounds_left = self.candidate_streams(people, seed), budget
        self._left = np.full(len(people), budget)
        self._open: dict[int, tuple[Floats, Selection, Floats]] = {}  # by person: the options, and the pair to ask

    def _advance(self, person: int, options: Floats, selection: Selection, second_won: bool | None) -> None:
        self._open.pop(person, None)
        try:
            leader, *pair = next(selection) if second_won is None else selection.send(second_won)
        except StopIteration as end:
            leader = end.value
        else:
            if self._left[person]:
                self._open[person] = options, selection, options[pair]
        self.best[person] = options[leader]

    def ask(self) -> Questions | None:
        while not self._open and self._rounds_left and len(who := np.flatnonzero(self._left)):
            self._rounds_left -= 1
            normals = np.array(
                [self._streams[at].standard_normal((MULTI_HARE_SAMPLES, self.best.shape[1])) for at in who.tolist()]
            )
            lists = sample_round(self.space, self.people[who], self.best[who], normals)
            for person, options, valid in zip(who.tolist(), *lists, strict=True):
                alike = self.space.alike(self.people[person], options[:, None], options) & valid
                distinct = options[valid & ~np.tril(alike, -1).any(axis=1)]
                self._advance(person, distinct, self.select(len(distinct)), None)
        pairs = np.array([pair for _, _, pair in self._open.values()])
        return Questions(np.array(list(self._open)), *pairs.swapaxes(0, 1)) if self._open else None

    def tell(self, questions: Questions, prefers_b: Floats) -> None:
        self._left[questions.who] -= 1
        for person, answer in zip(questions.who.tolist(), prefers_b.tolist(), strict=True):
            if person in self._open:
                self._advance(person, *self._open[person][:2], answer > SAME)


class Knockout(SingleComparisons):
    """Falahatgar et al. (2017): the options meet in pairs, and the winners go on to meet each other."""

    @staticmethod
    def select(count: int) -> Selection:
        field = list(range(count))
        while len(field) > 1:
            for at in range(len(field) // 2):
                lead = 0
                while abs(lead) < LEAD:
                    lead += 1 if (yield field[0], field[at], field[at + 1]) else -1
                del field[at + (lead < 0)]
        return field[0]


class InterleavedFilter(SingleComparisons):
    """Yue et al. (2012): a candidate meets all the others in turn, until it has beaten each or one has beaten it.

    That one takes its place, and those who trailed the old candidate go too.
    """

    @staticmethod
    def select(count: int) -> Selection:
        best, leads = 0, dict.fromkeys(range(1, count), 0)
        while leads:
            for other in leads:
                leads[other] += 1 if (yield best, best, other) else -1
            leads = {other: lead for other, lead in leads.items() if lead > -LEAD}
            if winners := [other for other, lead in leads.items() if lead >= LEAD]:
                best = winners[0]
                leads = {other: 0 for other, lead in leads.items() if lead >= 0 and other != best}
        return best
