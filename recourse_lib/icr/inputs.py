"""Turning what a caller passes, people and actions, into checked arrays."""

from collections.abc import Mapping
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.causal.scm import SCM
from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Classifier, TableClassifier
from recourse_lib.core.column import Column
from recourse_lib.core.errors import InputError, check_name
from recourse_lib.core.known_models import as_classifier
from recourse_lib.core.people import Person, as_table
from recourse_lib.core.seeds import derive_seed
from recourse_lib.icr.methods import Knowledge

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
    if scm.outcome and favourable not in (classes := np.asarray(getattr(model, "classes_", [0, 1])).tolist()):
        raise InputError(
            f"The model's classes are {classes}, and the SCM's good outcome is {favourable!r}; use the same labels."
        )
    if scm.has_labels or favourable != 1:
        return TableClassifier(model, scm.features, partial(scm.table, typed=True), favourable)
    return as_classifier(model, scm.features)


def feature_matrix(scm: SCM, table: pd.DataFrame, role: str) -> Floats:
    matrix = np.empty((len(table), len(scm.features)))
    for position, name in enumerate(scm.features):
        if (copies := list(table.columns).count(name)) != 1:
            raise InputError(
                f"{role} has {'no' if copies == 0 else 'more than one'} {name!r}; "
                f"{scm.name} needs {', '.join(scm.features)}."
            )
        kind = scm.schema.columns[position] if scm.schema else Column(name, frozen=False)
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
        lever = scm.levers[check_name("feature", name, scm.features)]
        position = scm.features.index(str(name))
        if lever.nominal and scm.schema and not pd.isna(value):
            column, label = scm.schema.columns[position], value
            if np.isnan(value := column.numbers(pd.Series([label]))[0]):
                raise InputError(f"In the action, {column.complaint(label)}.")
        if not isinstance(value, Real | np.bool_) or np.isinf(number := float(value)):
            raise InputError(f"The action must set {name} to a finite number, not {value!r}.")
        # A reader's ranges limit the advice, and not the questions that they may ask.
        checked = scm.is_catalogued or (lever.whole and (lever.low, lever.high) == (0, 1))
        if checked and (number < lever.low or number > lever.high or (lever.whole and number % 1 > 0)):
            kind = "a whole number" if lever.whole else "a number"
            raise InputError(f"{name} must be {kind} from {lever.low:g} to {lever.high:g}, not {number:g}.")
        do[0, position] = number
    return do
