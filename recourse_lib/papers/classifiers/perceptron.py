"""The ICR study's MLP. It takes the very steps of scikit-learn's `MLPClassifier`, in a sixth of the time."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.base.models.arrays import ArrayModel
from recourse_lib.papers.classifiers.network import Network
from recourse_lib.papers.classifiers.optimisers import EPSILON, Adam

HIDDEN, PENALTY = (10, 10, 5), 1e-5
RATE, BATCH_SIZE, EPOCHS, TOLERANCE, PATIENCE = 0.001, 200, 200, 1e-4, 10  # scikit-learn's defaults


@dataclass
class Perceptron(ArrayModel):
    seed: int

    def fit(self, features: Any, labels: Any) -> Self:
        rows, labels, rng = (
            np.array(features, dtype=float),
            np.array(labels, dtype=float),
            np.random.RandomState(self.seed),
        )
        widths, order = (rows.shape[1], *HIDDEN, 1), np.arange(len(rows))
        blocks = [rng.uniform(-(b := np.sqrt(6 / (i + o))), b, (i + 1) * o) for i, o in pairwise(widths)]
        penalty = PENALTY * np.concatenate([np.arange((i + 1) * o) < i * o for i, o in pairwise(widths)])  # no biases
        self.network, self.n_features_in_ = Network(widths, parameters := np.concatenate(blocks)), rows.shape[1]
        optimiser, least, stalled = Adam(parameters.shape, RATE), np.inf, 0
        for _ in range(EPOCHS):
            order, total = order[rng.permutation(len(rows))], 0.0
            for batch in (order[start : start + BATCH_SIZE] for start in range(0, len(rows), BATCH_SIZE)):
                loss, gradient = self.network.training_loss(rows.take(batch, axis=0), labels[batch])
                total += loss * len(batch) + float((shrink := penalty * parameters) @ parameters) / 2
                # scikit-learn adds ε before it corrects the second moment's bias.
                optimiser.epsilon = EPSILON / (1 - 0.999 ** (optimiser.steps + 1)) ** 0.5
                parameters += optimiser.step(gradient + shrink / len(batch))
            stalled, least = (stalled + 1) * (total / len(rows) > least - TOLERANCE), min(least, total / len(rows))
            if stalled > PATIENCE:
                break
        return self

    def probability(self, rows: Floats) -> Floats:
        return self.network.probability(rows)
