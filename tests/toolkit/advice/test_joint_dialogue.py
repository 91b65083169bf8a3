import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.lab.repeated import Trial
from recourse_lib.show.cards import card


@pytest.mark.parametrize("policy", ["bayesian", "multi-hare"])
def test_every_option_passes_the_target_and_sets_only_causes(world, policy, tmp_path):
    scm, model, people = world
    schema = rl.Schema.infer(scm.sample(5000)[scm.features])
    person = people.iloc[
        np.argmin([abs(rl.improvement_confidence(scm, row, {}) - 0.1) for _, row in people[:9].iterrows()])
    ]
    talk, options = rl.Dialogue(model, person, schema, policy, budget=3, scm=scm, confidence=0.8), []
    while not talk.done:
        options += [talk.ask().a, talk.ask().b]
        talk.tell(talk.ask(), "b")
    for option in [*options, talk.best]:
        action = option[option != person[option.index]]
        gamma, eta = (
            rl.improvement_confidence(scm, person, action),
            rl.acceptance_confidence(scm, model, person, action),
        )
        assert set(action.index) <= set(scm.causes) and gamma > 0.8 and eta > 0.5
        assert talk.confidences(option)["improvement"] == pytest.approx(gamma)
        assert f"really helps: <b>{np.floor(1000 * gamma) / 10:.1f}%" in card(talk, option, "A")
    talk.save(path := tmp_path / "talk.json")
    assert rl.Dialogue.load(path, model, scm).best.equals(talk.best)
    with pytest.raises(ValueError, match="held with an scm"):
        rl.Dialogue.load(path, model)


def test_simulated_people_with_their_true_noise_improve_at_the_target_rate(defined_in):
    dialogues = defined_in("hare/preferred_and_improving", "joint_dialogues")["joint_dialogues"]
    people = dialogues(Trial(None, (), people=24, seed=0), "3var-noncausal", "joint").query("advised")
    assert len(people) >= 20 and people["improved"].mean() > 0.9 - 2 * np.sqrt(0.09 / len(people))


def test_a_readers_scm_with_labels_a_frozen_cause_and_a_column_outside_it():
    nodes = {"a": rl.Number(0), "fixed": rl.Number(0), "plan": rl.Category({"none": 0, "basic": 0, "full": 0})}
    nodes["good"] = rl.Binary(lambda a, fixed, plan: a + fixed + 3 * (plan == "full"))
    scm = rl.declare_scm(nodes, "good", frozen="fixed")
    table = scm.sample(500).assign(other=np.arange(500) % 7)
    model = LogisticRegression().fit(table[["a", "fixed", "other"]], table["good"])
    person = pd.Series({"a": -1.5, "fixed": -0.5, "plan": "none", "other": 3})
    talk = rl.Dialogue(
        model, person, rl.Schema.infer(table.drop(columns="good"), costs={"plan": 0.05}), scm=scm, confidence=0.9
    )
    assert talk.best[["fixed", "plan", "other"]].tolist() == [-0.5, "full", 3]
    assert rl.improvement_confidence(scm, person, talk.best[["a", "plan"]]) > 0.9
