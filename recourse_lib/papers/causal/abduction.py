"""Abduction: what a person's features reveal about the hidden target and about their noise."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from recourse_lib.base import Floats, InputError
from recourse_lib.papers.causal.mechanisms import Additive
from recourse_lib.papers.causal.scm import SCM, Values


@dataclass(frozen=True)
class NoiseStates:
    """Possible states of all the noises, in the form that a counterfactual needs.

    `value` is what a node was. `baseline` is its equation's output then if it is additive, so U = value − baseline,
    and the log-probability of that value if it is logistic. A logistic node with value 0 and baseline 0 was
    certain to be 0, which says nothing about U: that is how noise that is drawn afresh is written.
    """

    value: Values
    baseline: Values
    inside: Values  # an additive node's value before any transform


@dataclass(frozen=True)
class Evidence:
    """All that is known about a batch of n people."""

    features: Floats  # (n, features)
    posterior: Floats  # (n,): P(y = 1 | features), or y itself where that is known
    states: NoiseStates  # person i with y = k is state number k·n + i
    state_weights: Floats  # (2, n)


def abduct(scm: SCM, features: Floats, outcomes: Floats | None = None) -> Evidence:
    """w = p·L₁ / (p·L₁ + (1 − p)·L₀), with p from y's parents and Lₖ the likelihood of y's children at y = k.

    The papers keep y hidden. Where `outcomes` (n,) is 0 or 1 and not NaN, w is that value.
    """
    count = len(features)
    outcomes = np.full(count, np.nan) if outcomes is None else outcomes
    values = dict(zip(scm.variables, np.tile(features, (2, 1)).T.copy(), strict=True))
    values[scm.target] = np.repeat([0.0, 1.0], count)
    baselines: Values = {}
    inside: Values = {}
    log_joint = np.where([outcomes == 1, outcomes == 0], -np.inf, 0)
    for node in scm.nodes:
        level = node.level(values) if node.parents else node.level(values) + np.zeros(2 * count)
        log_likelihood = node.mechanism.log_likelihood(level, values[node.name])
        baselines[node.name] = level if isinstance(node.mechanism, Additive) else log_likelihood
        if isinstance(node.mechanism, Additive):
            inside[node.name] = node.mechanism.inside(values[node.name])
        by_target = log_likelihood.reshape(2, count)
        impossible = np.isneginf(log_joint + by_target).all(axis=0)
        if impossible.any():
            row = int(impossible.argmax())
            number = outcomes[row] if node.name == scm.target else values[node.name][row]
            value, whole = f"{node.name} = {number:g}", scm.table(features[[row]], typed=True)
            cause = f"{scm.name} cannot produce {value} together with the rest of {whole.to_dict('records')[0]!r:.200}."
            raise InputError(f"{cause} The SCM's sample(n) draws people who can exist.")
        if scm.target in (node.name, *node.parents):
            log_joint += by_target
    posterior = expit(log_joint[1] - log_joint[0])
    weights = np.stack([1 - posterior, posterior])
    if not scm.moves_a_feature(scm.target):
        # Nothing observed says anything about y's noise, so one state with fresh noise replaces the two.
        hidden = np.isnan(outcomes)
        weights[:, hidden] = [[1], [0]]
        baselines[scm.target] = np.where(np.tile(hidden, 2), 0, baselines[scm.target])
    return Evidence(features, posterior, NoiseStates(values, baselines, inside), weights)
