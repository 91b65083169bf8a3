"""The rows that one person could be advised, and what each would cost them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from recourse_lib.constraints.rules import Rule
from recourse_lib.core import Bools, Floats

REPAIR_LEVELS = 30


@dataclass(frozen=True)
class Lattice:
    """Feature j keeps its `own` value, or takes k / shift[j] for a whole k from fewest[j] to most[j].

    A change costs price[j] per unit, or price[j] in all if the feature is `nominal`. The `rules` must hold too.
    """

    own: Floats
    fewest: Floats
    most: Floats
    shift: Floats
    price: Floats
    nominal: Bools
    rules: Sequence[Rule] = ()
    unknown: Bools | bool = False  # where `own` only stands in for a value that could not be read
    single: Bools | bool = False  # where a value will be kept in single precision

    @cached_property
    def alternatives(self) -> Floats:
        """The number of values that each feature can take besides its own."""
        step = (self.own * self.shift).round()
        has_own = (step / self.shift == self.own) & (self.fewest <= step) & (step <= self.most)
        return np.maximum(self.most - self.fewest + 1, 0) - has_own

    @property
    def size(self) -> float:
        return prod((self.alternatives + 1).tolist())

    def values(self, feature: int) -> Floats:
        """Its own value, then all the others."""
        others = np.arange(self.fewest[feature], self.most[feature] + 1) / self.shift[feature]
        return np.append(self.own[feature], others[others != self.own[feature]])

    def snap(self, wanted: Floats) -> Floats:
        """The nearest rows on the lattice. A person's own value is on it too, and comes back bit for bit."""
        rounded = np.minimum(np.maximum((wanted * self.shift).round(), self.fewest), self.most) / self.shift + 0.0
        stays = (np.abs(wanted - self.own) <= np.abs(wanted - rounded)) | (self.fewest > self.most)
        return np.where(stays | ((rounded - self.own) * (wanted - self.own) <= 0), self.own, rounded)

    def cost(self, rows: Floats) -> Floats:
        return (np.where(self.nominal, rows != self.own, np.abs(rows - self.own)) * self.price).sum(axis=-1)

    def obeys(self, rows: Floats) -> Bools:
        obeyed = np.ones(len(rows), dtype=bool)
        for rule in self.rules:
            obeyed &= self._holds(rule, rows)
        return obeyed

    def broken_rules(self) -> list[str]:
        """Those that the person's own row breaks."""
        return [rule.text for rule in self.rules if not self._holds(rule, self.own[None])[0]]

    def repair(self, rows: Floats, kept: Bools) -> Floats:
        """Where a row breaks a rule, the cheapest change of one more feature that repairs it, if there is one.

        Features that are `kept` (n, d) are not touched, or the repair would just take the change back.
        """
        rows = rows.copy() if self.rules else rows
        for rule in self.rules:
            broken = np.flatnonzero(~self._holds(rule, rows))
            base, least = rows[broken], np.full(len(broken), np.inf)
            for feature in (each for each in rule.columns if self.alternatives[each] and len(broken)):
                for values in self._repairs(rule, base, feature).T:
                    trial = base.copy()
                    trial[:, feature] = values
                    trial = self.snap(trial)
                    cost = self.cost(trial)
                    better = self._holds(rule, trial) & ~kept[broken, feature] & (cost < least)
                    rows[broken[better]], least[better] = trial[better], cost[better]
        return rows

    def _repairs(self, rule: Rule, rows: Floats, feature: int) -> Floats:
        if self.nominal[feature]:
            return np.tile(self.values(feature)[:REPAIR_LEVELS], (len(rows), 1))
        step = 1 / self.shift[feature]
        points = rule.turning_points(rows, feature, step * self.alternatives[feature])[:, 1:]
        return np.concatenate([points - step, points, points + step], axis=1)

    def _holds(self, rule: Rule, rows: Floats) -> Bools:
        """Exactly, for values that we advise. The person's own may miss by rounding, as 0.1 + 0.2 <= 0.3 does."""
        stays = rows == self.own
        values = np.where(self.unknown & stays, np.nan, np.where(self.single, rows.astype(np.float32), rows))
        holds, untouched = rule.holds(values), stays[:, rule.columns].all(axis=1)
        if (untouched & ~holds).any():
            holds[untouched] = rule.holds(values[untouched], leniently=True)
        return holds
