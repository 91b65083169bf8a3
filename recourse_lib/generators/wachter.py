"""Wachter, Mittelstadt and Russell (2017): follow the model's gradient until it accepts."""

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Differentiable
from recourse_lib.core.optimisers import Adam
from recourse_lib.core.schema import Schema
from recourse_lib.generators.recourses import Recourses

RATE = 0.01
PENALTY = 0.1
HALVE_EVERY = 2_500
STEP_LIMIT = 10_000


def wachter(model: Differentiable, schema: Schema, people: Floats) -> Recourses:
    """Minimise −log p(r) + λ·|r − x|₁ over the free columns with AMSGrad, and return the first accepted step.

    λ halves every 2,500 steps. The HARE authors' code gives up by the clock; this gives up after 10,000 steps.
    """
    recourses = Recourses.none(people)
    who, points = np.arange(len(people)), people.copy()
    optimiser = Adam(people.shape, RATE, amsgrad=True)
    for step in range(STEP_LIMIT):
        if len(who) == 0:
            break
        penalty = PENALTY / 2 ** (step // HALVE_EVERY)
        gradient = model.loss_gradient(points) + penalty * np.sign(points - people[who])
        points = (points + optimiser.step(gradient * schema.is_free)).clip(0, 1)
        if (accepted := model.accepts(points)).any():
            recourses.record(who[accepted], points[accepted])
            who, points = who[~accepted], points[~accepted]
            optimiser.keep(~accepted)
    return recourses
