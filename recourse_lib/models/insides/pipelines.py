"""The steps before an estimator. They are run, not read, but each output must depend on one feature alone."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectorMixin
from sklearn.pipeline import Pipeline

from recourse_lib.core import Floats, name_of
from recourse_lib.models.insides import Inexpressible
from recourse_lib.models.signature import is_unaltered

ONE_FEATURE_AT_A_TIME = (
    "StandardScaler MinMaxScaler MaxAbsScaler RobustScaler QuantileTransformer PowerTransformer SimpleImputer "
    "OneHotEncoder OrdinalEncoder TargetEncoder KBinsDiscretizer Binarizer"
)
FUNCTIONS = (None, np.log, np.log1p, np.sqrt)


def unwrapped(model: Any) -> tuple[list[Any], Any]:
    """The steps that prepare a model's input, and the estimator that gets it."""
    is_plain = type(model).__module__.startswith("sklearn.") and is_unaltered(model)
    if is_plain and isinstance(model, Pipeline):
        inner, estimator = unwrapped(model.steps[-1][1])
        return [step for _, step in model.steps[:-1] if step not in (None, "passthrough")] + inner, estimator
    if is_plain and hasattr(model, "best_estimator_"):
        return unwrapped(model.best_estimator_)
    return [], model


def landmarks(steps: list[Any]) -> Floats:
    """The numbers at which an encoder's or an imputer's output may jump. A step that may mix features is refused."""
    marks = []
    for step in _leaves(steps):
        marks += [x for name in ("categories_", "bin_edges_") for values in getattr(step, name, ()) for x in values]
        marks.append(getattr(step, "missing_values", None))
    return np.unique([float(x) for x in marks if isinstance(x, Real) and np.isfinite(float(x))])


def _leaves(steps: list[Any]) -> Iterator[Any]:
    for step in (each for each in steps if each not in (None, "passthrough", "drop")):
        kind = type(step).__name__
        if type(step) is Pipeline or type(step) is ColumnTransformer:
            yield from _leaves([each[1] for each in (step.steps if type(step) is Pipeline else step.transformers_)])
        elif kind == "FunctionTransformer" and step.func not in FUNCTIONS:
            raise Inexpressible(f"the pipeline's FunctionTransformer of {name_of(step.func)}")
        elif type(step).__module__.startswith("sklearn.") and (
            kind in [*ONE_FEATURE_AT_A_TIME.split(), "FunctionTransformer"] or isinstance(step, SelectorMixin)
        ):
            yield step
        else:
            raise Inexpressible(f"the pipeline's {kind}, which may mix features")
