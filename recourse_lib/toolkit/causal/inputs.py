"""Turning what a caller passes, people and actions, into checked arrays."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, check_name, derive_seed
from recourse_lib.base.models import signature
from recourse_lib.base.models.adapter import Adapter
from recourse_lib.base.models.arrays import ArrayModel, Classifier
from recourse_lib.base.schema import Column, Person, as_table
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.classifiers.fast_paths import probed_classifier
from recourse_lib.papers.icr.methods import Knowledge
from recourse_lib.toolkit.causal.fit.fitted import FittedSCM, dummies_of

POOL_SIZE, PROBES = 2000, 200


def check_scm(scm: SCM) -> None:
    if not isinstance(scm, SCM):
        raise InputError(f"scm must come from load_scm, declare_scm or fit_scm, not be a {type(scm).__name__}.")


def check_knowledge(knowledge: str) -> Knowledge:
    individual = check_name("knowledge", knowledge, ["individual", "subpopulation"]) == "individual"
    return "individual" if individual else "subpopulation"


def one_person(scm: SCM, person: Person) -> Floats:
    """(1, features)."""
    features = feature_matrix(scm, as_table(person, scm.features), "person")
    if len(features) != 1:
        raise InputError(f"person must be one row, not {len(features)}.")
    return features


def starting_pool(scm: SCM, data: pd.DataFrame | None, seed: int) -> Floats:
    """The rows that a genetic search starts from."""
    rows = scm.sample(POOL_SIZE, derive_seed(seed, "pool")) if data is None else as_table(data, scm.features)
    if len(rows) == 0:
        raise InputError("data has no rows for the genetic search to start from.")
    return feature_matrix(scm, rows, "data")


def model_columns(scm: SCM, model: Any, people: pd.DataFrame) -> list[Any]:
    """The SCM's features, and any other columns of the people that the model reads."""
    names, known = signature.fitted_names(model), signature.spellings([*people.columns, *scm.features])
    if not signature.are_placeholders(names):
        return list(dict.fromkeys([*scm.features, *(known[name] for name in names if name in known)]))
    # A model without names is taken to read the people's columns, in their order, if it has just that many inputs.
    given, width = (
        [name for name in people.columns if name != scm.target],
        len(names) or getattr(model, "n_features_in_", 0),
    )
    return given if len(given) == width > len(scm.features) else scm.features


def classifier_for(scm: SCM, model: Any, person: pd.DataFrame | None = None) -> Classifier:
    """The model, asked about rows of the SCM's features. Its favourable class is that of the SCM's target.

    Any other column that it reads stays as the `person` has it.
    """
    classes = signature.classes_of(model)
    favourable = scm.outcome.levels[1] if scm.outcome and classes else 1
    if classes and favourable not in classes:
        raise InputError(f"The model's classes are {classes}, the good outcome {favourable!r}; use the same labels.")
    columns = scm.features if person is None else model_columns(scm, model, person)
    adapter, others = Adapter(model, columns, favourable, None), [name for name in columns if name not in scm.features]
    kept = person[others].infer_objects() if person is not None and others else None

    def table(rows: Floats) -> pd.DataFrame:
        own = scm.table(rows, typed=True)
        return own if kept is None else own.join(kept.iloc[np.zeros(len(rows), dtype=int)].reset_index(drop=True))

    if others or scm.schema.is_category.any() or favourable != 1:
        return Classifier(adapter, table)
    probes = scm.matrix(scm.simulate(scm.draw_noise(PROBES, derive_seed("probes"))))
    return probed_classifier(adapter, None if isinstance(model, ArrayModel) else table, probes)


