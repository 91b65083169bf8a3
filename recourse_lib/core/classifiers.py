"""A fitted classifier seen as one batched question: is each row accepted?

The reproductions accept at probability ≥ 0.5, as both papers do. Logistic regressions and random forests get
subclasses that answer faster and expose the structure that an exact search can use.
"""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from recourse_lib.core.arrays import Bools, Floats, hash_rows
from recourse_lib.core.errors import InputError, check_name

THRESHOLD = 0.5


class Decider(Protocol):
    def accepts(self, rows: Floats) -> Bools:
        """(..., d) → (...)."""


class Differentiable(Decider, Protocol):
    def loss_gradient(self, rows: Floats) -> Floats:
        """The gradient of −log p(accept) at each row: (..., d) → (..., d)."""


class Classifier:
    """Any model with `predict_proba`, asked about arrays whose columns are `features`."""

    def __init__(self, model: Any, features: Sequence[str]) -> None:
        self.model = model
        self.features = list(features)
        self.inputs = [
            check_name("model input", name, features) for name in getattr(model, "feature_names_in_", features)
        ]
        self.columns = [self.features.index(name) for name in self.inputs]
        if (expected := getattr(model, "n_features_in_", len(self.inputs))) != len(self.inputs):
            raise InputError(f"The model takes {expected} features, but there are {len(features)}: {features}.")
        classes = list(getattr(model, "classes_", [0, 1]))
        if len(classes) != 2 or 1 not in classes:
            raise InputError(f"The model's classes must be 0 and 1, not {np.asarray(classes).tolist()}.")
        self.favourable = classes.index(1)

    def accepts(self, rows: Floats) -> Bools:
        flat = rows.reshape(-1, len(self.features))
        if len(flat) == 0:
            return np.zeros(rows.shape[:-1], dtype=bool)
        return (self._probability(flat) >= THRESHOLD).reshape(rows.shape[:-1])

    def _probability(self, rows: Floats) -> Floats:
        table: Any = rows[:, self.columns]
        # scikit-learn warns when a model that was fitted on an array is given names.
        if hasattr(self.model, "feature_names_in_") or not hasattr(self.model, "n_features_in_"):
            table = pd.DataFrame(table, columns=self.inputs)
        return np.asarray(self.model.predict_proba(table))[:, self.favourable]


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
        split_on = np.concatenate([tree.feature for tree in self.trees])
        thresholds = np.concatenate([tree.threshold for tree in self.trees])
        self.cuts = [np.empty(0) for _ in features]
        for position, column in enumerate(self.columns):
            self.cuts[column] = np.unique(thresholds[split_on == position])

    def cell(self, feature: int, values: Floats) -> Any:
        """The number of the feature's cuts that each value lies to the right of."""
        return np.searchsorted(self.cuts[feature], values.astype(np.float32))

    def _probability(self, rows: Floats) -> Floats:
        # Rows in one cell of the cuts get one answer, and the trees alone skip 5 ms of checks a call.
        cells = np.stack([self.cell(column, rows[:, column]) for column in self.columns]).T
        _, first, inverse = np.unique(hash_rows(cells), return_index=True, return_inverse=True)
        distinct = np.ascontiguousarray(rows[first][:, self.columns], dtype=np.float32)
        votes = np.zeros(len(distinct))
        for tree in self.trees:
            votes += tree.value[:, 0, self.favourable][tree.apply(distinct)]
        return (votes / len(self.trees))[inverse]


def as_classifier(model: Any, features: Sequence[str]) -> Classifier:
    if not hasattr(model, "predict_proba"):
        raise InputError(f"The model needs a predict_proba method, and {type(model).__name__} has none.")
    # Exact types only: a subclass may predict in another way.
    if type(model) is LogisticRegression and hasattr(model, "coef_"):
        return LinearClassifier(model, features)
    if type(model) is RandomForestClassifier and hasattr(model, "estimators_"):
        return ForestClassifier(model, features)
    return Classifier(model, features)
