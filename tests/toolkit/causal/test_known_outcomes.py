import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl

SIMPLE = rl.declare_scm({"x": rl.Number(0), "y": rl.Binary(lambda x: 1 + 2 * x)}, "y")


def test_a_known_bad_outcome_needs_the_larger_change_that_the_closed_form_gives():
    people = SIMPLE.sample(400).query("y == 0")
    plan, fresh = (rl.causal_recourse(SIMPLE, each, confidence=0.9) for each in (people, people[["x"]]))
    p, q = expit(1 + 2 * people["x"]), expit(1 + 2 * plan.actions["x"])
    assert np.allclose(plan.confidence, (q - p) / (1 - p)) and (plan.confidence > 0.9).all()
    assert (plan.cost >= fresh.cost).all() and (fresh.status == "already_met").any()
    assert "same case" in repr(plan) and "fresh attempt" in plan._repr_html_() and fresh.note == ""


@pytest.mark.parametrize("outcome", [0, 1])
def test_with_a_symptom_both_confidences_are_those_of_simulated_people_with_that_outcome(outcome):
    nodes = {"a": rl.Binary(0), "y": rl.Binary(lambda a: 2 * a - 1), "sign": rl.Binary(lambda y: 3 * y - 1)}
    scm, (u_y, u_sign) = rl.declare_scm(nodes, "y"), np.random.default_rng(0).random((2, 400_000))
    person, action = {"a": outcome, "sign": 1 - outcome, "y": outcome}, {"a": 1 - outcome}
    before, after = (u_y <= expit(2 * a - 1) for a in (person["a"], action["a"]))
    alike = (before == outcome) & ((u_sign <= expit(3 * before - 1)) == person["sign"])
    assert rl.improvement_confidence(scm, person, action) == pytest.approx(after[alike].mean(), abs=0.01)
    accepted = rl.acceptance_confidence(scm, lambda table: table["sign"], person, action)
    assert accepted == pytest.approx((u_sign <= expit(3 * after - 1))[alike].mean(), abs=0.01)


def test_a_good_outcome_has_its_reason_and_still_gets_advice_to_be_accepted():
    people = pd.DataFrame({"x": [-1.0] * 3, "y": [1, 0, None]})
    plan = rl.causal_recourse(SIMPLE, people, confidence=0.9)
    assert plan.status[0] == "already_met" and "good already" in plan.reason[0] and not plan.reason[1:].any()
    assert plan.cost[2] == rl.causal_recourse(SIMPLE, {"x": -1.0}, confidence=0.9).cost.item() < plan.cost[1]
    both = rl.causal_recourse(SIMPLE, people[:1], confidence=0.9, acceptance=0.9, model=lambda t: t["x"] > -0.45)
    assert both.actions["x"].item() == pytest.approx(-0.4) and both.reason.item() == ""


def test_subpopulation_reasoning_and_ce_leave_the_outcome_out_and_an_unknown_label_is_named():
    for method in ("sub-icr", "ce"):
        options = {"method": method, "model": lambda table: table["x"] > 0}
        plans = [rl.causal_recourse(SIMPLE, {"x": -1.0} | each, **options) for each in ({}, {"y": 1})]
        assert repr(plans[0]) == repr(plans[1])
    with pytest.raises(ValueError, match="y must be one of 0, 1, not no"):
        rl.causal_recourse(SIMPLE, {"x": 0.0, "y": "no"})


def test_the_front_and_a_dialogue_use_the_outcome_and_its_file_keeps_it(tmp_path):
    table, person = SIMPLE.sample(500), {"x": -1.0, "y": 0}
    assert rl.recourse_front(SIMPLE, person, max_cost=0.5)["improvement"][0] == 0
    model, schema = LogisticRegression().fit(table[["x"]], table["y"]), rl.Schema.infer(table[["x"]])
    known, hidden = (rl.Dialogue(model, each, schema, scm=SIMPLE, confidence=0.8) for each in (person, {"x": -1.0}))
    assert known.best["x"] > hidden.best["x"] and rl.improvement_confidence(SIMPLE, person, known.best) > 0.8
    known.save(tmp_path / "talk.json")
    again = rl.Dialogue.load(tmp_path / "talk.json", model, SIMPLE)
    assert again.confidences(again.best) == known.confidences(known.best)
