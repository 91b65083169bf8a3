"""The model that rejects PEAR's people."""

from itertools import pairwise

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.papers.classifiers.network import Network
from recourse_lib.papers.classifiers.optimisers import Adam

EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 15, 1024, 1e-3, 1e-5


def train_classifier(rows: Floats, labels: Floats, rng: np.random.Generator) -> tuple[Floats, ...]:
    """The layers of a ReLU network d → d/2 → d/3 → 1, trained on batches in which both classes are equally likely."""
    widths = (rows.shape[1], rows.shape[1] // 2, rows.shape[1] // 3, 1)
    network = Network.draw(widths, rng)
    optimiser = Adam(network.parameters.shape, LEARNING_RATE)
    chances = np.where(labels == 1, 1 / labels.sum(), 1 / (1 - labels).sum()) / 2
    for batch in rng.choice(len(rows), (EPOCHS * -(-len(rows) // BATCH_SIZE), BATCH_SIZE), p=chances):
        gradient = network.training_loss(rows[batch], labels[batch])[1]
        network.parameters += optimiser.step(gradient + WEIGHT_DECAY * network.parameters)
    parts = np.split(
        network.parameters, np.cumsum([(inputs + 1) * outputs for inputs, outputs in pairwise(widths[:-1])])
    )
    return tuple(part.reshape(-1, outputs).copy() for part, outputs in zip(parts, widths[1:], strict=True))
