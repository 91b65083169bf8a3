"""The classifiers of the ICR experiments."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from recourse_lib.core import InputError, check_name, derive_seed
from recourse_lib.models.real_adaboost import RealAdaBoost

TRAININGS = 10
CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "mlp": lambda seed: MLPClassifier((10, 10, 5), alpha=1e-5, random_state=seed),
    "svm": lambda seed: CalibratedClassifierCV(SVC(), ensemble=False),  # Platt's probabilities
    "adaboost": lambda seed: AdaBoostClassifier(random_state=seed),
    "adaboost-samme-r": RealAdaBoost,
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
        # The MLP stops after scikit-learn's default number of epochs, converged or not.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = make(derive_seed(seed, collapses) if collapses else seed).fit(features, labels)
        model.collapses_ = collapses
        if not isinstance(model, MLPClassifier) or len(np.unique(model.predict(features))) > 1:
            break
    return model
