"""The public functions for causal recourse. They check their input, and speak DataFrames."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.causal.scm import SCM
from recourse_lib.core.errors import InputError, check_confidence, check_name, check_whole
from recourse_lib.core.people import Person, as_table
from recourse_lib.icr.estimates import standard_error
from recourse_lib.icr.front import exact_front, genetic_front
from recourse_lib.icr.inputs import (
    action_settings,
    check_knowledge,
    check_scm,
    classifier_for,
    feature_matrix,
    one_person,
    starting_pool,
)
from recourse_lib.icr.methods import METHODS, Method, Objective
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.selection import SELECTORS
from recourse_lib.icr.solve import solve
from recourse_lib.icr.variation import Effort

FRONT_CONFIDENCE = 0.99
FRONT_EFFORT = Effort(generations=40, population=60)


@dataclass(frozen=True, repr=False)
class Plan:
    """Advice for each person, on the index of the people that were passed in.

    actions: the value to give each feature, NaN where it is left alone.
    cost: Σ weight · |change|; 0 if the target is already met, NaN if no action was found.
    confidence: that of the action, or of doing nothing where there is none.
    status: optimal, found, already_met, impossible or not_found.
    error: the standard error of the confidence, where that is sampled, and otherwise 0.
    """

    actions: pd.DataFrame
    cost: pd.Series
    confidence: pd.Series
    status: pd.Series
    error: pd.Series

    def _table(self) -> pd.DataFrame:
        error = [self.error] if self.error.any() else []
        return pd.concat([self.actions, self.cost, self.confidence, *error, self.status], axis=1)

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
    acceptance: float | None = None,
    model: Any = None,
    solver: str = "exact",
    data: pd.DataFrame | None = None,
    seed: int = 0,
) -> Plan:
    """The cheapest action for each person whose confidence is above `confidence`.

    `method` is ce, ind-cr or sub-cr, which need a `model`, or ind-icr or sub-icr. Those two can be given a model
    and an `acceptance` target to meet as well. The solver "exact" finds the optimum. "ga" is the papers' genetic
    search, and "nsga-ii" and "nsga-iii" are the same with DEAP's selectors; they start from rows of `data`, by
    default a sample of the SCM.
    """
    check_scm(scm)
    chosen = METHODS[check_name("method", method, METHODS)]
    target, seed = check_confidence("confidence", confidence), check_whole("seed", seed, 0)
    if acceptance is not None:
        if chosen.objective != "improvement":
            raise InputError(f"acceptance is a second target for ind-icr and sub-icr; for {method}, use confidence.")
        acceptance = check_confidence("acceptance", acceptance)
    table = as_table(people)
    classifier = None if model is None else classifier_for(scm, model)
    problem = Problem(scm, feature_matrix(scm, table, "people"), chosen, classifier, [target], acceptance)
    pool = starting_pool(scm, data, seed)
    # The sizes of the study's Table 6.
    effort = Effort(600, 300) if len(scm.features) <= 3 else Effort(1000, 500)
    advice = solve(problem, solver, pool, effort, seed)
    reached = problem.confidence_of(np.arange(len(table)), advice.do[0]).clip(0, 1)
    return Plan(
        scm.table(advice.do[0], typed=False).set_axis(table.index),
        pd.Series(advice.cost[0], index=table.index, name="cost"),
        pd.Series(reached, index=table.index, name="confidence"),
        pd.Series(advice.status[0], index=table.index, name="status"),
        pd.Series(standard_error(reached) * (not problem.confidence_is_exact), index=table.index, name="error"),
    )


def recourse_front(
    scm: SCM,
    person: Person,
    *,
    model: Any = None,
    knowledge: str = "individual",
    max_cost: float | None = None,
    solver: str = "exact",
    data: pd.DataFrame | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """The actions that no other beats on cost and improvement, and with a `model` on acceptance too.

    One row per action, cheapest first: the features (NaN where left alone), cost, improvement and acceptance.
    `max_cost` defaults to the least that lifts every confidence above 0.99. "nsga-ii" and "nsga-iii" approximate
    the front that "exact" finds.
    """
    check_scm(scm)
    check_name("solver", solver, ["exact", *SELECTORS])
    classifier = None if model is None else classifier_for(scm, model)
    method, also = Method("improvement", check_knowledge(knowledge)), None if model is None else FRONT_CONFIDENCE
    problem = Problem(scm, one_person(scm, person), method, classifier, [FRONT_CONFIDENCE], also)
    pool = starting_pool(scm, data, check_whole("seed", seed, 0))
    if max_cost is None:
        max_cost = float(solve(problem, "exact", pool, FRONT_EFFORT, seed).cost.item())
        if np.isnan(max_cost):
            raise InputError(f"No action was found with every confidence above {FRONT_CONFIDENCE}; give max_cost.")
    elif isinstance(max_cost, bool) or not isinstance(max_cost, Real) or not 0 <= max_cost < 1e6:
        raise InputError(f"max_cost must be a number from 0 to a million, not {max_cost!r}.")
    if solver == "exact":
        front = exact_front(problem, max_cost)
    else:
        front = genetic_front(problem, max_cost, solver, pool, FRONT_EFFORT, seed)
    actions = scm.table(problem.settings(np.zeros(len(front.steps), dtype=np.int64), front.steps), typed=False)
    measures = dict(zip(["cost", "improvement", "acceptance"], np.abs(front.losses.T), strict=False))
    return actions.rename(columns={name: f"{name} (feature)" for name in measures}).assign(**measures)


def _confidence(scm: SCM, model: Any, person: Person, action: Person, objective: Objective, knowledge: str) -> float:
    check_scm(scm)
    classifier = classifier_for(scm, model) if objective == "acceptance" else None
    problem = Problem(scm, one_person(scm, person), Method(objective, check_knowledge(knowledge)), classifier, [])
    return float(problem.confidence_of(np.zeros(1, dtype=np.int64), action_settings(scm, action)).clip(0, 1)[0])
