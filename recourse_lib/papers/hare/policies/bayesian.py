"""The Bayesian policy: ask the question whose answer is expected to improve the advice most."""

from collections.abc import Iterable

import numpy as np
from scipy.spatial.distance import cdist

from recourse_lib.base import Floats, Ints, streams_by_row
from recourse_lib.papers.hare.policies.belief import TARGETS, Belief, Guesses, terms_of
from recourse_lib.papers.hare.policies.protocol import PersonalSpace
from recourse_lib.papers.hare.pool import find_pool

GUESSES = 150  # that stand for the belief when a question is chosen
NEIGHBOURS = 20  # of the last answer's winner, which may be advised or asked about though no guess favours them
COMPROMISE = 0.2  # the ideals' and targets' share of the belief from which their mean is worth a search
STRETCHES = np.array([1, 1.1, 1.3, 1.7])
PAIRS = 150  # that compete to be the question
CURIOSITY = 0.01  # the regret that an even split of the belief is worth, since one answer may pay only with the next
SETTLED = 0.005  # the expected regret below which more questions would not change the advice
Pair = tuple[Floats, Floats]


class Bayesian:
    """One person's belief and options. A subclass may have other `offers`, or other `questions`."""

    remembers = True
    compromises = True  # whether it may also look for an option that is not on offer
    keeps_start = True  # as its advice, until the first answer
    settled = SETTLED

    def __init__(self, space: PersonalSpace) -> None:
        self.space, self.person, self.left, self.seed = space.shared, space.person, space.budget, space.seed
        self.best = space.start
        self.seen: list[Floats] = []
        # All that follows depends on these and the answers alone, so dialogues that begin alike share the work.
        self._key: tuple[object, ...] = (type(self), self.person.tobytes(), space.start.tobytes(), space.seed)
        if self._key not in self.space.beliefs:
            self.space.beliefs[self._key] = self._prepare(space)
        guesses, self.options, self.favourites = self.space.beliefs[self._key]
        self.belief, self._terms = Belief(guesses), terms_of(self.space.schema.changes(self.person, self.options))

    def offers(self, space: PersonalSpace) -> Floats:
        return space.options()

    def _prepare(self, space: PersonalSpace) -> tuple[Guesses, Floats, Ints]:
        """The guesses, the options, and each guess's favourite option, which is looked for when it is first needed."""
        schema, options = self.space.schema, self.offers(space)
        ideals = schema.changes(self.person, find_pool(self.space, self.person, space.seed).scattered)
        room = (np.array([[0], [1]]) - self.person) * schema.is_free
        typical = 2 * np.linalg.norm(schema.changes(self.person, options), axis=1).min()
        guesses = Guesses.draw(ideals, np.sort(room, axis=0), typical, space.rng)
        return guesses, options, np.full(len(guesses.prior), -1)

    def _favourites(self, guesses: Ints) -> Ints:
        if len(new := guesses[self.favourites[guesses] < 0]):
            self.favourites[new] = self.belief.guesses.favourites(new, self._terms)
        return self.favourites[guesses]

    def tell(self, a: Floats, b: Floats, answer: str) -> None:
        self.belief.hear(self.space.schema.changes(self.person, pair := np.stack([a, b])), answer)
        self.seen += [pair, pair[::-1]] if answer == "b" else [pair[::-1], pair]  # the last begins with the winner
        self.left, self._key = self.left - 1, (*self._key, pair.tobytes(), answer)

    def ask(self) -> Pair | None:
        """Also renews `best`: the option of least expected regret. None once that is settled or the budget is spent."""
        if (key := (*self._key, "ask")) not in self.space.beliefs:
            self.space.beliefs[key] = self._think(*streams_by_row(self.person[None], self.seed, "ask", len(self.seen)))
        self.best, question = self.space.beliefs[key]
        return question if self.left > 0 else None

    def _think(self, rng: np.random.Generator) -> tuple[Floats, Pair | None]:
        guesses, shares = self.belief.sample(GUESSES, rng)
        options = self._shortlist(guesses, shares)
        dislikes = self.belief.dislikes(guesses, self.space.schema.changes(self.person, options))
        regrets = shares[:, None] * self.belief.guesses.regrets(guesses, dislikes)
        expected = regrets.sum(axis=0)
        best = options[expected.round(9).argmin()].copy() if self.seen or not self.keeps_start else self.best
        if expected.min() < self.settled:
            return best, None
        for both in self.questions(options, guesses, shares, dislikes, regrets, rng):
            repeats = self.seen and self.space.alike(self.person, np.array(self.seen), both).all(axis=1).any()
            if not repeats and not self.space.alike(self.person, *both):
                return best, (both[0].copy(), both[1].copy())
        return best, None

    def questions(
        self,
        options: Floats,
        guesses: Ints,
        shares: Floats,
        dislikes: Floats,
        regrets: Floats,
        rng: np.random.Generator,
    ) -> Iterable[Floats]:
        """Pairs of options, each the favourite of some guess, with the most useful first."""
        drawn = rng.choice(len(guesses), PAIRS, p=np.sqrt(shares) / np.sqrt(shares).sum())
        first, errors = dislikes.round(9).argmin(axis=1)[drawn], self.belief.error_rates[guesses]
        second = rng.permutation(first)
        says_b = errors + (1 - 2 * errors) * (dislikes.T[second] < dislikes.T[first])
        if_b = says_b @ regrets
        regret_after = if_b.min(axis=1) + (regrets.sum(axis=0) - if_b).min(axis=1)
        order = np.argsort((regret_after + CURIOSITY * np.abs(2 * says_b @ shares - 1)).round(9), kind="stable")
        return options[np.column_stack([first, second])[order]]

    def _shortlist(self, guesses: Ints, shares: Floats) -> Floats:
        if not self.seen:
            return self.options[np.unique(self._favourites(guesses))]
        apart = cdist(self.seen[-1][:1], self.options, "sqeuclidean")[0].round(9)
        listed = np.union1d(self._favourites(guesses), np.flatnonzero(apart <= np.sort(apart)[:NEIGHBOURS].max()))
        winners = np.array(self.seen)[1::2, 0]  # one may change what has been frozen since
        winners = winners[(winners == self.person)[:, self.space.schema.is_frozen].all(axis=1)]
        return np.concatenate([self.options[listed], winners, self._compromise(guesses, shares)])

    def _compromise(self, guesses: Ints, shares: Floats) -> Floats:
        """The boundary point toward the mean favourite of the ideals and targets, which may suit them all better.

        (1, d), or (0, d) if there is none.
        """
        placed = guesses < self.belief.guesses.ideals + TARGETS
        if not (self.compromises and shares[placed].sum() > COMPROMISE):
            return self.options[:0]
        favourites = self.options[self._favourites(guesses[placed])]
        mean = (np.average(favourites, axis=0, weights=shares[placed]) - self.person) * self.space.schema.is_free
        rows = self.space.allowed(self.person, self.person + STRETCHES[:, None] * mean)
        rows = rows[self.space.model.accepts(rows)][:1]
        return self.space.pull(self.person[None], rows) if len(rows) else rows
