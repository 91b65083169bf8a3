"""Models of torch, skorch and statsmodels, given the methods and attributes of scikit-learn's.

None of these libraries is imported unless the caller has brought one of its models.
"""

import inspect
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from recourse_lib.base import Floats, InputError, stream

PROBE_SCALES = (1, 100, 10_000)


def in_common_form(model: Any, features: Sequence[Any], *, regressor: bool) -> Any:
    """Any other model comes back as it is."""
    if isinstance(model, type):
        raise InputError(f"The model is the class {model.__name__}; pass a fitted instance of it.")
    packages = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    if "statsmodels" in packages:
        return _statsmodels(model, features)
    if "skorch" in packages and _takes_one_tensor(getattr(model, "module_", None)):
        return _skorch(model, regressor=regressor)
    if "torch" in packages and not (hasattr(model, "predict") or hasattr(model, "predict_proba")):
        return _torch(model) if regressor else _as_probabilities(_torch(model), len(features))
    return model


def _takes_one_tensor(module: Any) -> bool:
    """skorch passes a DataFrame's columns by name, which suits only a module that was written for that."""
    arguments = inspect.signature(module.forward).parameters.values() if module is not None else ()
    return [each.kind.name for each in arguments if each.default is each.empty][:2] == ["POSITIONAL_OR_KEYWORD"]


def _as_tensor(module: Any, table: Any) -> Any:
    import torch

    try:
        tensor = torch.tensor(np.ascontiguousarray(table, dtype=float))
    except ValueError as error:
        raise InputError(f"A torch module takes only numbers ({error}); wrap it in a function that encodes.") from None
    return tensor.to(next(module.parameters(), torch.zeros(0)))


def _torch(module: Any) -> Callable[[Any], Floats]:
    import torch

    def outputs(table: Any) -> Floats:
        # In training mode, dropout would draw at random and batch normalisation would learn from our rows.
        modes = [(each, each.training) for each in module.modules()]
        try:
            with torch.no_grad():
                return module.eval()(_as_tensor(module, table)).double().cpu().numpy().reshape(len(table), -1)
        except RuntimeError as error:
            raise InputError(f"The torch module cannot read rows of {table.shape[1]} numbers: {error}") from None
        finally:
            for each, was_training in modes:
                each.training = was_training

    return outputs


def _as_probabilities(outputs: Callable[[Any], Floats], width: int) -> Callable[[Any], Floats]:
    """A network that can give something outside 0 to 1 is taken to give logits."""
    probes = np.multiply.outer(PROBE_SCALES, stream("logits").standard_normal((100, width))).reshape(-1, width)
    seen = outputs(probes)
    if not ((seen < 0) | (seen > 1)).any():
        return outputs
    return lambda table: expit(outputs(table)) if seen.shape[1] == 1 else softmax(outputs(table), axis=1)


def _skorch(net: Any, *, regressor: bool) -> Any:
    def predict(table: Any) -> Any:
        return net.predict(_as_tensor(net.module_, table))

    def predict_proba(table: Any) -> Any:
        return net.predict_proba(_as_tensor(net.module_, table))

    if regressor:
        return SimpleNamespace(predict=predict)
    return SimpleNamespace(predict=predict, predict_proba=predict_proba, classes_=getattr(net, "classes_", None))


def _statsmodels(results: Any, features: Sequence[Any]) -> Any:
    """Without a formula, `predict` goes by position, and ignores the columns' names."""
    if not hasattr(results, "params"):
        raise InputError(f"This {type(results).__name__} is not fitted; pass what its fit() returns.")
    model, formula = results.model, getattr(results.model, "formula", None)
    names = list(model.exog_names[: len(model.exog_names) - getattr(model, "k_extra", 0)])
    is_numbered = all(re.fullmatch(r"const|x\d+", str(name)) for name in names)
    is_named = not is_numbered or set(names) - {"const"} <= set(features)
    constant = model.data.const_idx
    adds_constant = constant is not None and (
        names[constant] not in features if is_named else len(names) > len(features)
    )

    def predict(table: Any) -> Any:
        if formula is not None:
            return results.predict(table)
        rows = np.asarray(table, dtype=float)
        return results.predict(np.insert(rows, constant, 1, axis=1) if adds_constant else rows)

    classes = _classes_of(model)
    common = SimpleNamespace(**{"predict_proba" if classes else "predict": predict}, classes_=classes)
    if formula is not None:
        common.label_names = re.findall(r"\bC\(\s*(\w+)", str(formula))
    elif is_named:
        common.feature_names_in_ = [name for at, name in enumerate(names) if not (adds_constant and at == constant)]
    else:
        common.n_features_in_ = len(names) - adds_constant
    return common


def _classes_of(model: Any) -> list[Any] | None:
    """Of a model with a column of probabilities for each. A multinomial one keeps them as text, such as grade[2]."""
    if hasattr(model, "labels"):
        return list(model.labels)
    if not hasattr(model, "_ynames_map"):
        return None
    labels = [re.sub(r"^.*\[(.*)\]$", r"\1", str(label)) for label in model._ynames_map.values()]
    with suppress(ValueError):
        return pd.to_numeric(labels).tolist()
    return labels
