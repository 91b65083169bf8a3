"""Between a caller's model, which takes tables, and the algorithms, which work on arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import pandas as pd

from recourse_lib.core import Bools, Floats, InputError, check_name
from recourse_lib.models.forest import Shortcut, forest_shortcut

THRESHOLD = 0.5
PROBE_ROWS = 20  # on which a shortcut must agree with the model


class Adapter:
    """The one place that calls a caller's model. `inputs` are the `features` that it takes, in its own order."""

    def __init__(self, model: Any, features: Sequence[str], favourable: Any) -> None:
        if not hasattr(model, "predict_proba"):
            raise InputError(f"The model needs a predict_proba method, and {type(model).__name__} has none.")
        named, known = getattr(model, "feature_names_in_", features), set(features)
        self.inputs = [str(name) if name in known else check_name("model input", name, features) for name in named]
        if (expected := getattr(model, "n_features_in_", len(self.inputs))) != len(self.inputs):
            raise InputError(f"The model takes {expected} features, but there are {len(features)}: {features}.")
        if favourable not in (classes := classes_of(model)):
            raise InputError(f"favourable must be one of the model's classes, {classes}, not {favourable!r}.")
        self.model, self.favourable = model, classes.index(favourable)
        self._tried, self._shortcut = False, cast(Shortcut | None, None)

    def __call__(self, table: pd.DataFrame) -> Floats:
        """Each row's score. scikit-learn warns when a model that was fitted on an array is given names."""
        wants_array = hasattr(self.model, "n_features_in_") and not hasattr(self.model, "feature_names_in_")
        table = table if table.columns.tolist() == self.inputs else table[self.inputs]
        inputs = table.to_numpy() if wants_array else table
        if self._shortcut and (quick := self._shortcut(inputs)) is not None:
            return quick
        scores = np.asarray(self.model.predict_proba(inputs), dtype=float)
        if scores.ndim != 2 or len(scores) != len(table) or scores.shape[1] < 2:
            raise InputError(f"predict_proba must give a column per class, not {scores.shape} for {len(table)} rows.")
        if not self._tried and len(table) >= PROBE_ROWS:
            self._tried, self._shortcut = True, forest_shortcut(self.model, self.favourable, inputs, scores)
        return scores[:, self.favourable]


def classes_of(model: Any) -> list[Any]:
    return np.asarray(getattr(model, "classes_", [0, 1])).tolist()


class Classifier:
    """A model, asked about arrays whose columns are `features`. It accepts from 0.5, as in both papers.

    For a model that takes labels or gives them, `table` turns rows of numbers into what it was fitted on.
    """

    def __init__(
        self,
        model: Any,
        features: Sequence[str],
        table: Callable[[Floats], pd.DataFrame] | None = None,
        favourable: Any = 1,
    ) -> None:
        if table is None and (len(classes := classes_of(model)) != 2 or 1 not in classes):
            raise InputError(f"The model's classes must be 0 and 1, not {classes}.")
        self.model, self.features, self.adapter = model, list(features), Adapter(model, features, favourable)
        self.favourable, self._table, self.threshold = self.adapter.favourable, table, THRESHOLD
        self.columns = [self.features.index(name) for name in self.adapter.inputs if name in self.features]

    def accepts(self, rows: Floats) -> Bools:
        return self.probability(rows) >= self.threshold

    def probability(self, rows: Floats) -> Floats:
        flat = rows.reshape(-1, rows.shape[-1])
        return (self._probability(flat) if len(flat) else np.empty(0)).reshape(rows.shape[:-1])

    def _probability(self, rows: Floats) -> Floats:
        if isinstance(self.model, ArrayModel) and self._table is None:
            return self.model.probability(rows)
        return self.adapter(self._table(rows) if self._table else pd.DataFrame(rows, columns=self.features))


@dataclass(frozen=True)
class TableModel:
    """The other way round: a scorer of arrays as a caller's model would be. `encode` turns a table into its rows."""

    scorer: Any
    encode: Callable[[pd.DataFrame], Floats]

    def predict_proba(self, table: pd.DataFrame) -> Floats:
        accepted = self.scorer.probability(self.encode(table))
        return np.column_stack([1 - accepted, accepted])


class ArrayModel:
    """One of the experiments' own classifiers. It can also be passed as a caller's model."""

    def probability(self, rows: Floats) -> Floats:
        raise NotImplementedError

    def predict_proba(self, features: Any) -> Floats:
        accepted = self.probability(np.asarray(features, dtype=float))
        return np.column_stack([1 - accepted, accepted])
