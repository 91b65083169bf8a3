"""Intervals over repeats. Each is signed so that a claim says that it is above zero."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit


def half_width(sd: Any, count: Any) -> Any:
    """Half of the 95% t interval for a mean of `count` values with sample deviation `sd`. NaN for one value."""
    return stdtrit(count - 1.0, 0.975) * sd / np.sqrt(count)


def error_bar(values: Any) -> tuple[float, float]:
    """The 95% t interval of a mean, as seaborn's `errorbar` takes it. Pass one value for each repeat."""
    interval = Interval.of(pd.Series(values).dropna())
    return interval.mean - interval.half_width, interval.mean + interval.half_width


@dataclass(frozen=True)
class Interval:
    mean: float
    half_width: float
    repeats: int

    @classmethod
    def of(cls, differences: Any) -> "Interval":
        """From one paired difference per repeat. A missing one makes the interval missing too."""
        values = np.asarray(differences, dtype=float).round(10)  # so that last bits cannot support a claim
        spread = half_width(values.std(ddof=1), len(values)) if len(values) > 1 else np.nan
        return cls(float(values.mean()), float(spread), len(values))

    @property
    def direction(self) -> str:
        if self.mean - self.half_width > 0:
            return "supported"
        return "contradicted" if self.mean + self.half_width < 0 else "inconclusive"

    @property
    def p_value(self) -> float:
        """Two-sided, against a mean of zero. 1 if there is no interval."""
        if not self.half_width > 0:
            return float(self.direction == "inconclusive")
        return float(2 * stdtr(self.repeats - 1, -abs(self.mean) / self.half_width * stdtrit(self.repeats - 1, 0.975)))

    def within(self, margin: float) -> "Interval":
        """The equivalence test: supported if all of the interval lies within ± margin, contradicted if none does."""
        return replace(self, mean=margin - abs(self.mean))

    def __str__(self) -> str:
        spread = "" if np.isnan(self.half_width) else f" ± {self.half_width:.3f}"
        return "no estimate" if np.isnan(self.mean) else f"{round(self.mean, 3) + 0.0:+.3f}{spread}"


def intervals(differences: pd.Series, by: str | list[str] | None = None, *, within: float | None = None) -> pd.Series:
    """An interval for each group of a Series whose index has the level `seed`. Other levels are averaged first.

    By default nothing is averaged: every level but `seed` makes the groups. With `within`, the claim is that each
    difference is smaller than that margin, either way.
    """
    levels = [by] if isinstance(by, str) else by or [name for name in differences.index.names if name != "seed"]
    per_repeat = differences.groupby(level=[*levels, "seed"], sort=False).mean(skipna=False)
    effects = per_repeat.groupby(level=levels, sort=False).agg(Interval.of).astype(object)
    return effects if within is None else effects.map(lambda each: each.within(within))
