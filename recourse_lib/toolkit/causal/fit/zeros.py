"""An amount that is often zero, such as a debt, is two nodes: whether there is any, and if so how much."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.papers.causal.mechanisms import Mechanism, Transformed

OFTEN = 0.05  # of the rows
FEWEST_AMOUNTS = 30


def flag_of(amount: str) -> str:
    return f"{amount} > 0"


def is_often_zero(observed: Floats) -> bool:
    return bool(observed.min() == 0 and (observed == 0).mean() >= OFTEN and (observed > 0).sum() >= FEWEST_AMOUNTS)


@dataclass(frozen=True)
class OrZero:
    """The `amount` where the `flag` is 1. Otherwise the equation gives a level `far_below` all others, which means 0.

    Someone at zero has shown nothing of their noise, and gets the typical amount if the flag turns.
    """

    amount: Transformed
    flag: str
    far_below: float

    def __call__(self, /, **parents: Floats) -> Floats:
        return np.where(parents.pop(self.flag) == 1, self.amount.equation(**parents), self.far_below)

    def __str__(self) -> str:
        return str(self.amount.equation)

    def transform(self, inside: Floats) -> Floats:
        return np.where(inside < self.far_below / 2, 0, self.amount.transform(inside))

    def inverse(self, value: Floats) -> Floats:
        return np.where(value == 0, self.far_below, self.amount.inverse(value))

    def mechanism(self) -> Mechanism:
        return Transformed(self, self.amount.noise, self.transform, self.inverse)
