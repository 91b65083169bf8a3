"""The very numbers that HARE's code gives its sampler. It reseeds for each user, so all users get the same ones."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from recourse_lib.base import Floats

BLOCK = 16


class TorchNormals:
    """`torch.randn` on a processor after `torch.manual_seed(seed)`: Box and Muller's method on a Mersenne twister."""

    def __init__(self, seed: int) -> None:
        self._twister = np.random.RandomState(seed)

    def _words(self, count: int) -> Any:
        return self._twister.randint(1 << 32, size=count, dtype=np.uint32).astype(np.uint64)

    def _blocks(self, count: int) -> Floats:
        """From `count` uniforms of 24 bits. In each whole block, the first half gives radii and the second angles."""
        uniforms = self._words(count)[: count - count % BLOCK] % (1 << 24) / (1 << 24)
        radial, angular = uniforms.reshape(-1, 2, BLOCK // 2).swapaxes(0, 1)
        return _box_muller(radial, angular).swapaxes(0, 1).ravel()

    def standard_normal(self, shape: tuple[int, ...]) -> Floats:
        if (count := int(np.prod(shape))) < BLOCK:  # pair by pair, from uniforms of 53 bits
            high, low = self._words(4 * -(-count // 2)).reshape(-1, 2).T
            angular, radial = ((high << np.uint64(32) | low) % (1 << 53) / (1 << 53)).reshape(-1, 2).T
            return _box_muller(radial, angular).T.ravel()[:count].reshape(shape)
        normals = self._blocks(count)
        return (np.append(normals[: count - BLOCK], self._blocks(BLOCK)) if count % BLOCK else normals).reshape(shape)


def _box_muller(radial: Floats, angular: Floats) -> Floats:
    return np.sqrt(-2 * np.log1p(-radial)) * np.array([np.cos(2 * np.pi * angular), np.sin(2 * np.pi * angular)])


class AuthorsDraws:
    """Put before HARE, Multi-HARE or the random choice as a base class."""

    torch_seed: int
    seed: int

    def candidate_streams(self, people: Floats, seed: int) -> Sequence[Any]:
        return [TorchNormals(self.torch_seed) for _ in people]

    def pick(self, lists: list[Floats]) -> list[Floats]:
        return [own[random.Random(self.seed).randrange(len(own))] for own in lists]
