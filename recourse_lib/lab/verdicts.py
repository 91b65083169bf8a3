"""Verdicts on a claim: does its direction hold, and do the numbers match?"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

NOT_ASSESSED = "not assessed"


def half_width(sd: Any, count: Any) -> Any:
    """Half of the 95% t interval for a mean of `count` values with sample deviation `sd`. NaN for one value."""
    return stdtrit(count - 1.0, 0.975) * sd / np.sqrt(count)


@dataclass(frozen=True)
class Interval:
    """A mean difference, signed so that the claim says it is positive, with its 95% interval."""

    mean: float
    half_width: float

    @classmethod
    def of(cls, differences: pd.Series) -> "Interval":
        """From one paired difference per repeat. A missing one makes the interval missing too."""
        spread = half_width(differences.std(skipna=False), len(differences))
        return cls(float(differences.mean(skipna=False)), float(spread))

    @property
    def direction(self) -> str:
        if self.mean - self.half_width > 0:
            return "supported"
        return "contradicted" if self.mean + self.half_width < 0 else "inconclusive"

    def __str__(self) -> str:
        spread = "" if np.isnan(self.half_width) else f" ± {self.half_width:.3f}"
        return "no estimate" if np.isnan(self.mean) else f"{round(self.mean, 3) + 0.0:+.3f}{spread}"


def intervals(differences: pd.Series, by: str | list[str]) -> pd.Series:
    """An interval for each group of a Series whose index has the level `seed`. Other levels are averaged first."""
    levels = [by] if isinstance(by, str) else by
    per_repeat = differences.groupby([*levels, "seed"], sort=False).mean(skipna=False)
    return per_repeat.groupby(by, sort=False).agg(Interval.of).astype(object)


@dataclass(frozen=True)
class Check:
    """One comparison with the paper's numbers, against a limit fixed in `params/`."""

    name: str
    value: float
    limit: float
    at_least: bool = False

    @property
    def met(self) -> bool:
        return bool(self.value >= self.limit if self.at_least else self.value <= self.limit)

    def __str__(self) -> str:
        return f"{self.name} {self.value:.3f} ({'min' if self.at_least else 'max'} {self.limit:g})"


@dataclass(frozen=True)
class Verdict:
    """`effects` holds the claimed effect under each setting, the paper's own setting first."""

    claim: str
    measure: str
    paper: float | None
    effects: dict[str, Interval]
    checks: list[Check] = field(default_factory=list)
    assess: bool = True

    def direction(self, setting: str) -> str:
        return self.effects[setting].direction if self.assess else NOT_ASSESSED

    @property
    def numbers(self) -> str:
        if not self.assess:
            return NOT_ASSESSED
        if not self.checks:
            return "none published"
        return "close" if all(check.met for check in self.checks) else "different"

    def record(self) -> dict[str, Any]:
        """The verdict as plain text fields, for the scorecard."""
        return {
            "claim": self.claim,
            "measure": self.measure,
            "paper": "none" if self.paper is None else f"{self.paper:+.3f}",
            "effects": [
                {"setting": setting, "effect": str(effect), "direction": self.direction(setting)}
                for setting, effect in self.effects.items()
            ],
            "numbers": self.numbers,
            "checks": [str(check) for check in self.checks],
            "misses": [str(check) for check in self.checks if not check.met],
        }
