"""C-CHVAE (Pawelczyk, Broelemann and Kasneci, 2020): random search around the person's latent code."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from recourse_lib.base import Floats, stream, streams_by_row
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.latent.autoencoder import STANDARD, Autoencoder, Net
from recourse_lib.papers.generators.latent.training import Batch, LatentGenerator, gradients
from recourse_lib.papers.generators.protocol import Counterfactuals

FINAL_BETA = 0.3
SHELL_WIDTH = 0.1
SHELL_LIMIT = 1000
SHELLS_AT_ONCE = 5


def _loss(autoencoder: Autoencoder, helpers: list[Net], batch: Batch) -> Floats:
    code, xp = autoencoder.encode(batch.rows, batch.xp), batch.xp
    misfit = autoencoder.misfit(code.draw(batch.normals, xp), batch.rows, xp)
    return misfit + FINAL_BETA * batch.done * code.divergence(STANDARD, xp)


@dataclass(frozen=True)
class Cchvae(LatentGenerator):
    """The autoencoder varies the mutable columns, and its decoder is given the frozen ones."""

    METERED: ClassVar = {"samples": 50}  # few in each shell leave evaluations for many shells

    samples: int = 300  # in each shell

    def fit(self, schema: Schema, rows: Floats, labels: Floats, seed: int) -> Self:
        """Minimise the reconstruction error + β·KL(q(z | x) ‖ N(0, I)), with β rising from 0 to 0.3."""
        rng = stream(seed, "cchvae")
        start = Autoencoder.draw(schema, rows, ~schema.is_frozen, self.widths_for(schema), rng)
        return replace(self, autoencoder=gradients().train(_loss, start, [], rows, self, rng)[0])

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        """Decode points in L1 shells around each code. The answer is the nearest accepted row of the first shell
        that has one. HARE's code also perturbs the frozen values that the decoder is given; this does not."""
        answers = Counterfactuals.none(people)
        for index, (person, rng) in enumerate(zip(people, streams_by_row(people, seed, "cchvae"), strict=True)):
            code = self.autoencoder.encode(person).mean
            for first in range(0, SHELL_LIMIT, SHELLS_AT_ONCE):
                steps = rng.standard_normal((SHELLS_AT_ONCE, self.samples, len(code)))
                radii = SHELL_WIDTH * (first + np.arange(SHELLS_AT_ONCE)[:, None] + rng.random(steps.shape[:2]))
                steps *= (radii / np.abs(steps).sum(axis=-1))[..., None]
                shells = schema.constrain(person, self.autoencoder.decode(code + steps, person))
                if len(reached := shells[model.accepts(shells).any(axis=1)]):
                    answers.record_nearest(index, model, schema, reached[0])
                    break
        return answers
