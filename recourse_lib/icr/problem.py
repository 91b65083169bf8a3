"""The search problem, the study's equation 5: the cheapest action whose confidence is above a target.

A solver sees an action as whole numbers of steps away from the person's values, one per lever. Zero steps
leave a feature to follow its parents, so holding it in place costs one step.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from recourse_lib.causal.abduction import abduct
from recourse_lib.causal.scm import SCM
from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.classifiers import Classifier
from recourse_lib.core.errors import InputError
from recourse_lib.core.known_models import ForestClassifier, LinearClassifier
from recourse_lib.icr.acceptance import (
    individual_acceptance,
    naive_acceptance,
    subpopulation_acceptance,
    subpopulation_is_exact,
)
from recourse_lib.icr.improvement import individual_improvement, subpopulation_improvement
from recourse_lib.icr.methods import Method

COST_UNIT = 1e-9  # costs are counted in whole units, so that ties are exact
UNBOUNDED = 1 << 40
DEAREST_STEP = 10**13  # in those units; beyond it a long action's cost would overflow
ACTIONS_AT_ONCE = 1 << 13

# The steps worth trying on one lever. Zero is always among them.
Axis = range | tuple[int, ...]


@dataclass(frozen=True)
class Solution:
    """What a solver found for each (target, person)."""

    steps: Ints  # (targets, people, levers); zero where nothing was found
    found: Bools
    proven: Bools  # that nothing cheaper meets the target or, if not found, that nothing does

    @classmethod
    def empty(cls, problem: "Problem") -> "Solution":
        shape = (len(problem.targets), len(problem.people))
        steps = np.zeros((*shape, len(problem.columns)), dtype=np.int64)
        return cls(steps, np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool))


class Problem:
    """One method, a batch of people (people, features), and the confidence targets to meet.

    Given an `acceptance_target`, an improvement method must meet that too, and may then set any feature.
    """

    def __init__(
        self,
        scm: SCM,
        people: Floats,
        method: Method,
        classifier: Classifier | None,
        targets: Sequence[float],
        acceptance_target: float | None = None,
    ) -> None:
        judged = method.objective == "acceptance" or acceptance_target is not None
        if judged and classifier is None:
            raise InputError("CE, CR and an acceptance target all aim at a model's acceptance, so they need a model.")
        self.scm, self.people, self.method, self.acceptance_target = scm, people, method, acceptance_target
        self.classifier = classifier if judged else None
        self.targets = np.asarray(targets, dtype=float)
        self.evidence = abduct(scm, people)
        self.names = scm.features if judged else scm.causes
        self.columns = [scm.features.index(name) for name in self.names]
        levers = [scm.levers[name] for name in self.names]
        self.step = np.array([lever.step for lever in levers], dtype=float)
        self.whole = np.array([lever.whole for lever in levers])
        self.step_cost = np.array([round(lever.step * lever.weight / COST_UNIT) for lever in levers])
        for name, cost in zip(self.names, self.step_cost.tolist(), strict=True):
            if not 1 <= cost <= DEAREST_STEP:
                raise InputError(f"A step of {name} must cost from {COST_UNIT:g} to {DEAREST_STEP * COST_UNIT:g}.")
        self.paid_steps = np.array([1 if lever.nominal else UNBOUNDED for lever in levers])
        self.low, self.high = np.array([(lever.low, lever.high) for lever in levers]).T
        self.origin = people[:, self.columns]
        self._starts_outside = bool(((self.origin < self.low) | (self.origin > self.high)).any())
        self.fewest = np.ceil((self.low - self.origin) / self.step - 1e-9).clip(-UNBOUNDED, 0).astype(np.int64)
        self.most = np.floor((self.high - self.origin) / self.step + 1e-9).clip(0, UNBOUNDED).astype(np.int64)
        self.fewest *= [not lever.frozen and lever.direction <= 0 for lever in levers]
        self.most *= [not lever.frozen and lever.direction >= 0 for lever in levers]

    def cost(self, steps: Ints) -> Ints:
        """Σ weight · |δ|, in `COST_UNIT`s: (..., levers) → (...)."""
        return np.minimum(np.abs(steps), self.paid_steps) @ self.step_cost

    def within_bounds(self, who: Ints, steps: Ints) -> Ints:
        return np.clip(steps, self.fewest[who], self.most[who])

    def settings(self, who: Ints, steps: Ints) -> Floats:
        """The values that the steps set: (actions, features), NaN where left alone."""
        do = np.full((len(self.scm.features), len(who)), np.nan)
        for lever, column in enumerate(self.columns):
            value = self.origin[who, lever] + steps[:, lever] * self.step[lever]
            do[column] = np.where(steps[:, lever] == 0, np.nan, value.clip(self.low[lever], self.high[lever]))
        return do.T

    def confidence(self, who: Ints, steps: Ints) -> Floats:
        """The confidence of person `who[i]` taking `steps[i]`, precise enough to compare with the targets.

        It is 0 where a further acceptance target is missed.
        """
        confidence = self._in_parts(partial(self.confidence_of, near=self.targets), who, steps)
        if self.acceptance_target is not None:
            hopeful = np.flatnonzero(confidence > self.targets.min())
            score = partial(self.acceptance, near=np.array([self.acceptance_target]))
            confidence[hopeful] *= self._in_parts(score, who[hopeful], steps[hopeful]) > self.acceptance_target
        return confidence

    def each_confidence(self, who: Ints, steps: Ints) -> list[Floats]:
        """Improvement, then acceptance if there is a classifier."""
        scores = [self.improvement, *([self.acceptance] if self.classifier else [])]
        return [self._in_parts(score, who, steps) for score in scores]

    def _in_parts(self, score: Callable[..., Floats], who: Ints, steps: Ints) -> Floats:
        parts = [slice(start, start + ACTIONS_AT_ONCE) for start in range(0, len(who), ACTIONS_AT_ONCE)]
        scores = np.concatenate([np.empty(0), *(score(who[i], self.settings(who[i], steps[i])) for i in parts)])
        if self._starts_outside:  # a step that does not reach the range is no action
            values, slack = self.origin[who] + steps * self.step, 1e-9 * self.step
            scores *= ((steps == 0) | ((values >= self.low - slack) & (values <= self.high + slack))).all(axis=1)
        return scores

    def confidence_of(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        """The method's own confidence in any actions, on the lattice or off it."""
        return (self.improvement if self.method.objective == "improvement" else self.acceptance)(who, do, near)

    def improvement(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        gamma = individual_improvement if self.method.knowledge == "individual" else subpopulation_improvement
        return gamma(self.scm, self.evidence, who, do, near)

    def acceptance(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        assert self.classifier is not None
        if self.method.knowledge == "none":
            return naive_acceptance(self.classifier, self.evidence, who, do)
        if self.method.knowledge == "individual":
            return individual_acceptance(self.scm, self.classifier, self.evidence, who, do, near)
        return subpopulation_acceptance(self.scm, self.classifier, self.evidence, who, do, near)

    @property
    def confidence_is_exact(self) -> bool:
        if self.method.knowledge != "subpopulation":
            return self.method.knowledge == "none" or self.scm.has_few_worlds
        return self.scm.is_catalogued if self.classifier is None else subpopulation_is_exact(self.scm, self.classifier)

    def axes(self, person: int) -> tuple[Axis, ...]:
        """For each lever, a set of steps that is sure to contain an optimal one."""
        return tuple(self._axis(person, lever) for lever in range(len(self.columns)))

    def _axis(self, person: int, lever: int) -> Axis:
        fewest, most = int(self.fewest[person, lever]), int(self.most[person, lever])
        column = self.columns[lever]
        # A feature that moves no other matters only through the classifier. One step either way is always
        # worth trying, since it holds the feature in place.
        name = self.names[lever]
        improves = self.method.objective == "improvement" and name in self.scm.causes
        if self.method.knowledge == "none" or not (improves or self.scm.moves_a_feature(name)):
            if isinstance(self.classifier, LinearClassifier):
                helps = self.classifier.weights[column]
                return range(fewest if helps < 0 else max(fewest, -1), (most if helps > 0 else min(most, 1)) + 1)
            if isinstance(self.classifier, ForestClassifier):
                origin, step = self.origin[person, lever], self.step[lever]
                beside = np.floor((self.classifier.cuts[column] - origin) / step).astype(np.int64)
                steps = np.unique(beside[:, None] + np.arange(-1, 3))
                cell = self.classifier.cell(column, origin + steps * step)
                enters_cell = cell != self.classifier.cell(column, origin + (steps - np.sign(steps)) * step)
                return tuple(k for k in sorted({-1, 0, 1, *steps[enters_cell].tolist()}) if fewest <= k <= most)
        return range(fewest, most + 1)
