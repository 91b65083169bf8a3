"""The study's main experiment, at full and at reduced size. Each has a row per seed, method, solver and confidence."""

from itertools import product

from recourse_lib.lab import Choice, Grid, Names, Run, experiment
from recourse_lib.studies.icr.population import chosen_scm
from recourse_lib.studies.icr.repeat import Repeat, advised_only

PAPERS_TARGETS = (0.75, 0.85, 0.9, 0.95)


@experiment("scm", "protocol", "seed", then=advised_only)
def claims(run: Run, *, scms: Names, methods: Names, solvers: Names, protocols: Names) -> Grid:
    confidences = run.parameters.get("confidences", PAPERS_TARGETS)
    methods, solvers = Choice.each(methods), Choice.each(solvers)
    return {
        (scm.name, protocol, seed): each.outcome(each.advice(methods, solvers, confidences), protocol)
        for scm, protocol in product(Choice.each(scms), protocols)
        for seed, each in Repeat.full(run, scm, protocol).items()
    }


def gameable(scms: Names) -> list[str]:
    """Those in which advice can set a feature that is no cause of the outcome."""
    chosen = map(chosen_scm, Choice.each(scms))
    return [scm.name for scm in chosen if any(not c.frozen and c.name not in scm.causes for c in scm.schema.columns)]


@experiment("scm", "classifier", "protocol", "seed", then=advised_only)
def reduced(
    run: Run,
    *,
    scms: Names,
    classifiers: Names,
    methods: Names,
    confidences: Names,
    solvers: Names,
    protocols: Names,
    refits: int = 0,
) -> Grid:
    methods, solvers = Choice.each(methods), Choice.each(solvers)
    return {
        (scm.name, classifier.name, protocol, seed): each.outcome(
            each.advice(methods, solvers, confidences), protocol, refits
        )
        for scm, classifier, protocol in product(Choice.each(scms), Choice.each(classifiers), protocols)
        for seed, each in Repeat.reduced(run, scm, classifier).items()
    }


@experiment("scm", "seed", then=advised_only)
def printed_equations(run: Run, *, scms: Names, methods: Names) -> Grid:
    """The papers' own setting, with the equations that the original paper prints in place of its code's."""
    return {
        (scm, seed): each.outcome(each.advice(methods))
        for scm in scms
        for seed, each in Repeat.full(run, scm, "printed", run.profile.icr_search_sizes).items()
    }
