"""The worlds that may follow an action, as a finite weighted list.

Every confidence is a sum over such a list. Actions are (actions, features) arrays of the values that are set,
with NaN where a feature is left to follow its parents.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from recourse_lib.base import Bools, Floats, Ints, ragged_ranges
from recourse_lib.papers.causal.abduction import Evidence, NoiseStates
from recourse_lib.papers.causal.mechanisms import Categorical, Logistic
from recourse_lib.papers.causal.noise import Noise
from recourse_lib.papers.causal.scm import SCM, Node, Values


@dataclass(frozen=True)
class Intervals:
    """Where to cut the range of each redrawn node, and how unlikely an interval must be to be left out."""

    cuts: Mapping[str, Floats]
    negligible: float = 1e-12


@dataclass
class Worlds:
    """World i follows action `action[i]` from the noise state `state[i]`, with probability `weight[i]`."""

    action: Ints
    state: Ints
    weight: Floats
    values: Values = field(default_factory=dict)

    def total(self, holds: Floats | Bools, actions: int) -> Floats:
        """For each action, the probability of the worlds in which something holds."""
        return np.bincount(self.action, self.weight * holds, minlength=actions).astype(float)

    def branch(self, name: str, *ways: tuple[Ints, Floats, Floats]) -> "Worlds":
        """Each way lists the worlds that can go it, their chances of doing so, and the node's values then."""
        source, chance, value = map(np.concatenate, zip(*ways, strict=True))
        values = {other: column.take(source) for other, column in self.values.items()} | {name: value}
        return Worlds(self.action[source], self.state[source], self.weight[source] * chance, values)


def unfold(
    scm: SCM, nodes: Sequence[Node], do: Floats, states: NoiseStates, worlds: Worlds, intervals: Intervals | None = None
) -> Worlds:
    """Compute `nodes` in order, in every world.

    An additive node keeps its past noise. A logistic node keeps its past value with probability
    min(1, P(value now) / P(value then)), because its uniform noise is the same; so the world splits in two.
    A category keeps its uniform noise too, and splits the world by the values that this noise can now give.
    A node in `intervals` is redrawn instead, and the world splits into one per interval between the cuts.
    If the target is the last of the `nodes`, it holds its probability instead.
    """
    settings = dict(zip(scm.variables, do.T, strict=True))
    for node in nodes:
        setting = settings[node.name][worlds.action] if node.name in settings else np.full(len(worlds.action), np.nan)
        free = np.isnan(setting)
        if not free.any():
            worlds.values[node.name] = setting
            continue
        level = node.level(worlds.values)
        before, baseline = states.value[node.name][worlds.state], states.baseline[node.name][worlds.state]
        if isinstance(node.mechanism, Logistic):
            keeps = np.exp(np.minimum(0, node.mechanism.log_likelihood(level, before) - baseline))
            keeps, value = np.where(free, keeps, 1), np.where(free, before, setting)
            if node.name == scm.target and node is nodes[-1]:
                worlds.values[node.name] = np.where(value == 1, keeps, 1 - keeps)
                continue
            same, flipped = np.flatnonzero(keeps > 0), np.flatnonzero(keeps < 1)
            kept = (same, keeps[same], value[same])
            worlds = worlds.branch(node.name, kept, (flipped, 1 - keeps[flipped], 1 - value[flipped]))
        elif isinstance(node.mechanism, Categorical):
            past_level = node.level({parent: states.value[parent][worlds.state] for parent in node.parents})
            chances = node.mechanism.chances(level, *node.mechanism.interval(past_level, before))
            fixed, (source, which) = np.flatnonzero(~free), np.nonzero(chances * free[:, None])
            kept = (fixed, np.ones(len(fixed)), setting[fixed])
            worlds = worlds.branch(node.name, kept, (source, chances[source, which], node.mechanism.values[which]))
        elif intervals is not None and node.name in intervals.cuts:
            fixed, redrawn = np.flatnonzero(~free), np.flatnonzero(free)
            levels = np.broadcast_to(level, free.shape)[redrawn]
            source, chance, value = _landings(node.mechanism.noise, levels, intervals, node.name)
            kept = (fixed, np.ones(len(fixed)), setting[fixed])
            worlds = worlds.branch(node.name, kept, (redrawn[source], chance, value))
        else:
            # As a shift, so that an undisturbed node comes back bit for bit.
            moved = node.mechanism.moved(before, states.inside[node.name][worlds.state], level - baseline)
            worlds.values[node.name] = np.where(free, moved, setting)
    return worlds


def _landings(noise: Noise, levels: Floats, intervals: Intervals, name: str) -> tuple[Ints, Floats, Floats]:
    """For each level, the intervals that level + U can land in: (which level, probability, a point inside)."""
    cuts, (distinct, which) = intervals.cuts[name], np.unique(levels, return_inverse=True)
    mass = np.diff(noise.distribution.cdf(cuts - distinct[:, None]), prepend=0, append=1)
    edges = np.concatenate([cuts[:1] - 2, cuts, cuts[-1:] + 2]) if len(cuts) else np.zeros(2)
    row, interval = np.nonzero(mass > intervals.negligible)
    bounds = np.searchsorted(row, np.arange(len(distinct) + 1))
    source, entry = ragged_ranges(bounds[which], bounds[which + 1])
    return source, mass[row, interval][entry], ((edges[:-1] + edges[1:]) / 2)[interval[entry]]


def individual_worlds(scm: SCM, nodes: Sequence[Node], evidence: Evidence, who: Ints, do: Floats) -> Worlds:
    """The counterfactual worlds of person `who[i]` under action `do[i]`: their own noise, as far as known."""
    weights = evidence.state_weights[:, who]
    target, action = np.nonzero(weights)
    start = Worlds(action, target * len(evidence.features) + who[action], weights[target, action])
    return unfold(scm, nodes, do, evidence.states, start)
