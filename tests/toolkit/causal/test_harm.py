from itertools import product

import numpy as np
import pytest
from scipy.special import expit

import recourse_lib as rl

SMOKING = {
    "smoke": rl.Binary(0),
    "healthy": rl.Binary(probability={0: 0.99, 1: 0.9}, given="smoke"),
    "xray": rl.Binary(lambda healthy: 8 - 16 * healthy),
}


@pytest.mark.parametrize("solver", ["exact", "ga"])
def test_a_non_smoker_with_a_bad_xray_is_not_told_to_smoke(solver):
    scm, person = rl.declare_scm(SMOKING, "healthy"), {"smoke": 0, "xray": 1}
    plan = rl.causal_recourse(scm, person, "sub-icr", confidence=0.85, solver=solver)
    assert plan.actions.isna().all(axis=None) and "ind-icr" in plan.reason.item()
    assert rl.recourse_front(scm, person, knowledge="subpopulation", max_cost=2)["smoke"].isna().all()


def test_a_smoker_is_still_told_to_stop():
    plan = rl.causal_recourse(rl.declare_scm(SMOKING, "healthy"), {"smoke": 1, "xray": 1}, "sub-icr", confidence=0.95)
    assert plan.actions["smoke"].item() == 0


@pytest.mark.parametrize("knowledge", ["individual", "subpopulation"])
@pytest.mark.parametrize("seed", range(6))
def test_no_change_does_worse_than_holding_even_if_the_model_rewards_it(seed, knowledge):
    """The model likes a high b, which harms."""
    on_b, on_y = np.random.default_rng(seed).uniform(0.3, 1.5, 2)
    nodes = {"a": rl.Number(0), "b": rl.Number(lambda a: on_b * a), "y": rl.Binary(lambda a, b: 3 * a - on_y * b)}
    scm = rl.declare_scm(nodes, "y", steps={"a": 0.5, "b": 0.5}, ranges={"a": (-4, 4), "b": (-4, 4)})
    people, options = scm.sample(8, seed)[["a", "b"]], {"acceptance": 0.5, "model": lambda table: table["b"] > 1}
    plan = rl.causal_recourse(scm, people, f"{knowledge[:3]}-icr", confidence=0.7, **options)
    assert (plan.cost > 0).any()
    for at, name in plan.actions.stack().dropna().index:
        action = plan.actions.loc[at].dropna().to_dict()
        held = rl.improvement_confidence(scm, people.loc[at], action | {name: people.at[at, name]}, knowledge=knowledge)
        assert plan.confidence[at] >= held - 1e-9


def test_a_dialogue_offers_no_harmful_change():
    scm = rl.declare_scm(
        {"work": rl.Number(0), "rest": rl.Number(0), "y": rl.Binary(lambda work, rest: 3 * work + rest)}, "y"
    )
    schema = rl.Schema.infer(scm.sample(500)[scm.features])
    for policy in ("bayesian", "multi-hare"):
        talk = rl.Dialogue(
            lambda t: t["work"] > -5, {"work": -1.0, "rest": 0.0}, schema, policy, scm=scm, confidence=0.7
        )
        while not talk.done:
            question = talk.ask()
            assert min(question.a["rest"], question.b["rest"]) >= 0
            talk.tell(question, "a" if question.a["rest"] < question.b["rest"] else "b")
        assert talk.history


def test_impossible_gives_the_best_confidence_that_brute_force_finds():
    nodes = {"a": rl.Number(0), "b": rl.Number(0), "y": rl.Binary(lambda a, b: a * b - (a - 1) ** 2)}
    scm = rl.declare_scm(nodes, "y", steps={"a": 0.25, "b": 0.25}, ranges={"a": (-3, 3), "b": (-1, 1)})
    plan, grid = rl.causal_recourse(scm, {"a": 0, "b": 0}), product(np.arange(-12, 13) / 4, np.arange(-4, 5) / 4)
    best = max(expit(a * b - (a - 1) ** 2) for a, b in grid)
    assert plan.status.item() == "impossible" and plan.confidence.item() == pytest.approx(expit(-1))
    assert plan.best.item() == pytest.approx(best) and f"{best:.3f}" in plan.reason.item()
