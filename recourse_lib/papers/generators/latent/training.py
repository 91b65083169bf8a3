"""What the latent generators share: an autoencoder, and how long and on what it is trained."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from recourse_lib.base import Floats, InputError
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.protocol import Generator

FEWEST_STEPS = 2000  # five epochs of a small table would leave it untrained


class Batch(NamedTuple):
    """What a loss is given in one step."""

    rows: Floats
    normals: Floats  # (rows, latent values)
    done: float  # the share of the training
    xp: Any  # JAX's NumPy
    hold: Callable[[Any], Any]  # stops the gradient


def gradients() -> Any:
    """The module that needs JAX, which takes a second to import, and has no wheel for some machines."""
    try:
        from recourse_lib.papers.generators.latent import gradients
    except ImportError as error:
        raise InputError(f"The latent generators need JAX and optax, which Intel Macs lack: {error}.") from None
    return gradients


@dataclass(frozen=True)
class LatentGenerator(Generator):
    ROWS = 20_000

    widths: tuple[int, ...] = (32, 16, 4)  # the encoder's hidden layers, then its code
    rate: float = 1e-3
    batch: int = 32
    epochs: int = 5
    step_limit: int = 2000
    optimiser: str = "adam"  # its name in optax
    autoencoder: Any = None

    def widths_for(self, schema: Schema) -> list[int]:
        """The widths were chosen for tables of about ten columns."""
        return [width * min(8, max(1, len(schema.columns) // 8)) for width in self.widths]

    def reconstruct(self, rows: Floats, labels: Floats) -> Floats:
        return self.autoencoder.decode(self.autoencoder.encode(rows).mean, rows)

    def batches(self, rows: int, noises: int, rng: np.random.Generator) -> tuple[np.ndarray, Floats, Floats]:
        """For each step: the numbers of its rows, their standard normals, and the share of training that is done."""
        steps = min(self.step_limit, max(FEWEST_STEPS, self.epochs * rows // self.batch))
        order = np.concatenate([rng.permutation(rows) for _ in range(1 + steps * self.batch // rows)])
        chosen = order[: steps * self.batch].reshape(steps, self.batch)
        return chosen, rng.standard_normal((steps, self.batch, noises)), np.arange(steps) / steps
