"""The experiments that their notebooks define, against closed forms and brute force."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import recourse_lib as rl
from recourse_lib.lab.repeated import Trial
from recourse_lib.papers.classifiers.catalogue import fit_classifier

TRIAL = Trial(None, (), people=12, seed=1)


@pytest.fixture(scope="module")
def margin(defined_in):
    return defined_in("icr/beyond/margin", "margins")


def test_advice_for_a_higher_score_reaches_it_and_costs_more(margin):
    scm = rl.load_scm("3var-noncausal")
    table = scm.sample(500)
    model = fit_classifier("logreg", table[scm.features], table["y"])
    people = table[scm.features][model.predict(table[scm.features]) == 0][:20]
    plans = [rl.causal_recourse(scm, people, "ce", model=margin["stricter"](model, x)) for x in (0.5, 0.9)]
    scores = model.predict_proba(plans[1].actions.fillna(people))[:, 1]
    assert (scores > 0.9).all() and (scores < 0.93).all() and (plans[1].cost > plans[0].cost).all()


def test_the_shift_moves_a_cause_and_keeps_good_outcomes_as_common(margin):
    rows = pd.concat(margin["shifted_rows"](rl.load_scm("3var-causal"), seed) for seed in range(10))
    assert rows["x1"].mean() == pytest.approx(0.5, abs=0.05) and rows["y"].mean() == pytest.approx(0.5, abs=0.03)


def test_retraining_never_sees_those_who_are_judged_or_anyone_who_was_rejected(margin):
    scm = rl.load_scm("3var-causal")
    training, sizes = scm.sample(500), []
    model = margin["fit"](scm, training, 0)
    followers = pd.DataFrame({"x1": np.arange(100, 116.0), "x2": 0.0, "x3": 0.0, "y": 1})
    followers.loc[0, "x1"] = -100
    refit = margin["retrained"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(refit.__globals__, "fit", lambda _, table, seed: sizes.append(table) or model)
        refit(scm, model, training, followers, 0)
    assert {len(each) for each in sizes} == {500}
    assert set(sizes[-1].query("abs(x1) > 50")["x1"]) == {101, 102, 103, 104, 108, 109, 110, 111, 112}


@pytest.fixture(scope="module")
def knowledge(defined_in):
    return defined_in("icr/beyond/estimated_scm", "knowledge")


def test_the_hidden_cause_raises_the_log_odds_by_its_strength(knowledge):
    world = knowledge["confounded"](rl.load_scm("3var-causal"), 2, np.random.default_rng(0))
    person = {"x1": 0, "x2": 0, "x3": 0}
    assert [rl.improvement_confidence(world, person | {"hidden": x}, {"x3": 1}) for x in (0, 1)] == pytest.approx(
        expit([0, 2])
    )


@pytest.mark.parametrize("name", ["5var-skill", "7var-covid"])
def test_no_adviser_may_spend_more_than_the_budget(knowledge, name):
    scm = rl.load_scm(name)
    people, shares = scm.sample(3), knowledge["splits"](scm, np.random.default_rng(0))
    rows, actions = knowledge["actions_for"](scm, people, shares, [2.0, 7.0, 11.0])
    costs = (actions - rows[scm.features]).abs().fillna(0) @ [c.weight / c.span for c in scm.schema.columns]
    assert costs.groupby(rows["person"]).max().tolist() == pytest.approx([2, 7, 11])


def test_no_adviser_beats_the_true_scm(knowledge):
    improves = knowledge["knowledge"](TRIAL, "random", 2).set_index("adviser")["improves"]
    assert improves.max() == pytest.approx(improves["true SCM"]) and improves["true SCM"] > 0.5


def test_reaps_centre_is_the_direction_with_the_widest_margin(defined_in):
    centre_of = defined_in("hare/better_questions", "centre_of")["centre_of"]
    planes, angles = np.array([[1, 0], [0, 3], [2, -1.0]]), np.linspace(0, np.pi / 2, 2000)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    best = directions[(directions @ (planes.T / np.linalg.norm(planes, axis=1))).min(axis=1).argmax()]
    assert centre_of(planes) / np.linalg.norm(centre_of(planes)) == pytest.approx(best, abs=2e-3)
