from dataclasses import replace

import numpy as np
import pytest

from recourse_lib.papers.datasets.pear import load_pear_table
from recourse_lib.papers.pear.destinations import Destinations
from recourse_lib.papers.pear.published import SETTINGS
from recourse_lib.papers.pear.tree_search import prices
from recourse_lib.papers.pear.world import World, states_of


@pytest.mark.parametrize(("name", "actions", "weights"), [("adult", 82, 32), ("credit", 250, 29)])
def test_the_tables_have_the_authors_actions_and_graphs(name, actions, weights):
    world = World.of(load_pear_table(name)[0], SETTINGS[name])
    assert (len(world.amount), world.means.shape, len(world.child)) == (actions, (6, weights), weights)
    assert (~world.draw_graph(1, np.random.default_rng(0))).sum() == weights - len(world.low)


def test_a_cost_worked_out_on_paper():
    table = load_pear_table("adult")[0]
    world, at = World.of(table, SETTINGS["adult"]), list(table).index
    state = states_of(table)[0]
    state[[at("capital-gain"), at("capital-loss")]] = 0
    gain, loss = (np.flatnonzero(world.feature == at(name))[-1] for name in ["capital-gain", "capital-loss"])
    # A loss of 5,000 is off the scale, so it counts as a change of 1.
    raised = 5000 / table["capital-gain"].max()
    weights = world.means[0]
    own, fee = weights[at("capital-gain")], world.matrix(weights)[at("workclass"), at("capital-gain")]
    between = world.matrix(weights)[at("capital-gain"), at("capital-loss")]
    assert (own, weights[at("capital-loss")]) == (1, 92)
    first = max(1, own * raised + 2 * fee)
    expected = [first + max(1, 92 + between * (1 + raised)) + 1, max(1, 92 + between) + first + 1]
    assert world.costs(state, [(gain, loss), (loss, gain)], weights) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_search_prices_actions_as_the_world_does(seed, small_world):
    world, people, rng = small_world(seed)
    found = np.empty(len(world.amount) + 1)
    for state, weights in zip(people[:20], world.draw_weights(20, rng), strict=True):
        prices(world, state, world.matrix(weights), found)
        costs = world.costs(state, [(action,) for action in range(len(world.amount))], weights) - 1
        assert found[:-1] == pytest.approx(costs * world.results(state)[1])


@pytest.mark.parametrize("seed", range(5))
def test_a_destination_is_judged_by_a_plan_that_is_allowed_in_any_order(seed, small_world, setting):
    world, people, rng = small_world(seed, replace(setting, actions={name: name for name in setting.arguments}))
    places, rows = Destinations(world, people[0]), rng.random((40, 3))
    plans = places.plans(rows)
    ends = world.path(people[0], plans)[:, -1]
    assert places.smooth.margin(places.ends(rows)) == pytest.approx(world.margin(ends))
    assert (places.accepts(rows) == (world.margin(ends) > 0)).all()
    assert (np.linalg.norm(places.row(ends) - rows, axis=1) <= np.linalg.norm(places.person - rows, axis=1)).all()
    assert max(map(len, plans)) > 2
    for way in (way for row in rows for way in places.routes(row)):
        assert world.results(world.path(people[0], [way])[0])[1][range(len(way)), way].all()
