"""Advice as it leaves the library: above its target, confirmed by the caller's model, and `impossible` only if so."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.papers.icr.confidence.acceptance import is_exact
from recourse_lib.papers.icr.confidence.estimates import standard_error
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers import Actions

SAMPLING_SLACK = 0.02  # by which the model's own, sampled confidence may fall short of a fast path's exact one
ANSWERED = ("optimal", "found", "already_met")


@dataclass(frozen=True)
class Confirmed:
    """For each person of a problem with one target."""

    do: Floats
    cost: Floats
    confidence: Floats
    status: Any
    error: Floats


def confirmed_advice(problem: Problem, solve: Callable[[Problem], Actions]) -> Confirmed:
    """If a fast path misled the solver, the problem is solved again without one."""
    advice, everyone = solve(problem), np.arange(len(problem.people))
    do, cost, status = advice.do[0], advice.cost[0], advice.status[0].astype(object)
    if len(stuck := np.flatnonzero(status == "impossible")):
        do[stuck], cost[stuck], status[stuck] = _with_the_ends(problem, stuck, solve)
    answered = np.flatnonzero(np.isin(status, ANSWERED))
    holds = problem.confidence_of(answered, do[answered]) > problem.targets[0]
    if classifier := problem.classifier:
        classifier.adapter.require_steady(classifier.table(np.where(np.isnan(do), problem.people, do)))
        direct = _restated(problem, everyone, classifier=classifier.without_fast_path())
        with classifier.adapter.directly():
            accepted = _is_accepted(problem, direct, answered, do[answered])
        if not accepted.all() and classifier.adapter.drop_shortcuts():
            return confirmed_advice(direct, solve)
        holds &= accepted
    do[answered[~holds]], cost[answered[~holds]], status[answered[~holds]] = np.nan, np.nan, "not_found"
    reached = problem.confidence_of(everyone, do).clip(0, 1)
    return Confirmed(do, cost, reached, status, standard_error(reached) * (not problem.confidence_is_exact))


def _restated(problem: Problem, who: Any, **changes: Any) -> Problem:
    parts = {name: getattr(problem, name) for name in ("method", "classifier", "targets", "acceptance_target")}
    return Problem(problem.scm, problem.people[who], **(parts | changes))


def _is_accepted(problem: Problem, direct: Problem, who: Any, do: Floats) -> Bools:
    assert problem.classifier and direct.classifier
    exact, directly_exact = (is_exact(problem.scm, each) for each in (problem.classifier, direct.classifier))
    slack = SAMPLING_SLACK * (problem.method.knowledge == "subpopulation" and exact and not directly_exact)
    least = (problem.acceptance_target or problem.targets[0]) - slack
    return direct.acceptance(who, do, np.array([least]) if slack else None) > least


def _with_the_ends(problem: Problem, who: Any, solve: Callable[[Problem], Actions]) -> tuple[Floats, Floats, Any]:
    """Nothing on their lattice works, but the end of a range that lies between two steps might."""
    wider = _restated(problem, who, ends=True)
    old, new = problem.lattice, wider.lattice
    if np.array_equal([old.first[who], old.last[who]], [new.first, new.last]):
        return np.full(wider.people.shape, np.nan), np.full(len(who), np.nan), "impossible"
    advice = solve(wider)
    found = np.isin(advice.status[0], ANSWERED)
    # Someone less than a step outside a range has no step that stops at its nearer end.
    outside = ((new.origin > new.high) & (new.last >= 0) & (new.fewest < 0)) | (
        (new.origin < new.low) & (new.first <= 0) & (new.most > 0)
    )
    status = np.select([found, outside.any(axis=1)], ["found", "not_found"], advice.status[0])
    return advice.do[0], np.where(found, new.paid(advice.do[0]), np.nan), status
