"""Between a model that takes tables and the algorithms, which work on arrays; and the other way round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats
from recourse_lib.base.models.adapter import Adapter


class Classifier:
    """A model, asked about arrays. It accepts from the adapter's threshold on, as in both papers.

    `table` turns rows of numbers into what it was fitted on; without one they are its features as they are.
    """

    def __init__(self, adapter: Adapter, table: Callable[[Floats], pd.DataFrame] | None = None) -> None:
        self.adapter, self.model, self.features, self._table = adapter, adapter.model, adapter.features, table
        self.threshold, self.columns = adapter.threshold, [self.features.index(name) for name in adapter.inputs]

    def accepts(self, rows: Floats) -> Bools:
        return self.probability(rows) >= self.threshold

    def probability(self, rows: Floats) -> Floats:
        flat = rows.reshape(-1, rows.shape[-1])
        return (self._probability(flat) if len(flat) else np.empty(0)).reshape(rows.shape[:-1])

    def _probability(self, rows: Floats) -> Floats:
        if isinstance(self.model, ArrayModel) and self._table is None:
            return self.model.probability(rows)
        return self.adapter(self.table(rows))

    def table(self, rows: Floats) -> pd.DataFrame:
        return self._table(rows) if self._table else pd.DataFrame(rows, columns=self.features)

    def without_fast_path(self) -> "Classifier":
        return Classifier(self.adapter, self._table)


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
