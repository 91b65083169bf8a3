"""A model is refitted on rows that include people who followed its advice. Does it honour the advice of others?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from recourse_lib.base import derive_seed
from recourse_lib.lab import Grid, Names, Results, Run, Task, experiment
from recourse_lib.papers.classifiers.catalogue import fit_classifier
from recourse_lib.studies.icr.population import Population, PopulationTask
from recourse_lib.studies.icr.repeat import AdviceTask, Followed, Repeat, advised_only, results


def _second_half(advice: Followed) -> Followed:
    half = len(advice.who) // 2
    arrays = {name: getattr(advice, name)[half:] for name in ("who", "before", "do", "after")}
    return replace(advice, **arrays, outcomes={name: each[half:] for name, each in advice.outcomes.items()})


@dataclass(frozen=True)
class FollowersTask(Task):
    """The first half of the people are a `share` of the new training rows, and the second half are judged.

    The rows are as those people ended, with their true outcome, or in the control as they were before they acted.
    """

    population: PopulationTask
    advice: tuple[AdviceTask, ...]
    share: float
    acted: bool

    def compute(self, population: Population, *advice: list[Followed]) -> Results:
        followed, half, scores = [each for own in advice for each in own], len(population.who) // 2, list[Any]()
        ordinary = [each[: max(round(half / self.share) - half, 1)] for each in population.training]
        for each in followed:
            if self.acted or not scores:
                own = (
                    (each.after, each.outcomes["gamma_obs"])
                    if self.acted
                    else (each.before, population.labels[each.who])
                )
                rows, labels = (np.concatenate([old, new[:half]]) for old, new in zip(ordinary, own, strict=True))
                refit = fit_classifier(
                    self.population.classifier, rows, labels, derive_seed(self.population.seed, "refit")
                )
            scores.append(population.classifier(refit).accepts(each.after[half:]) * 1.0)
        return results(population, list(map(_second_half, followed)), "eta_refit", scores)


@experiment("scm", "share", "acted", "seed", then=advised_only)
def followers(run: Run, *, scms: Names, methods: Names, shares: Sequence[float]) -> Grid:
    """The study's SCMs and classifiers under the corrected protocol, with the exact solver."""
    return {
        (scm, share, acted, seed): FollowersTask(
            each.population, each.advice(methods, ["exact"], [run["confidence"]]), share, acted
        )
        for scm, share, acted in product(scms, shares, (True, False))
        for seed, each in Repeat.full(run, scm, "corrected").items()
    }
