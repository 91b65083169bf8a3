"""The worlds that follow an action as a sample, for an SCM whose worlds are too many or too rough to sum."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit
from scipy.stats import qmc

from recourse_lib.base import Floats, Ints
from recourse_lib.papers.causal.abduction import Evidence
from recourse_lib.papers.causal.mechanisms import Additive, Logistic
from recourse_lib.papers.causal.scm import SCM, Node, Values
from recourse_lib.papers.causal.worlds import Worlds


@cache
def _uniforms(dimensions: int, size: int) -> Floats:
    """The same evenly spread points for every action, so that a search compares like with like."""
    return qmc.Sobol(dimensions, seed=0).random(size).T.clip(1e-9, 1 - 1e-9)


def sample_worlds(
    scm: SCM, nodes: Sequence[Node], do: Floats, size: int, evidence: Evidence | None = None, who: Ints | None = None
) -> Worlds:
    """`size` equally likely worlds for each action.

    With `evidence`, person `who[i]` keeps their own noise: an additive node's exactly, and a discrete node's as a
    draw from the interval that gave its value. Without, all noise is fresh. If the target is the last of the
    `nodes`, it holds its probability instead of a draw, which is more precise.
    """
    action, point = np.divmod(np.arange(len(do) * size), size)
    coin, *uniforms = _uniforms(1 + len(scm.nodes), size)
    uniform = {node.name: each for node, each in zip(scm.nodes, uniforms, strict=True)}
    settings, past = dict(zip(scm.variables, do.T, strict=True)), None
    if evidence is not None and who is not None:
        which = who[action] + len(evidence.features) * (coin[point] < evidence.posterior[who[action]])
        states = evidence.states
        past = {node.name: states.value[node.name][which] for node in nodes}
    values: Values = {}
    for node in nodes:
        setting = settings[node.name][action] if node.name in settings else np.full(len(action), np.nan)
        if not np.isnan(setting).any():
            values[node.name] = setting
            continue
        mechanism, level = node.mechanism, node.level(values)
        if isinstance(mechanism, Additive):
            if past is None:
                natural = mechanism.value(level, mechanism.noise.distribution.ppf(uniform[node.name])[point])
            else:
                inside, baseline = states.inside[node.name][which], states.baseline[node.name][which]
                natural = mechanism.moved(past[node.name], inside, level - baseline)
        else:
            low, high = (0.0, 1.0) if past is None else mechanism.interval(node.level(past), past[node.name])
            if node.name == scm.target and node is nodes[-1] and isinstance(mechanism, Logistic):
                natural = np.clip((expit(level) - low) / np.maximum(high - low, 1e-300), 0, 1)
            else:
                natural = mechanism.value(level, low + uniform[node.name][point] * (high - low))
            if past is not None:
                still = np.all([values[parent] == past[parent] for parent in node.parents], axis=0)
                natural = np.where(still, past[node.name], natural)
        values[node.name] = np.where(np.isnan(setting), natural, setting)
    return Worlds(action, point, np.full(len(action), 1 / size), values)
