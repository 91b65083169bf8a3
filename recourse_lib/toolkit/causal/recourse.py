"""The public functions for causal recourse. They check their input, and speak DataFrames."""

from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, Ints, check_confidence, check_name, check_whole
from recourse_lib.base.schema import Person, as_table, limits
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.icr.methods import METHODS, Method, Objective
from recourse_lib.papers.icr.solvers.front import exact_front, genetic_front
from recourse_lib.papers.icr.solvers.selection import SELECTORS
from recourse_lib.papers.icr.solvers.variation import GaSettings
from recourse_lib.toolkit.causal import inputs
from recourse_lib.toolkit.causal.cautious import CautiousProblem
from recourse_lib.toolkit.causal.confirming import confirmed_advice
from recourse_lib.toolkit.causal.fallback import solve
from recourse_lib.toolkit.causal.plan import SAME_CASE, Plan

PEOPLE_AT_ONCE = 2000
FRONT_CONFIDENCE = 0.99
FRONT_GA = GaSettings(generations=40, population=60)


def improvement_confidence(scm: SCM, person: Person, action: Person, *, knowledge: str = "individual") -> Any:
    """γ = P(y = 1 after the action), the improvement confidence of ICR (König, Freiesleben and Grosse-Wentrup, 2023).

    Parameters
    ----------
    scm, person : an SCM, and one row of its features. Individual knowledge uses the outcome too, if the row has it.
    action : from features to the values that they are set to; the others follow their parents. For many people
        at once, pass both as DataFrames with one index, such as a plan's `actions`.
    knowledge : "individual" keeps the person's noise; "subpopulation" redraws it for all that the action affects.

    Returns
    -------
    float : from 0 to 1; or for many people, a Series.

    Examples
    --------
    >>> round(rl.improvement_confidence(rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}, {"x3": 1}), 3)
    0.731
    """
    return _confidence(scm, None, person, action, "improvement", knowledge)


def acceptance_confidence(
    scm: SCM, model: Any, person: Person, action: Person, *, knowledge: str = "individual"
) -> Any:
    """η = P(the model accepts after the action), the aim of causal recourse (Karimi et al., 2020).

    Parameters
    ----------
    scm, person, action, knowledge : as in `improvement_confidence`.
    model : a classifier or a function. It accepts where it predicts class 1; without `predict`, from a score of 0.5.

    Returns
    -------
    float : from 0 to 1; or for many people, a Series.

    Examples
    --------
    >>> scm, model = rl.load_scm("3var-causal"), LogisticRegression().fit([[-1, -1, -1], [1, 1, 1]], [0, 1])
    >>> rl.acceptance_confidence(scm, model, {"x1": -1, "x2": -1, "x3": -2}, {"x1": 1})
    1.0
    """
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
    """Each person's cheapest action with a confidence above a target (König, Freiesleben and Grosse-Wentrup, 2023).

    Unlike the paper's, ICR here never advises a change that does worse than holding that feature where it is.

    Parameters
    ----------
    scm, people : an SCM, and rows of its features. Individual methods use the outcome too, where a row has it.
    method, model : "ind-icr" and "sub-icr" aim at improvement; "ce", "ind-cr" and "sub-cr" at the model's acceptance.
    confidence, acceptance : the target; and for ICR with a model, a target for acceptance as well.
    solver : "exact" finds the optimum. "ga" is the papers' search; "nsga-ii" and "nsga-iii" add DEAP's selectors.
    data, seed : the rows that a genetic search starts from, by default a sample of the SCM; and its seed.

    Returns
    -------
    Plan : `actions`, `cost`, `confidence`, `status`, `error`, `reason` and `best`, on the index of the people.

    Examples
    --------
    >>> rl.causal_recourse(rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}, confidence=0.95).cost.item()
    0.8
    """
    inputs.check_scm(scm)
    chosen = METHODS[check_name("method", method, METHODS)]
    target, seed = check_confidence("confidence", confidence), check_whole("seed", seed, 0)
    if acceptance is not None:
        if chosen.objective != "improvement":
            raise InputError(f"acceptance is a second target for ind-icr and sub-icr; for {method}, use confidence.")
        acceptance = check_confidence("acceptance", acceptance)
    limits.check_size("people", len(table := as_table(people, scm.features)), len(scm.features))
    features = inputs.feature_matrix(scm, table, "people", gaps=True)
    # The sizes of the study's Table 6.
    ga = GaSettings(600, 300) if len(scm.features) <= 3 else GaSettings(1000, 500)
    search = partial(solve, solver=solver, pool=inputs.starting_pool(scm, data, seed), ga=ga, seed=seed)
    reason = inputs.gaps_in(scm, model, table, features)
    do, status = np.full(features.shape, np.nan), np.full(len(table), "not_found", dtype=object)
    cost, reached, error, best = np.full((4, len(table)), np.nan)
    outcomes = inputs.known_outcomes(scm, table, chosen.knowledge)
    problem_of = partial(_problem, scm, model, table, features, outcomes, chosen, target, acceptance)
    for who in _batches(scm, model, table, np.flatnonzero(reason == "")):
        advice = confirmed_advice(problem_of(who), search)
        do[who], cost[who], status[who] = advice.do, advice.cost, advice.status
        reached[who], error[who], reason[who], best[who] = advice.confidence, advice.error, advice.reason, advice.best
    columns = {"cost": cost, "confidence": reached, "status": status, "error": error, "reason": reason, "best": best}
    actions = scm.table(do, typed=False).set_axis(table.index)
    series = {name: pd.Series(each, table.index, name=name) for name, each in columns.items()}
    note = "" if np.isnan(outcomes).all() else SAME_CASE.format(scm.target)
    return Plan(actions, **series, note=note, _problem_of=problem_of)


