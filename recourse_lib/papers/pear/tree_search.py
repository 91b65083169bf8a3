"""One episode of W-FARE or FARE (De Toni et al., 2023): a tree search that a small recurrent network guides.

Before each move it runs some simulations. Each descends to the child of greatest

    Q + ½·prior·√N(parent) / (1 + N) + bonus + exp(−repeats of functions on the path)

and ends by expanding a leaf, which backs up the network's value, or by stopping. Q is the mean of a node's values,
weighted by exp(value). Stopping where the model rejects, or going too deep, is worth −1. Else, at cost C and depth D:

    W-FARE:  reward = 0.97^(C + D)·σ(0.01·(baseline − C)),  bonus = [Q > 0]·reward
    FARE:    reward = 0.97^D,                               bonus = exp(−the action's cost)

Among a node's children the last stands for stopping, and it is tried first.
"""

from typing import Any, NamedTuple

import numpy as np

from recourse_lib.base import Floats, Ints
from recourse_lib.base.compiled import compiled, in_place
from recourse_lib.papers.pear.world import LONGEST, World

DISCOUNT, EXPLORATION, SHARPNESS = 0.97, 0.5, 1.3
NOISE_SHARE, NOISE_SHAPE = 0.3, 0.3


class Guide(NamedTuple):
    """Two dense layers, two LSTM cells side by side, and heads. Its outputs are the value, then softmaxes."""

    layers: tuple[Floats, ...]  # five, each (inputs + 1, outputs) with the biases last
    heads: Ints  # where each softmax starts: the functions', each type of argument's, and stopping's; then the end
    function: Ints  # by child: its output among the functions
    argument: Ints  # and among the arguments
    personal: bool  # W-FARE, which observes the costs
    observes_extremes: bool


class _Tree(NamedTuple):
    """By node. The root is 0, so no child is."""

    parent: Ints
    action: Ints
    depth: Ints
    cost: Floats
    state: Floats
    values: Floats  # visits, Σ exp(value), and Σ value·exp(value)
    observation: Floats
    memory: Floats  # as its children find it
    child: Ints
    prior: Floats  # 0 for a child that is not allowed, and for all before the node is expanded
    price: Floats


@compiled
def forward(guide: Guide, observations: Floats, memories: Floats) -> tuple[Floats, ...]:
    """For a batch: the inputs of layers 2 to 5, the gates, the new memories (outputs, then cells), and the outputs."""
    layers, both = guide.layers, memories.shape[1] // 2
    first = np.maximum(_dense(observations, layers[0]), 0)
    second = np.hstack((2 * _sigmoid(2 * _dense(first, layers[1])) - 1, memories[:, :both]))
    gates = _dense(second, layers[2])  # input, forget, output, and the candidate
    gates[:, 3 * both :] *= 2
    gates = _sigmoid(gates)
    cells = gates[:, both : 2 * both] * memories[:, both:] + gates[:, :both] * (2 * gates[:, 3 * both :] - 1)
    third = gates[:, 2 * both : 3 * both] * (2 * _sigmoid(2 * cells) - 1)
    fourth = np.maximum(_dense(third, layers[3]), 0)
    outputs = _dense(fourth, layers[4])
    for row in outputs:
        row[0] = np.tanh(row[0])
        for head in range(len(guide.heads) - 1):
            _softmax(row[guide.heads[head] : guide.heads[head + 1]])
    return first, second, third, fourth, gates, np.hstack((third, cells)), outputs


@compiled
def _dense(rows: Floats, layer: Floats) -> Floats:
    """A loop that skips zeros, which most one-hot and ReLU inputs are."""
    result = np.empty((len(rows), layer.shape[1]))
    for row in range(len(rows)):
        for j in range(layer.shape[1]):
            result[row, j] = layer[-1, j]
    for i in range(rows.shape[1]):
        for row in range(len(rows)):
            value = rows[row, i]
            for j in range(layer.shape[1] if value else 0):
                result[row, j] += value * layer[i, j]
    return result


@compiled
def _sigmoid(values: Floats) -> Floats:
    return 1 / (1 + np.exp(-values))


@in_place
def _softmax(values: Floats) -> None:
    most, total = max(values), 0.0
    for at in range(len(values)):
        values[at] = np.exp(values[at] - most)
        total += values[at]
    for at in range(len(values)):
        values[at] /= total


