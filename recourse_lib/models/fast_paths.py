"""Kinds of scikit-learn model whose insides we read: to answer faster, and to give an exact search its shortcuts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from recourse_lib.core import Bools, Floats, hash_rows
from recourse_lib.models.adapter import THRESHOLD, Classifier

ROWS_AT_ONCE = 256  # keeps a block of the kernel in the processor's cache


class LinearClassifier(Classifier):
    """Accepts where `weights · x + intercept ≥ 0`."""

    def __init__(self, model: LogisticRegression, features: Sequence[str]) -> None:
        super().__init__(model, features)
        sign = 1.0 if self.favourable == 1 else -1.0
        self.weights = np.zeros(len(features))
        self.weights[self.columns] = sign * np.ravel(model.coef_)
        self.intercept = sign * float(np.ravel(model.intercept_)[0])

    def _probability(self, rows: Floats) -> Floats:
        return expit(rows @ self.weights + self.intercept)


class ForestClassifier(Classifier):
    """Constant between `cuts[j]`, the sorted split thresholds of feature j. Trees compare in float32."""

    def __init__(self, model: RandomForestClassifier, features: Sequence[str]) -> None:
        super().__init__(model, features)
        self.trees = [estimator.tree_ for estimator in model.estimators_]
        self.shares = [tree.value[:, 0, self.favourable].copy() for tree in self.trees]
        split_on = np.concatenate([tree.feature for tree in self.trees])
        thresholds = np.concatenate([tree.threshold for tree in self.trees])
        self.cuts = [np.empty(0) for _ in features]
        for position, column in enumerate(self.columns):
            self.cuts[column] = np.unique(thresholds[split_on == position])

    def cell(self, feature: int, values: Floats) -> Any:
        """The number of the feature's cuts that each value lies to the right of."""
        return np.searchsorted(self.cuts[feature], values.astype(np.float32))

    def accepts(self, rows: Floats) -> Bools:
        flat = rows.reshape(-1, len(self.features))
        return (self._probability(flat, only_the_side=True) >= THRESHOLD).reshape(rows.shape[:-1])

    def _probability(self, rows: Floats, only_the_side: bool = False) -> Floats:
        """Given `only_the_side`, counting stops for a row once the remaining trees could not change its side of 0.5."""
        # Rows in one cell of the cuts get one answer, and the trees alone skip 5 ms of checks a call.
        cells = np.stack([self.cell(column, rows[:, column]) for column in self.columns]).T
        _, first, inverse = np.unique(hash_rows(cells), return_index=True, return_inverse=True)
        distinct = np.ascontiguousarray(rows[first][:, self.columns], dtype=np.float32)
        votes, open_, count = np.zeros(len(distinct)), np.arange(len(distinct)), len(self.trees)
        for trees in np.split(
            np.arange(count), [count * share // 20 for share in (11, 13, 16)] if only_the_side else []
        ):
            own, total = distinct[open_], votes[open_]
            for tree in trees.tolist():
                total += self.shares[tree][self.trees[tree].apply(own)]
            votes[open_], left = total, count - 1 - trees.max(initial=-1)
            open_ = open_[(total < THRESHOLD * count + 1e-9) & (total + left > THRESHOLD * count - 1e-9)]
        return (votes / count)[inverse]


class StumpsClassifier(Classifier):
    """AdaBoost's default: a weighted vote of one-split trees. scikit-learn takes 8 ms a call over it."""

    def __init__(self, model: AdaBoostClassifier, features: Sequence[str]) -> None:
        super().__init__(model, features)
        trees = [estimator.tree_ for estimator in model.estimators_]
        self.split_on = np.array([self.columns[tree.feature[0]] for tree in trees])
        self.thresholds = np.array([tree.threshold[0] for tree in trees])
        votes = [np.where(tree.value[1:, 0].argmax(axis=1) == self.favourable, 1, -1) for tree in trees]
        self.left, self.right = np.transpose(votes) * model.estimator_weights_[: len(trees)]

    def _probability(self, rows: Floats) -> Floats:
        """Only its side of 0.5 is the model's."""
        goes_right = rows.astype(np.float32)[:, self.split_on] > self.thresholds
        return expit(goes_right @ (self.right - self.left) + self.left.sum())


class KernelClassifier(Classifier):
    """A calibrated SVC with a Gaussian kernel, as two matrix products: several times faster than libsvm."""

    def _probability(self, rows: Floats) -> Floats:
        (calibrated,) = self.model.calibrated_classifiers_
        svc, inputs = calibrated.estimator, rows[:, self.columns]
        vectors = svc.support_vectors_
        # −γ·|x − v|² is linear in (x, |x|², 1).
        lifted = np.column_stack([inputs, (inputs**2).sum(axis=1), np.ones(len(rows))])
        weights = svc._gamma * np.column_stack([2 * vectors, -np.ones(len(vectors)), -(vectors**2).sum(axis=1)]).T
        parts = np.array_split(lifted, 1 + len(rows) // ROWS_AT_ONCE)
        margin = np.concatenate([np.exp(part @ weights) @ svc.dual_coef_[0] for part in parts]) + svc.intercept_[0]
        second = calibrated.calibrators[0].predict(margin)
        return second if self.favourable == 1 else 1 - second


def _is_stumps(model: Any) -> bool:
    return model.estimator is None and all(each.tree_.node_count == 3 for each in model.estimators_)


def _is_gaussian_svc(model: Any) -> bool:
    (first, *others) = model.calibrated_classifiers_
    return not others and model.method == "sigmoid" and type(first.estimator) is SVC and first.estimator.kernel == "rbf"


def as_classifier(model: Any, features: Sequence[str]) -> Classifier:
    # Exact types only: a subclass may predict in another way.
    if type(model) is LogisticRegression and hasattr(model, "coef_"):
        return LinearClassifier(model, features)
    if type(model) is RandomForestClassifier and hasattr(model, "estimators_"):
        return ForestClassifier(model, features)
    if type(model) is AdaBoostClassifier and hasattr(model, "estimators_") and _is_stumps(model):
        return StumpsClassifier(model, features)
    if type(model) is CalibratedClassifierCV and hasattr(model, "calibrated_classifiers_") and _is_gaussian_svc(model):
        return KernelClassifier(model, features)
    return Classifier(model, features)
