"""Acceptance confidence η: the probability that the classifier accepts after an action."""

from collections.abc import Mapping

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.compiled import distinct, hash_rows
from recourse_lib.base.models.arrays import Classifier
from recourse_lib.papers.causal import (
    SCM,
    Additive,
    Evidence,
    Intervals,
    Node,
    Worlds,
    individual_worlds,
    sample_worlds,
)
from recourse_lib.papers.causal.noise import Noise
from recourse_lib.papers.causal.subpopulation import (
    by_redrawn_noise,
    hold_unaffected,
    quantile_rule,
    subpopulation_worlds,
)
from recourse_lib.papers.classifiers.fast_paths import ForestClassifier, LinearClassifier
from recourse_lib.papers.icr.confidence.estimates import QUADRATURE_STAGES, SAMPLING_STAGES, refine
from recourse_lib.papers.icr.confidence.linear_gaussian import is_linear_gaussian, linear_gaussian_acceptance

UNLIKELY_INTERVAL = 0.02


def _observed_nodes(scm: SCM) -> list[Node]:
    return [node for node in scm.nodes if node.name != scm.target or scm.moves_a_feature(scm.target)]


def _accepted(scm: SCM, classifier: Classifier, worlds: Worlds, actions: int) -> Floats:
    return worlds.total(classifier.accepts(scm.matrix(worlds.values)), actions)


def naive(classifier: Classifier, evidence: Evidence, who: Ints, do: Floats) -> Floats:
    """1 or 0: the decision if nothing but the chosen features moved, as a counterfactual explanation assumes."""
    return classifier.accepts(np.where(np.isnan(do), evidence.features.take(who, axis=0), do)).astype(float)


def individual(
    scm: SCM, classifier: Classifier, evidence: Evidence, who: Ints, do: Floats, targets: Floats | None = None
) -> Floats:
    """η_ind: the total weight of the person's counterfactual worlds that are accepted. Exact if they are few."""
    if not scm.has_few_worlds:
        return _sampled(scm, classifier, do, targets, evidence, who)
    return _accepted(scm, classifier, individual_worlds(scm, _observed_nodes(scm), evidence, who, do), len(do))


def subpopulation(
    scm: SCM, classifier: Classifier, evidence: Evidence, who: Ints, do: Floats, targets: Floats | None = None
) -> Floats:
    """η_sub: the probability of acceptance when the noise of every affected node is drawn afresh.

    Exact where `is_exact` says so, and otherwise from Sobol points. A search needs to
    know only which side of its `targets` η lies on; given those, the work stops early far from them.
    """
    nodes = _observed_nodes(scm)
    held = hold_unaffected(scm, evidence.features.take(who, axis=0), do)
    if not scm.smooth:
        return _sampled(scm, classifier, held, targets, None, who)
    if (cuts := _forest_cuts(scm, classifier)) is not None:
        return _by_intervals(scm, classifier, cuts, held, targets)
    confidence = np.empty(len(do))
    for noises, actions in by_redrawn_noise(scm, nodes, held):
        if noises and isinstance(classifier, LinearClassifier) and is_linear_gaussian(scm):
            confidence[actions] = linear_gaussian_acceptance(scm, classifier, held[actions])
        else:
            confidence[actions] = _by_quadrature(scm, classifier, noises, held[actions], targets)
    return confidence


def is_exact(scm: SCM, classifier: Classifier) -> bool:
    linear = isinstance(classifier, LinearClassifier) and is_linear_gaussian(scm)
    return scm.smooth and (linear or not _redrawable(scm) or _forest_cuts(scm, classifier) is not None)


def _redrawable(scm: SCM) -> list[str]:
    return [node.name for node in scm.nodes if node.parents and isinstance(node.mechanism, Additive)]


def _forest_cuts(scm: SCM, classifier: Classifier) -> dict[str, Floats] | None:
    """A forest's cuts, if all that matters about each redrawn noise is which two cuts its node falls between."""
    names = _redrawable(scm)
    if not isinstance(classifier, ForestClassifier) or any(scm.moves_a_feature(name) for name in names):
        return None
    if set(names) & set(scm.causes):
        return None
    return {name: classifier.cuts[scm.variables.index(name)] for name in names}


def _by_intervals(
    scm: SCM, classifier: Classifier, cuts: Mapping[str, Floats], held: Floats, targets: Floats | None
) -> Floats:
    def bounds(actions: Floats, intervals: Intervals) -> tuple[Floats, Floats]:
        worlds = subpopulation_worlds(scm, _observed_nodes(scm), actions, quantile_rule({}, 1), intervals)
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
    def estimate(actions: Ints, size: int) -> Floats:
        worlds = subpopulation_worlds(scm, _observed_nodes(scm), held[actions], quantile_rule(noises, size))
        return _accepted(scm, classifier, worlds, len(actions))

    return refine(estimate, len(held), targets, QUADRATURE_STAGES) if noises else estimate(np.arange(len(held)), 1)


def _sampled(
    scm: SCM, classifier: Classifier, do: Floats, targets: Floats | None, evidence: Evidence | None, who: Ints
) -> Floats:
    def estimate(actions: Ints, size: int) -> Floats:
        # A model's own answer is slow, and the sampled worlds of discrete features repeat.
        rows = scm.matrix(sample_worlds(scm, _observed_nodes(scm), do[actions], size, evidence, who[actions]).values)
        first, inverse = distinct(hash_rows(rows.view(np.int64)))
        return classifier.accepts(rows[first])[inverse].reshape(-1, size).mean(axis=1)

    return refine(estimate, len(do), targets, SAMPLING_STAGES)
