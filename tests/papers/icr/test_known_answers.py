import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl

CASES = json.loads((Path(__file__).parent / "known_answers.json").read_text())["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_known_answer_holds(case, opaque):
    scm, person, action = rl.load_scm(case["scm"], case["protocol"]), case["observation"], case["action"]
    for knowledge in ("individual", "subpopulation"):
        gamma = rl.improvement_confidence(scm, person, action, knowledge=knowledge)
        assert gamma == pytest.approx(case[f"gamma_{knowledge[:3]}"], abs=1e-5)
        if "classifier" in case:
            model = LogisticRegression()
            model.coef_ = np.array([case["classifier"]["weights"]], dtype=float)
            model.intercept_, model.classes_ = np.array([case["classifier"]["intercept"]]), np.array([0, 1])
            model.feature_names_in_ = np.array(scm.features, dtype=object)
            for each in (model, opaque(model)):
                eta = rl.acceptance_confidence(scm, each, person, action, knowledge=knowledge)
                assert eta == pytest.approx(case[f"eta_{knowledge[:3]}"], abs=0.002)
    for method, by_target in case.get("optimal", {}).items():
        for target, optimum in by_target.items():
            plan = rl.causal_recourse(scm, person, method, confidence=float(target))
            assert (plan.cost.item(), plan.status.item()) == (optimum["cost"], "optimal")
            assert plan.confidence.item() > float(target)
