"""Taking back as much of an accepted row's changes as leaves it accepted."""

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.schema import repair
from recourse_lib.base.schema.records import Features, cost_and_changes, snapped
from recourse_lib.toolkit.search.moves import undone
from recourse_lib.toolkit.search.trials import Asks, Trials, losses

SECTIONS = 8


def shrink(trials: Trials, rows: Floats, tolerance: float) -> Asks[None]:
    """The largest saving first, until each change is within this share of the boundary.

    `doubt` is how much of each change might still be spared. It falls eightfold with each look.
    """
    lattice, features, rows = trials.lattice, trials.lattice.features, rows.copy()
    doubt = rows - lattice.own
    while trials.left and (looks := _settle(features, rows, doubt, tolerance, trials.least)):
        tried, differs, which, feature = _shortened(features, rows, doubt, looks)
        tried = repair(lattice, tried, differs)
        scores = yield from trials.ask(tried, _bounds(features, rows, tried, which))
        _take_savings(features, rows, doubt, tried, trials.accepted(scores), which, feature)


@compiled
def _settle(features: Features, rows: Floats, doubt: Floats, tolerance: float, least: float) -> int:
    """Drop the doubt that is too small to matter, or cannot bring its row below `least`. Returns how many are left."""
    at_best = rows.copy()
    for at in range(len(rows)):
        for j in range(len(features)):
            move, size = abs(rows[at, j] - features[j].own), abs(doubt[at, j])
            if not (move > 0 and size * features[j].shift > 0.5 and size > max(tolerance, 1e-9) * move):
                doubt[at, j] = 0
            at_best[at, j] -= doubt[at, j]
    costs, looks = cost_and_changes(features, at_best)[0], 0
    for at in range(len(rows)):
        for j in range(len(features)):
            doubt[at, j] *= costs[at] < least
            looks += doubt[at, j] != 0
    return looks


@compiled
def _shortened(features: Features, rows: Floats, doubt: Floats, looks: int) -> tuple[Floats, Bools, Ints, Ints]:
    """Each row with one change cut by each eighth of its doubt; where it differs; and which row and feature it was."""
    tried, count = np.empty((looks * SECTIONS, len(features))), 0
    which, feature = np.empty(len(tried), np.int64), np.empty(len(tried), np.int64)
    for at in range(len(rows)):
        for j in range(len(features)):
            for section in range(1, 1 + SECTIONS * (doubt[at, j] != 0)):
                is_unordered = features[j].nominal and not features[j].ordered
                for k in range(len(features)):
                    tried[count, k] = rows[at, k]
                tried[count, j] -= doubt[at, j] * (1 if is_unordered else section / SECTIONS)
                which[count], feature[count] = at, j
                count += 1
    tried, differs = snapped(features, tried), np.empty(tried.shape, np.bool_)
    for at in range(len(tried)):
        for j in range(len(features)):
            differs[at, j] = tried[at, j] != rows[which[at], j]
    return tried, differs, which, feature


@compiled
def _bounds(features: Features, rows: Floats, tried: Floats, which: Ints) -> Floats:
    """A shortened row is worth asking about if it beats its own row, and is not the same as the one before."""
    before, bounds = losses(features, rows), np.zeros(len(tried))
    for at in range(len(tried)):
        for j in range(len(features)):
            if at == 0 or tried[at, j] != tried[at - 1, j]:
                bounds[at] = before[which[at]]
    return bounds


@compiled
def _take_savings(
    features: Features, rows: Floats, doubt: Floats, tried: Floats, accepted: Bools, which: Ints, feature: Ints
) -> None:
    """Each row becomes its cheapest accepted shortening. A saving that lost to a larger one keeps all its doubt."""
    loss = losses(features, tried)
    for row in range(len(rows)):
        cheapest, keeps_doubt = -1, np.zeros(len(features), np.bool_)
        for at in range(len(tried)):
            if which[at] == row and accepted[at]:
                keeps_doubt[feature[at]] = True
                if cheapest < 0 or loss[at] < loss[cheapest]:
                    cheapest = at
        for j in range(len(features)):
            if cheapest >= 0:
                rows[row, j] = tried[cheapest, j]
            if not keeps_doubt[j] or j == feature[cheapest]:
                is_unordered = features[j].nominal and not features[j].ordered
                doubt[row, j] = 0 if is_unordered else doubt[row, j] / SECTIONS


def drop_needless(trials: Trials) -> Asks[None]:
    """Until the best row is rejected without any one of its changes. Shortening one may have made another needless."""
    while (before := trials.best) is not None and trials.lattice.changes(before) > 1:
        yield from trials.ask(undone(trials.lattice, before), trials.least)
        if trials.best is before:
            return
