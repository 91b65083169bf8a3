"""Acceptance confidence η: the probability that the classifier accepts after an action."""

from collections.abc import Mapping

import numpy as np

from recourse_lib.causal.abduction import Evidence
from recourse_lib.causal.mechanisms import Additive
from recourse_lib.causal.noise import Noise
from recourse_lib.causal.scm import SCM, TARGET, Node
from recourse_lib.causal.subpopulation import (
    NO_NOISE,
    by_redrawn_noise,
    hold_unaffected,
    quantile_rule,
    subpopulation_worlds,
)
from recourse_lib.causal.worlds import Intervals, Worlds, individual_worlds
from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.classifiers import Classifier
from recourse_lib.core.known_models import ForestClassifier, LinearClassifier
from recourse_lib.icr.linear_gaussian import is_linear_gaussian, linear_gaussian_acceptance

# (points, doubt): an estimate within `doubt` of a target is computed again with the next, finer rule.
COARSE_RULES = ((16, 0.2), (128, 0.04), (1024, 0.01))
FINEST_RULE = 8192
UNLIKELY_INTERVAL = 0.02
WORLDS_AT_ONCE = 1 << 17


def _observed_nodes(scm: SCM) -> list[Node]:
    return [node for node in scm.nodes if node.name != TARGET or scm.moves_a_feature(TARGET)]


def _accepted(scm: SCM, classifier: Classifier, worlds: Worlds, actions: int) -> Floats:
    return worlds.total(classifier.accepts(scm.matrix(worlds.values)), actions)


def naive_acceptance(classifier: Classifier, evidence: Evidence, who: Ints, do: Floats) -> Floats:
    """1 or 0: the decision if nothing but the chosen features moved, as a counterfactual explanation assumes."""
    return classifier.accepts(np.where(np.isnan(do), evidence.features[who], do)).astype(float)


def individual_acceptance(scm: SCM, classifier: Classifier, evidence: Evidence, who: Ints, do: Floats) -> Floats:
    """η_ind: the total weight of the person's counterfactual worlds that are accepted. Exact for any model."""
    return _accepted(scm, classifier, individual_worlds(scm, _observed_nodes(scm), evidence, who, do), len(do))


def subpopulation_acceptance(
    scm: SCM, classifier: Classifier, evidence: Evidence, who: Ints, do: Floats, targets: Floats | None = None
) -> Floats:
    """η_sub: the probability of acceptance when the noise of every affected node is drawn afresh.

    Exact where `subpopulation_is_exact` says so, and otherwise by quadrature, to about 0.001. A search needs to
    know only which side of its `targets` η lies on; given those, the work stops early far from them.
    """
    nodes = _observed_nodes(scm)
    held = hold_unaffected(scm, evidence.features[who], do)
    if (cuts := _forest_cuts(scm, classifier)) is not None:
        return _by_intervals(scm, classifier, cuts, held, targets)
    confidence = np.empty(len(do))
    for noises, actions in by_redrawn_noise(scm, nodes, held):
        if noises and isinstance(classifier, LinearClassifier) and is_linear_gaussian(scm):
            confidence[actions] = linear_gaussian_acceptance(scm, classifier, held[actions])
        else:
            confidence[actions] = _by_quadrature(scm, classifier, noises, held[actions], targets)
    return confidence


def subpopulation_is_exact(scm: SCM, classifier: Classifier) -> bool:
    linear = isinstance(classifier, LinearClassifier) and is_linear_gaussian(scm)
    return linear or not _redrawable(scm) or _forest_cuts(scm, classifier) is not None


def _redrawable(scm: SCM) -> list[str]:
    return [node.name for node in scm.nodes if node.parents and isinstance(node.mechanism, Additive)]


def _forest_cuts(scm: SCM, classifier: Classifier) -> dict[str, Floats] | None:
    """A forest's cuts, if all that matters about each redrawn noise is which two cuts its node falls between."""
    names = _redrawable(scm)
    if not isinstance(classifier, ForestClassifier) or any(scm.moves_a_feature(name) for name in names):
        return None
    if set(names) & set(scm.causes):
        return None
    return {name: classifier.cuts[scm.features.index(name)] for name in names}


def _by_intervals(
    scm: SCM, classifier: Classifier, cuts: Mapping[str, Floats], held: Floats, targets: Floats | None
) -> Floats:
    def bounds(actions: Floats, intervals: Intervals) -> tuple[Floats, Floats]:
        worlds = subpopulation_worlds(scm, _observed_nodes(scm), actions, NO_NOISE, intervals)
        accepted = classifier.accepts(scm.matrix(worlds.values))
        return worlds.total(accepted, len(actions)), 1 - worlds.total(~accepted, len(actions))

    if targets is None:
        return bounds(held, Intervals(cuts))[0]
    # The likely intervals alone bound η from both sides, which settles most actions.
    least, most = bounds(held, Intervals(cuts, UNLIKELY_INTERVAL))
    open_ = ((least[:, None] <= targets) & (targets < most[:, None])).any(axis=1)
    least[open_] = bounds(held[open_], Intervals(cuts))[0]
    return least


def _by_quadrature(
    scm: SCM, classifier: Classifier, noises: Mapping[str, Noise], held: Floats, targets: Floats | None
) -> Floats:
    def estimate(actions: Floats, size: int) -> Floats:
        rule = quantile_rule(noises, size)
        parts = np.array_split(actions, 1 + len(actions) * len(rule.weights) // WORLDS_AT_ONCE)
        worlds = (subpopulation_worlds(scm, _observed_nodes(scm), part, rule) for part in parts)
        return np.concatenate(
            [_accepted(scm, classifier, each, len(part)) for each, part in zip(worlds, parts, strict=True)]
        )

    confidence = np.empty(len(held))
    open_ = np.arange(len(held))
    if noises and targets is not None:
        for size, doubt in COARSE_RULES:
            confidence[open_] = estimate(held[open_], size)
            open_ = open_[np.abs(confidence[open_, None] - targets).min(axis=1) <= doubt]
    confidence[open_] = estimate(held[open_], FINEST_RULE)
    return confidence
