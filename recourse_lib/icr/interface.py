"""The public functions for causal recourse. They check their input, and speak DataFrames."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from recourse_lib.causal.scm import SCM, TARGET
from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import as_classifier
from recourse_lib.core.errors import InputError, check_confidence, check_name, check_whole
from recourse_lib.core.seeds import derive_seed
from recourse_lib.icr.methods import METHODS, Method, Objective
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solve import solve
from recourse_lib.icr.variation import Effort

Person: TypeAlias = Mapping[str, Any] | pd.Series
POOL_SIZE = 2000


@dataclass(frozen=True, repr=False)
class Plan:
    """Advice for each person, on the index of the people that were passed in.

    actions: the value to give each feature, NaN where it is left alone.
    cost: Σ weight · |change|; 0 if the target is already met, NaN if no action was found.
    confidence: that of the action, or of doing nothing where there is none.
    status: optimal, found, already_met, impossible or not_found.
    """

    actions: pd.DataFrame
    cost: pd.Series
    confidence: pd.Series
    status: pd.Series

    def _table(self) -> pd.DataFrame:
        return pd.concat([self.actions, self.cost, self.confidence, self.status], axis=1)

    def __repr__(self) -> str:
        return self._table().to_string(na_rep="·", float_format="{:.3f}".format, max_rows=20)

    def _repr_html_(self) -> str:
        return self._table().to_html(na_rep="·", float_format="{:.3f}".format, max_rows=20)


def improvement_confidence(scm: SCM, person: Person, action: Person, *, knowledge: str = "individual") -> float:
    """γ: the probability that y = 1 after the action, which maps features to the values they are set to.

    With "individual" knowledge the person keeps their own noise; with "subpopulation" it is drawn afresh for
    everything that the action affects.
    """
    return _confidence(scm, None, person, action, "improvement", knowledge)


def acceptance_confidence(
    scm: SCM, model: Any, person: Person, action: Person, *, knowledge: str = "individual"
) -> float:
    """η: the probability that `model` gives class 1 a probability of at least 0.5 after the action."""
    return _confidence(scm, model, person, action, "acceptance", knowledge)


def causal_recourse(
    scm: SCM,
    people: pd.DataFrame | Person,
    method: str = "ind-icr",
    *,
    confidence: float = 0.95,
    model: Any = None,
    solver: str = "exact",
    data: pd.DataFrame | None = None,
    seed: int = 0,
) -> Plan:
    """The cheapest action for each person whose confidence is above `confidence`.

    `method` is ce, ind-cr or sub-cr, which need a `model`, or ind-icr or sub-icr. The solver "exact" finds the
    optimum. "ga" is the papers' genetic search; it starts from rows of `data`, by default a sample of the SCM.
    """
    chosen = METHODS[check_name("method", method, METHODS)]
    target, seed = check_confidence("confidence", confidence), check_whole("seed", seed, 0)
    table = _as_table(people)
    classifier = None if model is None else as_classifier(model, scm.features)
    problem = Problem(scm, _feature_matrix(scm, table, "people"), chosen, classifier, [target])
    if data is None:
        data = scm.sample(POOL_SIZE, derive_seed(seed, "pool"))
    pool = _feature_matrix(scm, _as_table(data), "data")
    if len(pool) == 0:
        raise InputError("data has no rows for the genetic search to start from.")
    # The sizes of the study's Table 6.
    effort = Effort(600, 300) if len(scm.features) <= 3 else Effort(1000, 500)
    advice = solve(problem, solver, pool, effort, seed)
    reached = problem.confidence_of(np.arange(len(table)), advice.do[0]).clip(0, 1)
    return Plan(
        pd.DataFrame(advice.do[0], index=table.index, columns=scm.features),
        pd.Series(advice.cost[0], index=table.index, name="cost"),
        pd.Series(reached, index=table.index, name="confidence"),
        pd.Series(advice.status[0], index=table.index, name="status"),
    )


def _confidence(scm: SCM, model: Any, person: Person, action: Person, objective: Objective, knowledge: str) -> float:
    individual = check_name("knowledge", knowledge, ["individual", "subpopulation"]) == "individual"
    features = _feature_matrix(scm, _as_table(person), "person")
    if len(features) != 1:
        raise InputError(f"person must be one row, not {len(features)}.")
    classifier = as_classifier(model, scm.features) if objective == "acceptance" else None
    problem = Problem(scm, features, Method(objective, "individual" if individual else "subpopulation"), classifier, [])
    return float(problem.confidence_of(np.zeros(1, dtype=np.int64), _settings(scm, action)).clip(0, 1)[0])


def _as_table(people: Any) -> pd.DataFrame:
    if isinstance(people, pd.DataFrame):
        return people
    if isinstance(people, pd.Series):
        return people.to_frame().T
    if isinstance(people, Mapping):
        return pd.DataFrame([dict(people)])
    raise InputError(f"People must be a DataFrame, or one Series or mapping, not {type(people).__name__}.")


def _feature_matrix(scm: SCM, table: pd.DataFrame, role: str) -> Floats:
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


def _settings(scm: SCM, action: Person) -> Floats:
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
