"""A sweep scores each move from a few rows, and then the sets of moves that look best."""

from typing import NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.schema import Lattice, repair
from recourse_lib.toolkit.search.knapsack import frontier
from recourse_lib.toolkit.search.moves import Moves
from recourse_lib.toolkit.search.trials import NEARLY, SPARSITY, Asks, Trials

BINS = 100  # of gain; more where there are many features, each of which gains little
SETS = 15  # that are tried for each base
OVERSHOOT = 0.25  # of the whole way, since gains may add up to less than their sum
TRADES = 60


class Effects(NamedTuple):
    """Of each move from each base (bases, moves), against that base with the feature at the person's own value."""

    gains: Floats
    costs: Floats
    counts: Floats  # of changes, if those are limited
    needs: Floats  # (bases,): the sum of gains that would just be accepted


def measure(trials: Trials, bases: Floats, moves: Moves) -> Asks[Effects]:
    lattice = trials.lattice
    leaders, group = np.unique(lattice.leader[moves.features], return_inverse=True)
    without, moving = slice(len(leaders)), slice(len(leaders), None)
    reset = np.where(lattice.leader == np.append(leaders, leaders[group])[:, None], lattice.own, bases[:, None])
    rows = reset.copy()
    rows[:, len(leaders) + np.arange(len(group)), moves.features] = moves.values
    rows = repair(lattice, *(each.reshape(-1, len(lattice.own)) for each in (rows, rows != reset)))
    is_base = (rows.reshape(reset.shape) == bases[:, None]).all(axis=2)
    scores = yield from trials.ask(
        np.vstack([bases, rows]), np.append(np.full(len(bases), np.inf), np.where(is_base, 0, np.inf))
    )
    at_base, progress = np.split(trials.progress(scores), [len(bases)])
    at_base = np.nan_to_num(at_base[:, None])
    progress = np.where(is_base, at_base, progress.reshape(is_base.shape))
    progress[:, without] = np.where(np.isnan(progress[:, without]), at_base, progress[:, without])
    counts = lattice.changes(rows) if lattice.max_features < len(lattice.own) else np.zeros(len(rows))
    amounts = (each.reshape(is_base.shape) for each in (progress, lattice.cost(rows), counts))
    gains, costs, counts = (each[:, moving] - each[:, group] for each in amounts)
    needs = 1 - at_base[:, 0] + (at_base - progress[:, without]).sum(axis=1)
    return Effects(gains, np.maximum(costs, 0), np.maximum(counts, 0), needs)


def combine(trials: Trials, moves: Moves, effects: Effects) -> tuple[Floats, Bools]:
    """Rows that would be the cheapest for their gain if gains added up, and the moves that they use."""
    lattice, combined, used = trials.lattice, [], np.zeros(len(moves.values), dtype=bool)
    charge = 0 if trials.best is None else SPARSITY * trials.least
    most = int(lattice.max_features) if lattice.max_features < len(lattice.own) else 0
    for gains, costs, counts, need in zip(*effects, strict=True):
        useful = np.flatnonzero(gains > 0)
        groups, shares = lattice.leader[moves.features[useful]], gains[useful] / (max(need, 0.5) + OVERSHOOT)
        bins = BINS * (1 + len(set(groups.tolist())) // 25)
        sets = frontier(groups, costs[useful] + charge, shares, counts[useful].astype(np.int64), most, bins)
        sets = sets[sets @ costs[useful] < NEARLY * trials.least][::-1]
        which, move = np.nonzero(sets := sets[:: 1 + len(sets) // (2 * SETS)][:SETS])
        rows, move = np.tile(lattice.own, (len(sets), 1)), useful[move]
        rows[which, moves.features[move]], used[move] = moves.values[move], True
        combined.append(rows)
    return np.concatenate(combined), used


def trade(lattice: Lattice, parents: Floats, moves: Moves, loss: float, rng: np.random.Generator) -> Floats:
    """Blends of two parents with a further move, in which one change is cut or stretched to just undercut the `loss`.

    They find what helps only in company, which no sweep shows.
    """
    own, each = lattice.own, np.arange(TRADES)
    first, second = parents[rng.integers(len(parents), size=(2, TRADES))]
    rows = np.where(rng.random(first.shape) < 0.3, second, first)
    added = moves.only(rng.integers(len(moves.values), size=TRADES))
    rows[each, added.features] = added.values
    elastic = (rows != own) & ~lattice.nominal
    giver = (rng.random(rows.shape) * elastic).argmax(axis=1)
    spare = 0.99 * loss / (1 + SPARSITY * (lattice.changes(rows) - 1)) - lattice.cost(rows)
    move = rows[each, giver] - own[giver]
    stretched = np.sign(move) * np.maximum(np.abs(move) + spare / lattice.price[giver], 0)
    rows[each, giver] = own[giver] + np.where(elastic.any(axis=1), stretched, move)
    return lattice.snap(rows)
