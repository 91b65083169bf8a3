from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier

import recourse_lib as rl
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers import exact
from recourse_lib.toolkit.causal.inputs import classifier_for


def every_action_up_to(scm, person, names, budget):
    """The whole lattice within a cost, with none of the solver's shortcuts."""
    do, cost = np.full((1, len(scm.features)), np.nan), np.zeros(1)
    for name in names:
        column = scm.schema[name]
        reach = int(budget / (column.weight / column.span * column.step) + 1e-6)
        moves = np.arange(-reach, reach + 1) * column.step
        moves = moves[(person[name] + moves >= column.low - 1e-9) & (person[name] + moves <= column.high + 1e-9)]
        total = cost[:, None] + column.weight / column.span * np.abs(moves)
        old, move = np.nonzero(total <= budget + 1e-9)
        do, cost = do[old], total[old, move]
        do[:, scm.features.index(name)] = np.where(moves[move] == 0, np.nan, person[name] + moves[move])
    return do, cost


@pytest.mark.parametrize("method", METHODS)
def test_exact_equals_brute_force(world, method):
    scm, model, rejected = world
    people, target = rejected[scm.features][:12], 0.8
    plan = rl.causal_recourse(scm, people, method, confidence=target, model=model)
    assert (plan.status.isin(["optimal", "found", "already_met"]) | plan.reason.str.endswith("Use ind-icr.")).all()
    # Brute force grows with the cube of the cost, so check the cheaper people.
    for index in plan.cost[plan.cost > 0].nsmallest(3).index:
        person = people.loc[index]
        row = person[scm.features].to_numpy(float)[None]
        problem = Problem(scm, row, METHODS[method], classifier_for(scm, model), [target])
        do, cost = every_action_up_to(scm, person, problem.lattice.names, plan.cost[index])
        confidence = problem.confidence_of(np.zeros(len(do), dtype=int), do)
        assert cost[confidence > target].min() == pytest.approx(plan.cost[index])
        assert confidence.max() == pytest.approx(plan.confidence[index])


@pytest.mark.parametrize("method", ["ce", "ind-cr", "sub-cr"])
def test_knowing_the_kind_of_model_changes_no_cost(world, opaque, method):
    scm, model, rejected = world
    known = rl.causal_recourse(scm, rejected[:12], method, confidence=0.8, model=model).cost.nsmallest(4)
    hidden = rl.causal_recourse(scm, rejected.loc[known.index], method, confidence=0.8, model=opaque(model))
    assert hidden.cost.equals(known)


def test_one_sweep_serves_all_targets(make_world):
    scm, _, rejected = make_world("3var-noncausal", "published", "logreg")
    problem = Problem(scm, rejected[scm.features][:10].to_numpy(), METHODS["ind-icr"], None, [0.75, 0.95])
    steps = exact.solve_exact(problem, np.ones((2, 10), dtype=bool)).steps
    for row, target in enumerate([0.75, 0.95]):
        alone = rl.causal_recourse(scm, rejected[scm.features][:10], "ind-icr", confidence=target)
        assert np.allclose(np.abs(steps[row]).sum(axis=1) / 10, alone.cost)


def test_shells_cover_the_lattice_once():
    axes, costs = (range(-3, 4), (-7, -1, 0, 1, 4), (0,), range(0, 9)), np.array([5, 2, 1, 3])
    shells = [
        part
        for inner, outer in [(0, 1), (1, 7), (7, 8), (8, 100)]
        for part in exact.shell(axes, costs, np.full(len(costs), 99), inner, outer)
    ]
    assert sorted(map(tuple, np.concatenate(shells))) == sorted(each for each in product(*axes) if any(each))


def test_impossible_is_said_only_when_proven():
    scm = replace(rl.load_scm("3var-causal"), action_limit=2000)
    people = scm.sample(200)
    rare = np.arange(200) == 0
    forest = RandomForestClassifier(20, min_samples_leaf=20, random_state=0).fit(people[scm.features], rare * 1)
    unknown = DummyClassifier().fit(people[scm.features], rare * 1)
    for model, status in [(forest, "impossible"), (unknown, "not_found")]:
        plan = rl.causal_recourse(scm, people[:2], "ce", model=model)
        assert list(plan.status) == [status] * 2
        assert plan.actions.isna().all(axis=None) and plan.cost.isna().all()


def test_an_answer_that_rests_on_quadrature_is_only_found(make_world, opaque):
    scm, model, rejected = make_world("3var-causal", "published", "logreg")
    assert rl.causal_recourse(scm, rejected[:1], "sub-cr", model=model).status.item() == "optimal"
    assert rl.causal_recourse(scm, rejected[:1], "sub-cr", model=opaque(model)).status.item() == "found"
