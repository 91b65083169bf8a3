"""The classifiers of the ICR experiments."""

from collections.abc import Callable
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from recourse_lib.core.errors import check_name

CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "logreg": lambda seed: LogisticRegression(),
    "forest": lambda seed: RandomForestClassifier(
        n_estimators=50, max_depth=30, class_weight="balanced_subsample", random_state=seed
    ),
}


def fit_classifier(name: str, features: Any, labels: Any, seed: int = 0) -> Any:
    return CLASSIFIERS[check_name("classifier", name, CLASSIFIERS)](seed).fit(features, labels)
