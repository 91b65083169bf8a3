import numpy as np
import pytest

from recourse_lib.papers.pear.dialogue import Pear, graph_user, greedy_sets
from recourse_lib.papers.pear.exact import ExactPlanner
from recourse_lib.papers.pear.posterior import Posterior, log_chances
from recourse_lib.studies.pear.reproduction import normalised_regret


def test_the_two_kinds_of_answer():
    assert np.exp(log_chances(np.array([3.0, 2, 2]), False)).tolist() == [0, 1, 0]
    assert np.exp(log_chances(np.array([1.0, 2]), True))[0] == pytest.approx(1 / (1 + np.exp(-0.9)))


def test_a_set_is_built_greedily_and_then_by_backtracking():
    sets = greedy_sets(np.array([[4.0, 0, 9, 5], [4, 9, 1, 5]]), 2)
    assert [next(sets) for _ in range(4)] == [(0, 1), (0, 2), (0, 3), (1, 2)]


def test_an_answer_that_no_weights_explain_changes_nothing(small_world):
    world, _, rng = small_world(0)
    posterior = Posterior(world, np.ones(len(world.child)), False, rng)
    before = posterior.estimate
    assert not posterior.hear(np.tile([1.0, 2], (len(posterior.draws), 1)), 1)
    assert posterior.estimate is before


@pytest.mark.parametrize("size", [2, 4])
def test_questions_move_along_the_chosen_plans_and_repaired_ones_teach_more(size, small_world):
    excess, moves = np.zeros((2, 3)), 0
    for world, people, rng in map(small_world, range(4)):
        planner, graph = ExactPlanner(world), np.ones(len(world.child))
        for state, weights in zip(people[:15], world.draw_weights(15, rng), strict=True):
            for corrected in (0, 1) if (best := planner.plan(state, weights)) else ():
                pear = Pear(world, planner, state, Posterior(world, graph, False, rng), size, bool(corrected))
                pear.hold(graph_user(world, weights, False, rng))
                costs = world.costs(state, [*pear.advice, best], weights)
                excess[corrected] += costs[[0, 1, 10]] - costs[-1]
                assert all(len({plan[0] for plan in turn.plans}) == size for turn in pear.turns)
                for turn, later in zip(pear.turns, pear.turns[1:], strict=False):
                    moved = np.array_equal(later.state, world.end(turn.state, turn.plans[turn.chosen][:1]))
                    assert moved or np.array_equal(later.state, state)
                    moves += moved
    assert moves and excess[1, 1] < excess[0, 1] and (excess[:, 2] < excess[:, 0] / 2).all()


def test_the_authors_regret_at_its_edges():
    costs = np.array([[10.0, 6, 1], [10, 10, 10], [10, 8, 8], [np.nan, 5, 5]])
    expected = [[1, 0.5, 0], [np.nan] * 3, [1, 1, 1], [np.nan] * 3]
    np.testing.assert_array_equal(normalised_regret(costs, np.array([2.0, 10, 12, 3])), expected)
