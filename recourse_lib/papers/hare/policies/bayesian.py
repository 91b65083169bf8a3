"""The Bayesian policy: ask the question whose answer is expected to improve the advice most."""

from collections.abc import Iterable

import numpy as np

from recourse_lib.base import Floats, Ints, streams_by_row
from recourse_lib.papers.hare.policies.belief import Belief, Guesses
from recourse_lib.papers.hare.policies.protocol import PersonalSpace
from recourse_lib.papers.hare.pool import find_pool

GUESSES = 150  # that stand for the belief when a question is chosen
NEIGHBOURS = 20  # of the last answer's winner, which may be advised or asked about though no guess favours them
COMPROMISE = 0.2  # the ideals' share of the belief from which their mean is worth a search
STRETCHES = np.array([1, 1.1, 1.3, 1.7])
PAIRS = 150  # that compete to be the question
CURIOSITY = 0.01  # the regret that an even split of the belief is worth, since one answer may pay only with the next
SETTLED = 0.005  # the expected regret below which more questions would not change the advice
Pair = tuple[Floats, Floats]


class Bayesian:
    """One person's belief and options."""

    remembers = True
    from_pool = True

    def __init__(self, space: PersonalSpace) -> None:
        self.space, self.person, self.left, self.seed = space.shared, space.person, space.budget, space.seed
        self.best = space.start
        self.seen: list[Floats] = []
        # All that follows depends on these and the answers alone, so dialogues that begin alike share the work.
        self._key: tuple[object, ...] = (type(self), self.person.tobytes(), space.start.tobytes(), space.seed)
        if self._key not in self.space.beliefs:
            self.space.beliefs[self._key] = self._prepare(space)
        guesses, self.options, self.favourites = self.space.beliefs[self._key]
        self.belief = Belief(guesses)

    def _offers(self, space: PersonalSpace) -> Floats:
        return space.options()

    def _prepare(self, space: PersonalSpace) -> tuple[Guesses, Floats, Ints]:
        pool, options = find_pool(self.space, self.person, space.seed), self._offers(space)
        changes, ideals = (self.space.schema.changes(self.person, rows) for rows in (options, pool.scattered))
        guesses = Guesses.draw(ideals, 2 * np.linalg.norm(changes, axis=1).min(), space.rng)
        numbers, sparse = np.arange(len(guesses.prior)), 1 + len(pool.sparse)
        if not self.from_pool:
            return guesses, options, guesses.forms(numbers, changes).argmin(axis=1)
        # An ideal's favourite is itself, and a cost's is sparse.
        cheapest = guesses.forms(numbers[len(ideals) :], changes[:sparse]).round(9).argmin(axis=1)
        return guesses, options, np.concatenate([sparse + numbers[: len(ideals)], cheapest])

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
        best = options[expected.round(9).argmin()].copy() if self.seen else self.best
        if expected.min() < SETTLED:
            return best, None
        for both in self._questions(options, guesses, shares, dislikes, regrets, rng):
            repeats = self.seen and self.space.alike(self.person, np.array(self.seen), both).all(axis=1).any()
            if not repeats and not self.space.alike(self.person, *both):
                return best, (both[0].copy(), both[1].copy())
        return best, None

    def _questions(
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
            return self.options[np.unique(self.favourites[guesses])]
        apart = ((self.options - self.seen[-1][0]) ** 2).sum(axis=1).round(9)
        listed = np.union1d(self.favourites[guesses], np.flatnonzero(apart <= np.sort(apart)[:NEIGHBOURS].max()))
        winners = np.array(self.seen)[1::2, 0]  # one may change what has been frozen since
        winners = winners[(winners == self.person)[:, self.space.schema.is_frozen].all(axis=1)]
        return np.concatenate([self.options[listed], winners, self._compromise(guesses, shares)])

    def _compromise(self, guesses: Ints, shares: Floats) -> Floats:
        """The boundary point toward the mean of the ideals, which may suit them all better than any one of them does.

        (1, d), or (0, d) if there is none.
        """
        ideals = self.belief.guesses.ideals
        if not (self.from_pool and shares[ideal := guesses < len(ideals)].sum() > COMPROMISE):
            return self.options[:0]
        mean = np.average(ideals[guesses[ideal]], axis=0, weights=shares[ideal]) * self.space.schema.is_free
        rows = self.space.allowed(self.person, self.person + STRETCHES[:, None] * mean)
        rows = rows[self.space.model.accepts(rows)][:1]
        return self.space.pull(self.person[None], rows) if len(rows) else rows
