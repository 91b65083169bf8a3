"""The model that `recourse advise` trains: logistic regression, unless boosted trees predict clearly better."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import entropy
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from recourse_lib.base import InputError

FEWEST_OF_A_CLASS = 4
MOST_ROWS, CHOOSING_ROWS = 200_000, 10_000
CLEARLY = 0.97  # of the simpler model's log loss


@dataclass(frozen=True)
class Trained:
    model: Any
    description: str


def _candidates(table: pd.DataFrame) -> dict[str, Any]:
    numbers = [name for name in table.columns if pd.api.types.is_numeric_dtype(table[name])]
    labels = [name for name in table.columns if name not in numbers]
    # The table's own order of labels, so that their spelling cannot settle a tie.
    levels = [[*table[name].cat.categories, np.nan] for name in labels]
    linear = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()), numbers),
        (OneHotEncoder(categories=levels, handle_unknown="ignore", max_categories=100), labels),
    )
    codes = OrdinalEncoder(categories=levels, max_categories=200)
    trees = HistGradientBoostingClassifier(categorical_features=list(range(len(labels))) or None, random_state=0)
    return {
        "logistic regression": make_pipeline(linear, LogisticRegression(max_iter=1000)),
        "boosted trees": make_pipeline(make_column_transformer((codes, labels), ("passthrough", numbers)), trees),
    }


def train_default_model(table: pd.DataFrame, good: pd.Series) -> Trained:
    """On all rows, or on the first of very many. Every column that is not a number is a category."""
    if min(good.sum(), (~good).sum()) < FEWEST_OF_A_CLASS:
        raise InputError(
            f"A model needs at least {FEWEST_OF_A_CLASS} rows with the favourable value and {FEWEST_OF_A_CLASS} "
            f"without; there are {good.sum():,} and {(~good).sum():,}."
        )
    rows, labels = _first(MOST_ROWS, table, good)
    candidates, checked = _candidates(table), _first(CHOOSING_ROWS, table, good)
    with warnings.catch_warnings(action="ignore"):  # of rare levels and of convergence; the accuracy is what counts
        scores = {
            name: pd.DataFrame(cross_validate(model, *checked, cv=3, scoring=["neg_log_loss", "accuracy"])).mean()
            for name, model in candidates.items()
        }
        simple, flexible = (-each["test_neg_log_loss"] for each in scores.values())
        name = list(candidates)[int(flexible < CLEARLY * simple)]
        model = candidates[name].fit(rows, labels)
    accuracy, guessing = scores[name]["test_accuracy"], checked[1].value_counts(normalize=True).max()
    description = (
        f"Model: {name}, trained on {len(rows):,} rows. Its cross-validated accuracy is {accuracy:.1%}; "
        f"always guessing the commoner outcome gives {guessing:.1%}."
    )
    # Where one outcome is rare, a model can tell much and still never predict it.
    knows_little = -scores[name]["test_neg_log_loss"] > CLEARLY * entropy([guessing, 1 - guessing])
    return Trained(model, description + " So its advice means little." * int(knows_little))


def _first(count: int, table: pd.DataFrame, good: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """And a few more, if those would lack an outcome."""
    kept = (np.arange(len(good)) < count) | (good.groupby(good).cumcount() < 4 * FEWEST_OF_A_CLASS)
    return table[kept], good[kept].astype(int)
