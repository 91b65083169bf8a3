"""A sweep scores each move from a few rows, and then the sets of moves that look best."""

from typing import NamedTuple

import numpy as np

from recourse_lib.base import Bools, Floats, Ints
from recourse_lib.base.compiled import compiled
from recourse_lib.base.schema import Lattice, repair
from recourse_lib.base.schema.records import Features, cost_and_changes, snapped
from recourse_lib.toolkit.search.knapsack import frontier
from recourse_lib.toolkit.search.moves import Moves
from recourse_lib.toolkit.search.trials import NEARLY, SPARSITY, Asks, Trials

BINS = 100  # of gain; more where there are many features, each of which gains little
SETS = 15  # that are tried for each base
OVERSHOOT = 0.25  # of the whole way, since gains may add up to less than their sum
TRADES = 60
SECOND_PARENT = 0.3  # its share of a blend's features


class Effects(NamedTuple):
    """Of each move from each base (bases, moves), against that base with the feature at the person's own value."""

    gains: Floats
    costs: Floats
    counts: Floats  # of changes
    needs: Floats  # (bases,): the sum of gains that would just be accepted


def measure(trials: Trials, bases: Floats, moves: Moves) -> Asks[Effects]:
    lattice = trials.lattice
    rows, is_set, group = _probes(lattice.features, bases, *moves)
    rows[len(bases) :] = repair(lattice, rows[len(bases) :], is_set[len(bases) :])
    bounds = _unless_a_base(rows, len(bases))
    progress = trials.progress((yield from trials.ask(rows, bounds)))
    return Effects(*_effects(progress, bounds, cost_and_changes(lattice.features, rows), len(bases), group))


@compiled
def _probes(features: Features, bases: Floats, moved: Ints, values: Floats) -> tuple[Floats, Bools, Ints]:
    """The bases; then for each base, itself without each group that moves, and itself with each move.

    Also where a move has set a value, and the number of each move's group.
    """
    group, leaders, groups = np.empty(len(moved), np.int64), np.empty(len(moved), np.int64), 0
    for move in range(len(moved)):
        if groups == 0 or features[moved[move]].leader != leaders[groups - 1]:
            leaders[groups] = features[moved[move]].leader
            groups += 1
        group[move] = groups - 1
    each = groups + len(moved)
    rows = np.empty((len(bases) * (1 + each), len(features)))
    is_set = np.zeros(rows.shape, np.bool_)
    for base in range(len(bases)):
        for j in range(len(features)):
            rows[base, j] = bases[base, j]
        for probe in range(each):
            at, move = len(bases) + base * each + probe, probe - groups
            leader = leaders[probe if move < 0 else group[move]]
            for j in range(len(features)):
                rows[at, j] = features[j].own if features[j].leader == leader else bases[base, j]
            if move >= 0:
                rows[at, moved[move]], is_set[at, moved[move]] = values[move], True
    return rows, is_set, group


@compiled
def _unless_a_base(rows: Floats, bases: int) -> Floats:
    """Bounds for `Trials.ask` that leave out each probe that is its own base again."""
    bounds, each = np.zeros(len(rows)), len(rows) // bases - 1
    for at in range(len(rows)):
        base = (at - bases) // max(each, 1)
        for j in range(rows.shape[1]):
            if at < bases or rows[at, j] != rows[base, j]:
                bounds[at] = np.inf
                break
    return bounds


@compiled
def _effects(
    progress: Floats, bounds: Floats, totals: Floats, bases: int, group: Ints
) -> tuple[Floats, Floats, Floats, Floats]:
    """From the rows of `_probes`. If a base has no score without a group, the group is taken to do nothing."""
    each, shape = len(progress) // bases - 1, (bases, len(group))
    gains, costs, counts, needs = np.empty(shape), np.empty(shape), np.empty(shape), np.empty(bases)
    for base in range(bases):
        at_base = 0.0 if np.isnan(progress[base]) else progress[base]
        first, first_move = bases + base * each, bases + (base + 1) * each - len(group)
        needs[base] = 1 - at_base
        for at in range(first, first + each):
            if bounds[at] == 0 or (at < first_move and np.isnan(progress[at])):
                progress[at] = at_base
            if at < first_move:
                needs[base] += at_base - progress[at]
        for move in range(len(group)):
            moved, without = first_move + move, first + group[move]
            gains[base, move] = progress[moved] - progress[without]
            costs[base, move] = max(totals[0, moved] - totals[0, without], 0)
            counts[base, move] = max(totals[1, moved] - totals[1, without], 0)
    return gains, costs, counts, needs


