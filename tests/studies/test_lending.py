import numpy as np
import pytest

import recourse_lib as rl
from recourse_lib.lab.repeated import Trial

TRIAL = Trial(None, (), people=8, seed=1)


@pytest.fixture(scope="module")
def lender(defined_in):
    names = defined_in("own_data/lender", "retraining")
    return names["retraining"], *names["fit_models"](rl.load_dataset("credit"), "logistic", TRIAL.rng("lender"))


def test_no_judge_is_a_model_that_the_advice_was_aimed_at(lender):
    _, _, first, resampled, on_new_rows = lender
    models = [first, *resampled, *on_new_rows]
    assert len({each[-1].coef_.tobytes() for each in models}) == len(models) == 21


def test_the_outcomes_are_those_of_the_advice_that_is_published(lender):
    retraining, train, first, resampled, _ = lender
    people = retraining(TRIAL, "logistic").query("scale == 'range' and arm == '10 refits'")
    before, advice = (people.filter(like=part).set_axis(train.columns, axis=1) for part in ("before_", "advice_"))
    assert not first.predict(before).any() and all(each.predict(advice).all() for each in [first, *resampled[:10]])
    assert np.allclose(people["eta_refit"], np.mean([each.predict(advice) for each in resampled[10:]], axis=0))
    assert np.allclose(people["cost"], ((advice - before).abs() / np.ptp(train, axis=0)).sum(axis=1))
