"""What scikit-learn's, XGBoost's and LightGBM's estimators compute, read from their fitted attributes."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from recourse_lib.base import Floats
from recourse_lib.base.models.signature import is_unaltered
from recourse_lib.toolkit.exact.reading import Inexpressible
from recourse_lib.toolkit.exact.reading.trees import Ensemble, Tree

OTHER_LINEAR = ("LinearSVC", "LinearSVR", "LinearDiscriminantAnalysis")
AVERAGED = ("DecisionTree", "ExtraTree", "RandomForest", "ExtraTrees", "Bagging")


def as_matrix(inputs: Any, orders: Iterable[Sequence[Any]] | None = None) -> Floats:
    """With `orders`, a pandas category becomes its code in the next of those."""
    if issparse(inputs):
        return inputs.toarray().astype(float)
    if not isinstance(inputs, pd.DataFrame):
        return np.asarray(inputs, dtype=float)
    coded = zip(inputs.select_dtypes("category"), orders or (), strict=False)
    inputs = inputs.copy(deep=False)
    for name, order in coded:
        codes = pd.Index(order).get_indexer(inputs[name])
        inputs[name] = np.where(codes < 0, np.nan, codes)
    return inputs.to_numpy(float, na_value=np.nan)


@dataclass(frozen=True)
class Estimator:
    """Up to a constant, its `raw` output is `matrix(inputs) @ weights`, or the sum of its trees' leaves.

    That is a prediction, a margin, or with `shares` a probability for each class.
    """

    raw: Callable[[Any], Any]
    ensemble: Ensemble = field(default_factory=lambda: Ensemble([]))
    weights: Floats | None = None  # (columns, outputs)
    shares: bool = False
    matrix: Callable[[Any], Floats] = as_matrix

    def sums(self, matrix: Floats) -> Floats:
        return self.ensemble.outputs(matrix) if self.weights is None else matrix @ self.weights


def read_estimator(model: Any, sample: Any) -> Estimator:
    """`sample` is an input of it. Exact types only, since a subclass may predict in another way."""
    package, kind = type(model).__module__.partition(".")[0], type(model).__name__
    if is_unaltered(model):
        if package == "xgboost" and kind.startswith("XGB"):
            return _xgboost(model, sample)
        if package == "lightgbm" and kind.startswith("LGBM"):
            return _lightgbm(model)
        if package == "sklearn" and (read := _scikit_learn(model, kind)):
            return read
    name = "a function" if kind in ("function", "method", "partial") else kind
    raise Inexpressible(f"{name}: it reads the linear models and trees of scikit-learn, XGBoost and LightGBM")


def _scikit_learn(model: Any, kind: str) -> Estimator | None:
    family = kind.removesuffix("Classifier").removesuffix("Regressor")
    raw: Any = getattr(model, "decision_function", None) or getattr(model, "predict", None)
    is_linear = ".linear_model." in type(model).__module__ or kind in OTHER_LINEAR
    if (is_linear or getattr(model, "kernel", None) == "linear") and hasattr(model, "coef_"):
        return Estimator(raw, weights=np.atleast_2d(as_matrix(model.coef_)).T)
    if family == "HistGradientBoosting":
        stages = model._predictors
        trees = [_histogram_tree(each, at, len(stage)) for stage in stages for at, each in enumerate(stage)]
        return Estimator(raw, Ensemble(trees), matrix=lambda inputs: model._preprocess_X(inputs, reset=False))
    if family == "GradientBoosting" and model.init in (None, "zero"):
        steps = np.eye(model.estimators_.shape[1]) * model.learning_rate
        stages = (zip(stage, steps, strict=True) for stage in model.estimators_)
        trees = [_tree(each, each.tree_.value[:, 0] * step) for stage in stages for each, step in stage]
        return Estimator(raw, Ensemble(trees, single=True))
    members = getattr(model, "estimators_", [model])
    if not all(type(each).__module__.startswith("sklearn.tree") for each in members):
        return None
    if kind == "AdaBoostClassifier" and len(model.classes_) == 2:
        weights = 2 * model.estimator_weights_ / model.estimator_weights_.sum()
        votes = (2.0 * each.tree_.value.argmax(axis=2) - 1 for each in members)
        return Estimator(raw, Ensemble(list(map(_tree, members, map(np.multiply, votes, weights))), single=True))
    if family in AVERAGED:
        columns = getattr(model, "estimators_features_", [None] * len(members))
        trees = list(map(_tree, members, (each.tree_.value[:, 0] / len(members) for each in members), columns))
        shares = hasattr(model, "predict_proba")
        return Estimator(model.predict_proba if shares else raw, Ensemble(trees, single=True), shares=shares)
    return None


def _tree(member: Any, values: Floats, columns: Any = None) -> Tree:
    tree = member.tree_
    column = tree.feature if columns is None else columns[tree.feature.clip(0)]
    return Tree(tree.children_left, tree.children_right, column, tree.threshold, tree.missing_go_to_left, values)


def _one_output(values: Any, output: int, outputs: int) -> Floats:
    return np.outer(values, np.arange(outputs) == output)


def _histogram_tree(predictor: Any, output: int, outputs: int) -> Tree:
    nodes, sets = predictor.nodes, predictor.raw_left_cat_bitsets
    codes: Any = {
        at: np.flatnonzero(np.unpackbits(sets[nodes["bitset_idx"][at]].astype("<u4").view(np.uint8), bitorder="little"))
        for at in np.flatnonzero(nodes["is_categorical"] & (nodes["is_leaf"] == 0)).tolist()
    }
    left = np.where(nodes["is_leaf"], -1, nodes["left"].astype(int))
    tests = nodes["feature_idx"], nodes["num_threshold"], nodes["missing_go_to_left"]
    return Tree(left, nodes["right"], *tests, _one_output(nodes["value"], output, outputs), codes)


def _xgboost(model: Any, sample: Any) -> Estimator:
    if model.booster not in (None, "gbtree") or not (model.missing is None or np.isnan(model.missing)):
        raise Inexpressible("XGBoost with another booster than gbtree, or another missing value than NaN")
    booster = model.get_booster()
    booster = booster[: model.best_iteration + 1] if hasattr(model, "best_iteration") else booster
    saved, trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"], []
    for tree, output in zip(saved["trees"], saved["tree_info"], strict=True):
        # One array holds thresholds and leaves, and a value goes left only if it is below.
        numbers = np.array(tree["split_conditions"], dtype=np.float32)
        places = zip(*(tree[f"categories_{part}"] for part in ("nodes", "segments", "sizes")), strict=True)
        codes = {node: tree["categories"][start : start + size] for node, start, size in places}
        tests = tree["split_indices"], np.nextafter(numbers, np.float32(-np.inf)), tree["default_left"]
        values = _one_output(numbers, output, max(saved["tree_info"]) + 1).astype(float)
        trees.append(Tree(tree["left_children"], tree["right_children"], *tests, values, codes))
    ensemble = Ensemble(trees, single=True, codes_left=False, zero_is_missing=issparse(sample))
    matrix = partial(as_matrix, orders=_xgboost_levels(model.get_booster(), sample))
    return Estimator(partial(model.predict, output_margin=True), ensemble, matrix=matrix)


def _xgboost_levels(booster: Any, sample: Any) -> list[Any]:
    """For each category of the sample. Since 3.1, XGBoost codes them as in training, and not as the sample does."""
    if not isinstance(sample, pd.DataFrame):
        return []
    stored = booster.get_categories(export_to_arrow=True) if hasattr(booster, "get_categories") else None
    trained = [] if stored is None or stored.empty() else [levels for _, levels in stored.to_arrow()]
    kinds = [(at, kind) for at, kind in enumerate(sample.dtypes) if kind == "category"]
    return [trained[at].to_pylist() if trained else kind.categories for at, kind in kinds]


def _lightgbm(model: Any) -> Estimator:
    if model.get_params().get("linear_tree") or model.get_params().get("zero_as_missing"):
        raise Inexpressible("LightGBM with linear_tree or zero_as_missing")
    saved = model.booster_.dump_model()
    outputs = saved["num_tree_per_iteration"]
    trees = [_nested_tree(each["tree_structure"], at % outputs, outputs) for at, each in enumerate(saved["tree_info"])]
    matrix = partial(as_matrix, orders=saved["pandas_categorical"])
    return Estimator(partial(model.predict, raw_score=True), Ensemble(trees), matrix=matrix)


def _nested_tree(root: dict[str, Any], output: int, outputs: int) -> Tree:
    nodes, rows, codes = [root], list[Any](), dict[int, Any]()
    for at, node in enumerate(nodes):  # it grows as children are met
        if "leaf_value" in node:
            rows.append((-1, -1, 0, 0, False, node["leaf_value"]))
            continue
        if node["decision_type"] == "==":
            codes[at], threshold, missing_left = list(map(int, str(node["threshold"]).split("||"))), 0, False
        else:  # where it never met a gap, it reads one as 0
            threshold = node["threshold"]
            missing_left = node["default_left"] if node["missing_type"] == "NaN" else threshold >= 0
        rows.append((len(nodes), len(nodes) + 1, node["split_feature"], threshold, missing_left, 0))
        nodes += [node["left_child"], node["right_child"]]
    left, right, column, thresholds, gaps_left, values = zip(*rows, strict=True)
    return Tree(left, right, column, thresholds, gaps_left, _one_output(values, output, outputs), codes)
