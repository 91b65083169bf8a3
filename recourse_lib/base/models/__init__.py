"""Models as the algorithms see them. `adapter` alone calls a caller's model."""

from typing import Protocol

from recourse_lib.base import Bools, Floats


class Scorer(Protocol):
    """What a generator or a policy may ask of a model, about encoded rows (..., d)."""

    def accepts(self, rows: Floats) -> Bools: ...

    def probability(self, rows: Floats) -> Floats: ...

    def loss_gradient(self, rows: Floats) -> Floats:
        """The gradient of −log p(accept) at each row, (..., d)."""
