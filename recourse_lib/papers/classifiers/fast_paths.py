"""Kinds of scikit-learn model whose insides we read: to answer faster, and to give an exact search its shortcuts."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from recourse_lib.base import Bools, Floats
from recourse_lib.base.models.adapter import MARGIN, THRESHOLD, Adapter
from recourse_lib.base.models.arrays import Classifier
from recourse_lib.base.models.forest import Forest, is_plain_forest
from recourse_lib.base.models.signature import is_unaltered
from recourse_lib.papers.classifiers.boosting import Stumps

ROWS_AT_ONCE = 256  # keeps a block of the kernel in the processor's cache


class FastClassifier(Classifier):
    """Each kind reads what it needs from the model in `read`."""

    def __init__(self, adapter: Adapter, table: Callable[[Floats], pd.DataFrame] | None) -> None:
        super().__init__(adapter, table)
        self.favourable = adapter.position()
        self.threshold += MARGIN * (adapter.decides and self.favourable)  # `predict` gives a tie to the first class
        self.read(adapter.model, adapter.features)

    def read(self, model: Any, features: Sequence[str]) -> None:
        raise NotImplementedError


class LinearClassifier(FastClassifier):
    """Accepts where `weights · x + intercept ≥ 0`."""

    def read(self, model: LogisticRegression, features: Sequence[str]) -> None:
        sign = 1.0 if self.favourable == 1 else -1.0
        self.weights = np.zeros(len(features))
        self.weights[self.columns] = sign * np.ravel(model.coef_.toarray() if issparse(model.coef_) else model.coef_)
        self.intercept = sign * float(np.ravel(model.intercept_)[0])

    def _probability(self, rows: Floats) -> Floats:
        return expit(rows @ self.weights + self.intercept)


class ForestClassifier(FastClassifier):
    """Constant between `cuts[j]`, the sorted split thresholds of feature j. Trees compare in float32."""

    def read(self, model: RandomForestClassifier, features: Sequence[str]) -> None:
        self.forest, self.cuts = Forest(model, self.favourable), [np.empty(0) for _ in features]
        for column, cuts in zip(self.columns, self.forest.cuts, strict=True):
            self.cuts[column] = cuts

    def cell(self, feature: int, values: Floats) -> Any:
        """The number of the feature's cuts that each value lies to the right of."""
        return np.searchsorted(self.cuts[feature], values.astype(np.float32))

    def _probability(self, rows: Floats) -> Floats:
        return self.forest.probability(rows.T[self.columns].T)


class StumpsClassifier(FastClassifier):
    """AdaBoost's default: a weighted vote of one-split trees. scikit-learn takes 8 ms a call over it."""

    def read(self, model: AdaBoostClassifier, features: Sequence[str]) -> None:
        trees = [estimator.tree_ for estimator in model.estimators_]
        splits = np.array([self.columns[tree.feature[0]] for tree in trees]), np.array([t.threshold[0] for t in trees])
        votes = [np.where(tree.value[1:, 0].argmax(axis=1) == self.favourable, 1, -1) for tree in trees]
        self.stumps = Stumps(*splits, *np.transpose(votes) * model.estimator_weights_[: len(trees)])

    def _probability(self, rows: Floats) -> Floats:
        """Only its side of 0.5 is the model's."""
        return expit(self.stumps.log_odds(rows))


class KernelClassifier(FastClassifier):
    """A calibrated SVC with a Gaussian kernel, as two matrix products: several times faster than libsvm."""

    def read(self, model: CalibratedClassifierCV, features: Sequence[str]) -> None:
        (calibrated,) = model.calibrated_classifiers_
        svc, (sigmoid,), sign = calibrated.estimator, calibrated.calibrators, 1 if self.favourable == 1 else -1
        self.centre = svc.support_vectors_.mean(axis=0)
        vectors = svc.support_vectors_ - self.centre
        # −γ·|x − v|² is linear in (x, |x|², 1).
        self.lift = svc._gamma * np.column_stack([2 * vectors, -np.ones(len(vectors)), -(vectors**2).sum(axis=1)]).T
        self.weights = -sign * sigmoid.a_ * svc.dual_coef_[0]
        self.intercept = -sign * (sigmoid.a_ * svc.intercept_[0] + sigmoid.b_)

    def _log_odds(self, rows: Floats, precision: type) -> Floats:
        inputs = rows[:, self.columns] - self.centre
        lift, weights = self.lift.astype(precision), self.weights.astype(precision)
        lifted: Any = np.column_stack([inputs, (inputs**2).sum(axis=1), np.ones(len(rows))]).astype(precision)
        parts = (lifted[start : start + ROWS_AT_ONCE] @ lift for start in range(0, len(rows), ROWS_AT_ONCE))
        return np.concatenate([np.empty(0), *(np.exp(part, out=part) @ weights for part in parts)]) + self.intercept

    def accepts(self, rows: Floats) -> Bools:
        """In single precision, except where its rounding could matter."""
        odds = self._log_odds(flat := rows.reshape(-1, len(self.features)), np.float32)
        close = ~(np.abs(odds) > 1e-6 * (10 - self.lift[-1].min()) * np.abs(self.weights).sum())
        odds[close] = self._log_odds(flat[close], np.float64)
        return (odds >= 0).reshape(rows.shape[:-1])

    def _probability(self, rows: Floats) -> Floats:
        return expit(self._log_odds(rows, np.float64))


def _is_stumps(model: Any) -> bool:
    return model.estimator is None and all(each.tree_.node_count == 3 for each in model.estimators_)


def _is_gaussian_svc(model: Any) -> bool:
    (first, *others) = model.calibrated_classifiers_
    is_svc = type(svc := first.estimator) is SVC and svc.kernel == "rbf" and not issparse(svc.support_vectors_)
    return not others and model.method == "sigmoid" and is_svc


def _kind(model: Any) -> type[Classifier]:
    """Exact types only: a subclass may predict in another way."""
    if not is_unaltered(model) or len(getattr(model, "classes_", ())) != 2:
        return Classifier
    if type(model) is LogisticRegression:
        return LinearClassifier
    if is_plain_forest(model):
        return ForestClassifier
    if type(model) is AdaBoostClassifier and _is_stumps(model):
        return StumpsClassifier
    return KernelClassifier if type(model) is CalibratedClassifierCV and _is_gaussian_svc(model) else Classifier


def probed_classifier(adapter: Adapter, table: Callable[[Floats], pd.DataFrame] | None, probes: Floats) -> Classifier:
    """For a caller's model: a fast path only if it decides the `probes` as the model does."""
    fast, plain = _kind(adapter.model)(adapter, table), Classifier(adapter, table)
    with adapter.directly():
        return (
            fast
            if isinstance(fast, FastClassifier) and (fast.accepts(probes) == plain.accepts(probes)).all()
            else plain
        )


def as_classifier(model: Any, features: Sequence[str]) -> Classifier:
    """For the experiments' own models. As in the authors' code, a probability of 0.5 is accepted."""
    return _kind(model)(Adapter(model, features, 1, THRESHOLD if hasattr(model, "predict_proba") else None), None)
