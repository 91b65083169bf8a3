"""The study's main experiment, at full and at reduced size. Each has a row per seed, method, solver and confidence."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from recourse_lib.causal import Shift
from recourse_lib.core import check_name
from recourse_lib.lab import Choice, Grid, Names, Run, experiment
from recourse_lib.studies.icr.population import chosen_scm
from recourse_lib.studies.icr.repeat import OutcomeTask, Repeat, advised_only
from recourse_lib.studies.icr.shifts import ShiftedTask


@experiment("scm", "protocol", "seed", then=advised_only)
def claims(run: Run, *, scms: Names, methods: Names, solvers: Names, protocols: Names) -> Grid:
    return {
        (scm.name, protocol, seed): each.outcome(each.advice(methods, solvers, run["confidences"]), protocol)
        for scm, protocol in product(map(Choice.of, scms), protocols)
        for seed, each in Repeat.full(run, scm, protocol).items()
    }


def gameable(scms: Names) -> list[str]:
    """Those in which advice can set a feature that is no cause of the outcome."""
    chosen = (chosen_scm(Choice.of(each)) for each in scms)
    return [scm.name for scm in chosen if any(not c.frozen and c.name not in scm.causes for c in scm.schema.columns)]


@experiment("scm", "classifier", "protocol", "seed", then=advised_only)
def reduced(
    run: Run, *, scms: Names, classifiers: Names, methods: Names, confidences: Names, solvers: Names, protocols: Names
) -> Grid:
    return {
        (scm.name, classifier, protocol, seed): each.outcome(each.advice(methods, solvers, confidences), protocol)
        for scm, classifier, protocol in product(map(Choice.of, scms), classifiers, protocols)
        for seed, each in Repeat.reduced(run, scm, classifier).items()
    }


def _last_shift(task: OutcomeTask) -> ShiftedTask:
    """The shift experiment ends with both shifts of the last feature."""
    return ShiftedTask(task.population, Shift.named("both", "x3", "published"))


def _refits(task: OutcomeTask, **changes: Any) -> OutcomeTask:
    return replace(task, refits=replace(task.refits, **changes))


EXPLANATIONS: dict[str, Callable[[OutcomeTask], OutcomeTask]] = {
    "as published": lambda task: task,
    "shifted people": lambda task: replace(
        task, advice=tuple(replace(a, population=_last_shift(task)) for a in task.advice)
    ),
    "fresh samples": lambda task: _refits(task, protocol="corrected"),
    "logistic refits": lambda task: _refits(task, population=replace(task.population, classifier="logreg")),
    "forest refits": lambda task: _refits(task, population=replace(task.population, classifier="forest")),
    "shifted refits": lambda task: _refits(task, population=_last_shift(task)),
}


@experiment("explanation", "scm", "classifier", "seed", then=advised_only)
def explanations(run: Run, *, explanations: Names, scms: Names, classifiers: Names, methods: Names) -> Grid:
    """Ways in which the study's refits might differ from their description. A seed has the same rows throughout."""
    names = [check_name("explanation", name, EXPLANATIONS) for name in explanations]
    return {
        (name, scm, classifier, seed): EXPLANATIONS[name](each.outcome(each.advice(methods)))
        for name, scm, classifier in product(names, scms, classifiers)
        for seed, each in Repeat.reduced(run, scm, classifier, run.profile.icr_explanations).items()
    }
