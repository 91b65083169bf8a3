"""All use of JAX: training, and the gradient of a decoder by its code. It runs on the CPU, in double precision."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from recourse_lib.base import Floats, InputError
from recourse_lib.papers.generators.latent.autoencoder import Autoencoder, Net
from recourse_lib.papers.generators.latent.training import Batch, LatentGenerator

Loss = Callable[[Autoencoder, list[Net], Batch], Any]  # for each row
LONGEST_GRADIENT = 10
BLOCK = 16  # rows a call: JAX compiles again for every new shape


@contextmanager
def _precisely() -> Iterator[None]:
    with jax.enable_x64(True), jax.default_device(jax.devices("cpu")[0]):
        yield


@partial(jax.jit, static_argnums=(0, 1))
def _descend(loss: Loss, optimiser: str, rate: float, start: Autoencoder, helpers: Any, rows: Any, batches: Any) -> Any:
    # RAdam's first steps are plain gradient descent, which an untrained network's gradient would throw off.
    rule = optax.chain(optax.clip_by_global_norm(LONGEST_GRADIENT), getattr(optax, optimiser)(rate))

    def step(state: tuple[Any, Any], batch: tuple[Any, Any, Any]) -> tuple[tuple[Any, Any], Any]:
        (weights, moments), (chosen, normals, done) = state, batch

        def batch_loss(weights: Any) -> Any:
            autoencoder = Autoencoder(start.varied, start.given, *weights[:2])
            return loss(autoencoder, weights[2], Batch(rows[chosen], normals, done, jnp, jax.lax.stop_gradient)).mean()

        value, gradient = jax.value_and_grad(batch_loss)(weights)
        change, moments = rule.update(gradient, moments, weights)
        return (optax.apply_updates(weights, change), moments), value

    weights = (start.encoder, start.decoder, helpers)
    (trained, _), history = jax.lax.scan(step, (weights, rule.init(weights)), batches)
    return trained, history


def train(
    loss: Loss,
    start: Autoencoder,
    helpers: list[Net],
    rows: Floats,
    training: LatentGenerator,
    rng: np.random.Generator,
) -> tuple[Autoencoder, list[Net]]:
    """Minimise the loss over the autoencoder's networks and its helpers. Raises if the loss runs away."""
    batches = training.batches(len(rows), start.code_width, rng)
    with _precisely():
        result = _descend(loss, training.optimiser, training.rate, start, helpers, rows, batches)
        trained, history = jax.tree.map(np.asarray, result)
    first, last = history[0], np.median(history[-50:])
    if not (all(np.isfinite(each).all() for each in jax.tree.leaves(trained)) and last < 2 * first):
        course = f"its loss went from {first:.3g} to {last:.3g} at a learning rate of {training.rate:g}"
        raise InputError(f"The autoencoder's training diverged: {course}.")
    return Autoencoder(start.varied, start.given, *trained[:2]), trained[2]


@jax.jit
def _pull_back(autoencoder: Autoencoder, codes: Any, people: Any, gradient: Any) -> Any:
    def along(codes: Any) -> Any:
        return (autoencoder.varied.soft_rows(autoencoder.outputs(codes, people, jnp), jnp) * gradient).sum()

    return jax.grad(along)(codes)


def code_gradient(autoencoder: Autoencoder) -> Callable[[Floats, Floats, Floats], Floats]:
    """The chain rule through the decoder: (codes, people, a gradient by the decoded rows) → that by the codes."""
    with _precisely():
        held = jax.device_put(autoencoder)

    def pull_back(*arrays: Floats) -> Floats:
        count = len(arrays[0])
        blocks = (each[np.arange(count + -count % BLOCK) % count].reshape(-1, BLOCK, each.shape[1]) for each in arrays)
        with _precisely():
            return np.concatenate([_pull_back(held, *block) for block in zip(*blocks, strict=True)])[:count]

    return pull_back
