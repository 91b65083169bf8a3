"""C-CHVAE (Pawelczyk, Broelemann and Kasneci, 2020): random search around the person's latent code."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import Differentiable
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream, streams_by_row
from recourse_lib.generators.latent.autoencoder import STANDARD, Autoencoder, Net
from recourse_lib.generators.latent.training import Batch, Training
from recourse_lib.generators.recourses import Recourses

FINAL_BETA = 0.3
SHELL_WIDTH = 0.1
SHELL_LIMIT = 1000
SHELLS_AT_ONCE = 5


def _loss(autoencoder: Autoencoder, helpers: list[Net], batch: Batch) -> Floats:
    code, xp = autoencoder.encode(batch.rows, batch.xp), batch.xp
    misfit = autoencoder.misfit(code.draw(batch.normals, xp), batch.rows, xp)
    return misfit + FINAL_BETA * batch.done * code.divergence(STANDARD, xp)


@dataclass(frozen=True)
class Cchvae:
    """The autoencoder varies the mutable columns, and its decoder is given the frozen ones."""

    TRAINING: ClassVar[Training] = Training(widths=(32, 16, 4), rate=1e-3, batch=32, epochs=5)

    autoencoder: Autoencoder
    samples: int = 300  # in each shell

    @classmethod
    def train(cls, schema: Schema, rows: Floats, labels: Floats, seed: int, training: Training) -> "Cchvae":
        """Minimise the reconstruction error + β·KL(q(z | x) ‖ N(0, I)), with β rising from 0 to 0.3."""
        from recourse_lib.generators.latent.gradients import train

        schema.require_free("cchvae", numbers=False)
        rng = stream(seed, "cchvae")
        start = Autoencoder.draw(schema, rows, ~schema.is_frozen, training.widths, rng)
        return cls(train(_loss, start, [], rows, training, rng)[0])

    def reconstruct(self, rows: Floats, labels: Floats) -> Floats:
        return self.autoencoder.decode(self.autoencoder.encode(rows).mean, rows)

    def __call__(self, model: Differentiable, schema: Schema, people: Floats, seed: int) -> Recourses:
        """Decode points in L1 shells around each code. The answer is the nearest accepted row of the first shell
        that has one. HARE's code also perturbs the frozen values that the decoder is given; this does not."""
        recourses = Recourses.none(people)
        for index, (person, rng) in enumerate(zip(people, streams_by_row(people, seed, "cchvae"), strict=True)):
            code = self.autoencoder.encode(person).mean
            for first in range(0, SHELL_LIMIT, SHELLS_AT_ONCE):
                steps = rng.standard_normal((SHELLS_AT_ONCE, self.samples, len(code)))
                radii = SHELL_WIDTH * (first + np.arange(SHELLS_AT_ONCE)[:, None] + rng.random(steps.shape[:2]))
                steps *= (radii / np.abs(steps).sum(axis=-1))[..., None]
                shells = schema.constrain(person, self.autoencoder.decode(code + steps, person))
                if len(reached := shells[model.accepts(shells).any(axis=1)]):
                    recourses.record_nearest(index, model, schema, reached[0])
                    break
        return recourses
