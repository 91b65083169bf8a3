"""Gradient descent in a latent space, as CLUE and CRUDS both do it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.classifiers.optimisers import Adam, RMSprop
from recourse_lib.papers.generators.latent.autoencoder import Autoencoder
from recourse_lib.papers.generators.latent.training import gradients
from recourse_lib.papers.generators.protocol import Counterfactuals

STRETCH = 50  # steps that the model scores in one call
PATIENCE = 0.001  # a search that has no answer ends when a whole stretch lowers its loss by less


@dataclass(frozen=True)
class Descent:
    """Minimise −log p(r) + `weight`·Σ|r − x|^`power`, where r is the decoded row with the constraints enforced.

    The answer is the path's L1-nearest accepted row.
    """

    optimiser: Callable[[tuple[int, ...]], Adam | RMSprop]
    steps: int
    weight: float
    power: int

    def run(
        self,
        model: Scorer,
        schema: Schema,
        people: Floats,
        autoencoder: Autoencoder,
        codes: Floats,
        moving: Bools | bool = True,
    ) -> Counterfactuals:
        """From `codes` (people, latent), of which only the `moving` columns change."""
        pull_back, optimiser = gradients().code_gradient(autoencoder), self.optimiser(codes.shape)
        answers, who = Counterfactuals.none(people), np.arange(len(people))
        least_loss, best_rank = np.full((2, len(people)), np.inf)
        for _ in range(self.steps // STRETCH):
            if len(who) == 0:
                break
            own, path = people[who], np.empty((STRETCH, len(who), people.shape[1]))
            for rows in path:
                decoded = autoencoder.decode(codes, own)
                rows[:] = schema.constrain(own, decoded)
                change = schema.changes(own, rows)
                gradient = model.loss_gradient(rows)
                gradient += self.weight * self.power * np.sign(rows - own) * np.abs(change) ** (self.power - 1)
                # Pushing against a limit moves nothing. Many levels have no order, and so no gradient.
                gradient *= ~(schema.is_frozen | schema.is_unordered | (gradient * (decoded - rows) < 0))
                # A descent amplifies last bits, and those depend on the size of the batch.
                step = (pull_back(codes, own, gradient) * moving).astype(np.float32).astype(float)
                codes = codes + optimiser.step(step)
            sizes, scores = np.abs(schema.changes(own, path)), model.probability(path)
            loss = self.weight * (sizes**self.power).sum(axis=-1) - np.log(scores.clip(1e-300))
            rank = np.where(model.accepts(path), sizes.sum(axis=-1), np.inf).round(9)
            better = rank.min(axis=0) < best_rank[who]
            answers.record(who[better], path[rank.argmin(axis=0)[better], better])
            best_rank[who] = np.minimum(best_rank[who], rank.min(axis=0))
            hopeful = loss.min(axis=0) < least_loss[who] - PATIENCE
            # Where a model is flat, as a forest is far from its boundary, a path that still moves may yet arrive.
            hopeful |= (np.ptp(loss, axis=0) > 0) & (np.ptp(scores, axis=0) == 0)
            going = np.where(answers.found[who], better, hopeful)
            least_loss[who] = np.minimum(least_loss[who], loss.min(axis=0))
            who, codes = who[going], codes[going]
            optimiser.keep(going)
        return answers
