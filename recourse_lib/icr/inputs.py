"""Turning what a caller passes, people and actions, into checked arrays."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from recourse_lib.causal.scm import SCM, TARGET
from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import InputError, check_name
from recourse_lib.core.seeds import derive_seed
from recourse_lib.icr.methods import Knowledge

Person: TypeAlias = Mapping[str, Any] | pd.Series
POOL_SIZE = 2000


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


def as_table(people: Any) -> pd.DataFrame:
    if isinstance(people, pd.DataFrame):
        return people
    if isinstance(people, pd.Series):
        return people.to_frame().T
    if isinstance(people, Mapping):
        return pd.DataFrame([dict(people)])
    raise InputError(f"People must be a DataFrame, or one Series or mapping, not {type(people).__name__}.")


def feature_matrix(scm: SCM, table: pd.DataFrame, role: str) -> Floats:
    matrix = np.empty((len(table), len(scm.features)))
    for position, name in enumerate(scm.features):
        if (copies := list(table.columns).count(name)) != 1:
            raise InputError(
                f"{role} has {'no' if copies == 0 else 'more than one'} {name!r}; "
                f"{scm.name} needs {', '.join(scm.features)}."
            )
        column = pd.to_numeric(table[name], errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        if not np.isfinite(column).all():
            row = int(np.isfinite(column).argmin())
            raise InputError(f"{role}: {name} must be a finite number, but row {row} has {table[name].iloc[row]}.")
        matrix[:, position] = column
    return matrix


def action_settings(scm: SCM, action: Person) -> Floats:
    """The action as a (1, features) array. NaN leaves a feature alone, so a row of `Plan.actions` is an action."""
    if not isinstance(action, Mapping | pd.Series):
        raise InputError(f"An action maps features to values, such as {{{scm.features[0]!r}: 1}}; got {action!r}.")
    do = np.full((1, len(scm.features)), np.nan)
    for name, value in action.items():
        if name == TARGET:
            raise InputError(f"The target {TARGET!r} cannot be set; act on a feature.")
        lever = scm.levers[check_name("feature", name, scm.features)]
        if not isinstance(value, Real | np.bool_) or np.isinf(number := float(value)):
            raise InputError(f"The action must set {name} to a finite number, not {value!r}.")
        if number < lever.low or number > lever.high or (lever.whole and number % 1 > 0):
            kind = "a whole number" if lever.whole else "a number"
            raise InputError(f"{name} must be {kind} from {lever.low:g} to {lever.high:g}, not {number:g}.")
        do[0, scm.features.index(str(name))] = number
    return do
