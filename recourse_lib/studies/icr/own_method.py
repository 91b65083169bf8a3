"""A researcher's own recourse method, as the experiments call it."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError
from recourse_lib.base.schema.steps import StepLattice
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.icr.solvers import Actions
from recourse_lib.studies.icr.population import Population
from recourse_lib.toolkit.causal.inputs import action_settings


def own_actions(method: Any, population: Population, confidences: Sequence[float]) -> Actions:
    """Its actions cost what the built-in methods' do. Someone whom it leaves alone counts as not advised."""
    scm, (rows, labels) = population.scm, population.training
    if not callable(method):
        raise InputError("a method must be a function (*, scm, model, people, confidence, data, seed).")
    do = np.full((len(confidences), *population.people.shape), np.nan)
    for at, confidence in enumerate(confidences if len(population.who) else ()):
        people = scm.table(population.people, typed=True).set_axis(population.who)
        outcomes = np.array(scm.outcome.levels if scm.outcome else (0, 1))[labels.astype(int)]
        given = {
            "scm": scm,
            "model": population.model,
            "data": scm.table(rows, typed=True).assign(**{scm.target: outcomes}),
        }
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X has feature names")  # the model was fitted on an array
            actions = method(people=people, confidence=confidence, seed=population.task.seed, **given)
        do[at] = _checked(scm, actions, pd.Index(population.who))
    lattice = StepLattice(scm.schema, scm.features, population.people)
    status = np.where(np.isnan(do).all(axis=2), "already_met", "found")
    return Actions(do, np.array([lattice.paid(each) for each in do]), status)


def _checked(scm: SCM, actions: Any, people: pd.Index) -> Floats:
    if not isinstance(actions, pd.DataFrame) or len(actions) != len(people):
        raise InputError("a method must return a DataFrame with a row for each person, and NaN for 'leave it alone'.")
    if people.isin(actions.index).all():
        actions = actions.loc[people]
    do = np.concatenate([action_settings(scm, action) for action in actions.to_dict("records")])
    if frozen := [
        name
        for name, values in zip(scm.features, do.T, strict=True)
        if scm.schema[name].frozen and not np.isnan(values).all()
    ]:
        raise InputError(f"it sets {frozen[0]}, which is frozen.")
    return do
