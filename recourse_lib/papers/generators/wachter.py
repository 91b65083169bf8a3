"""Wachter, Mittelstadt and Russell (2017): follow the model's gradient until it accepts."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.classifiers.optimisers import Adam
from recourse_lib.papers.generators.protocol import Counterfactuals, Generator

RATE = 0.01
PENALTY = 0.1
HALVINGS = 4


@dataclass(frozen=True)
class Wachter(Generator):
    """Minimise −log p(r) + λ·|r − x|₁ over the free columns with AMSGrad, and return the first accepted step.

    λ halves after each quarter of the `steps`. The HARE authors' code gives up by the clock instead.
    """

    NUMBERS_ONLY = True
    METERED: ClassVar = {"steps": 400}

    steps: int = 10_000

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        lowest, highest = schema.bounds(people)
        answers = Counterfactuals.none(people)
        who, points = np.arange(len(people)), people.copy()
        optimiser = Adam(people.shape, RATE, amsgrad=True)
        for step in range(self.steps):
            if len(who) == 0:
                break
            penalty = PENALTY / 2 ** (step * HALVINGS // self.steps)
            gradient = model.loss_gradient(points) + penalty * np.sign(points - people[who])
            points = (points + optimiser.step(gradient * schema.is_free)).clip(lowest[who], highest[who])
            if (accepted := model.accepts(points)).any():
                answers.record(who[accepted], points[accepted])
                who, points = who[~accepted], points[~accepted]
                optimiser.keep(~accepted)
        return answers
