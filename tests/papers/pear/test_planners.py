from itertools import pairwise

import numpy as np
import pytest

from recourse_lib.papers.pear.exact import ExactPlanner
from recourse_lib.papers.pear.learnt import gradients, train_planner, untrained
from recourse_lib.papers.pear.tree_search import forward
from recourse_lib.papers.pear.world import LONGEST


def accepted_plans(world, state):
    plans, states, found = [()], state[None], []
    for _ in range(LONGEST):
        values, allowed = world.results(states)
        rows, actions = np.nonzero(allowed)
        plans, states = [(*plans[row], action) for row, action in zip(rows, actions, strict=True)], states[rows]
        states[np.arange(len(rows)), world.feature[actions]] = values[rows, actions]
        found += [plans[at] for at in np.flatnonzero(world.margin(states) > 0)]
    return found


def is_valid(world, state, plan):
    path = world.path(state, [plan])[0]
    return world.results(path)[1][range(len(plan)), plan].all() and world.margin(path[-1:])[0] > 0


@pytest.mark.parametrize("seed", range(8))
def test_the_exact_planner_equals_brute_force(seed, small_world):
    world, people, rng = small_world(seed)
    for state in people[:3]:
        plans, weights = accepted_plans(world, state), world.draw_weights(8, rng)
        found = [ExactPlanner(world).plan(state, each) for each in weights]
        if not plans:
            assert found == [None] * 8
            continue
        assert all(is_valid(world, state, plan) for plan in found)
        assert np.diag(world.costs(state, found, weights)) == pytest.approx(
            world.costs(state, plans, weights).min(axis=1)
        )
        first = plans[rng.integers(len(plans))][0]
        forced, rivals = (
            ExactPlanner(world).plan(state, weights[0], first),
            [plan for plan in plans if plan[0] == first],
        )
        assert forced[0] == first
        assert world.costs(state, [forced], weights[0])[0] == pytest.approx(
            world.costs(state, rivals, weights[0]).min()
        )


def test_the_gradients_equal_finite_differences(small_world, setting):
    world, _, rng = small_world(0)
    guide, _ = untrained(world, setting, True, rng)
    for layer in guide.layers:
        layer += rng.normal(0, 0.4, layer.shape)
    widths = len(guide.layers[0]) - 1, 2 * (len(guide.layers[3]) - 1), guide.heads[-1]
    seen, memories, targets = (rng.random((7, width)) for width in widths)

    def loss():
        outputs = forward(guide, seen, memories)[-1]
        parts = pairwise([1, *guide.heads[[1, -1]]])
        entropy = sum(-(targets[:, a:b] * np.log(outputs[:, a:b])).mean() for a, b in parts)
        return (((outputs - targets)[:, 0] ** 2).mean() + entropy) / 3

    for layer, gradient in zip(guide.layers, gradients(guide, np.hstack([seen, memories, targets])), strict=True):
        direction, before = rng.standard_normal(layer.shape), loss()
        layer += 1e-7 * direction
        assert (loss() - before) / 1e-7 == pytest.approx((gradient * direction).sum(), rel=1e-3, abs=1e-6)


@pytest.mark.parametrize("personal", [True, False])
def test_learnt_plans_are_valid_and_training_finds_more_of_them(personal, small_world, setting):
    counts = np.zeros(2)
    for world, people, rng in map(small_world, range(3)):
        for trained, episodes in enumerate([0, 300]):
            planner = train_planner(world, setting, people, np.ones(len(world.child)), rng, episodes, personal=personal)
            plans = [(state, planner.plan(state, world.means[0])) for state in people[:60]]
            assert all(is_valid(world, state, plan) for state, plan in plans if plan)
            counts[trained] += sum(plan is not None for _, plan in plans)
    assert counts[1] > counts[0] + 20
