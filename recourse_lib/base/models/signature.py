"""What a caller's model says about itself: its methods, inputs and classes, under each library's names for them."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from recourse_lib.base import InputError, check_name

METHODS = ("predict_proba", "decision_function", "predict", "__call__")  # the first that it has gives the scores
PLACEHOLDER = re.compile(r"(Column_|feature_)?\d+")  # what CatBoost, LightGBM and InterpretML call an array's columns
# By package, the models whose `predict` is just the likeliest class of `predict_proba`.
PREDICT_THE_LIKELIEST = {
    "sklearn": "BaggingClassifier CalibratedClassifierCV DecisionTreeClassifier ExtraTreesClassifier GaussianNB "
    "GradientBoostingClassifier HistGradientBoostingClassifier KNeighborsClassifier LogisticRegression "
    "LogisticRegressionCV MLPClassifier RandomForestClassifier",
    "xgboost": "XGBClassifier",
    "lightgbm": "LGBMClassifier",
}


def scoring_method(model: Any) -> str:
    if method := next((name for name in METHODS if hasattr(model, name)), None):
        return method
    wanted = "a function, or have predict_proba, decision_function or predict"
    raise InputError(f"The model must be {wanted}; a {type(model).__name__} is neither.")


def classes_of(model: Any) -> list[Any] | None:
    return None if (classes := getattr(model, "classes_", None)) is None else np.asarray(classes).tolist()


def is_unaltered(model: Any) -> bool:
    """Whether it predicts as its class does."""
    return not set(METHODS) & set(getattr(model, "__dict__", ()))


def predicts_the_likeliest(model: Any) -> bool:
    """Exact types only: a subclass may predict in another way."""
    package, kind = type(model).__module__.partition(".")[0], type(model).__name__
    if not is_unaltered(model):
        return False
    if type(model) is Pipeline:
        return predicts_the_likeliest(model.steps[-1][1])
    if package == "sklearn" and hasattr(model, "best_estimator_"):
        return predicts_the_likeliest(model.best_estimator_)
    return kind in PREDICT_THE_LIKELIEST.get(package, "").split()


def inner_models(model: Any) -> list[Any]:
    """The fitted models that a wrapper hands its table to."""
    calibrated = [each.estimator for each in getattr(model, "calibrated_classifiers_", [])[:1]]
    wrapped = [getattr(model, name, None) for name in ("best_estimator_", "estimator_")]
    # An ensemble's `estimator_` is the unfitted pattern of its members, and a selector's sees only some columns.
    if hasattr(model, "estimators_") or hasattr(model, "get_support"):
        wrapped = list(getattr(model, "named_estimators_", {}).values())
    return [each for each in [*calibrated, *wrapped] if each is not None]


def fitted_names(model: Any) -> list[str]:
    """The columns that it was fitted on, in order, or none."""
    for names in (getattr(model, name, None) for name in ("feature_names_in_", "feature_names_", "feature_name")):
        if names is not None:
            return list(map(str, names() if callable(names) else names))
    readers = [model.steps[0][1]] if isinstance(model, Pipeline) else inner_models(model)
    inner = fitted_names(readers[0]) if readers else []
    return [] if are_placeholders(inner) else inner


def are_placeholders(names: Sequence[str]) -> bool:
    return all(PLACEHOLDER.fullmatch(name) and name.endswith(str(at)) for at, name in enumerate(names))


def spellings(features: Sequence[Any]) -> dict[str, Any]:
    """From the names that a model may have for each feature. LightGBM turns spaces into underscores."""
    return {re.sub(r"\s", "_", str(name)): name for name in features} | {str(name): name for name in features}


def match_inputs(model: Any, features: Sequence[Any]) -> tuple[list[Any], list[str] | None]:
    """The features that it reads, in its order; and what to call them, if it has only placeholders for them."""
    names, known = fitted_names(model), spellings(features)
    if not are_placeholders(names) or (names and set(names) <= set(known)):
        return [known[name] if name in known else check_name("model input", name, features) for name in names], None
    if (expected := len(names) or getattr(model, "n_features_in_", len(features))) != len(features):
        raise InputError(f"The model takes {expected} features, but there are {len(features)}: {features}.")
    return list(features), names or None


def label_positions(estimator: Any, inputs: Any) -> list[int]:
    """The columns of its `inputs` that it declares to be labels, though they may be whole numbers."""
    package = type(estimator).__module__.partition(".")[0]
    if hasattr(estimator, "get_cat_feature_indices"):
        return list(estimator.get_cat_feature_indices())
    if package == "lightgbm":
        settings = getattr(estimator, "booster_", estimator).params
        return list(settings.get("categorical_column") or settings.get("categorical_feature") or [])
    if package == "xgboost" and hasattr(estimator, "get_booster"):
        return np.flatnonzero([kind == "c" for kind in estimator.get_booster().feature_types or []]).tolist()
    if hasattr(estimator, "feature_types_in_"):
        return np.flatnonzero([kind != "continuous" for kind in estimator.feature_types_in_]).tolist()
    if hasattr(estimator, "label_names"):
        return np.flatnonzero([name in estimator.label_names for name in inputs.columns]).tolist()
    return np.flatnonzero(np.asarray(getattr(estimator, "is_categorical_", None))).tolist()
