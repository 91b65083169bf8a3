"""SAMME.R, which was scikit-learn's AdaBoost when the ICR study ran, and has since been removed from it."""

from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.tree import DecisionTreeClassifier

from recourse_lib.core import Floats

STUMPS = 50


class RealAdaBoost:
    """Two classes (Friedman, Hastie and Tibshirani, 2000). Each stump adds half of its leaf's log-odds.

    Today's SAMME adds a fixed vote instead. The probability is the logistic of the mean log-odds.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def fit(self, features: Any, labels: Any) -> Self:
        rows, signs = np.asarray(features), 2 * np.asarray(labels) - 1
        weights, stumps = np.full(len(rows), 1 / len(rows)), []
        for _ in range(STUMPS):
            stump = DecisionTreeClassifier(max_depth=1, random_state=self.seed).fit(rows, labels, weights)
            tree = stump.tree_
            shares = np.log(tree.value[:, 0].clip(np.finfo(float).eps))
            odds = shares[:, 1] - shares[:, 0]
            stumps.append((tree.feature[0], tree.threshold[0], odds[1], odds[2]))
            weights = weights * np.exp(-signs * odds[stump.apply(rows)] / 2)
            weights /= weights.sum()
        self.split_on, self.thresholds, self.left, self.right = map(np.array, zip(*stumps, strict=True))
        self.n_features_in_ = rows.shape[1]
        return self

    def predict_proba(self, features: Any) -> Floats:
        goes_right = np.asarray(features, dtype=np.float32)[:, self.split_on] > self.thresholds
        second = expit(np.where(goes_right, self.right, self.left).mean(axis=1))
        return np.column_stack([1 - second, second])
