"""Two gradient methods on arrays. A search takes thousands of small steps, for which JAX's calls cost too much."""

from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.compiled import compiled

EPSILON = 1e-8


class Adam:
    """Kingma and Ba (2015), with β = (0.9, 0.999). `amsgrad` never lets the second moment fall."""

    def __init__(self, shape: tuple[int, ...], rate: float, amsgrad: bool = False) -> None:
        self.rate, self.amsgrad, self.epsilon, self.steps = rate, amsgrad, EPSILON, 0
        self.mean, self.square, self.peak = np.zeros(shape), np.zeros(shape), np.zeros(shape)

    def step(self, gradient: Floats) -> Floats:
        """What to add to the parameters."""
        self.steps += 1
        moments = self.mean.reshape(-1), self.square.reshape(-1), self.peak.reshape(-1)
        settings = -self.rate / (1 - 0.9**self.steps), 1 / (1 - 0.999**self.steps), self.epsilon
        return _adam(gradient.ravel(), *moments, self.amsgrad, settings).reshape(gradient.shape)

    def keep(self, rows: Bools) -> None:
        """Forget the other rows, whose searches have ended."""
        self.mean, self.square, self.peak = self.mean[rows], self.square[rows], self.peak[rows]


@compiled
def _adam(gradient: Floats, mean: Floats, square: Floats, peak: Floats, amsgrad: bool, settings: Any) -> Floats:
    change, (size, unbias, epsilon) = np.empty_like(mean), settings
    for at in range(len(mean)):
        mean[at] += 0.1 * (gradient[at] - mean[at])
        square[at] += 0.001 * (gradient[at] * gradient[at] - square[at])
        peak[at] = peak[at] if amsgrad and peak[at] > square[at] else square[at]
        change[at] = size * mean[at] / (np.sqrt(peak[at] * unbias) + epsilon)
    return change


class RMSprop:
    """Decay 0.99 and no momentum."""

    def __init__(self, shape: tuple[int, ...], rate: float) -> None:
        self.rate, self.square = rate, np.zeros(shape)

    def step(self, gradient: Floats) -> Floats:
        """What to add to the parameters."""
        self.square += 0.01 * (gradient * gradient - self.square)
        return -self.rate * gradient / (np.sqrt(self.square) + EPSILON)

    def keep(self, rows: Bools) -> None:
        """Forget the other rows, whose searches have ended."""
        self.square = self.square[rows]
