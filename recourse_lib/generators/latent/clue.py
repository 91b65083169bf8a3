"""CLUE (Antorán et al., 2021): gradient descent on the person's latent code."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Differentiable
from recourse_lib.core.optimisers import Adam
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream
from recourse_lib.generators.latent.autoencoder import STANDARD, Autoencoder, Net
from recourse_lib.generators.latent.descent import Descent
from recourse_lib.generators.latent.training import Batch, Training
from recourse_lib.generators.recourses import Recourses

BLOCKS = 2  # with the first layer, a depth of three
STEPS = 400
RATE = 0.5
DISTANCE_WEIGHT = 4  # over the number of columns


def _loss(autoencoder: Autoencoder, helpers: list[Net], batch: Batch) -> Floats:
    code, xp = autoencoder.encode(batch.rows, batch.xp), batch.xp
    return autoencoder.misfit(code.draw(batch.normals, xp), batch.rows, xp) + code.divergence(STANDARD, xp)


@dataclass(frozen=True)
class Clue:
    """The autoencoder varies every column. Its inputs are standardised, and so its blocks have no batch norm."""

    TRAINING: ClassVar[Training] = Training(widths=(10, 12), rate=1e-3, batch=64, epochs=5, optimiser="radam")

    autoencoder: Autoencoder

    @classmethod
    def train(cls, schema: Schema, rows: Floats, labels: Floats, seed: int, training: Training) -> "Clue":
        """Minimise the reconstruction error + KL(q(z | x) ‖ N(0, I)) with RAdam."""
        from recourse_lib.generators.latent.gradients import train

        schema.require_free("clue", numbers=False)
        rng, every = stream(seed, "clue"), np.ones(rows.shape[1], dtype=bool)
        start = Autoencoder.draw(schema, rows, every, training.widths, rng, blocks=BLOCKS)
        return cls(train(_loss, start, [], rows, training, rng)[0])

    def reconstruct(self, rows: Floats, labels: Floats) -> Floats:
        return self.autoencoder.decode(self.autoencoder.encode(rows).mean, rows)

    def __call__(self, model: Differentiable, schema: Schema, people: Floats, seed: int) -> Recourses:
        """Minimise −log p(r) + (4/d)·|r − x|₁ from the person's code, and return the path's nearest accepted row.

        CLUE's paper minimises the model's uncertainty, which a confident rejection does too; so this aims at
        acceptance. HARE's code starts everyone at z = 0.
        """
        descent = Descent(partial(Adam, rate=RATE), STEPS, DISTANCE_WEIGHT / people.shape[1], power=1)
        return descent.run(model, schema, people, self.autoencoder, self.autoencoder.encode(people).mean)
