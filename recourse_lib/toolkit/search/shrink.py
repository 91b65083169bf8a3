"""Taking back as much of an accepted row's changes as leaves it accepted."""

import numpy as np

from recourse_lib.base import Floats
from recourse_lib.toolkit.search.moves import Moves, moved, undone
from recourse_lib.toolkit.search.trials import Asks, Trials

SECTIONS = np.arange(1, 9) / 8


def shrink(trials: Trials, rows: Floats, tolerance: float) -> Asks[None]:
    """The largest saving first, until each change is within this share of the boundary.

    `doubt` is how much of each change might still be spared. It falls eightfold with each look.
    """
    lattice, rows = trials.lattice, rows.copy()
    doubt, unordered = rows - lattice.own, lattice.nominal & np.logical_not(lattice.ordered)
    while trials.left and (doubt := _worth_a_look(trials, rows, doubt, tolerance)).any():
        which, feature = np.repeat(np.nonzero(doubt), len(SECTIONS), axis=1)
        share = np.where(unordered[feature], 1, np.resize(SECTIONS, len(which)))
        tried = moved(lattice, rows[which], Moves(feature, rows[which, feature] - share * doubt[which, feature]))
        repeated = np.append(False, (tried[1:] == tried[:-1]).all(axis=1))
        scores = yield from trials.ask(tried, np.where(repeated, 0, trials.loss(rows)[which]))
        good = np.flatnonzero(trials.accepted(scores))
        cheapest_first = good[np.argsort(trials.loss(tried[good]), kind="stable")]
        taken = cheapest_first[np.unique(which[cheapest_first], return_index=True)[1]]
        # A saving that worked, but lost to a larger one, keeps all its doubt for the next look.
        passed_over = np.zeros(doubt.shape, dtype=bool)
        passed_over[which[good], feature[good]] = True
        passed_over[which[taken], feature[taken]] = False
        rows[which[taken]] = tried[taken]
        doubt = np.where(passed_over, doubt, doubt * ~unordered / len(SECTIONS))


def _worth_a_look(trials: Trials, rows: Floats, doubt: Floats, tolerance: float) -> Floats:
    lattice, size = trials.lattice, np.abs(doubt)
    moves = np.abs(rows - lattice.own)
    matters = (moves > 0) & (size * lattice.grid.shift > 0.5) & (size > max(tolerance, 1e-9) * moves)
    could_win = lattice.cost(rows - doubt * matters) < trials.least
    return doubt * matters * could_win[:, None]


def drop_needless(trials: Trials) -> Asks[None]:
    """Until the best row is rejected without any one of its changes. Shortening one may have made another needless."""
    while (before := trials.best) is not None and trials.lattice.changes(before) > 1:
        yield from trials.ask(undone(trials.lattice, before), trials.least)
        if trials.best is before:
            return
