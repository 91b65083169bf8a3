"""Improvement confidence γ: the probability that y = 1 after an action."""

from functools import partial

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.papers.causal import SCM, Evidence, individual_worlds, sample_worlds
from recourse_lib.papers.causal.noise import Noise
from recourse_lib.papers.causal.subpopulation import (
    by_redrawn_noise,
    hold_unaffected,
    smooth_rule,
    subpopulation_worlds,
)
from recourse_lib.papers.icr.confidence.estimates import SAMPLING_STAGES, SMOOTH_FINEST, SMOOTH_STAGES, refine


def _sampled(scm: SCM, do: Floats, targets: Floats | None, evidence: Evidence | None, who: Ints) -> Floats:
    def estimate(actions: Ints, size: int) -> Floats:
        worlds = sample_worlds(scm, scm.up_to_target, do[actions], size, evidence, who[actions])
        return worlds.total(worlds.values[scm.target], len(actions))

    return refine(estimate, len(do), targets, SAMPLING_STAGES, scm.draws)


def _by_quadrature(scm: SCM, noises: dict[str, Noise], held: Floats, actions: Ints, size: int) -> Floats:
    worlds = subpopulation_worlds(scm, scm.up_to_target, held[actions], smooth_rule(noises, size))
    return worlds.total(worlds.values[scm.target], len(actions))


def individual(scm: SCM, evidence: Evidence, who: Ints, do: Floats, targets: Floats | None = None) -> Floats:
    """γ_ind = w·min(1, q/p) + (1 − w)·max(0, (q − p)/(1 − p)), the study's equation 3.

    p and q are y's probability before and after, with the causes' noise kept; w is P(y = 1 | features).
    """
    if not scm.has_few_worlds:
        return _sampled(scm, do, targets, evidence, who)
    worlds = individual_worlds(scm, scm.up_to_target, evidence, who, do)
    return worlds.total(worlds.values[scm.target], len(do))


def subpopulation(scm: SCM, evidence: Evidence, who: Ints, do: Floats, targets: Floats | None = None) -> Floats:
    """γ_sub = P(y = 1 | do(a), the unaffected features), the study's equation 4.

    By Gaussian quadrature, or for a reader's own SCM by sampling.
    An action that touches no cause gets w, as in the authors' code.
    """
    nodes = scm.up_to_target
    held = hold_unaffected(scm, evidence.features.take(who, axis=0), do)
    if scm.smooth:
        confidence = np.empty(len(do))
        for noises, actions in by_redrawn_noise(scm, nodes, held):
            estimate = partial(_by_quadrature, scm, noises, held[actions])
            confidence[actions] = refine(
                estimate, len(actions), targets, *((SMOOTH_STAGES, SMOOTH_FINEST) if noises else ((), 1))
            )
    else:
        confidence = _sampled(scm, held, targets, None, who)
    return np.where(scm.downstream(scm.target, ~np.isnan(do)), confidence, evidence.posterior[who])


def post_recourse_probability(scm: SCM, evidence: Evidence, do: Floats, after: Floats) -> Floats:
    """The individualised post-recourse predictor P(y_post = 1 | x_post, x_pre, do(a)), the study's equation 6.

    Among the person's counterfactual worlds that show the features `after`, the share in which y = 1. NaN if they
    are too many to list.
    """
    if not scm.has_few_worlds:
        return np.full(len(do), np.nan)
    worlds = individual_worlds(scm, scm.nodes, evidence, np.arange(len(do)), do)
    matches = np.all(np.abs(scm.matrix(worlds.values) - after[worlds.action]) < 1e-7, axis=1)
    return worlds.total(matches * worlds.values[scm.target], len(do)) / worlds.total(matches, len(do))
