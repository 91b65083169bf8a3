"""The Bayesian policy: ask the question whose answer is expected to improve the advice most."""

import numpy as np

from recourse_lib.core import Floats, Ints
from recourse_lib.hare.policies.belief import ERROR_RATE, Belief
from recourse_lib.hare.policies.protocol import PersonalSpace
from recourse_lib.hare.pool import find_pool

GUESSES = 200  # that stand for the belief when a question is chosen
STRETCHES = np.array([1, 1.1, 1.3, 1.7])
PAIRS = 200  # that compete to be the question
CURIOSITY = 0.01  # the regret that an even split of the belief is worth, since one answer may pay only with the next
SETTLED = 0.01  # the expected regret below which more questions would not change the advice


class Bayesian:
    """One person's belief and options. `offers` replaces the pool as the source of options."""

    remembers = True

    def __init__(self, space: PersonalSpace, offers: Floats | None = None) -> None:
        self.space, self.person, self.left, self.rng = space.shared, space.person, space.budget, space.rng
        pool = find_pool(self.space, self.person, space.seed)
        self.belief = Belief.prior(self.space.schema.changes(self.person, pool.scattered), self.rng)
        self.options = space.options() if offers is None else offers
        self.changes = self.space.schema.changes(self.person, self.options)
        guesses = np.arange(len(self.belief.weights))
        if offers is None:  # an ideal's favourite is itself, and a cost's is frugal
            ideals, frugal = len(pool.scattered), 1 + len(pool.frugal)
            cheapest = self.belief.dislikes(guesses[ideals:], self.changes[:frugal]).argmin(axis=1)
            self.favourites: Ints = np.concatenate([frugal + guesses[:ideals], cheapest])
        else:
            self.favourites = self.belief.dislikes(guesses, self.changes).argmin(axis=1)
        self.best, self.heard, self.from_pool = space.start, 0, offers is None
        self.seen: list[Floats] = []

    def tell(self, a: Floats, b: Floats, answer: str) -> None:
        self.belief.hear(self.space.schema.changes(self.person, np.stack([a, b])), answer)
        self.seen += [np.stack([a, b]), np.stack([b, a])]
        self.left, self.heard = self.left - 1, self.heard + 1

    def ask(self) -> tuple[Floats, Floats] | None:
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
        says_b = ERROR_RATE + (1 - 2 * ERROR_RATE) * (dislikes.T[second] < dislikes.T[first])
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
