"""Two gradient methods on arrays. A search takes thousands of small steps, for which JAX's calls cost too much."""

import numpy as np

from recourse_lib.core import Bools, Floats

EPSILON = 1e-8


class Adam:
    """Kingma and Ba (2015), with β = (0.9, 0.999). `amsgrad` never lets the second moment fall."""

    def __init__(self, shape: tuple[int, ...], rate: float, amsgrad: bool = False) -> None:
        self.rate, self.amsgrad, self.steps = rate, amsgrad, 0
        self.mean, self.square, self.peak = np.zeros(shape), np.zeros(shape), np.zeros(shape)

    def step(self, gradient: Floats) -> Floats:
        """What to add to the parameters."""
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.001 * (gradient * gradient - self.square)
        self.peak = np.maximum(self.peak, self.square) if self.amsgrad else self.square
        scale = np.sqrt(self.peak / (1 - 0.999**self.steps)) + EPSILON
        return -self.rate / (1 - 0.9**self.steps) * self.mean / scale

    def keep(self, rows: Bools) -> None:
        """Forget the other rows, whose searches have ended."""
        self.mean, self.square, self.peak = self.mean[rows], self.square[rows], self.peak[rows]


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
