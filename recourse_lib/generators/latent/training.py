"""How long and on what an autoencoder is trained."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from recourse_lib.core.arrays import Floats

FEWEST_STEPS = 2000  # five epochs of a small table would leave it untrained


class Batch(NamedTuple):
    """What a loss is given in one step."""

    rows: Floats
    normals: Floats  # (rows, latent values)
    done: float  # the share of the training
    xp: Any  # JAX's NumPy
    hold: Callable[[Any], Any]  # stops the gradient


@dataclass(frozen=True)
class Training:
    """`widths` are the encoder's hidden layers, then its code. No more than `step_limit` steps are taken."""

    widths: tuple[int, ...]
    rate: float
    batch: int
    epochs: int
    step_limit: int = 2000
    optimiser: str = "adam"  # its name in optax

    def widened(self, columns: int) -> "Training":
        """The widths were chosen for tables of about ten columns."""
        return replace(self, widths=tuple(width * min(8, max(1, columns // 8)) for width in self.widths))

    def batches(self, rows: int, noises: int, rng: np.random.Generator) -> tuple[np.ndarray, Floats, Floats]:
        """For each step: the numbers of its rows, their standard normals, and the share of training that is done."""
        steps = min(self.step_limit, max(FEWEST_STEPS, self.epochs * rows // self.batch))
        order = np.concatenate([rng.permutation(rows) for _ in range(1 + steps * self.batch // rows)])
        chosen = order[: steps * self.batch].reshape(steps, self.batch)
        return chosen, rng.standard_normal((steps, self.batch, noises)), np.arange(steps) / steps
