"""The classifiers of the ICR experiments."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from recourse_lib.core import InputError, check_name, derive_seed
from recourse_lib.models.boosting import AdaBoost
from recourse_lib.models.perceptron import Perceptron

TRAININGS = 10
CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "mlp": Perceptron,
    "svm": lambda seed: CalibratedClassifierCV(SVC(), ensemble=False),  # Platt's probabilities
    "adaboost": partial(AdaBoost, real=True),  # as scikit-learn had it when the study ran
    "adaboost-samme": AdaBoost,
    "logreg": lambda seed: LogisticRegression(),
    "forest": lambda seed: RandomForestClassifier(
        n_estimators=50, max_depth=30, class_weight="balanced_subsample", random_state=seed
    ),
}


def fit_classifier(name: str, features: Any, labels: Any, seed: int = 0) -> Any:
    """The narrow MLP sometimes collapses to one answer. It is then trained again, and `collapses_` counts that."""
    make = CLASSIFIERS[check_name("classifier", name, CLASSIFIERS)]
    if len(np.unique(labels)) < 2:
        raise InputError(f"All {len(labels)} training rows have the same label, so no classifier can be fitted.")
    for collapses in range(TRAININGS):
        with (
            warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
            config_context(skip_parameter_validation=True),
        ):
            model = make(derive_seed(seed, collapses) if collapses else seed).fit(features, labels)
        model.collapses_ = collapses
        if not isinstance(model, Perceptron) or len(np.unique(model.predict_proba(features)[:, 1] > 0.5)) > 1:
            break
    return model