def _problem(
    scm: SCM,
    model: Any,
    table: pd.DataFrame,
    features: Floats,
    outcomes: Floats,
    method: Method,
    target: float,
    acceptance: float | None,
    who: Any,
) -> CautiousProblem:
    classifier = None if model is None else inputs.classifier_for(scm, model, table.iloc[who[:1]])
    return CautiousProblem(scm, features[who], method, classifier, [target], acceptance, outcomes=outcomes[who])


def _batches(scm: SCM, model: Any, table: pd.DataFrame, people: Ints) -> list[Ints]:
    """Those who are searched together. If the model reads columns that the SCM lacks, each has a model of their own."""
    if model is not None and inputs.model_columns(scm, model, table) != scm.features:
        return list(people[:, None])
    return np.split(people, range(PEOPLE_AT_ONCE, len(people), PEOPLE_AT_ONCE))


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
    """One person's whole trade-off: the actions that no other beats. ICR (König et al., 2023) picks one of them.

    Parameters
    ----------
    scm, person, knowledge : as in `improvement_confidence`.
    model : if given, acceptance is an objective beside cost and improvement.
    max_cost : by default the least that lifts every confidence above 0.99.
    solver, data, seed : "exact", or "nsga-ii" or "nsga-iii" to approximate it, as in `causal_recourse`.

    Returns
    -------
    DataFrame : cheapest first, the features (NaN where left alone), cost, improvement and acceptance.

    Examples
    --------
    >>> rl.recourse_front(rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}, max_cost=0.2)["cost"].tolist()
    [0.0, 0.1, 0.2]
    """
    inputs.check_scm(scm)
    check_name("solver", solver, ["exact", *SELECTORS])
    classifier = None if model is None else inputs.classifier_for(scm, model, as_table(person, scm.features))
    method, also = Method("improvement", inputs.check_knowledge(knowledge)), None if model is None else FRONT_CONFIDENCE
    row, outcomes = inputs.one_person(scm, person), inputs.known_outcomes(scm, person, knowledge)
    problem = CautiousProblem(scm, row, method, classifier, [FRONT_CONFIDENCE], also, outcomes=outcomes)
    pool = inputs.starting_pool(scm, data, check_whole("seed", seed, 0))
    if max_cost is None:
        max_cost = float(solve(problem, "exact", pool, FRONT_GA, seed).cost.item())
        if np.isnan(max_cost):
            raise InputError(f"No action was found with every confidence above {FRONT_CONFIDENCE}; give max_cost.")
    elif isinstance(max_cost, bool) or not isinstance(max_cost, Real) or not 0 <= max_cost < 1e6:
        raise InputError(f"max_cost must be a number from 0 to a million, not {max_cost!r}.")
    if solver == "exact":
        front = exact_front(problem, max_cost)
    else:
        front = genetic_front(problem, max_cost, solver, pool, FRONT_GA, seed)
    actions = scm.table(problem.lattice.settings(np.zeros(len(front.steps), dtype=np.int64), front.steps), typed=False)
    measures = dict(zip(["cost", "improvement", "acceptance"], np.abs(front.losses.T), strict=False))
    return actions.rename(columns={name: f"{name} (feature)" for name in measures}).assign(**measures)


def _confidence(scm: SCM, model: Any, people: Any, action: Any, objective: Objective, knowledge: str) -> Any:
    inputs.check_scm(scm)
    table, is_many = as_table(people, scm.features), isinstance(action, pd.DataFrame)
    features = inputs.feature_matrix(scm, table, "people") if is_many else inputs.one_person(scm, table)
    if is_many and not action.index.equals(table.index):
        raise InputError("A table of actions must have the index of the people, as a plan's actions do.")
    actions = action.to_dict("records") if is_many else [action]
    do = np.vstack([features[:0], *(inputs.action_settings(scm, each) for each in actions)])
    method, outcomes = (
        Method(objective, inputs.check_knowledge(knowledge)),
        inputs.known_outcomes(scm, table, knowledge),
    )
    confidence = np.empty(len(table))
    for who in filter(len, _batches(scm, model, table, np.arange(len(table)))):
        problem = _problem(scm, model, table, features, outcomes, method, 0, None, who)
        if classifier := problem.classifier:
            classifier.adapter.require_steady(classifier.table(problem.people))
        confidence[who] = problem.confidence_of(np.arange(len(who)), do[who]).clip(0, 1)
    return pd.Series(confidence, table.index, name=objective) if is_many else confidence.item()
