"""Further answers for a person, each of which does without some feature of every earlier one."""

from dataclasses import dataclass, field
from heapq import heappop, heappush

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.base.schema import Lattice
from recourse_lib.toolkit.advice.finding import Finder, Finding
from recourse_lib.toolkit.models.table_scorer import TableScorer

SEARCHES_AN_ANSWER = 25

Features = frozenset[int]


@dataclass
class _Branching:
    """Lawler's (1972) enumeration: take the cheapest row so far, and search again with each of its features frozen."""

    lattice: Lattice
    wanted: int
    answers: list[Floats] = field(default_factory=list)
    _waiting: list[tuple[float, int, Features, Floats]] = field(default_factory=list)
    _tried: set[Features] = field(default_factory=set)
    _heard: int = 0

    def _changed(self, row: Floats) -> Features:
        return frozenset(self.lattice.leader[row != self.lattice.own].tolist())

    def tell(self, frozen: Features, row: Floats | None) -> None:
        self._heard += 1
        if row is not None:
            heappush(self._waiting, (float(self.lattice.cost(row)), self._heard, frozen, row))

    def ask(self) -> list[Features]:
        """The sets of features to freeze next; none if this person is done."""
        while self._waiting and len(self.answers) < self.wanted:
            _, _, frozen, row = heappop(self._waiting)
            changed = self._changed(row)
            if (repeated := next((x for x in map(self._changed, self.answers) if x <= changed), None)) is None:
                self.answers.append(row)
            more = [each for at in sorted(repeated or changed) if (each := frozen | {at}) not in self._tried]
            if more and len(self.answers) < self.wanted and self._heard < SEARCHES_AN_ANSWER * self.wanted:
                self._tried.update(more)
                return more
        return []


def find_alternatives(
    finder: Finder, scorer: TableScorer, first: list[Finding], scores: Floats, wanted: int
) -> dict[int, list[Floats]]:
    """Up to `wanted` rows for each person, cheapest first. All people's searches of a round run together."""
    people = {each.person: _Branching(scorer.lattice(each.person), wanted) for each in first}
    for each in first:
        people[each.person].tell(frozenset(), each.row)
    while asked := [(person, frozen) for person, branching in people.items() for frozen in branching.ask()]:
        lattices = [people[person].lattice.freezing(frozen) for person, frozen in asked]
        findings = finder.find(scorer, np.array([person for person, _ in asked]), scores, lattices)
        for (person, frozen), finding in zip(asked, findings, strict=True):
            people[person].tell(frozen, finding.row)
    return {person: sorted(each.answers, key=each.lattice.cost) for person, each in people.items()}
