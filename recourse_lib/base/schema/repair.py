"""Turning rows that are on a lattice's grid into rows that also keep to its groups, rules and number of changes."""

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.schema.lattice import Lattice
from recourse_lib.base.schema.rules import Rule

REPAIR_LEVELS = 60


def repair(lattice: Lattice, rows: Floats, kept: Bools) -> Floats:
    """Make each group agree. Where a row breaks a rule, add the cheapest change of one feature that mends it.

    Features that are `kept` (n, d) are not touched, or the repair would just take the change back.
    """
    if not (lattice.rules or lattice.groups or lattice.together):
        return rows
    rows = _agree(lattice, rows.copy(), kept)
    for _ in lattice.rules:  # one repair may break an earlier rule
        before = rows.copy()
        for rule in lattice.rules:
            _mend(lattice, rule, rows, kept | (rows != before))
        if not (mended := rows != before).any():
            break
        kept = kept | mended
    return rows


def nearest_allowed(lattice: Lattice, wanted: Floats) -> Floats:
    """For any rows (n, d). A rule is repaired with a feature that was left alone if one will do, or may stay broken."""
    rows = _largest_changes(lattice, lattice.snap(wanted))
    return repair(lattice, repair(lattice, rows, rows != lattice.own), np.zeros(rows.shape, dtype=bool))


def _largest_changes(lattice: Lattice, rows: Floats) -> Floats:
    """Of each row, as many changes as are allowed, by their share of the feature's range."""
    if lattice.max_features >= len(lattice.own):
        return rows
    rows = _agree(lattice, rows.copy(), rows != lattice.own)
    distance = np.abs(rows - lattice.own) * lattice.grid.shift / np.maximum(lattice.alternatives, 1)
    sizes = np.zeros(rows.shape)
    np.maximum.at(sizes.T, lattice.leader, np.where(lattice.nominal, rows != lattice.own, distance).T)
    counts = np.ones(len(lattice.own))
    for columns in lattice.together:
        counts[columns[0]] = len(columns)
    order = np.argsort(-sizes * (counts <= lattice.max_features), axis=1, kind="stable")
    kept = np.empty(rows.shape, dtype=bool)
    np.put_along_axis(kept, order, counts[order].cumsum(axis=1) <= lattice.max_features, axis=1)
    return np.where(kept[:, lattice.leader], rows, lattice.own)


def _agree(lattice: Lattice, rows: Floats, kept: Bools) -> Floats:
    """In place: one level for each group of dummies, and one step for features that change together.

    What is `kept` wins, then a new level or the longest step. A group that cannot have its level stays as it was.
    """
    for columns, may_be_empty in lattice.groups:
        own, wanted = lattice.own[columns], rows[:, columns]
        claims = (wanted == 1) * (1 + (own != 1) + 2 * kept[:, columns])
        chosen = (np.arange(len(columns)) == claims.argmax(axis=1)[:, None]) & (claims > 0)
        possible = ((chosen == own) | lattice.admits(chosen * 1.0, columns)).all(axis=1)
        possible &= (may_be_empty | chosen.any(axis=1)) & (wanted != own).any(axis=1)
        rows[:, columns] = np.where(possible[:, None], chosen, own)
    for columns in lattice.together:
        steps = lattice.grid.steps(rows[:, columns], columns).round()
        longest = np.lexsort((np.abs(steps), kept[:, columns]))[:, -1:]
        rows[:, columns] = lattice.grid.at(np.take_along_axis(steps, longest, axis=1), columns)
    return rows


def _mend(lattice: Lattice, rule: Rule, rows: Floats, kept: Bools) -> None:
    broken = np.flatnonzero(~lattice.holds(rule, rows))
    before, least = rows[broken], np.full(len(broken), np.inf)
    # A dummy is turned off by turning on another of its group.
    features = np.flatnonzero(np.isin(lattice.leader, lattice.leader[rule.columns]) & (lattice.alternatives > 0))
    for feature in features.tolist() if len(broken) else ():
        for values in _repairs(lattice, rule, lattice.derive(before), feature).T:
            trial = before.copy()
            trial[:, feature] = values
            trial = _agree(lattice, lattice.snap(trial), trial != before)
            cost = lattice.cost(trial)
            better = lattice.holds(rule, trial) & ~(kept[broken] & (trial != before)).any(axis=1) & (cost < least)
            rows[broken[better]], least[better] = trial[better], cost[better]


def _repairs(lattice: Lattice, rule: Rule, rows: Floats, feature: int) -> Floats:
    if lattice.nominal[feature]:
        return np.tile(lattice.values(feature)[:REPAIR_LEVELS], (len(rows), 1))
    step = 1 / lattice.grid.shift[feature]
    points = rule.turning_points(rows, feature, step * lattice.alternatives[feature])[:, 1:]
    return np.concatenate([points - step, points, points + step], axis=1)
