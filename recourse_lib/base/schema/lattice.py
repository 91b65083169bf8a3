"""The rows that one person could be advised, and what each would cost them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.schema.derived import Derived, derive
from recourse_lib.base.schema.grid import Grid
from recourse_lib.base.schema.records import FEATURE, Features, cost_and_changes, snapped
from recourse_lib.base.schema.rules import Rule


@dataclass(frozen=True)
class Lattice:
    """Feature j keeps its `own` value, or takes a step of the `grid` from fewest[j] to most[j].

    A change costs price[j] per unit, or price[j] in all if the feature is `nominal`. The `rules` must hold too.
    Each of the `groups` of dummies is one category: its columns, and whether all of them may be 0.
    Features that change `together` take the same step, counted from their own values.
    A `derived` feature takes no step, costs nothing and is no change. Whatever a row holds there, it stands for the
    formula's value, which must be the person's own or lie from step fewest[j] to derived_most[j].
    """

    own: Floats
    fewest: Floats
    most: Floats
    grid: Grid
    price: Floats
    nominal: Bools
    rules: Sequence[Rule] = ()
    unknown: Bools | bool = False  # where `own` only stands in for a value that could not be read
    single: Bools | bool = False  # where a value will be kept in single precision
    ordered: Bools | bool = False  # where a nominal feature's levels have an order
    groups: Sequence[tuple[Ints, bool]] = ()
    codes: Mapping[int, Sequence[float]] = field(default_factory=dict)  # values that are never advised
    entry: Floats | None = None  # added to the cost of any change; it prices the way from a code to the real values
    together: Sequence[Ints] = ()
    max_features: float = np.inf  # that one row may change
    derived: Sequence[Derived] = ()
    derived_most: Mapping[int, float] = field(default_factory=dict)

    def derive(self, rows: Floats) -> Floats:
        return derive(self.derived, rows, self.own, self.unknown)

    @cached_property
    def _own_step(self) -> Floats:
        """Infinite where the person's own value is none of the allowed steps."""
        step = self.grid.steps(self.own).round()
        return np.where((self.grid.at(step) == self.own) & (self.fewest <= step) & (step <= self.most), step, np.inf)

    @cached_property
    def alternatives(self) -> Floats:
        """The number of values that each feature can take besides its own."""
        return np.maximum(self.most - self.fewest + 1, 0) - np.isfinite(self._own_step)

    @cached_property
    def leader(self) -> Ints:
        """Each feature's own position; for one that cannot change alone, the first of its group."""
        leader = np.arange(len(self.own))
        for columns in [*(columns for columns, _ in self.groups), *self.together]:
            leader[columns] = columns[0]
        return leader

    @cached_property
    def features(self) -> Features:
        """The same for compiled loops."""
        features, grid = np.zeros(len(self.own), FEATURE), self.grid
        for name in ("own", "fewest", "most", "price", "leader", "nominal", "ordered"):
            features[name] = getattr(self, name)
        features["shift"], features["counted"], features["next_dummy"] = grid.shift, True, -1
        features["origin"], features["grain"] = (0, grid.shift) if grid.origin is None else (grid.origin, grid.grain)
        features["entry"] = 0 if self.entry is None else self.entry
        for columns, _ in self.groups:
            features["counted"][columns[1:]], features["next_dummy"][columns[:-1]] = False, columns[1:]
        for at in self.derived_most:
            features["counted"][at] = False
        return features

    @cached_property
    def _levels(self) -> dict[int, tuple[Ints, Floats]]:
        """By its leader, each group's columns and the values that they can take together, the person's own first."""
        levels = {}
        for columns, may_be_empty in self.groups:
            own, others = self.own[columns], np.eye(len(columns) + may_be_empty, len(columns))
            reachable = ((others == own) | self.admits(others, columns)).all(axis=1) & (others != own).any(axis=1)
            levels[int(columns[0])] = columns, np.vstack([own, others[reachable]])
        return levels

    @cached_property
    def _choices(self) -> dict[int, int]:
        """How many values each feature or group has, if more than one."""
        leaders = sorted(set(self.leader.tolist()))
        counts = {j: len(self._levels[j][1]) if j in self._levels else int(self.alternatives[j]) + 1 for j in leaders}
        return {feature: count for feature, count in counts.items() if count > 1}

    @property
    def size(self) -> int:
        return prod(self._choices.values())

    def freezing(self, leaders: Iterable[int]) -> "Lattice":
        return replace(self, most=np.where(np.isin(self.leader, list(leaders)), self.fewest - 1, self.most))

    def rows(self, numbers: Ints) -> Floats:
        """The rows of these numbers, which run from 0, the person's own, to `size` − 1. Some may break a rule."""
        rows = np.tile(self.own, (len(numbers), 1))
        for feature, count in reversed(self._choices.items()):
            numbers, choice = np.divmod(numbers, count)
            if feature in self._levels:
                columns, levels = self._levels[feature]
                rows[:, columns] = levels[choice]
            else:
                rows[:, feature] = self._value(feature, choice)
        for columns in self.together:
            rows[:, columns] = self.grid.at(self.grid.steps(rows[:, columns], columns)[:, :1].round(), columns)
        return rows

    def values(self, feature: int) -> Floats:
        """Its own value, then all the others."""
        return self._value(feature, np.arange(int(self.alternatives[feature]) + 1))

    def _value(self, feature: int, choice: Ints) -> Floats:
        step = self.fewest[feature] + choice - 1
        return np.where(choice, self.grid.at(step + (step >= self._own_step[feature]), feature), self.own[feature])

    def snap(self, wanted: Floats) -> Floats:
        """The nearest rows on the lattice. A person's own value is on it too, and comes back bit for bit."""
        return snapped(self.features, self._flat(wanted)).reshape(wanted.shape)

    def cost(self, rows: Floats) -> Floats:
        return cost_and_changes(self.features, self._flat(rows))[0].reshape(rows.shape[:-1])[()]

    def changes(self, rows: Floats) -> Floats:
        """How many features differ from the person's. A group counts as one."""
        return cost_and_changes(self.features, self._flat(rows))[1].reshape(rows.shape[:-1])[()]

    def _flat(self, rows: Floats) -> Floats:
        return np.ascontiguousarray(rows, dtype=float).reshape(-1, len(self.own))

    @cached_property
    def has_rules(self) -> bool:
        """Whether a row on the grid can fail to obey."""
        limited = self.max_features < len(self.own)
        return bool(self.rules or self.groups or self.together or self.codes or self.derived or limited)

    def allows(self, rows: Floats) -> Bools:
        """Every constraint at once."""
        on_the_grid = self.snap(rows) == rows
        on_the_grid[:, list(self.derived_most)] = True
        return on_the_grid.all(axis=1) & self.obeys(rows)

    def obeys(self, rows: Floats) -> Bools:
        """For rows that are on the grid: the rules, groups and formulas, the number of changes, and no new code."""
        obeyed, rows = np.ones(len(rows), dtype=bool), self.derive(rows)
        for at, most in self.derived_most.items():
            steps = self.grid.steps(rows[:, at], at).round()
            obeyed &= (rows[:, at] == self.own[at]) | ((self.fewest[at] <= steps) & (steps <= most))
        if self.max_features < len(self.own):
            obeyed &= self.changes(rows) <= self.max_features
        for columns in self.together:
            obeyed &= np.ptp(self.grid.steps(rows[:, columns], columns).round(), axis=1) == 0
        for rule in self.rules:
            obeyed &= self.holds(rule, rows)
        for columns, may_be_empty in self.groups:
            count, stays = rows[:, columns].sum(axis=1), (rows[:, columns] == self.own[columns]).all(axis=1)
            obeyed &= stays | (count == 1) | (may_be_empty & (count == 0))
        for feature, codes in self.codes.items():
            obeyed &= (rows[:, feature] == self.own[feature]) | ~np.isin(rows[:, feature], codes)
        return obeyed

    def broken_rules(self) -> list[str]:
        """Those that the person's own row breaks."""
        return [rule.text for rule in self.rules if not self.holds(rule, self.own[None])[0]]

    def admits(self, dummies: Floats, columns: Ints) -> Bools:
        return (self.fewest[columns] <= dummies) & (dummies <= self.most[columns])

    def holds(self, rule: Rule, rows: Floats) -> Bools:
        """Exactly, for values that we advise. The person's own may miss by rounding, as 0.1 + 0.2 <= 0.3 does."""
        if not self.derived_most.keys().isdisjoint(rule.columns):
            rows = self.derive(rows)
        stays = rows == self.own
        values = np.where(self.unknown & stays, np.nan, np.where(self.single, rows.astype(np.float32), rows))
        holds, untouched = rule.holds(values), stays[:, rule.columns].all(axis=1)
        if (untouched & ~holds).any():
            holds[untouched] = rule.inferred or rule.holds(values[untouched], leniently=True)
        return holds
