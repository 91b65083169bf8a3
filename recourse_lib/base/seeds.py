"""Random streams named by labels, so that no result depends on loop order, worker count or batch mates."""

import hashlib

import numpy as np

from recourse_lib.base.arrays import Floats


def derive_seed(*labels: object) -> int:
    """A 32-bit seed (the most that scikit-learn takes) that depends on the labels alone."""
    text = "\x1f".join(map(str, labels))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=4).digest(), "little")


def stream(*labels: object) -> np.random.Generator:
    return np.random.default_rng(derive_seed(*labels))


def streams_by_row(rows: Floats, *labels: object) -> list[np.random.Generator]:
    """One stream per row, seeded by the row's values rather than its position."""
    # Rounding hides last-bit differences between machines; adding 0.0 turns -0.0 into 0.0.
    return [stream(*labels, row.tolist()) for row in np.round(rows, 8) + 0.0]
