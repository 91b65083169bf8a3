"""HARE's classifiers: a small ReLU network with a softmax over two classes, and the same with no hidden layer.

scikit-learn's MLP offers neither RMSprop, which the authors' code trains with, nor gradients by the input.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from scipy.special import expit

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.papers.classifiers.optimisers import Adam, RMSprop

LEARNING_RATE = 0.002
BATCH_SIZE = 256
EPOCHS = 20
ROWS_AT_ONCE = 128  # keeps the layers in the processor's cache


class Network:
    """Layers of the given widths. `parameters` holds each layer's (inputs + 1, outputs) weights, the biases last.

    The margin is the logit of class 1: the last layer's one output, or its second minus its first.
    """

    def __init__(self, widths: Sequence[int], parameters: Floats) -> None:
        self.widths, self.parameters = np.array(widths), parameters

    @classmethod
    def draw(cls, widths: Sequence[int], rng: np.random.Generator) -> "Network":
        """With weights uniform in ±1/√(fan-in)."""
        blocks = [rng.uniform(-1, 1, (inputs + 1) * outputs) / np.sqrt(inputs) for inputs, outputs in pairwise(widths)]
        return cls(widths, np.concatenate(blocks))

    def _by_feature(self, rows: Floats) -> Floats:
        return np.ascontiguousarray(rows.T, dtype=float).reshape(self.widths[0], -1)

    def margin(self, rows: Floats) -> Floats:
        return _run(self.parameters, self.widths, self._by_feature(rows), False).reshape(rows.shape[-2::-1]).T

    def probability(self, rows: Floats) -> Floats:
        return expit(self.margin(rows))

    def accepts(self, rows: Floats) -> Bools:
        return self.margin(rows) >= 0

    def loss_gradient(self, rows: Floats) -> Floats:
        return _run(self.parameters, self.widths, self._by_feature(rows), True).reshape(rows.shape[::-1]).T

    def training_loss(self, rows: Floats, labels: Floats) -> tuple[float, Floats]:
        """The mean cross-entropy, and its gradient, laid out like `parameters`."""
        starts = [0, *accumulate(width + 1 for width in self.widths.tolist())]
        units, errors = np.empty((2, starts[-1], len(rows)))
        units[: starts[1] - 1] = rows.T
        margin = _forward(self.parameters, self.widths, units, len(rows))
        _backward(self.parameters, self.widths, units, errors, (expit(margin) - labels) / len(rows))
        blocks = [units[a:b] @ errors[b : c - 1].T for a, b, c in zip(starts, starts[1:], starts[2:], strict=False)]
        return float(np.logaddexp(0, margin).sum() - margin @ labels) / len(rows), np.concatenate(blocks, axis=None)


# `units` and `errors` are (units, rows), so that the innermost loops run over rows. Each layer ends with a unit of 1.


@compiled
def _forward(parameters: Floats, widths: Ints, units: Floats, rows: int) -> Floats:
    """From the first layer's units, fill in the others. Returns the margins."""
    start = first_weight = 0
    for layer in range(len(widths) - 1):
        inputs, outputs, above = widths[layer], widths[layer + 1], start + widths[layer] + 1
        units[above - 1, :rows], floor = 1, 0.0 if layer < len(widths) - 2 else -np.inf
        for j in range(outputs):
            for row in range(rows):
                units[above + j, row] = parameters[first_weight + inputs * outputs + j]
            for i in range(inputs):
                weight = parameters[first_weight + i * outputs + j]
                for row in range(rows):
                    units[above + j, row] += weight * units[start + i, row]
            for row in range(rows):
                units[above + j, row] = floor if units[above + j, row] < floor else units[above + j, row]
        start, first_weight = above, first_weight + (inputs + 1) * outputs
    return units[start, :rows].copy() if widths[-1] == 1 else units[start + 1, :rows] - units[start, :rows]


@compiled
def _backward(parameters: Floats, widths: Ints, units: Floats, errors: Floats, by_margin: Floats) -> None:
    """Fill in the loss's gradient by each unit before its ReLU, given that by the margin."""
    rows, above, first_weight = len(by_margin), len(units) - widths[-1] - 1, len(parameters)
    for row in range(rows):
        errors[above, row], errors[-2, row] = -by_margin[row], by_margin[row]
    for layer in range(len(widths) - 2, -1, -1):
        inputs, outputs, start = widths[layer], widths[layer + 1], above - widths[layer] - 1
        first_weight -= (inputs + 1) * outputs
        for i in range(inputs):
            errors[start + i, :rows] = 0
            for j in range(outputs):
                weight = parameters[first_weight + i * outputs + j]
                for row in range(rows):
                    errors[start + i, row] += weight * errors[above + j, row]
            for row in range(rows if layer else 0):
                errors[start + i, row] *= units[start + i, row] > 0
        above = start


@compiled
def _run(parameters: Floats, widths: Ints, features: Floats, gradient: bool) -> Floats:
    """From (features, rows): the margins as (1, rows), or the gradient of −log p(accept) by the features."""
    result = np.empty((len(features) if gradient else 1, features.shape[1]))
    units = np.empty((widths.sum() + len(widths), ROWS_AT_ONCE))
    errors = np.empty_like(units)
    for start in range(0, features.shape[1], ROWS_AT_ONCE):
        rows = min(ROWS_AT_ONCE, features.shape[1] - start)
        for i in range(len(features)):
            block = features[i, start:]
            for row in range(rows):
                units[i, row] = block[row]
        margin = _forward(parameters, widths, units, rows)
        if gradient:
            _backward(parameters, widths, units, errors, -1 / (1 + np.exp(margin)))
        for i in range(len(result)):
            block, source = result[i, start:], errors[i] if gradient else margin
            for row in range(rows):
                block[row] = source[row]
    return result


def train_network(
    rows: Floats,
    labels: Floats,
    hidden: Sequence[int],
    rng: np.random.Generator,
    method: type[Adam | RMSprop] = RMSprop,
) -> Network:
    """The appendix says Adam; the authors' code uses RMSprop."""
    network = Network.draw((rows.shape[1], *hidden, 2), rng)
    optimiser = method(network.parameters.shape, LEARNING_RATE)
    for _ in range(EPOCHS):
        order = rng.permutation(len(rows))
        for start in range(0, len(rows), BATCH_SIZE):
            batch = order[start : start + BATCH_SIZE]
            network.parameters += optimiser.step(network.training_loss(rows.take(batch, axis=0), labels[batch])[1])
    return network