@compiled
def episode(
    world: World, guide: Guide, state: Floats, weights: Floats, baseline: float, simulations: int, first: int, rng: Any
) -> tuple[Ints, float, Floats]:
    """The actions, their reward (−1 for a failure), and for each move its observation, memory and shares of visits.

    `weights` is a matrix. `first` is a forced action, or −1. With a generator `rng` it explores, as in training.
    """
    size, stop, width = (simulations + 1) * (LONGEST + 1) + 1, len(world.amount), len(guide.layers[3]) - 1
    lines = np.zeros((3, size), dtype=np.int64)
    tree = _Tree(
        lines[0],
        lines[1],
        lines[2],
        np.zeros(size),
        np.empty((size, len(state))),
        np.zeros((size, 3)),
        np.empty((size, len(guide.layers[0]) - 1)),
        np.empty((size, 2 * width)),
        np.empty((size, stop + 1), dtype=np.int64),
        np.empty((size, stop + 1)),
        np.empty((size, stop + 1)),
    )
    tree.state[0], tree.action[0], root, count = state, -1, 0, 1
    actions, lessons = np.zeros(LONGEST + 1, dtype=np.int64), np.zeros((LONGEST + 1, _lesson_width(guide)))
    for move in range(LONGEST + 1):
        for _ in range(simulations):
            node = root
            while tree.values[node, 0] and tree.action[node] != stop and tree.depth[node] <= LONGEST:
                action = first if node == 0 and first >= 0 else _select(guide, tree, node, baseline)
                node, count = _child(world, tree, node, action, count)
            if tree.action[node] == stop:
                value = _outcome(world, guide, tree, node, baseline)
            else:
                value = _expand(world, guide, tree, node, weights, rng) if tree.depth[node] <= LONGEST else -1.0
            _back_up(tree, node, value)
        action = _move(guide, tree, root, lessons[move], rng)
        if action < 0:
            break
        actions[move] = action
        root, count = _child(world, tree, root, action, count)
        if action == stop:
            return actions[:move], _outcome(world, guide, tree, root, baseline), lessons[: move + 1]
    return actions[:0], -1.0, lessons[:0]


@compiled
def _lesson_width(guide: Guide) -> int:
    return len(guide.layers[0]) - 1 + 2 * (len(guide.layers[3]) - 1) + guide.heads[-1]


@in_place
def _back_up(tree: _Tree, node: int, value: float) -> None:
    weight = np.exp(value)
    for _ in range(tree.depth[node] + 1):
        tree.values[node, 0] += 1
        tree.values[node, 1] += weight
        tree.values[node, 2] += weight * value
        node = tree.parent[node]


@in_place
def _child(world: World, tree: _Tree, node: int, action: int, count: int) -> tuple[int, int]:
    """The child, which is made if need be, and the number of nodes."""
    if tree.child[node, action]:
        return tree.child[node, action], count
    tree.child[node, action], tree.parent[count], tree.action[count] = count, node, action
    tree.depth[count], tree.cost[count] = tree.depth[node] + 1, tree.cost[node] + tree.price[node, action]
    for k in range(tree.state.shape[1]):
        tree.state[count, k] = tree.state[node, k]
    if action < len(world.amount):
        k = world.feature[action]
        tree.state[count, k] = world.amount[action] + (0 if world.levels[k] else tree.state[node, k])
    return count, count + 1


@in_place
def _reward(guide: Guide, cost: float, depth: int, baseline: float) -> float:
    return DISCOUNT ** (cost + depth) / (1 + np.exp(0.01 * (cost - baseline))) if guide.personal else DISCOUNT**depth


@compiled
def _outcome(world: World, guide: Guide, tree: _Tree, node: int, baseline: float) -> float:
    units = np.zeros((1, len(world.layers[0]) - 1))
    _encode(world, tree.state[node], units[0])
    units = np.maximum(_dense(np.maximum(_dense(units, world.layers[0]), 0), world.layers[1]), 0)
    accepted = _dense(units, world.layers[2])[0, 0] > 0
    return _reward(guide, tree.cost[node], tree.depth[node], baseline) if accepted else -1.0


@in_place
def _scaled(world: World, k: int, value: float) -> float:
    return 1.0 if world.levels[k] else min(max((value - world.low[k]) / world.span[k], 0), 1)


@in_place
def _encode(world: World, state: Floats, inputs: Floats) -> None:
    inputs[:] = 0
    for k in range(len(state)):
        inputs[world.column[k] + (int(state[k]) if world.levels[k] else 0)] = _scaled(world, k, state[k])


@in_place
def prices(world: World, state: Floats, weights: Floats, result: Floats) -> None:
    """Each action's cost, or 0 if it is not allowed; then that of stopping."""
    amount, result[-1] = world.amount, 1
    for function in range(len(world.functions) - 1):
        k, fee = world.feature[world.functions[function]], 0.0
        for j in range(len(state)):
            fee += weights[j, k] * (1 + _scaled(world, j, state[j])) * (j != k)
        before, low, span, ceiling = _scaled(world, k, state[k]), world.low[k], world.span[k], world.ceiling[k]
        for action in range(world.functions[function], world.functions[function + 1]):
            after = amount[action] + (0 if world.levels[k] else state[k])
            change = 0 if world.levels[k] else abs(min(max((after - low) / span, 0), 1) - before)
            allowed = after != state[k] and 0 <= after <= ceiling
            result[action] = max(1, weights[k, k] * (change if change else 1) + fee) if allowed else 0


