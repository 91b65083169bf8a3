"""ICR for a real person. Beyond the papers' problem, it allows for the error of a fit and refuses harmful changes."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.papers.causal import SCM, Evidence, Node, Worlds, abduct, individual_worlds, sample_worlds
from recourse_lib.papers.icr.confidence import improvement
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.toolkit.causal.fit.fitted import FittedSCM

ROUNDING = 1e-9


def own_worlds(scm: SCM, nodes: list[Node], evidence: Evidence, who: Ints, do: Floats, draws: int) -> Worlds:
    """The people's counterfactual worlds: all of them if they are few, and else a sample."""
    if scm.has_few_worlds:
        return individual_worlds(scm, nodes, evidence, who, do)
    return sample_worlds(scm, nodes, do, draws, evidence, who)


class CautiousProblem(Problem):
    """For ICR, γ is the least among the plausible fits, and an action counts only if it `is_sound`."""

    screens = True  # whether a search is kept to sound actions

    def restated(self, who: Any, **changes: Any) -> "CautiousProblem":
        """For some of its people."""
        parts = {name: getattr(self, name) for name in ("method", "classifier", "targets", "acceptance_target")}
        outcomes = None if self.outcomes is None else self.outcomes[who]
        return CautiousProblem(self.scm, self.people[who], **(parts | changes), outcomes=outcomes)

    @cached_property
    def _fits(self) -> list[Any]:
        """γ(who, do, near) under each fit, the best estimate first."""
        gamma = improvement.individual if self.method.knowledge == "individual" else improvement.subpopulation
        refits = self.scm.refits if isinstance(self.scm, FittedSCM) and self.scm.cautious else []
        others = [partial(gamma, each, abduct(each, self.people, self.outcomes)) for each in refits]
        return [partial(gamma, self.scm, self.evidence), *others]

    def improvement(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        least, lowest_target = np.full(len(do), np.inf), -np.inf if near is None else near.min(initial=1)
        for gamma in self._fits:
            if len(hopeful := np.flatnonzero(least > lowest_target)):
                least[hopeful] = np.minimum(least[hopeful], gamma(who[hopeful], do[hopeful], near))
        return least

    def confidence(self, who: Ints, steps: Ints) -> Floats:
        """An action that is not sound stays at the target, which is not above it."""
        confidence = super().confidence(who, steps)
        hopeful = np.flatnonzero((confidence > self.targets.min()) & self.screens)
        sound = self._in_parts(partial(self.is_sound, near=self.targets), who[hopeful], steps[hopeful])
        confidence[hopeful[sound == 0]] = self.targets.min()
        return confidence

    def each_confidence(self, who: Ints, steps: Ints) -> list[Floats]:
        sound = self._in_parts(self.is_sound, who, steps)
        return [each * sound for each in super().each_confidence(who, steps)]

    def is_sound(self, who: Ints, do: Floats, near: Floats | None = None) -> Bools:
        """Whether the table has rows like the result, and in no fit would a changed feature be better held."""
        if self.method.objective != "improvement":
            return np.ones(len(do), dtype=bool)
        sound, own = self._has_data(who, do), self.people[who]
        changes_a_cause = ~np.isnan(do) & (do != own) & np.isin(self.scm.variables, self.scm.causes)
        for gamma in self._fits:
            action, feature = np.nonzero(changes_a_cause & sound[:, None])
            if len(action):
                held = np.where(np.arange(do.shape[1]) == feature[:, None], own[action], do[action])
                asked, which = np.unique(action, return_inverse=True)
                gain = gamma(who[asked], do[asked], near)[which] - gamma(who[action], held, near)
                sound[action[gain < -ROUNDING]] = False
        return sound

    def _has_data(self, who: Ints, do: Floats) -> Bools:
        """In most of the person's worlds. Someone who is far from all rows may move, if not further away."""
        if not (isinstance(self.scm, FittedSCM) and self.scm.cautious and len(do)):
            return np.ones(len(do), dtype=bool)
        worlds = own_worlds(self.scm, self.scm.up_to_target, self.evidence, who, do, draws=8)
        is_set = dict(zip(self.scm.variables, ~np.isnan(do[worlds.action].T), strict=True))
        known = np.ones(len(worlds.action), dtype=bool)
        for name, support in self.scm.supports.items():
            used = np.flatnonzero(known & ~is_set.get(name, np.zeros_like(known)))
            distance = support.distance({parent: values[used] for parent, values in worlds.values.items()})
            known[used] = distance <= self._furthest[name][who[worlds.action[used]]]
        return worlds.total(known, len(do)) > 0.5

    @cached_property
    def _furthest(self) -> dict[str, Floats]:
        assert isinstance(self.scm, FittedSCM)
        own = dict(zip(self.scm.variables, self.people.T, strict=True))
        return {name: np.maximum(each.limit, each.distance(own)) for name, each in self.scm.supports.items()}
