"""AdaBoost on scikit-learn's stumps: today's SAMME, and SAMME.R, which was its default when the ICR study ran."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.tree import DecisionTreeClassifier

from recourse_lib.core import Floats
from recourse_lib.models.arrays import ArrayModel

STUMPS = 50
SMALLEST = np.finfo(float).eps


@dataclass
class Stumps:
    """Stump i adds `right[i]` to the log-odds if its feature is above its threshold, and otherwise `left[i]`."""

    split_on: Any
    thresholds: Floats
    left: Floats
    right: Floats

    def log_odds(self, rows: Floats) -> Floats:
        goes_right = rows.astype(np.float32)[:, self.split_on] > self.thresholds
        return goes_right @ (self.right - self.left) + self.left.sum()


@dataclass
class AdaBoost(ArrayModel):
    """SAMME gives each stump a vote, and decides as `AdaBoostClassifier` does, in a third of its time.

    If `real` (Friedman, Hastie and Tibshirani, 2000), each adds its leaf's log-odds. The probability is the logistic
    of the stumps' mean.
    """

    seed: int
    real: bool = False

    def fit(self, features: Any, labels: Any) -> Self:
        rows, labels = np.array(features, dtype=np.float32), np.array(labels, dtype=int)
        weights, seeds, stumps = np.full(len(rows), 1 / len(rows)), np.random.RandomState(self.seed), []
        for _ in range(STUMPS):
            stump = DecisionTreeClassifier(
                max_depth=1, random_state=self.seed if self.real else seeds.randint(2**31 - 1)
            )
            tree = stump.fit(rows, labels, weights, check_input=False).tree_
            odds, leaves = np.diff(np.log(tree.value[:, 0].clip(SMALLEST)))[:, 0], tree.apply(rows)
            if self.real:
                weights = weights * np.exp((0.5 - labels) * odds[leaves])
            else:
                wrong = (odds[leaves] > 0) != labels
                error = np.clip(np.average(wrong, weights=weights), SMALLEST, 0.5)
                vote = np.log((1 - error) / error)
                weights, odds = np.exp(np.log(weights) + vote * wrong), np.where(odds > 0, vote, -vote)
            stumps.append((max(tree.feature[0], 0), tree.threshold[0], odds[min(1, len(odds) - 1)], odds[-1]))
            weights = (weights / weights.sum()).clip(0 if self.real else SMALLEST)
        self.stumps, self.n_features_in_ = Stumps(*map(np.array, zip(*stumps, strict=True))), rows.shape[1]
        return self

    def probability(self, rows: Floats) -> Floats:
        return expit(self.stumps.log_odds(rows) / STUMPS)
