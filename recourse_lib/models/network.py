"""HARE's classifiers: a small ReLU network with a softmax over two classes, and the same with no hidden layer.

scikit-learn's MLP offers neither RMSprop, which the authors' code trains with, nor gradients by the input.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import expit

from recourse_lib.core import Bools, Floats
from recourse_lib.models.optimisers import Adam, RMSprop

LEARNING_RATE = 0.002
BATCH_SIZE = 256
EPOCHS = 20
ROWS_AT_ONCE = 4096  # keeps the layers in the processor's cache


class Network:
    """Layers of the given widths. `parameters` holds all weights and biases, layer by layer."""

    def __init__(self, widths: Sequence[int], parameters: Floats) -> None:
        self.widths, self.parameters = tuple(widths), parameters
        self.layers: list[tuple[Floats, Floats]] = []
        start = 0
        for inputs, outputs in pairwise(widths):
            block = parameters[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
            self.layers.append((block[:-1], block[-1]))
            start += block.size

    def _forward(self, rows: Floats) -> tuple[list[Floats], Floats]:
        """Each layer's input, and the margin: the logit of class 1 minus that of class 0."""
        inputs = [rows]
        for weights, bias in self.layers[:-1]:
            layer = inputs[-1] @ weights
            layer += bias
            inputs.append(np.maximum(layer, 0, out=layer))
        weights, bias = self.layers[-1]
        return inputs, inputs[-1] @ (weights[:, 1] - weights[:, 0]) + (bias[1] - bias[0])

    def _backward(self, inputs: list[Floats], error: Floats) -> list[Floats]:
        """The loss's gradient by each layer's output, given `error`, its gradient by the margin."""
        gradients = [error[:, None] * np.array([-1.0, 1.0])]
        for (weights, _), layer in zip(self.layers[:0:-1], inputs[:0:-1], strict=True):
            gradients.insert(0, (gradients[0] @ weights.T) * (layer > 0))
        return gradients

    def margin(self, rows: Floats) -> Floats:
        flat = rows.reshape(-1, self.widths[0])
        parts = [self._forward(flat[start : start + ROWS_AT_ONCE])[1] for start in range(0, len(flat), ROWS_AT_ONCE)]
        return np.concatenate([np.empty(0), *parts]).reshape(rows.shape[:-1])

    def probability(self, rows: Floats) -> Floats:
        return expit(self.margin(rows))

    def accepts(self, rows: Floats) -> Bools:
        return self.margin(rows) >= 0

    def loss_gradient(self, rows: Floats) -> Floats:
        inputs, margin = self._forward(rows.reshape(-1, self.widths[0]))
        return (self._backward(inputs, -expit(-margin))[0] @ self.layers[0][0].T).reshape(rows.shape)

    def parameter_gradient(self, rows: Floats, labels: Floats) -> Floats:
        """The gradient of the mean cross-entropy, laid out like `parameters`."""
        inputs, margin = self._forward(rows)
        gradients = self._backward(inputs, (expit(margin) - labels) / len(rows))
        parts = [((layer.T @ each).ravel(), each.sum(axis=0)) for layer, each in zip(inputs, gradients, strict=True)]
        return np.concatenate([part for pair in parts for part in pair])


def train_network(
    rows: Floats,
    labels: Floats,
    hidden: Sequence[int],
    rng: np.random.Generator,
    method: type[Adam | RMSprop] = RMSprop,
) -> Network:
    """Train from weights uniform in ±1/√(fan-in). The appendix says Adam; the authors' code uses RMSprop."""
    widths = (rows.shape[1], *hidden, 2)
    blocks = [rng.uniform(-1, 1, (inputs + 1) * outputs) / np.sqrt(inputs) for inputs, outputs in pairwise(widths)]
    network = Network(widths, np.concatenate(blocks))
    optimiser = method(network.parameters.shape, LEARNING_RATE)
    for _ in range(EPOCHS):
        order = rng.permutation(len(rows))
        for start in range(0, len(rows), BATCH_SIZE):
            batch = order[start : start + BATCH_SIZE]
            network.parameters += optimiser.step(network.parameter_gradient(rows[batch], labels[batch]))
    return network
