"""The Bayesian policy: ask the question whose answer is expected to improve the advice most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.hare.belief import ERROR_RATE, Belief
from recourse_lib.hare.dialogue import Questions
from recourse_lib.hare.pool import find_pool
from recourse_lib.hare.space import Space

GUESSES = 200  # that stand for the belief when a question is chosen
STRETCHES = np.array([1, 1.1, 1.3, 1.7])
PAIRS = 200  # that compete to be the question
CURIOSITY = 0.01  # the regret that an even split of the belief is worth, since one answer may pay only with the next
SETTLED = 0.01  # the expected regret below which more questions would not change the advice


@dataclass(frozen=True)
class Bayesian:
    budget: int

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> "Inquiries":
        return Inquiries(
            [Inquiry(space, *pair, self.budget, seed) for pair in zip(people, starts, strict=True)], starts
        )


class Inquiry:
    """One person's belief and options. `offers` replaces the pool as the source of options."""

    def __init__(
        self, space: Space, person: Floats, start: Floats, budget: int, seed: int, offers: Floats | None = None
    ) -> None:
        self.space, self.person, self.left = space, person, budget
        (self.rng,) = streams_by_row(person[None], seed, "inquiry")
        pool = find_pool(space, person, seed)
        self.belief = Belief.prior(space.schema.changes(person, pool.scattered), self.rng)
        self.options = np.vstack([start, pool.options]) if offers is None else offers
        self.changes = space.schema.changes(person, self.options)
        guesses = np.arange(len(self.belief.weights))
        if offers is None:  # an ideal's favourite is itself, and a cost's is frugal
            ideals, frugal = len(pool.scattered), 1 + len(pool.frugal)
            cheapest = self.belief.dislikes(guesses[ideals:], self.changes[:frugal]).argmin(axis=1)
            self.favourites: Ints = np.concatenate([frugal + guesses[:ideals], cheapest])
        else:
            self.favourites = self.belief.dislikes(guesses, self.changes).argmin(axis=1)
        self.best, self.heard, self.from_pool = start, 0, offers is None
        self.seen: list[Floats] = []

    def hear(self, a: Floats, b: Floats, prefers_b: float) -> None:
        self.belief.hear(self.space.schema.changes(self.person, np.stack([a, b])), prefers_b)
        self.seen += [np.stack([a, b]), np.stack([b, a])]
        self.left, self.heard = self.left - 1, self.heard + 1

    def next_pair(self) -> tuple[Floats, Floats] | None:
        """Also renews `best`: the option of least expected regret. None once that is settled or the budget is spent."""
        guesses, shares = self.belief.sample(GUESSES, self.rng)
        shortlist, fans = np.unique(self.favourites[guesses], return_inverse=True)
        options = np.concatenate([self.options[shortlist], self._compromise(guesses, shares)])
        dislikes = self.belief.dislikes(guesses, self.space.schema.changes(self.person, options))
        regrets = shares[:, None] * self.belief.regrets(guesses, dislikes)
        expected = regrets.sum(axis=0)
        if self.heard:
            self.best = options[expected.round(9).argmin()]
        if self.left <= 0 or expected.min() < SETTLED:
            return None

        first, second = fans[self.rng.choice(len(guesses), (2, PAIRS), p=np.sqrt(shares) / np.sqrt(shares).sum())]
        says_b = np.where(dislikes[:, second] < dislikes[:, first], 1 - ERROR_RATE, ERROR_RATE).T
        if_b = says_b @ regrets
        regret_after = if_b.min(axis=1) + (expected - if_b).min(axis=1)
        lopsided = np.abs(2 * says_b @ shares - 1)
        for pair in np.argsort((regret_after + CURIOSITY * lopsided).round(9), kind="stable"):
            both = options[[first[pair], second[pair]]]
            repeats = self.seen and self.space.alike(self.person, np.array(self.seen), both).all(axis=1).any()
            if not repeats and not self.space.alike(self.person, *both):
                return both[0], both[1]
        return None

    def _compromise(self, guesses: Ints, shares: Floats) -> Floats:
        """The boundary point toward the mean of the ideals, which may suit them all better than any one of them does.

        (1, d), or (0, d) if there is none.
        """
        ideal = guesses < len(self.belief.ideals)
        if not (self.heard and self.from_pool and ideal.any()):
            return self.options[:0]
        mean = np.average(self.belief.ideals[guesses[ideal]], axis=0, weights=shares[ideal]) * self.space.schema.is_free
        rows = self.space.allowed(self.person, self.person + STRETCHES[:, None] * mean)
        rows = rows[self.space.model.accepts(rows)][:1]
        return self.space.pull(self.person[None], rows) if len(rows) else rows


class OnePerson(Protocol):
    best: Floats

    def hear(self, a: Floats, b: Floats, prefers_b: float) -> None: ...

    def next_pair(self) -> tuple[Floats, Floats] | None: ...


class Inquiries:
    """The batch, as one inquiry per person."""

    def __init__(self, inquiries: Sequence[OnePerson], starts: Floats) -> None:
        self.inquiries, self.best = inquiries, starts.copy()
        self._open = list(range(len(inquiries)))

    def hear(self, questions: Questions, prefers_b: Floats) -> None:
        self._open = questions.who.tolist()
        for person, a, b, answer in zip(self._open, questions.a, questions.b, prefers_b, strict=True):
            self.inquiries[person].hear(a, b, answer)

    def next_questions(self) -> Questions | None:
        pairs = {}
        for person in self._open:
            if pair := self.inquiries[person].next_pair():
                pairs[person] = pair
            self.best[person] = self.inquiries[person].best
        if not pairs:
            return None
        a, b = np.array(list(pairs.values())).swapaxes(0, 1)
        return Questions(np.array(list(pairs)), a, b)
