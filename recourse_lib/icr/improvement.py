"""Improvement confidence γ: the probability that y = 1 after an action."""

import numpy as np

from recourse_lib.causal.abduction import Evidence
from recourse_lib.causal.scm import SCM, TARGET, Node
from recourse_lib.causal.subpopulation import (
    by_redrawn_noise,
    hold_unaffected,
    smooth_rule,
    subpopulation_worlds,
)
from recourse_lib.causal.worlds import individual_worlds
from recourse_lib.core.arrays import Floats, Ints


def _up_to_target(scm: SCM) -> list[Node]:
    return [node for node in scm.nodes if node.name == TARGET or node.name in scm.ancestors[TARGET]]


def individual_improvement(scm: SCM, evidence: Evidence, who: Ints, do: Floats) -> Floats:
    """γ_ind = w·min(1, q/p) + (1 − w)·max(0, (q − p)/(1 − p)), the study's equation 3.

    p and q are y's probability before and after, with the causes' noise kept; w is P(y = 1 | features).
    """
    worlds = individual_worlds(scm, _up_to_target(scm), evidence, who, do)
    return worlds.total(worlds.values[TARGET], len(do))


def subpopulation_improvement(scm: SCM, evidence: Evidence, who: Ints, do: Floats) -> Floats:
    """γ_sub = P(y = 1 | do(a), the unaffected features), the study's equation 4, by Gaussian quadrature.

    An action that touches no cause gets w, as in the authors' code.
    """
    nodes = _up_to_target(scm)
    held = hold_unaffected(scm, evidence.features[who], do)
    confidence = np.empty(len(do))
    for noises, actions in by_redrawn_noise(scm, nodes, held):
        worlds = subpopulation_worlds(scm, nodes, held[actions], smooth_rule(noises))
        confidence[actions] = worlds.total(worlds.values[TARGET], len(actions))
    return np.where(scm.downstream(TARGET, ~np.isnan(do)), confidence, evidence.posterior[who])


def post_recourse_probability(scm: SCM, evidence: Evidence, do: Floats, after: Floats) -> Floats:
    """The individualised post-recourse predictor P(y_post = 1 | x_post, x_pre, do(a)), the study's equation 6.

    Among the person's counterfactual worlds that show the features `after`, the share in which y = 1.
    """
    worlds = individual_worlds(scm, scm.nodes, evidence, np.arange(len(do)), do)
    matches = np.all(np.abs(scm.matrix(worlds.values) - after[worlds.action]) < 1e-7, axis=1)
    return worlds.total(matches * worlds.values[TARGET], len(do)) / worlds.total(matches, len(do))
