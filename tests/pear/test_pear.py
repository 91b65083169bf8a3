from itertools import permutations, product

import numpy as np
import pytest

from recourse_lib.constraints import Column, Schema
from recourse_lib.hare.loop import BatchDialogue
from recourse_lib.hare.space import Space
from recourse_lib.hare.users import bernoulli_errors, simulate
from recourse_lib.pear.costs import GraphCosts, assumed_graph, draw_weights
from recourse_lib.pear.planner import Planner
from recourse_lib.pear.policy import Pear, boundary_plans

SCHEMA = Schema((Column("a", False), Column("frozen", True), Column("b", False), Column("c", False)))


def step_by_step(person, end, order, weights):
    state, total = person.copy(), 0
    for k in order:
        total += abs(end[k] - state[k]) * (
            weights[k, k] + sum(weights[j, k] * (1 - state[j]) for j in range(4) if j != k)
        )
        state[k] = end[k]
    return total


@pytest.mark.parametrize("seed", range(8))
def test_the_planner_equals_brute_force(seed, half_plane):
    rng = np.random.default_rng(seed)
    person, slopes = rng.uniform(0.3, 0.7, 4), rng.choice([-1, 1], 4) * rng.uniform(0.8, 1.2, 4)
    model = half_plane(slopes, -slopes @ person - 0.65)
    weights = draw_weights(np.outer(SCHEMA.is_free, SCHEMA.is_free), 3, rng)
    plans = Planner(model, SCHEMA, person, shares=(0.5, 1)).plans(weights)
    axes = [[x, 0, x / 2, (1 + x) / 2, 1] if free else [x] for x, free in zip(person, SCHEMA.is_free, strict=True)]
    ends = [end for end in map(np.array, product(*axes)) if model.accepts(end)]
    for plan, own in zip(plans, weights, strict=True):
        least = min(step_by_step(person, end, order, own) for end in ends for order in permutations([0, 2, 3]))
        assert model.accepts(plan[:4]) and np.isclose(step_by_step(person, plan[:4], plan[4:].argsort(), own), least)
        user = GraphCosts(person[None], own[None])
        assert np.allclose([user.dislike([0], plan[None]), user.dislike([0], plan[None, :4])], least)


def test_regret_falls_with_questions_for_users_who_fit_the_model(half_plane):
    rng, space = np.random.default_rng(0), Space(half_plane([1, 0, 1, 1], -1.9), SCHEMA)
    people, graph = rng.uniform(0.1, 0.4, (30, 4)), assumed_graph(SCHEMA.is_free, 0)
    users, everyone = GraphCosts(people, draw_weights(graph, 30, rng)), np.arange(30)
    ideal = np.concatenate([boundary_plans(space, *each) for each in zip(people, users.weights[:, None], strict=True)])
    talks = BatchDialogue(space, people, np.ones_like(people), Pear, 8, seed=0)
    trail = simulate(talks, users, bernoulli_errors(0), np.zeros((30, 8)))
    none, two, eight = (
        (1 - users.dislike(everyone, ideal) / users.dislike(everyone, trail[n])).mean() for n in (0, 2, 8)
    )
    assert none > two > eight and eight < none / 4


def test_too_many_features_are_refused(half_plane):
    with pytest.raises(ValueError, match="8 free features give over"):
        Planner(half_plane(np.ones(8), -7), Schema(tuple(Column(str(n), False) for n in range(8))), np.full(8, 0.5))
