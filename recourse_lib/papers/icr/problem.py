"""The search problem, the study's equation 5: the cheapest action whose confidence is above a target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats, InputError, Ints
from recourse_lib.base.models.arrays import Classifier
from recourse_lib.base.schema.steps import StepLattice
from recourse_lib.papers.causal import SCM, abduct
from recourse_lib.papers.classifiers.fast_paths import ForestClassifier, LinearClassifier
from recourse_lib.papers.icr.confidence import acceptance, improvement
from recourse_lib.papers.icr.methods import Method

ACTIONS_AT_ONCE, VALUES_AT_ONCE = 1 << 13, 1 << 22

# The steps worth trying on one feature. Zero is always among them.
Axis = range | tuple[int, ...]


@dataclass(frozen=True)
class Solution:
    """What a solver found for each (target, person)."""

    steps: Ints  # (targets, people, features); zero where nothing was found
    found: Bools
    proven: Bools  # that nothing cheaper meets the target or, if not found, that nothing does

    @classmethod
    def empty(cls, problem: "Problem") -> "Solution":
        shape = (len(problem.targets), len(problem.people))
        steps = np.zeros((*shape, len(problem.lattice.columns)), dtype=np.int64)
        return cls(steps, np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool))


class Problem:
    """One method, a batch of people (people, features), and the confidence targets to meet.

    Given an `acceptance_target`, an improvement method must meet that too, and may then set any feature.
    With `ends`, the ends of the ranges are actions even where they are off the lattice.
    `outcomes` holds y for those whose y is known, and NaN for the others. Only individual reasoning uses it.
    """

    def __init__(
        self,
        scm: SCM,
        people: Floats,
        method: Method,
        classifier: Classifier | None,
        targets: Sequence[float],
        acceptance_target: float | None = None,
        *,
        ends: bool = False,
        outcomes: Floats | None = None,
    ) -> None:
        judged = method.objective == "acceptance" or acceptance_target is not None
        if judged and classifier is None:
            raise InputError("CE, CR and an acceptance target all aim at a model's acceptance, so they need a model.")
        self.scm, self.people, self.method, self.acceptance_target = scm, people, method, acceptance_target
        self.classifier = classifier if judged else None
        self.targets = np.asarray(targets, dtype=float)
        self.outcomes = outcomes if method.knowledge == "individual" else None
        self.evidence = abduct(scm, people, self.outcomes)
        self.lattice = StepLattice(scm.schema, scm.variables if judged else scm.causes, people, ends=ends)
        values_an_action = len(scm.nodes) * (scm.most_worlds if scm.has_few_worlds else 1)
        self._at_once = int(np.clip(VALUES_AT_ONCE // values_an_action, 1, ACTIONS_AT_ONCE))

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

    def _in_parts(self, score: Callable[..., Any], who: Ints, steps: Ints) -> Floats:
        parts = [slice(start, start + self._at_once) for start in range(0, len(who), self._at_once)]
        scores = np.concatenate([np.empty(0), *(score(who[i], self.lattice.settings(who[i], steps[i])) for i in parts)])
        return scores * self.lattice.reaches_range(who, steps) if self.lattice.starts_outside else scores

    def confidence_of(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        """The method's own confidence in any actions, on the lattice or off it."""
        return (self.improvement if self.method.objective == "improvement" else self.acceptance)(who, do, near)

    def improvement(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        gamma = improvement.individual if self.method.knowledge == "individual" else improvement.subpopulation
        return gamma(self.scm, self.evidence, who, do, near)

    def acceptance(self, who: Ints, do: Floats, near: Floats | None = None) -> Floats:
        assert self.classifier is not None
        if self.method.knowledge == "none":
            return acceptance.naive(self.classifier, self.evidence, who, do)
        eta = acceptance.individual if self.method.knowledge == "individual" else acceptance.subpopulation
        return eta(self.scm, self.classifier, self.evidence, who, do, near)

    @property
    def confidence_is_exact(self) -> bool:
        if self.method.knowledge != "subpopulation":
            return self.method.knowledge == "none" or self.scm.has_few_worlds
        return acceptance.is_exact(self.scm, self.classifier) if self.classifier else self.scm.smooth

    def axes(self, person: int) -> tuple[Axis, ...]:
        """For each feature, a set of steps that is sure to contain an optimal one."""
        return tuple(self._axis(person, feature) for feature in range(len(self.lattice.columns)))

    def _axis(self, person: int, feature: int) -> Axis:
        fewest, most = int(self.lattice.fewest[person, feature]), int(self.lattice.most[person, feature])
        column = self.lattice.columns[feature]
        # A feature that moves no other matters only through the classifier. The shortest action either way is
        # always worth trying, since it keeps the feature from following its parents.
        name, (down, up) = self.lattice.names[feature], self.lattice.nearest(person, feature)
        improves = self.method.objective == "improvement" and name in self.scm.causes
        if self.method.knowledge == "none" or not (improves or self.scm.moves_a_feature(name)):
            if isinstance(self.classifier, LinearClassifier):
                helps = self.classifier.weights[column]
                return range(fewest if helps < 0 else max(fewest, down), (most if helps > 0 else min(most, up)) + 1)
            if isinstance(self.classifier, ForestClassifier):
                origin, step = self.lattice.origin[person, feature], self.lattice.step[feature]
                beside = np.floor((self.classifier.cuts[column] - origin) / step).astype(np.int64)
                steps = np.unique(beside[:, None] + np.arange(-1, 3))
                cell = self.classifier.cell(column, origin + steps * step)
                enters_cell = cell != self.classifier.cell(column, origin + (steps - np.sign(steps)) * step)
                worth = {down, 0, up, *steps[enters_cell].tolist()}
                return tuple(k for k in sorted(worth) if fewest <= k <= most)
        return range(fewest, most + 1)
