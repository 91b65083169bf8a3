import numpy as np
import pytest
from scipy.optimize import linprog

from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.classifiers.network import Network
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.papers.hare.space import Space


@pytest.mark.parametrize("seed", range(5))
def test_for_a_linear_model_the_sparse_options_hold_the_cheapest_for_any_linear_cost(seed):
    rng = np.random.default_rng(seed)
    slopes, person = rng.choice([-1, 1], 4) * rng.uniform(1, 3, 4), rng.uniform(0.2, 0.8, 4)
    lacking = 0.6 * (np.where(slopes > 0, 1, 0) - person) @ slopes
    model = Network((4, 2), np.column_stack([np.zeros(5), [*slopes, -person @ slopes - lacking]]).ravel())
    pool = find_pool(Space(model, Schema(tuple(Column(name, False) for name in "abcd"))), person, seed)
    assert model.accepts(pool.options).all() and np.abs(model.margin(pool.options)).max() < 1e-4
    for weights in rng.uniform(0.3, 3, (10, 4)):
        room = [(0, each) for each in np.where(slopes > 0, 1 - person, person)]
        optimum = linprog(weights, A_ub=[-np.abs(slopes)], b_ub=[-lacking], bounds=room).fun
        assert (np.abs(pool.sparse - person) @ weights).min() == pytest.approx(optimum, abs=1e-4)
