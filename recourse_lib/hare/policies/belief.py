"""A belief about what one person wants: weighted guesses of two kinds, which the answers weigh against each other.

An ideal-point guess g dislikes a change δ by |δ − g|₂, and a linear-cost guess w by Σ wᵢ·|δᵢ|.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from recourse_lib.core import Floats, Ints

COST_GUESSES = 1000
COST_RANGE = 10.0  # a weight lies within this factor of 1, and its logarithm is uniform
ERROR_RATE = 0.04
INDIFFERENCE = 0.1  # "about the same" fits a guess whose two dislikes are within this share of each other


@dataclass
class Belief:
    """Guesses are numbered ideals first, then costs."""

    ideals: Floats
    costs: Floats
    weights: Floats

    @classmethod
    def prior(cls, ideals: Floats, rng: np.random.Generator) -> "Belief":
        """Each kind gets half. `ideals` (guesses, d) are changes from the person."""
        costs = COST_RANGE ** (rng.uniform(-1, 1, (COST_GUESSES, ideals.shape[1])))
        weights = np.concatenate([np.ones(len(each)) / max(len(each), 1) for each in (ideals, costs)])
        return cls(ideals, costs, weights / weights.sum())

    def dislikes(self, guesses: Ints, changes: Floats) -> Floats:
        """(guesses, options). The guesses must be in ascending order."""
        split = np.searchsorted(guesses, len(self.ideals))
        by_cost = self.costs[guesses[split:] - len(self.ideals)] @ np.abs(changes).T
        return np.concatenate([cdist(self.ideals[guesses[:split]], changes), by_cost])

    def regrets(self, guesses: Ints, dislikes: Floats) -> Floats:
        """Dislikes on one scale for both kinds: 0 for the best of these options, and at most 1.

        For an ideal it is the square of the extra distance over the ideal's own length; for a cost, the share
        that is wasted.
        """
        least = dislikes.min(axis=1, keepdims=True)
        split = np.searchsorted(guesses, len(self.ideals))
        lengths = np.linalg.norm(self.ideals[guesses[:split]], axis=1, keepdims=True)
        of_ideals = np.minimum((dislikes - least)[:split] / lengths, 1) ** 2
        return np.concatenate([of_ideals, 1 - least[split:] / dislikes[split:]])

    def hear(self, pair: Floats, answer: str) -> None:
        """Bayes' rule: a guess that the answer contradicts loses a factor e / (1 − e)."""
        first, second = self.dislikes(np.arange(len(self.weights)), pair).T
        if answer == "same":
            fits = np.abs(first - second) <= INDIFFERENCE * np.maximum(first, second)
        else:
            fits = (second < first) == (answer == "b")
        self.weights *= np.where(fits, 1 - ERROR_RATE, ERROR_RATE)
        self.weights /= self.weights.sum()

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Distinct guesses that stand for the belief, and their shares, by systematic resampling."""
        drawn = np.searchsorted(np.cumsum(self.weights), (rng.random() + np.arange(count)) / count)
        guesses, times = np.unique(drawn.clip(max=len(self.weights) - 1), return_counts=True)
        return guesses, times / count
