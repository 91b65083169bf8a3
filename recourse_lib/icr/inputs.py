"""Turning what a caller passes, people and actions, into checked arrays."""

from collections.abc import Mapping
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.causal import SCM
from recourse_lib.constraints import Person, as_table
from recourse_lib.core import Floats, InputError, check_name, derive_seed
from recourse_lib.icr.methods import Knowledge
from recourse_lib.models.adapter import Classifier, classes_of
from recourse_lib.models.fast_paths import as_classifier

POOL_SIZE = 2000


def check_scm(scm: SCM) -> None:
    if not isinstance(scm, SCM):
        raise InputError(f"scm must come from load_scm, declare_scm or fit_scm, not be a {type(scm).__name__}.")


def check_knowledge(knowledge: str) -> Knowledge:
    individual = check_name("knowledge", knowledge, ["individual", "subpopulation"]) == "individual"
    return "individual" if individual else "subpopulation"


def one_person(scm: SCM, person: Person) -> Floats:
    """(1, features)."""
    features = feature_matrix(scm, as_table(person), "person")
    if len(features) != 1:
        raise InputError(f"person must be one row, not {len(features)}.")
    return features


def starting_pool(scm: SCM, data: pd.DataFrame | None, seed: int) -> Floats:
    """The rows that a genetic search starts from."""
    rows = scm.sample(POOL_SIZE, derive_seed(seed, "pool")) if data is None else as_table(data)
    if len(rows) == 0:
        raise InputError("data has no rows for the genetic search to start from.")
    return feature_matrix(scm, rows, "data")


def classifier_for(scm: SCM, model: Any) -> Classifier:
    """The model, asked about rows of the SCM's features. Its favourable class is that of the SCM's target."""
    favourable = scm.outcome.levels[1] if scm.outcome and hasattr(model, "classes_") else 1
    if scm.outcome and favourable not in (classes := classes_of(model)):
        raise InputError(f"The model's classes are {classes}, the good outcome {favourable!r}; use the same labels.")
    if scm.schema.is_category.any() or favourable != 1:
        return Classifier(model, scm.features, partial(scm.table, typed=True), favourable)
    return as_classifier(model, scm.features)


def feature_matrix(scm: SCM, table: pd.DataFrame, role: str) -> Floats:
    matrix = np.empty((len(table), len(scm.features)))
    for position, name in enumerate(scm.features):
        if (copies := list(table.columns).count(name)) != 1:
            how_many = "more than one" if copies else "no"
            raise InputError(f"{role} has {how_many} {name!r}; {scm.name} needs {', '.join(scm.features)}.")
        kind = scm.schema[name]
        column = kind.numbers(table[name])
        if not np.isfinite(column).all():
            row = int(np.isfinite(column).argmin())
            raise InputError(f"{role}, row {row}: {kind.complaint(table[name].iloc[row])}.")
        matrix[:, position] = column
    return matrix


def action_settings(scm: SCM, action: Person) -> Floats:
    """The action as a (1, features) array. NaN leaves a feature alone, so a row of `Plan.actions` is an action."""
    if not isinstance(action, Mapping | pd.Series):
        raise InputError(f"An action maps features to values, such as {{{scm.features[0]!r}: 1}}; got {action!r}.")
    do = np.full((1, len(scm.features)), np.nan)
    for name, value in action.items():
        if name == scm.target:
            raise InputError(f"The target {scm.target!r} cannot be set; act on a feature.")
        column = scm.schema[str(name)]
        if column.levels and not pd.isna(label := value) and np.isnan(value := column.numbers(pd.Series([label]))[0]):
            raise InputError(f"In the action, {column.complaint(label)}.")
        if not isinstance(value, Real | np.bool_) or np.isinf(number := float(value)):
            raise InputError(f"The action must set {name} to a finite number, not {value!r}.")
        low, high = column.ends
        exists = not (number < low or number > high or (column.whole and number % 1 > 0))
        if not exists and (scm.strict or (column.whole and (low, high) == (0, 1))):
            kind = "a whole number" if column.whole else "a number"
            raise InputError(f"{name} must be {kind} from {low:g} to {high:g}, not {number:g}.")
        do[0, scm.features.index(column.name)] = number
    return do
