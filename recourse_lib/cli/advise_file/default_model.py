"""The model that `recourse advise` trains: logistic regression, unless boosted trees predict clearly better."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from recourse_lib.core import InputError

FEWEST_OF_A_CLASS = 4
MOST_ROWS, CHOOSING_ROWS = 200_000, 5_000
CLEARLY = 0.97  # of the simpler model's log loss


@dataclass(frozen=True)
class Trained:
    model: Any
    description: str


def _candidates(table: pd.DataFrame) -> dict[str, Any]:
    numbers = [name for name in table.columns if pd.api.types.is_numeric_dtype(table[name])]
    labels = [name for name in table.columns if name not in numbers]
    linear = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", max_categories=100), labels),
    )
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan, max_categories=200)
    trees = HistGradientBoostingClassifier(categorical_features=list(range(len(labels))) or None, random_state=0)
    return {
        "logistic regression": make_pipeline(linear, LogisticRegression(max_iter=1000)),
        "boosted trees": make_pipeline(make_column_transformer((codes, labels), ("passthrough", numbers)), trees),
    }


def train_default_model(table: pd.DataFrame, good: pd.Series) -> Trained:
    """On three quarters of the rows. The order of the rows makes no difference."""
    if min(good.sum(), (~good).sum()) < FEWEST_OF_A_CLASS:
        raise InputError(
            f"A model needs at least {FEWEST_OF_A_CLASS} rows with the favourable value and {FEWEST_OF_A_CLASS} "
            f"without; there are {good.sum():,} and {(~good).sum():,}."
        )
    order = np.lexsort((good, pd.util.hash_pandas_object(table, index=False)))
    rank = good.iloc[order].groupby(good.to_numpy()[order]).cumcount().to_numpy()
    order = order[(np.arange(len(order)) < MOST_ROWS) | (rank < 4 * FEWEST_OF_A_CLASS)]
    rows, labels = table.iloc[order], good.iloc[order].astype(int)
    train, test, train_labels, test_labels = train_test_split(rows, labels, stratify=labels, random_state=0)
    candidates = _candidates(table)
    few = (train_labels.groupby(train_labels).cumcount() < CHOOSING_ROWS / 2).to_numpy()
    with warnings.catch_warnings(action="ignore"):  # of rare levels and of convergence; the accuracy is what counts
        simple, flexible = (
            -cross_val_score(model, train[few], train_labels[few], cv=3, scoring="neg_log_loss").mean()
            for model in candidates.values()
        )
        name = list(candidates)[int(flexible < CLEARLY * simple)]
        model = candidates[name].fit(train, train_labels)
    accuracy, guessing = model.score(test, test_labels), max(test_labels.mean(), 1 - test_labels.mean())
    description = (
        f"Model: {name}, trained on {len(train):,} rows. Its accuracy on {len(test):,} held-out rows is "
        f"{accuracy:.1%}; always guessing the commoner outcome gives {guessing:.1%}."
    )
    return Trained(model, description + " So its advice means little." * int(accuracy <= guessing))
