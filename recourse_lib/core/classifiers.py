"""A fitted classifier seen as one batched question: is each row accepted?

The reproductions accept at probability ≥ 0.5, as both papers do.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import pandas as pd

from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.errors import InputError, check_name

THRESHOLD = 0.5


class Decider(Protocol):
    def accepts(self, rows: Floats) -> Bools:
        """(..., d) → (...)."""


class Differentiable(Decider, Protocol):
    def probability(self, rows: Floats) -> Floats:
        """Of acceptance: (..., d) → (...)."""

    def loss_gradient(self, rows: Floats) -> Floats:
        """The gradient of −log p(accept) at each row: (..., d) → (..., d)."""


def model_inputs(model: Any, features: Sequence[str]) -> list[str]:
    """The features that a model takes, in its own order."""
    if not hasattr(model, "predict_proba"):
        raise InputError(f"The model needs a predict_proba method, and {type(model).__name__} has none.")
    inputs, known = list(getattr(model, "feature_names_in_", features)), set(features)
    inputs = [str(name) if name in known else check_name("model input", name, features) for name in inputs]
    if (expected := getattr(model, "n_features_in_", len(inputs))) != len(inputs):
        raise InputError(f"The model takes {expected} features, but there are {len(features)}: {features}.")
    return inputs


def ask_model(model: Any, table: pd.DataFrame) -> Floats:
    """(rows, classes). scikit-learn warns when a model that was fitted on an array is given names."""
    wants_array = hasattr(model, "n_features_in_") and not hasattr(model, "feature_names_in_")
    scores = np.asarray(model.predict_proba(table.to_numpy() if wants_array else table), dtype=float)
    if scores.ndim != 2 or len(scores) != len(table) or scores.shape[1] < 2:
        raise InputError(f"predict_proba must give a column per class, and gave {scores.shape} for {len(table)} rows.")
    return scores


def class_column(model: Any, favourable: Any) -> int:
    """The column of `predict_proba` that holds this class."""
    classes = np.asarray(getattr(model, "classes_", [0, 1])).tolist()
    if favourable not in classes:
        raise InputError(f"favourable must be one of the model's classes, {classes}, not {favourable!r}.")
    return classes.index(favourable)


class Classifier:
    """Any model with `predict_proba`, asked about arrays whose columns are `features`."""

    def __init__(self, model: Any, features: Sequence[str]) -> None:
        self.model = model
        self.features = list(features)
        self.inputs = model_inputs(model, features)
        self.columns = [self.features.index(name) for name in self.inputs]
        classes = list(getattr(model, "classes_", [0, 1]))
        if len(classes) != 2 or 1 not in classes:
            raise InputError(f"The model's classes must be 0 and 1, not {np.asarray(classes).tolist()}.")
        self.favourable = classes.index(1)

    def accepts(self, rows: Floats) -> Bools:
        return self.probability(rows) >= THRESHOLD

    def probability(self, rows: Floats) -> Floats:
        flat = rows.reshape(-1, len(self.features))
        return (self._probability(flat) if len(flat) else np.empty(0)).reshape(rows.shape[:-1])

    def _probability(self, rows: Floats) -> Floats:
        return ask_model(self.model, pd.DataFrame(rows[:, self.columns], columns=self.inputs))[:, self.favourable]


class TableClassifier(Classifier):
    """A model that takes labels, or gives them. `table` turns rows of numbers into what it was fitted on."""

    def __init__(
        self, model: Any, features: Sequence[str], table: Callable[[Floats], pd.DataFrame], favourable: Any
    ) -> None:
        self.model, self.features, self.table = model, list(features), table
        self.inputs, self.favourable = model_inputs(model, features), class_column(model, favourable)

    def _probability(self, rows: Floats) -> Floats:
        return ask_model(self.model, self.table(rows)[self.inputs])[:, self.favourable]
