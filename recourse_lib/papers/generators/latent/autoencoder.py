"""A variational autoencoder of encoded rows, as plain arrays: NumPy can run it, and JAX can differentiate it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, InputError
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.features import Features

# The weight of the reconstruction error: that of Gaussian noise of about 0.3 standard deviations. On rows scaled
# from 0 to 1, as in HARE's code, most columns vary so little that the KL term wins and the code says nothing.
FIDELITY = 5.0
FEWEST_ROWS = 10

Layer = tuple[Floats, Floats]


class Net(NamedTuple):
    """Dense layers with ReLU between them. With residual `blocks`, those follow the first layer in ReLU's place."""

    layers: list[Layer]
    blocks: list[Layer]

    @classmethod
    def draw(cls, widths: Sequence[int], rng: np.random.Generator, blocks: int = 0) -> "Net":
        def layer(inputs: int, outputs: int) -> Layer:
            return rng.standard_normal((inputs, outputs)) / np.sqrt(inputs), np.zeros(outputs)

        return cls([layer(*pair) for pair in pairwise(widths)], [layer(widths[1], widths[1]) for _ in range(blocks)])

    def __call__(self, inputs: Floats, xp: Any = np) -> Floats:
        (weights, bias), *rest = self.layers
        hidden = inputs @ weights + bias
        for weights, bias in self.blocks:
            hidden = hidden + xp.maximum(hidden, 0.01 * hidden) @ weights + bias
        for weights, bias in rest:
            hidden = (hidden if self.blocks else xp.maximum(hidden, 0)) @ weights + bias
        return hidden


class Gaussian(NamedTuple):
    mean: Floats
    log_variance: Floats

    @classmethod
    def split(cls, outputs: Floats, xp: Any = np) -> "Gaussian":
        half = outputs.shape[-1] // 2
        return cls(outputs[..., :half], xp.clip(outputs[..., half:], -12, 6))

    def draw(self, normals: Floats, xp: Any) -> Floats:
        return self.mean + xp.exp(self.log_variance / 2) * normals

    def divergence(self, prior: "Gaussian", xp: Any) -> Floats:
        """KL(self ‖ prior), per row."""
        ratio = self.log_variance - prior.log_variance
        return (xp.exp(ratio) - ratio - 1 + (self.mean - prior.mean) ** 2 / xp.exp(prior.log_variance)).sum(axis=-1) / 2


STANDARD = Gaussian(np.zeros(1), np.zeros(1))


class Autoencoder(NamedTuple):
    """It encodes the `varied` columns. The decoder gets a code, and the `given` columns as they are."""

    varied: Features
    given: Features
    encoder: Net
    decoder: Net

    @classmethod
    def draw(
        cls,
        schema: Schema,
        rows: Floats,
        varied: Bools,
        widths: Sequence[int],
        rng: np.random.Generator,
        *,
        blocks: int = 0,
        extra: int = 0,
    ) -> "Autoencoder":
        """`widths` ends with that of the code. The decoder mirrors them, and takes `extra` more latent values."""
        if len(rows) < FEWEST_ROWS:
            raise InputError(f"An autoencoder needs at least {FEWEST_ROWS} complete rows of data, and has {len(rows)}.")
        own, given = Features.of(schema, rows, varied), Features.of(schema, rows, ~varied)
        *hidden, code = widths
        encoder = Net.draw([len(own.column), *hidden, 2 * code], rng, blocks)
        decoder = Net.draw([code + extra + len(given.column), *hidden[::-1], len(own.column)], rng, blocks)
        return cls(own, given, encoder, decoder)

    @property
    def code_width(self) -> int:
        """The number of latent values that the decoder takes."""
        return len(self.decoder.layers[0][0]) - len(self.given.column)

    def encode(self, rows: Floats, xp: Any = np) -> Gaussian:
        return Gaussian.split(self.encoder(self.varied.inputs(rows), xp), xp)

    def outputs(self, codes: Floats, people: Floats, xp: Any = np) -> Floats:
        given = xp.broadcast_to(self.given.inputs(people), (*codes.shape[:-1], len(self.given.column)))
        return self.decoder(xp.concatenate([codes, given], axis=-1), xp)

    def decode(self, codes: Floats, people: Floats) -> Floats:
        """Encoded rows, not yet constrained."""
        return self.varied.rows(self.outputs(codes, people), people)

    def misfit(self, codes: Floats, rows: Floats, xp: Any) -> Floats:
        return FIDELITY * self.varied.error(self.outputs(codes, rows, xp), rows, xp)
