"""CRUDS (Downs et al., 2020): change only the part of the latent code that carries the label."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from recourse_lib.base import Floats, stream, streams_by_row
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.classifiers.optimisers import RMSprop
from recourse_lib.papers.generators.latent.autoencoder import STANDARD, Autoencoder, Gaussian, Net
from recourse_lib.papers.generators.latent.descent import Descent
from recourse_lib.papers.generators.latent.training import Batch, LatentGenerator, gradients
from recourse_lib.papers.generators.protocol import Counterfactuals

LABEL_CODE = 2
HELPER_WIDTH = 32  # of the label's encoder and of the adversary
CODE_WEIGHT, SECRECY_WEIGHT, ADVERSARY_WEIGHT = 0.2, 110, 100
HASTE = 10  # the adversary learns this much faster than the encoder, which would otherwise just outrun it
STEPS = 2000
RATE = 0.008
DISTANCE_WEIGHT = 0.001


def _loss(autoencoder: Autoencoder, helpers: list[Net], batch: Batch) -> Floats:
    (label_encoder, prior, adversary), xp, rows, label = helpers, batch.xp, batch.rows[:, :-1], batch.rows[:, -1:]
    code = autoencoder.encode(rows, xp)
    part = Gaussian.split(label_encoder(xp.hstack([autoencoder.varied.inputs(rows), label]), xp), xp)
    z, u = code.draw(batch.normals[:, :-LABEL_CODE], xp), part.draw(batch.normals[:, -LABEL_CODE:], xp)
    total = autoencoder.misfit(xp.hstack([z, u]), rows, xp) + CODE_WEIGHT * code.divergence(STANDARD, xp)
    total += part.divergence(Gaussian.split(prior(label, xp), xp), xp)
    # Each player's term sees the other held still, so one gradient serves both.
    adversary = Net([(HASTE * weights, HASTE * bias) for weights, bias in adversary.layers], [])
    guess, attempt = batch.hold(adversary)(z, xp)[:, 0], adversary(batch.hold(z), xp)[:, 0]
    entropy = xp.logaddexp(0, guess) - guess * xp.exp(-xp.logaddexp(0, -guess))
    mistakes = xp.logaddexp(0, attempt) - attempt * label[:, 0]
    return total + SECRECY_WEIGHT * (np.log(2) - entropy) + ADVERSARY_WEIGHT * mistakes


@dataclass(frozen=True)
class Cruds(LatentGenerator):
    """A conditional-subspace autoencoder (Klys, Snell and Zemel, 2018). The decoder gets z, from which an adversary
    cannot tell the label, then u, which is encoded with the label, and the frozen columns."""

    LABELS = True

    rate: float = 5e-4
    batch: int = 128  # HARE's code has 1,024, and so takes only 25 to 560 steps
    label_encoder: Any = None

    def fit(self, schema: Schema, rows: Floats, labels: Floats, seed: int) -> Self:
        """Minimise the reconstruction error + 0.2·KL(z) + KL(u ‖ a learnt prior for the label) − 110·H(adversary),
        while the adversary minimises 100 times its cross-entropy. Each term is a mean over the batch."""
        rng, widths = stream(seed, "cruds"), self.widths_for(schema)
        start = Autoencoder.draw(schema, rows, ~schema.is_frozen, widths, rng, extra=LABEL_CODE)
        label_encoder = Net.draw([len(start.varied.column) + 1, HELPER_WIDTH, 2 * LABEL_CODE], rng)
        prior, adversary = Net.draw([1, 2 * LABEL_CODE], rng), Net.draw([widths[-1], HELPER_WIDTH, 1], rng)
        helpers = [label_encoder, prior, Net([(weights / HASTE, bias) for weights, bias in adversary.layers], [])]
        autoencoder, helpers = gradients().train(_loss, start, helpers, np.column_stack([rows, labels]), self, rng)
        return replace(self, autoencoder=autoencoder, label_encoder=helpers[0])

    def reconstruct(self, rows: Floats, labels: Floats) -> Floats:
        part = Gaussian.split(self.label_encoder(np.column_stack([self.autoencoder.varied.inputs(rows), labels])))
        return self.autoencoder.decode(np.hstack([self.autoencoder.encode(rows).mean, part.mean]), rows)

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        """Keep the person's z, start u uniform in [0, 1]², and minimise −log p(r) + 0.001·|r − x|² over u.

        HARE's code answers with the path's row of least loss, which on COMPAS is one corner for nearly everyone.
        This answers with its nearest accepted row.
        """
        starts = [rng.random(LABEL_CODE) for rng in streams_by_row(people, seed, "cruds")]
        codes = np.hstack([self.autoencoder.encode(people).mean, np.reshape(starts, (-1, LABEL_CODE))])
        moving = np.arange(codes.shape[1]) >= codes.shape[1] - LABEL_CODE
        descent = Descent(partial(RMSprop, rate=RATE), STEPS, DISTANCE_WEIGHT, power=2)
        return descent.run(model, schema, people, self.autoencoder, codes, moving)
