"""The steps before an estimator. They are run, not read, but each output must depend on one feature alone."""

from typing import Any

from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline

from recourse_lib.base import name_of
from recourse_lib.base.models.signature import is_unaltered
from recourse_lib.toolkit.exact.reading import Inexpressible
from recourse_lib.toolkit.models.passages import course_of


def unwrapped(model: Any) -> tuple[list[Any], Any]:
    """The steps that prepare a model's input, and the estimator that gets it."""
    is_plain = type(model).__module__.startswith("sklearn.") and is_unaltered(model)
    if is_plain and isinstance(model, Pipeline):
        inner, estimator = unwrapped(model.steps[-1][1])
        return [step for _, step in model.steps[:-1] if step not in (None, "passthrough")] + inner, estimator
    if is_plain and hasattr(model, "best_estimator_"):
        return unwrapped(model.best_estimator_)
    return [], model


def require_readable(steps: list[Any]) -> None:
    for step in (each for each in steps if each not in (None, "passthrough", "drop")):
        kind = type(step).__name__
        if type(step) is Pipeline or type(step) is ColumnTransformer:
            require_readable([each[1] for each in (step.steps if type(step) is Pipeline else step.transformers_)])
        elif course_of(step) is None and kind == "FunctionTransformer":
            raise Inexpressible(f"the pipeline's FunctionTransformer of {name_of(step.func)}")
        elif course_of(step) is None:
            raise Inexpressible(f"the pipeline's {kind}, which may mix features")
