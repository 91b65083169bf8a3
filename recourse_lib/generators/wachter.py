"""Wachter, Mittelstadt and Russell (2017): follow the model's gradient until it accepts."""

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Differentiable
from recourse_lib.core.optimisers import Adam
from recourse_lib.core.schema import Schema
from recourse_lib.generators.recourses import Recourses

RATE = 0.01
PENALTY = 0.1
HALVINGS = 4
STEP_LIMIT = 10_000


def wachter(model: Differentiable, schema: Schema, people: Floats, steps: int = STEP_LIMIT) -> Recourses:
    """Minimise −log p(r) + λ·|r − x|₁ over the free columns with AMSGrad, and return the first accepted step.

    λ halves after each quarter of the `steps`. The HARE authors' code gives up by the clock instead.
    """
    schema.require_free("wachter", numbers=True)
    lowest, highest = schema.bounds(people)
    recourses = Recourses.none(people)
    who, points = np.arange(len(people)), people.copy()
    optimiser = Adam(people.shape, RATE, amsgrad=True)
    for step in range(steps):
        if len(who) == 0:
            break
        penalty = PENALTY / 2 ** (step * HALVINGS // steps)
        gradient = model.loss_gradient(points) + penalty * np.sign(points - people[who])
        points = (points + optimiser.step(gradient * schema.is_free)).clip(lowest[who], highest[who])
        if (accepted := model.accepts(points)).any():
            recourses.record(who[accepted], points[accepted])
            who, points = who[~accepted], points[~accepted]
            optimiser.keep(~accepted)
    return recourses
