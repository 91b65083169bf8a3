"""The values to which a feature can be set: whole steps from an origin."""

from dataclasses import dataclass
from typing import Any

from recourse_lib.base import Floats
from recourse_lib.base.schema.records import value_at

ALL = slice(None)


@dataclass(frozen=True)
class Grid:
    """Step k of feature j is origin[j] + k / shift[j], rounded to a multiple of 1 / grain[j].

    Without an `origin` it is k / shift[j], which for a power of ten needs no rounding.
    """

    shift: Floats
    origin: Floats | None = None
    grain: Floats | None = None

    def steps(self, values: Floats, feature: Any = ALL) -> Floats:
        return (values if self.origin is None else values - self.origin[feature]) * self.shift[feature]

    def at(self, steps: Floats, feature: Any = ALL) -> Floats:
        if self.origin is None or self.grain is None:
            return steps / self.shift[feature]
        return value_at.py_func(steps, self.shift[feature], self.origin[feature], self.grain[feature])

    def between(self, low: Floats, high: Floats, feature: Any = ALL) -> tuple[Floats, Floats]:
        """Each feature's first and last step from `low` to `high`."""
        fewest, most = self.steps(low, feature).round(), self.steps(high, feature).round()
        return fewest + (self.at(fewest, feature) < low), most - (self.at(most, feature) > high)
