import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl

COVID = rl.load_scm("7var-covid")
PERSON = {"density": 4, "flu_shot": 0, "covid_shots": 0, "bmi": 0, "appetite_loss": 1, "fever": 1, "fatigue": 0}


@pytest.mark.parametrize("solver", ["exact", "ga"])
def test_advice_does_not_depend_on_batch_mates_or_layout(world, solver):
    scm, model, rejected = world
    people = rejected[:5]

    def actions(table):
        return rl.causal_recourse(scm, table, "ind-cr", model=model, solver=solver, seed=3).actions

    together = actions(people)
    assert actions(people.iloc[::-1, ::-1].assign(note="x")).iloc[::-1].equals(together)
    assert actions(people.iloc[2]).equals(together.iloc[[2]])


def test_a_plan_keeps_the_index_and_its_rows_are_actions():
    people = pd.DataFrame([PERSON, PERSON | {"covid_shots": 3, "fever": 0}], index=["same", "same"])
    plan = rl.causal_recourse(COVID, people, "ind-icr", confidence=0.9)
    assert list(plan.status.items()) == [("same", "optimal"), ("same", "already_met")]
    assert plan.cost.iloc[1] == 0 and plan.actions.iloc[1].isna().all()
    assert rl.improvement_confidence(COVID, PERSON, plan.actions.iloc[0]) == plan.confidence.iloc[0]


@pytest.mark.parametrize("solver", ["exact", "ga"])
@pytest.mark.parametrize("method", ["sub-cr", "ind-cr", "sub-icr"])
def test_nobody_gets_an_empty_plan(world, solver, method):
    scm, model, rejected = world
    plan = rl.causal_recourse(scm, rejected[:0], method, model=model, solver=solver)
    assert plan.actions.shape == (0, len(scm.features)) and plan.status.empty


def test_the_target_must_be_exceeded_not_just_met():
    scm, person = rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}
    assert rl.improvement_confidence(scm, person, {}) == 0.5
    assert rl.causal_recourse(scm, person, confidence=0.5).cost.item() == 0.1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "ind-irc"}, "Did you mean 'ind-.*Valid: ce, ind-cr, sub-cr, ind-icr, sub-icr"),
        ({"method": "ce"}, "need a model"),
        ({"solver": "exakt"}, "Did you mean 'exact'"),
        ({"solver": "nsga-iv"}, "Valid: exact, ga, nsga-ii, nsga-iii"),
        ({"acceptance": 0.9}, "need a model"),
        ({"method": "ce", "acceptance": 0.9}, "second target for ind-icr and sub-icr"),
        ({"confidence": 1}, "strictly between 0 and 1"),
        ({"confidence": np.nan}, "a number such as 0.95, not nan"),
        ({"confidence": "0.9"}, "must be a number"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"people": [1, 2]}, "must be a DataFrame"),
        ({"people": {"density": 1}}, "has no 'flu_shot'"),
        ({"people": PERSON | {"fever": 0.4}}, "cannot produce fever = 0.4"),
        ({"people": PERSON | {"covid_shots": 7}}, "cannot produce covid_shots = 7"),
        ({"data": COVID.sample(0)}, "data has no rows"),
    ],
)
def test_bad_input_to_causal_recourse_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        rl.causal_recourse(COVID, **{"people": PERSON} | options)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"covid_shot": 1}, "Did you mean 'covid_shots'"),
        ({"y": 1}, "cannot be set"),
        ({"covid_shots": 1.5}, "whole number from 0 to 3"),
        ({"density": -1}, "a number from 0 to inf"),
        ({"bmi": "low"}, "finite number"),
    ],
)
def test_a_bad_action_is_named(action, message):
    with pytest.raises(ValueError, match=message):
        rl.improvement_confidence(COVID, PERSON, action)


def test_dollars_in_a_plan_stay_text():
    nodes = {"pay": rl.Category({"$1-$2": 0, "$3-$4": 0}), "y": rl.Binary(lambda pay: 9 * (pay == "$3-$4") - 4)}
    html = rl.causal_recourse(rl.declare_scm(nodes, "y"), {"pay": "$1-$2"})._repr_html_()
    assert html.index("mathjax_ignore") < html.index("$3-$4")


@pytest.mark.parametrize("knowledge", ["individual", "subpopulation"])
def test_the_confidences_of_many_people_are_those_of_each_alone(world, knowledge):
    scm, model, rejected = world
    people = rejected[:3]
    actions = rl.causal_recourse(scm, people[scm.features], confidence=0.6).actions
    for of, given in [(rl.improvement_confidence, [scm]), (rl.acceptance_confidence, [scm, model])]:
        alone = [of(*given, people.loc[at], actions.loc[at], knowledge=knowledge) for at in people.index]
        assert np.allclose(of(*given, people, actions, knowledge=knowledge), alone, rtol=0, atol=1e-12)
    with pytest.raises(ValueError, match="the index of the people"):
        rl.improvement_confidence(scm, people, actions[::-1])
