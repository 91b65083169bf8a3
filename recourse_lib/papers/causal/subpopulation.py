"""The worlds that may follow an action for people like this one: those who share its unaffected features."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce

import numpy as np
from scipy.stats import qmc

from recourse_lib.base import Floats, Ints
from recourse_lib.papers.causal.abduction import NoiseStates
from recourse_lib.papers.causal.mechanisms import Additive
from recourse_lib.papers.causal.noise import Noise
from recourse_lib.papers.causal.scm import SCM, Node, Values
from recourse_lib.papers.causal.worlds import Intervals, Worlds, unfold


@dataclass(frozen=True)
class QuadratureRule:
    """Weighted points that stand in for the redrawn additive noises."""

    points: Values
    weights: Floats


def hold_unaffected(scm: SCM, features: Floats, do: Floats) -> Floats:
    """The actions, with every feature that descends from no intervened one set to its observed value."""
    touched = ~np.isnan(do)
    affected = np.stack([scm.downstream(name, touched) for name in scm.variables]).T
    return np.where(touched | affected, do, features)


def by_redrawn_noise(scm: SCM, nodes: Sequence[Node], held: Floats) -> Iterator[tuple[dict[str, Noise], Ints]]:
    """Group the actions by which additive nodes they redraw. Yields (those nodes' noises, the actions)."""
    noises = {node.name: node.mechanism.noise for node in nodes if isinstance(node.mechanism, Additive)}
    bits = (np.isnan(held[:, scm.variables.index(name)]) * 2**bit for bit, name in enumerate(noises))
    pattern = sum(bits, np.zeros(len(held), dtype=np.int64))
    for code in np.flatnonzero(np.bincount(pattern)):
        redrawn = {name: noise for bit, (name, noise) in enumerate(noises.items()) if code >> bit & 1}
        yield redrawn, np.flatnonzero(pattern == code)


def smooth_rule(noises: Mapping[str, Noise], nodes: int) -> QuadratureRule:
    """The product of each noise's Gaussian rule. Right for a smooth function such as y's probability."""
    grids = np.meshgrid(*(noise.rule(nodes)[0] for noise in noises.values()), indexing="ij")
    weights = reduce(np.multiply.outer, (noise.rule(nodes)[1] for noise in noises.values()), np.ones(1))
    return QuadratureRule({name: grid.ravel() for name, grid in zip(noises, grids, strict=True)}, weights.ravel())


def quantile_rule(noises: Mapping[str, Noise], size: int) -> QuadratureRule:
    """`size` equally likely points. Right for a function with jumps, such as a classifier's decision."""
    if not noises:
        return QuadratureRule({}, np.ones(1))
    points = {name: _sobol_quantiles(noise, axis, size) for axis, (name, noise) in enumerate(noises.items())}
    return QuadratureRule(points, np.full(size, 1 / size))


@cache
def _sobol_quantiles(noise: Noise, axis: int, size: int) -> Floats:
    # The half-cell shift makes every single axis the midpoint rule.
    return noise.distribution.ppf(qmc.Sobol(axis + 1, scramble=False).random(size)[:, axis] + 0.5 / size)


def subpopulation_worlds(
    scm: SCM, nodes: Sequence[Node], held: Floats, rule: QuadratureRule, intervals: Intervals | None = None
) -> Worlds:
    """The worlds in which every node that `held` leaves free has fresh noise."""
    size = len(rule.weights)
    fresh = {node.name: np.zeros(size) for node in nodes}
    noise = fresh | rule.points
    action, past = np.repeat(np.arange(len(held)), size), np.tile(np.arange(size), len(held))
    start = Worlds(action, past, rule.weights[past])
    return unfold(scm, nodes, held, NoiseStates(noise, fresh, noise), start, intervals)
