"""What the steps of a model do to one feature on its way to the estimator.

That is read from the kind of each step that the feature reaches. Its two ends show which those are, since a step that
only ever rises or falls gives something constant just if it gives the same at both.
"""

import warnings
from collections.abc import Iterator
from enum import IntEnum
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectorMixin
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing

from recourse_lib.base import Bools, Ints
from recourse_lib.base.models.signature import inner_models, label_positions


class Course(IntEnum):
    """Of a step's output along its input."""

    STRAIGHT = 0
    MONOTONE = 1
    JUMPING = 2
    LABEL = 3  # it jumps too, and the model says that the values are no amounts


COURSES = {
    **dict.fromkeys(["StandardScaler", "MaxAbsScaler", "RobustScaler", "SimpleImputer"], Course.STRAIGHT),
    **dict.fromkeys(["QuantileTransformer", "PowerTransformer", "Binarizer"], Course.MONOTONE),
    **dict.fromkeys(["OneHotEncoder", "OrdinalEncoder", "TargetEncoder"], Course.LABEL),
}
RISING = (np.log, np.log1p, np.sqrt)


def course_of(step: Any) -> Course | None:
    """None for a step that we cannot read, and that may mix features."""
    kind = type(step).__name__
    if not type(step).__module__.startswith("sklearn."):
        return None
    if isinstance(step, SelectorMixin):
        return Course.STRAIGHT
    if kind == "FunctionTransformer":
        return Course.STRAIGHT if step.func is None else Course.MONOTONE if step.func in RISING else None
    if kind == "MinMaxScaler" or getattr(step, "clip", False):
        return Course.MONOTONE if step.clip else Course.STRAIGHT
    if kind == "KBinsDiscretizer":
        return Course.MONOTONE if step.encode == "ordinal" else Course.JUMPING
    return COURSES.get(kind)


def courses(model: Any, ends: Any) -> tuple[Ints, Bools]:
    """For each feature, the worst `Course` that it meets; and whether it is read as a label before anything bends it.

    Rows 2j and 2j + 1 of `ends` differ in feature j alone, and hold its lowest and its highest value.
    """
    worst, is_label = np.zeros(len(ends) // 2, dtype=np.int64), np.zeros(len(ends) // 2, dtype=bool)
    failed = False
    with warnings.catch_warnings(action="ignore"):
        for step, inputs in _passages(model, ends):
            if inputs is None:
                failed = True
                continue
            met = _met(step, inputs)
            is_label |= (met == Course.LABEL) & (worst == Course.STRAIGHT)
            worst = np.maximum(worst, met)
    return np.maximum(worst, Course.JUMPING * failed), is_label


def _passages(model: Any, inputs: Any) -> Iterator[tuple[Any, Any]]:
    """Each innermost step or estimator, with what it gets. That is None after a step that refuses these rows."""
    if isinstance(model, Pipeline):
        for at, (_, step) in enumerate(model.steps, 1):
            yield from _passages(step, inputs)
            try:
                inputs = inputs if at == len(model.steps) or _is_idle(step) else step.transform(inputs)
            except Exception:  # the caller's step may raise anything
                yield step, None
                return
    elif isinstance(model, ColumnTransformer):
        for _, step, columns in model.transformers_:
            yield from _passages(step, _safe_indexing(inputs, columns, axis=1))
    elif inner := inner_models(model):
        for each in inner:
            yield from _passages(each, inputs)
    elif not _is_idle(model):
        yield model, inputs


def _is_idle(step: Any) -> bool:
    return step is None or isinstance(step, str)


def _met(step: Any, inputs: Any) -> Ints:
    """The course that each feature meets in this step: STRAIGHT if it does not get there."""
    cells = pd.DataFrame(inputs.toarray() if issparse(inputs) else np.asarray(inputs, dtype=object))
    cells, gaps = cells.astype(object).where(cells.notna(), 0).to_numpy(), cells.isna().to_numpy()
    low, high, half_missing = cells[::2], cells[1::2], gaps[::2] != gaps[1::2]
    reached = (low != high) | half_missing
    known, is_estimator = course_of(step), not isinstance(step, TransformerMixin) or hasattr(step, "predict")
    course = np.full(reached.shape, Course.STRAIGHT if is_estimator else Course.JUMPING if known is None else known)
    course[:, label_positions(step, inputs)] = Course.LABEL
    if isinstance(marker := getattr(step, "missing_values", None), Real):  # an imputer jumps at its marker
        for feature, column in np.argwhere(reached):
            ends = low[feature, column], high[feature, column]
            half_missing[feature, column] |= min(ends) <= marker <= max(ends)
    return (np.maximum(course, Course.JUMPING * half_missing) * reached).max(axis=1, initial=0)
