"""Advice as it leaves the library: above its target, confirmed by the caller's model, and `impossible` only if so."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats, Ints, stream
from recourse_lib.papers.icr.confidence.acceptance import is_exact
from recourse_lib.papers.icr.confidence.estimates import FINEST, standard_error
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers import Actions
from recourse_lib.papers.icr.solvers.exact import every_action
from recourse_lib.toolkit.causal.cautious import CautiousProblem

SAMPLING_SLACK = 0.02  # by which the model's own, sampled confidence may fall short of a fast path's exact one
ANSWERED = ("optimal", "found", "already_met")
GOOD_ALREADY = "The outcome is good already. Drop its column to ask about a fresh attempt."
HOLDING = (
    "People like this one meet the target with no change, so subpopulation reasoning has nothing to say here. "
    "Use ind-icr."
)

Solve = Callable[[Problem], Actions]


@dataclass(frozen=True)
class Confirmed:
    """For each person of a problem with one target."""

    do: Floats
    cost: Floats
    confidence: Floats
    status: Any
    error: Floats
    reason: Any
    best: Floats


def confirmed_advice(problem: CautiousProblem, solve: Solve) -> Confirmed:
    """If a fast path misled the solver, the problem is solved again without one."""
    (do, cost, status), everyone = _sound_advice(problem, solve), np.arange(len(problem.people))
    if len(stuck := np.flatnonzero(status == "impossible")):
        do[stuck], cost[stuck], status[stuck] = _with_the_ends(problem, stuck, solve)
    answered = np.flatnonzero(np.isin(status, ANSWERED))
    holds = problem.confidence_of(answered, do[answered]) > problem.targets[0]
    holds &= problem.is_sound(answered, do[answered])
    if classifier := problem.classifier:
        classifier.adapter.require_steady(classifier.table(np.where(np.isnan(do), problem.people, do)))
        direct = problem.restated(everyone, classifier=classifier.without_fast_path())
        with classifier.adapter.directly():
            accepted = _is_accepted(problem, direct, answered, do[answered])
        if not accepted.all() and classifier.adapter.drop_shortcuts():
            return confirmed_advice(direct, solve)
        holds &= accepted
    idle = _holding_is_enough(problem, do) & (status != "already_met")
    withdrawn = np.append(answered[~holds], np.flatnonzero(idle))
    do[withdrawn], cost[withdrawn], status[withdrawn] = np.nan, np.nan, "not_found"

    reason, best = np.where(idle, HOLDING, "").astype(object), np.full(len(do), np.nan)
    if problem.outcomes is not None and problem.method.objective == "improvement":
        reason[(problem.outcomes == 1) & (status == "already_met")] = GOOD_ALREADY
    for person in np.flatnonzero(~np.isin(status, ANSWERED) & ~idle):
        best[person] = _best_confidence(problem.restated([person], ends=True))
        if best[person] <= problem.targets[0]:
            reason[person] = f"The best action that is allowed reaches a confidence of {best[person]:.3f}."
    reached = problem.confidence_of(everyone, do).clip(0, 1)
    error = standard_error(reached, problem.scm.draws if problem.method.objective == "improvement" else FINEST)
    return Confirmed(do, cost, reached, status, error * (not problem.confidence_is_exact), reason, best)


def _sound_advice(problem: CautiousProblem, solve: Solve) -> tuple[Floats, Floats, Any]:
    """The papers' answer stands if it is sound. For the others, the search is run again among sound actions."""
    as_in_the_papers = copy(problem)
    as_in_the_papers.screens = False
    advice = solve(as_in_the_papers)
    do, cost, status = advice.do[0], advice.cost[0], advice.status[0].astype(object)
    if len(unsound := np.flatnonzero(~problem.is_sound(np.arange(len(do)), do))):
        again = solve(problem.restated(unsound))
        do[unsound], cost[unsound], status[unsound] = again.do[0], again.cost[0], again.status[0]
    return do, cost, status


def _is_accepted(problem: Problem, direct: Problem, who: Any, do: Floats) -> Bools:
    assert problem.classifier and direct.classifier
    exact, directly_exact = (is_exact(problem.scm, each) for each in (problem.classifier, direct.classifier))
    slack = SAMPLING_SLACK * (problem.method.knowledge == "subpopulation" and exact and not directly_exact)
    least = (problem.acceptance_target or problem.targets[0]) - slack
    return direct.acceptance(who, do, np.array([least]) if slack else None) > least


def _holding_is_enough(problem: Problem, advice: Floats) -> Bools:
    """For sub-ICR. Setting a cause to its own value redraws the noise below it, which alone may meet the target.

    The causes are held one at a time, all together, and as far as the advice sets them.
    """
    scm, everyone = problem.scm, np.arange(len(problem.people))
    enough = np.zeros(len(everyone), dtype=bool)
    if (problem.method.objective, problem.method.knowledge) != ("improvement", "subpopulation"):
        return enough
    movable = np.isin(scm.variables, [name for name in scm.causes if not scm.schema[name].frozen])
    for held in [*np.diag(movable)[movable], movable, ~np.isnan(advice) & movable]:
        do = np.where(held, problem.people, np.nan)
        touches = ~np.isnan(do).all(axis=1)
        enough |= touches & (problem.improvement(everyone, do, problem.targets) > problem.targets[0])
    if problem.acceptance_target is not None:
        # Whoever improves as they are may still need a change to be accepted.
        enough &= problem.evidence.posterior <= problem.targets[0]
    return enough


def _best_confidence(problem: CautiousProblem) -> float:
    """The highest that its one person can reach, or NaN if the actions are too many to try.

    The best so far is the target for the next actions, most of which then need only a rough look.
    """
    if (actions := every_action(problem, 0)) is None:
        return np.nan
    best, actions = 0.0, stream("best").permutation(actions)
    for steps in np.split(actions, 4 ** np.arange(2, 12)):
        who: Ints = np.zeros(len(steps), dtype=np.int64)
        problem.targets = np.array([best])
        if len(steps) and (confidence := problem.confidence(who, steps)).max() > best:
            best = problem.confidence_of(
                who[:1], problem.lattice.settings(who[:1], steps[[confidence.argmax()]])
            ).item()
    return min(best, 1)


def _with_the_ends(problem: CautiousProblem, who: Any, solve: Solve) -> tuple[Floats, Floats, Any]:
    """Nothing on their lattice works, but the end of a range that lies between two steps might."""
    wider = problem.restated(who, ends=True)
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