def combine(trials: Trials, moves: Moves, effects: Effects) -> tuple[Floats, Bools]:
    """Rows that would be the cheapest for their gain if gains added up, and the moves that they use."""
    lattice, groups = trials.lattice, trials.lattice.leader[moves.features]
    charge = 0.0 if trials.best is None else SPARSITY * trials.least
    most = int(lattice.max_features) if lattice.max_features < len(lattice.own) else 0
    shares = effects.gains / (np.maximum(effects.needs, 0.5) + OVERSHOOT)[:, None]
    counts = effects.counts.astype(np.int64) * (most > 0)
    sets = _sets(groups, effects.costs, charge, shares, counts, most, NEARLY * trials.least)
    return _rows_of(sets, lattice.own, *moves)


@compiled
def _sets(groups: Ints, costs: Floats, charge: float, shares: Floats, counts: Ints, most: int, budget: float) -> Bools:
    """(sets, moves): for each base, up to `SETS` from along its frontier, from the dearest that is allowed."""
    chosen, count = np.empty((len(costs) * SETS, len(groups)), np.bool_), 0
    for base in range(len(costs)):
        helpful, last, charged = 0, -1, np.empty(len(groups))
        for move in range(len(groups)):
            charged[move] = costs[base, move] + charge
            if shares[base, move] > 0 and groups[move] != last:
                helpful, last = helpful + 1, groups[move]
        sets = frontier(groups, charged, shares[base], counts[base], most, BINS * (1 + helpful // 25))
        allowed = []
        for at in range(len(sets) - 1, -1, -1):
            cost = 0.0
            for move in range(len(groups)):
                if sets[at, move]:
                    cost += costs[base, move]
            if cost < budget:
                allowed.append(at)
        stride = 1 + len(allowed) // (2 * SETS)
        for at in range(0, min(len(allowed), SETS * stride), stride):
            for move in range(len(groups)):
                chosen[count, move] = sets[allowed[at], move]
            count += 1
    return chosen[:count]


@compiled
def _rows_of(sets: Bools, own: Floats, moved: Ints, values: Floats) -> tuple[Floats, Bools]:
    rows, used = np.empty((len(sets), len(own))), np.zeros(len(moved), np.bool_)
    for at in range(len(sets)):
        for j in range(len(own)):
            rows[at, j] = own[j]
        for move in range(len(moved)):
            if sets[at, move]:
                rows[at, moved[move]], used[move] = values[move], True
    return rows, used


def trade(lattice: Lattice, parents: Floats, moves: Moves, loss: float, rng: np.random.Generator) -> Floats:
    """Blends of two parents with a further move, in which one change is cut or stretched to just undercut the `loss`.

    They find what helps only in company, which no sweep shows.
    """
    shape = TRADES, len(lattice.own)
    pairs, lots = rng.integers(len(parents), size=2 * TRADES), rng.random(shape)
    rows = _blends(parents, pairs, lots, *moves, rng.integers(len(moves.values), size=TRADES))
    _stretch(lattice.features, rows, rng.random(shape), 0.99 * loss)
    return snapped(lattice.features, rows)


@compiled
def _blends(parents: Floats, pairs: Ints, lots: Floats, moved: Ints, values: Floats, added: Ints) -> Floats:
    rows = np.empty(lots.shape)
    for at in range(TRADES):
        for j in range(parents.shape[1]):
            rows[at, j] = parents[pairs[TRADES + at] if lots[at, j] < SECOND_PARENT else pairs[at], j]
        rows[at, moved[added[at]]] = values[added[at]]
    return rows


@compiled
def _stretch(features: Features, rows: Floats, lots: Floats, loss: float) -> None:
    """In each row, the changed number with the highest lot takes up what is left of the `loss`."""
    totals = cost_and_changes(features, rows)
    for at in range(len(rows)):
        giver = -1
        for j in range(len(features)):
            is_elastic = rows[at, j] != features[j].own and not features[j].nominal
            if is_elastic and (giver < 0 or lots[at, j] > lots[at, giver]):
                giver = j
        if giver >= 0:
            spare = loss / (1 + SPARSITY * (totals[1, at] - 1)) - totals[0, at]
            move = rows[at, giver] - features[giver].own
            rows[at, giver] = features[giver].own + np.sign(move) * max(abs(move) + spare / features[giver].price, 0)