def feature_matrix(scm: SCM, table: pd.DataFrame, role: str, *, gaps: bool = False) -> Floats:
    """With `gaps`, a missing value is NaN. Any other that cannot be read is an error."""
    for name in scm.features:
        if (copies := list(table.columns).count(name)) != 1:
            how_many = "more than one" if copies else "no"
            raise InputError(f"{role} has {how_many} {name!r}; {scm.name} needs {', '.join(scm.features)}.")
    matrix = np.empty((len(table), len(scm.variables)))
    table = scm.with_variables(table) if isinstance(scm, FittedSCM) else table
    for position, name in enumerate(scm.variables):
        kind = scm.schema[name]
        column = kind.numbers(table[name])
        if (unread := np.isnan(column) & ~(gaps & table[name].isna().to_numpy())).any():
            row = int(unread.argmax())
            raise InputError(f"{role}, row {row}: {kind.complaint(table[name].iloc[row])}.")
        matrix[:, position] = column
    return matrix


def known_outcomes(scm: SCM, people: Any, knowledge: str) -> Floats:
    """1 for the good outcome, 0 for the bad, and NaN where a row lacks it or the reasoning is not about one person."""
    table = as_table(people, scm.features)
    if knowledge != "individual" or scm.target not in table.columns:
        return np.full(len(table), np.nan)
    if list(table.columns).count(scm.target) > 1:
        raise InputError(f"The people have more than one column {scm.target!r}.")
    given, kind = table[scm.target], scm.outcome or Column(scm.target, True, levels=(0, 1))
    outcomes = np.select([(given == level).fillna(False).to_numpy(bool) for level in kind.levels], [0, 1], np.nan)
    if (unread := np.isnan(outcomes) & given.notna().to_numpy()).any():
        raise InputError(f"The outcome {kind.complaint(given.iloc[unread.argmax()])}. Drop it if it is not known.")
    return outcomes


def gaps_in(scm: SCM, model: Any, people: pd.DataFrame, features: Floats) -> Any:
    """Why each person cannot be advised, or "". A gap in a column that the SCM lacks is left to the model."""
    reasons = np.full(len(people), "", dtype=object)
    for person in np.flatnonzero(np.isnan(features).any(axis=1)):
        reasons[person] = f"{scm.variables[np.isnan(features[person]).argmax()]} is missing, and the SCM needs it."
    others = [] if model is None else [name for name in model_columns(scm, model, people) if name not in scm.features]
    for person in np.flatnonzero(people[others].isna().any(axis=1).to_numpy(bool) & (reasons == "")):
        classifier = classifier_for(scm, model, row := people.iloc[[person]])
        try:
            classifier.accepts(features[[person]])
        except ValueError:
            reasons[person] = f"{row[others].isna().iloc[0].idxmax()} is missing, and the model needs it."
    return reasons


def action_settings(scm: SCM, action: Person) -> Floats:
    """The action as a (1, features) array. NaN leaves a feature alone, so a row of `Plan.actions` is an action."""
    if not isinstance(action, Mapping | pd.Series):
        raise InputError(f"An action maps features to values, such as {{{scm.features[0]!r}: 1}}; got {action!r}.")
    do, action = np.full((1, len(scm.variables)), np.nan), dict(action)
    for name, group in dummies_of(scm).items():
        dummies = {each: action.pop(each, np.nan) for each in group.names}
        if not pd.isna(list(dummies.values())).all():
            action[name] = group.label(pd.DataFrame([dummies]).fillna(0)).item()
    for name, value in action.items():
        if name == scm.target:
            raise InputError(f"The target {scm.target!r} cannot be set; act on a feature.")
        column = scm.schema[str(name)]
        if pd.isna(label := value) is True and (column.levels or value is not None):
            continue
        if column.levels and np.isnan(value := column.numbers(pd.Series([label]))[0]):
            raise InputError(f"In the action, {column.complaint(label)}.")
        if not isinstance(value, Real | np.bool_) or np.isinf(number := float(value)):
            raise InputError(f"The action must set {name} to a finite number, not {value!r}.")
        low, high = column.ends
        exists = not (number < low or number > high or (column.whole and number % 1 > 0))
        if not exists and (scm.strict or (column.whole and (low, high) == (0, 1))):
            kind = "a whole number" if column.whole else "a number"
            raise InputError(f"{name} must be {kind} from {low:g} to {high:g}, not {number:g}.")
        do[0, scm.variables.index(column.name)] = number
    return do
