"""CLUE (Antorán et al., 2021): gradient descent on the person's latent code."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from recourse_lib.base import Floats, stream
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.classifiers.optimisers import Adam
from recourse_lib.papers.generators.latent.autoencoder import STANDARD, Autoencoder, Net
from recourse_lib.papers.generators.latent.descent import Descent
from recourse_lib.papers.generators.latent.training import Batch, LatentGenerator, gradients
from recourse_lib.papers.generators.protocol import Counterfactuals

BLOCKS = 2  # with the first layer, a depth of three
STEPS = 400
RATE = 0.5
DISTANCE_WEIGHT = 4  # over the number of columns


def _loss(autoencoder: Autoencoder, helpers: list[Net], batch: Batch) -> Floats:
    code, xp = autoencoder.encode(batch.rows, batch.xp), batch.xp
    return autoencoder.misfit(code.draw(batch.normals, xp), batch.rows, xp) + code.divergence(STANDARD, xp)


@dataclass(frozen=True)
class Clue(LatentGenerator):
    """The autoencoder varies every column. Its inputs are standardised, and so its blocks have no batch norm."""

    widths: tuple[int, ...] = (10, 12)
    batch: int = 64
    optimiser: str = "radam"

    def fit(self, schema: Schema, rows: Floats, labels: Floats, seed: int) -> Self:
        """Minimise the reconstruction error + KL(q(z | x) ‖ N(0, I)) with RAdam."""
        rng, every = stream(seed, "clue"), np.ones(rows.shape[1], dtype=bool)
        start = Autoencoder.draw(schema, rows, every, self.widths_for(schema), rng, blocks=BLOCKS)
        return replace(self, autoencoder=gradients().train(_loss, start, [], rows, self, rng)[0])

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        """Minimise −log p(r) + (4/d)·|r − x|₁ from the person's code, and return the path's nearest accepted row.

        CLUE's paper minimises the model's uncertainty, which a confident rejection does too; so this aims at
        acceptance. HARE's code starts everyone at z = 0.
        """
        descent = Descent(partial(Adam, rate=RATE), STEPS, DISTANCE_WEIGHT / people.shape[1], power=1)
        return descent.run(model, schema, people, self.autoencoder, self.autoencoder.encode(people).mean)
