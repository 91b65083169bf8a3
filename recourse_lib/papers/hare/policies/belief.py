"""A belief about what one person wants: weighted guesses, each of which may bend to fit the answers.

A guess dislikes a change δ by form(δ)·exp(slack·r(δ)). Its form is |δ − g|₂ for an ideal g, or a cost: Σ wᵢ·|δᵢ|, or
√Σ (wᵢ·δᵢ)². r is a Gaussian process over changes, so a guess with slack can come to hold any smooth preference.
While a form fits, the stiff guesses predict best and take the weight. When none does, the slack ones do, and the advice
then follows the neighbours of the options that won. Each guess also counts how often the person would have erred.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import ndtr

from recourse_lib.base import Floats, Ints

COST_GUESSES = 700  # of each form
COST_RANGE = 6.0  # a weight lies within this factor of 1, and its logarithm is uniform
IDEAL_SHARE = 0.5
NEARNESS = 0.5  # an ideal's prior weight falls with this power of its distance
SLACKS = (0.003, 0.003, 0.003, 0.5)  # the guesses take these in turn
LENGTH = 0.35  # over which r varies, where all changes are shrunk into the unit ball
ERROR_RATE, ERROR_WEIGHT = 0.08, 4  # the prior's mean, and the number of answers that it is worth
INDIFFERENCE = 0.1  # "about the same" fits a guess whose two dislikes are within this share of each other
WORST = 2.5  # the most regret of a cost
TINY = 1e-9


@dataclass(frozen=True)
class Guesses:
    """They are numbered ideals first, then linear costs, then quadratic ones."""

    ideals: Floats
    costs: Floats  # both forms take the same weights
    typical: float  # the length of a small change

    @classmethod
    def draw(cls, ideals: Floats, typical: float, rng: np.random.Generator) -> "Guesses":
        return cls(ideals, COST_RANGE ** rng.uniform(-1, 1, (COST_GUESSES, ideals.shape[1])), max(typical, TINY))

    @cached_property
    def lengths(self) -> Floats:
        return np.linalg.norm(self.ideals, axis=1) + TINY

    @cached_property
    def prior(self) -> Floats:
        near = self.lengths**-NEARNESS
        weights = np.append(
            IDEAL_SHARE * near / near.sum(), np.full(2 * COST_GUESSES, (1 - IDEAL_SHARE) / (2 * COST_GUESSES))
        )
        return weights / weights.sum()

    @cached_property
    def slack(self) -> Floats:
        return np.resize(SLACKS, len(self.prior))

    def forms(self, guesses: Ints, changes: Floats) -> Floats:
        """(guesses, options). The guesses must be in ascending order."""
        first, second = np.searchsorted(guesses, [len(self.ideals), len(self.ideals) + COST_GUESSES])
        costs = self.costs[(guesses[first:] - len(self.ideals)) % COST_GUESSES]
        linear, quadratic = costs[: second - first] @ np.abs(changes).T, costs[second - first :] ** 2 @ changes.T**2
        return TINY + np.concatenate([cdist(self.ideals[guesses[:first]], changes), linear, np.sqrt(quadratic)])

    def kernel(self, a: Floats, b: Floats) -> Floats:
        """Small changes count as far apart as large ones do, if they differ as much for their size."""
        places = (each / (np.linalg.norm(each, axis=1, keepdims=True) + self.typical) for each in (a, b))
        return np.exp(-cdist(*places, "sqeuclidean") / (2 * LENGTH**2))

    def regrets(self, guesses: Ints, dislikes: Floats) -> Floats:
        """Dislikes on one scale, where the best of these options has 0.

        For an ideal it is the square of the extra distance over the ideal's own length; for a cost, the share more.
        """
        least, split = dislikes.min(axis=1, keepdims=True), np.searchsorted(guesses, len(self.ideals))
        of_ideals = np.minimum((dislikes - least)[:split] / self.lengths[guesses[:split], None], 1) ** 2
        return np.concatenate([of_ideals, WORST * (1 - (least[split:] / dislikes[split:]) ** (1 / WORST))])


def _answer_fits(answer: str, mean: Floats, sd: Floats) -> tuple[Floats, Floats]:
    """The chance that a normal gap is as the answer says, and the slope of that chance by the gap's mean."""

    def above(edge: float, mean: Floats) -> Floats:
        score = (mean - edge) / sd
        return np.array([ndtr(score), np.exp(-np.minimum(score**2, 100) / 2) / (np.sqrt(2 * np.pi) * sd)])

    if answer == "same":
        chance, slope = above(-INDIFFERENCE, mean) - above(INDIFFERENCE, mean)
        return chance, slope
    sign = 1 if answer == "a" else -1
    chance, slope = above(0, sign * mean)
    return chance, sign * slope


class Belief:
    def __init__(self, guesses: Guesses) -> None:
        self.guesses, self.weights = guesses, guesses.prior
        self.mistakes = np.zeros(len(self.weights))  # expected so far, if the guess is true
        self.shown = np.zeros((0, guesses.costs.shape[1]))  # each question's A, then its B
        self.bends = np.zeros((0, len(self.weights)))  # by question: how far each guess moved B's dislike above A's

    @property
    def error_rates(self) -> Floats:
        return (ERROR_RATE * ERROR_WEIGHT + self.mistakes) / (ERROR_WEIGHT + len(self.bends))

    def _residuals(self, bends: Floats, changes: Floats) -> Floats:
        near = self.guesses.kernel(self.shown, changes)
        return bends.T @ (near[1::2] - near[::2])

    def dislikes(self, guesses: Ints, changes: Floats) -> Floats:
        return self.guesses.forms(guesses, changes) * np.exp(self._residuals(self.bends[:, guesses], changes))

    def hear(self, pair: Floats, answer: str) -> None:
        """Bayes' rule for the weights. Each guess's r moves to its new mean, and keeps its prior's spread."""
        fits, slopes = _answer_fits(answer, *self._gap(pair))
        errors = self.error_rates
        likelihoods = errors + (1 - 2 * errors) * fits
        self.bends = np.vstack([self.bends, self.guesses.slack**2 * (1 - 2 * errors) * slopes / likelihoods])
        self.shown = np.vstack([self.shown, pair])
        self.mistakes = self.mistakes + errors * (1 - fits) / likelihoods
        self.weights = self.weights * likelihoods / (self.weights @ likelihoods)

    def _gap(self, pair: Floats) -> tuple[Floats, Floats]:
        """For each guess, the mean and sd of log(dislike of B / dislike of A)."""
        forms, bent = self.guesses.forms(np.arange(len(self.weights)), pair), self._residuals(self.bends, pair)
        likeness = self.guesses.kernel(pair[:1], pair[1:]).item()
        mean = np.log(forms[:, 1] / forms[:, 0]) + bent[:, 1] - bent[:, 0]
        return mean, self.guesses.slack * np.sqrt(2 - 2 * likeness + TINY)

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Distinct guesses that stand for the belief, and their shares, by systematic resampling."""
        drawn = np.searchsorted(np.cumsum(self.weights), (rng.random() + np.arange(count)) / count)
        guesses, times = np.unique(drawn.clip(max=len(self.weights) - 1), return_counts=True)
        return guesses, times / count