@in_place
def _observe(world: World, guide: Guide, price: Floats, cheapness: Floats) -> None:
    """A softmax of minus each function's mean cost. On credit it is a tenth of the mean of its two extreme actions."""
    dearest = -np.inf
    for function in range(len(cheapness)):
        first, last, total, count = 0.0, 0.0, 0.0, 0
        for cost in price[world.functions[function] : world.functions[function + 1]]:
            if cost > 0:
                first, last, total, count = first if count else cost, cost, total + cost, count + 1
        cheapness[function] = -np.inf
        if count:
            usual = 0.05 * (first + last) if guide.observes_extremes else total / count
            cheapness[function], dearest = -usual, max(dearest, usual)
    for function in range(len(cheapness) * guide.observes_extremes):
        cheapness[function] = max(cheapness[function], -dearest)
    _softmax(cheapness)


@compiled
def _expand(world: World, guide: Guide, tree: _Tree, node: int, weights: Floats, rng: Any) -> float:
    price, seen = tree.price[node], tree.observation[node]
    prices(world, tree.state[node], weights, price)
    _encode(world, tree.state[node], seen)
    if guide.personal:
        _observe(world, guide, price, seen[len(world.layers[0]) - 1 :])
    memory = tree.memory[tree.parent[node]] if node else np.zeros(tree.memory.shape[1])
    found = forward(guide, seen.reshape(1, -1), memory.reshape(1, -1))
    tree.memory[node], tree.child[node], outputs = found[-2][0], 0, found[-1][0]
    if rng is not None:
        for part in (outputs[1 : guide.heads[1]], outputs[guide.heads[1] :]):
            noise = rng.standard_gamma(NOISE_SHAPE, len(part))
            part += NOISE_SHARE * (noise / noise.sum() - part)
    for action in range(len(price)):
        tree.prior[node, action] = (
            outputs[guide.function[action]] * outputs[guide.argument[action]] * (price[action] > 0)
        )
    return outputs[0]


@in_place
def _select(guide: Guide, tree: _Tree, node: int, baseline: float) -> int:
    used, repeats, above = 0, 0, node  # a bit for each function on the path
    for _ in range(tree.depth[node]):
        bit = 1 << guide.function[tree.action[above]]
        used, repeats, above = used | bit, repeats + (used & bit > 0), tree.parent[above]
    fresh, urge = np.exp(-repeats), EXPLORATION * np.sqrt(tree.values[node, 0])
    prior, children, price, function = tree.prior[node], tree.child[node], tree.price[node], guide.function
    chosen, best = 0, -np.inf
    for action in range(-1, len(prior) - 1):
        if prior[action] > 0:
            child, score = children[action], fresh / np.e if used >> function[action] & 1 else fresh
            if child and tree.values[child, 0]:
                q = tree.values[child, 2] / tree.values[child, 1]
                score += q + urge * prior[action] / (1 + tree.values[child, 0])
                if guide.personal and q > 0:
                    score += _reward(guide, tree.cost[child], tree.depth[child], baseline)
            else:
                score += urge * prior[action]
            if not guide.personal:
                score += np.exp(-price[action])
            if score > best:
                chosen, best = action, score
    return chosen % len(prior)


@compiled
def _move(guide: Guide, tree: _Tree, node: int, lesson: Floats, rng: Any) -> int:
    """Function and argument are chosen apart, each by its visits, so the pair may be no action: then −1."""
    seen, shares = tree.observation.shape[1], lesson[-guide.heads[-1] :]
    lesson[:seen] = tree.observation[node]
    if node:
        lesson[seen : -len(shares)] = tree.memory[tree.parent[node]]
    for action, child in enumerate(tree.child[node]):
        if child:
            shares[guide.function[action]] += tree.values[child, 0]
            shares[guide.argument[action]] += tree.values[child, 0]
    function, argument = (
        1 + _pick(shares[1 : guide.heads[1]], rng),
        guide.heads[1] + _pick(shares[guide.heads[1] :], rng),
    )
    for action in range(len(guide.function)):
        if guide.function[action] == function and guide.argument[action] == argument and tree.prior[node, action] > 0:
            return action
    return -1


@compiled
def _pick(visits: Floats, rng: Any) -> int:
    """While exploring, also turns the visits into the chances that it draws by."""
    if rng is None:
        return int(visits.argmax())
    visits **= SHARPNESS
    visits /= visits.sum()
    total = np.cumsum(visits)
    return int(np.searchsorted(total, rng.random() * total[-1], side="right"))
