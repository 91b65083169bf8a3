from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.papers.icr.solvers import front as front_module
from recourse_lib.papers.icr.solvers.front import hypervolume

SETTINGS = [("3var-noncausal", "published", "logreg"), ("7var-covid", "corrected", "forest")]


def losses(front):
    return front.filter(["cost", "improvement", "acceptance"]).to_numpy() * [1, -1, -1][: 2 + ("acceptance" in front)]


def no_worse(first, second):
    """[i, j]: row i of the first is at least as good as row j of the second on every objective."""
    return (first[:, None] <= second[None]).all(axis=2)


@pytest.mark.parametrize("with_model", [False, True])
@pytest.mark.parametrize("knowledge", ["individual", "subpopulation"])
@pytest.mark.parametrize("setting", SETTINGS, ids="/".join)
def test_no_point_dominates_another_and_no_genetic_front_beats_the_exact_one(
    make_world, setting, knowledge, with_model
):
    scm, model, rejected = make_world(*setting)
    options = {"model": model if with_model else None, "knowledge": knowledge, "max_cost": 1.5}
    for _, person in rejected[:2].iterrows():
        fronts = [rl.recourse_front(scm, person, solver=name, **options) for name in ("exact", "nsga-ii", "nsga-iii")]
        for front in fronts:
            assert np.array_equal(no_worse(losses(front), losses(front)), np.eye(len(front), dtype=bool))
            assert no_worse(losses(fronts[0]), losses(front)).any(axis=0).all()
            assert front["cost"].is_monotonic_increasing and front["cost"].between(0, 1.5).all()
            last = front.iloc[-1]
            gamma = rl.improvement_confidence(scm, person, last[scm.features], knowledge=knowledge)
            assert gamma == pytest.approx(last["improvement"])


def test_two_targets_cost_what_the_cheapest_fitting_row_of_the_front_does(world):
    scm, model, rejected = world
    people = rejected[:10]
    plan = rl.causal_recourse(scm, people, "ind-icr", confidence=0.6, acceptance=0.9, model=model)
    assert (plan.cost >= rl.causal_recourse(scm, people, "ind-icr", confidence=0.6).cost).all()
    for index in plan.cost.nsmallest(2).index:
        person, action = people.loc[index], plan.actions.loc[index]
        assert rl.improvement_confidence(scm, person, action) > 0.6
        assert rl.acceptance_confidence(scm, model, person, action) > 0.9
        front = rl.recourse_front(scm, person, model=model, max_cost=plan.cost[index])
        assert front.query("improvement > 0.6 and acceptance > 0.9")["cost"].min() == pytest.approx(plan.cost[index])


def test_two_targets_equal_brute_force():
    scm, person = rl.load_scm("3var-noncausal"), {"x1": -0.2, "x2": 0.1, "x3": -0.9}
    rows = scm.sample(500)
    model = LogisticRegression().fit(rows[scm.features], rows["y"])
    fitting = []
    for steps in product(range(-1, 9), range(-1, 4), range(-1, 14)):
        action = {name: person[name] + k / 10 for name, k in zip(scm.features, steps, strict=True) if k}
        if sum(map(abs, steps)) <= 8 and rl.improvement_confidence(scm, person, action) > 0.55:
            fitting += [sum(map(abs, steps)) / 10] * (rl.acceptance_confidence(scm, model, person, action) > 0.95)
    assert rl.causal_recourse(scm, person, confidence=0.55, acceptance=0.95, model=model).cost.item() == min(fitting)


def test_the_hypervolume_is_the_share_of_random_points_that_are_beaten():
    rng = np.random.default_rng(0)
    costs, confidences, points = 2 * rng.random(8), rng.random((8, 2)), rng.random((100_000, 3))
    beaten = no_worse(np.column_stack([costs / 2, -confidences]), points * [1, -1, -1]).any(axis=0)
    assert hypervolume(costs, confidences, max_cost=2) == pytest.approx(beaten.mean(), abs=0.006)


def test_a_front_ends_by_default_where_the_confidence_passes_099_and_can_be_plotted():
    scm, person = rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}
    front = rl.recourse_front(scm, person)
    assert np.allclose(front["improvement"], expit(4 * front["cost"])) and front["cost"].iloc[-1] == 1.2
    assert rl.plot_front(front).get_xlabel() == "cost"


def test_bad_requests_are_named(monkeypatch):
    scm, person = rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}
    with pytest.raises(ValueError, match="Valid: exact, nsga-ii, nsga-iii"):
        rl.recourse_front(scm, person, solver="ga")
    with pytest.raises(ValueError, match="max_cost must be a number"):
        rl.recourse_front(scm, person, max_cost=-1)
    monkeypatch.setattr(front_module, "ACTION_LIMIT", 1000)
    with pytest.raises(ValueError, match="Lower max_cost"):
        rl.recourse_front(scm, person, max_cost=50)
