"""η_sub in closed form, for a linear classifier on a linear SCM with normal noise."""

from typing import Any

import numpy as np
from scipy.special import expit, ndtr

from recourse_lib.base import Floats
from recourse_lib.papers.causal import SCM, Additive, Linear, Logistic
from recourse_lib.papers.causal.noise import NormalNoise, standard_normal_rule
from recourse_lib.papers.classifiers.fast_paths import LinearClassifier

ALONG, ALONG_WEIGHTS = np.polynomial.legendre.leggauss(6)
ACROSS, ACROSS_WEIGHTS = standard_normal_rule(12)


def is_linear_gaussian(scm: SCM) -> bool:
    noises = [getattr(node.mechanism, "noise", None) for node in scm.nodes if node.name != scm.target]
    linear = all(isinstance(node.mechanism.equation, Linear) for node in scm.nodes)
    return linear and all(isinstance(noise, NormalNoise) for noise in noises)


def linear_gaussian_acceptance(scm: SCM, classifier: LinearClassifier, held: Floats) -> Floats:
    """P(accept) for actions `held` (actions, features) that all leave the same features free.

    The classifier's margin is m + s·Z + a·y, with Z standard normal. Without y, the answer is Φ(m/s).
    y changes the decision only for Z between −(m + a)/s and −m/s, which adds ∫ φ(z)·P(y = 1 | Z = z) dz over
    that short interval; the integrand is smooth, so a few Gauss points settle it.
    """
    # Each node is a mean plus a loading on every standardised noise; y stands in for its own noise.
    settings = dict(zip(scm.variables, held.T, strict=True))
    unit = dict(zip((node.name for node in scm.nodes), np.eye(len(scm.nodes)), strict=True))
    means: dict[str, Any] = {}
    loadings: dict[str, Any] = {}
    for node in scm.nodes:
        if isinstance(node.mechanism, Logistic):
            logit_mean, logit_loading = node.level(means), node.level(loadings)
            means[node.name], loadings[node.name] = 0.0, unit[node.name]
        elif np.isnan(settings[node.name][0]):
            assert isinstance(node.mechanism, Additive) and isinstance(node.mechanism.noise, NormalNoise)
            mean, sd = node.mechanism.noise.moments
            means[node.name] = node.level(means) + mean
            loadings[node.name] = node.level(loadings) + sd * unit[node.name]
        else:
            means[node.name], loadings[node.name] = settings[node.name], 0 * unit[node.name]

    weights = dict(zip(scm.variables, classifier.weights, strict=True))
    margin: Any = classifier.intercept + sum(weight * means[name] for name, weight in weights.items())
    loading = sum(weight * loadings[name] for name, weight in weights.items())
    jump = float(loading @ unit[scm.target])
    loading = loading - jump * unit[scm.target]
    spread = float(np.linalg.norm(loading))
    if spread == 0:
        return (margin >= 0).astype(float)
    if jump == 0:
        return ndtr(margin / spread)

    slope = logit_loading @ loading / spread
    rest = np.sqrt(max(0, logit_loading @ logit_loading - slope**2))
    z = -(margin[:, None] + jump * (1 + ALONG) / 2) / spread
    improves = expit((logit_mean[:, None] + slope * z)[..., None] + rest * ACROSS) @ ACROSS_WEIGHTS
    density = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    return ndtr(margin / spread) + jump / (2 * spread) * ((density * improves) @ ALONG_WEIGHTS)
