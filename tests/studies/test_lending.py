import numpy as np
import pytest

from recourse_lib.studies.lending import LenderTask, RetrainingTask

LENDER = LenderTask("logistic", 8, 1)


@pytest.fixture(scope="module")
def lender():
    return LENDER.compute()


def test_no_judge_is_a_model_that_the_advice_was_aimed_at(lender):
    models = [lender.model, *lender.refits, *lender.judges["eta_refit"], *lender.judges["eta_new_rows"]]
    assert len({each[-1].coef_.tobytes() for each in models}) == len(models) == 31
    assert not lender.model.predict(lender.people).any()


def test_the_means_are_those_of_the_advice_that_is_published(lender):
    results = RetrainingTask(LENDER, "range", "10 refits").compute(lender)
    (means,), people = results.rows, results.per_person()
    before, advice = (
        people.filter(like=part).set_axis(lender.people.columns, axis=1) for part in ("before_", "advice_")
    )
    assert all(each.predict(advice).all() for each in [lender.model, *lender.refits])
    assert means["eta_refit"] == pytest.approx(np.mean([each.predict(advice) for each in lender.judges["eta_refit"]]))
    assert means["cost"] == pytest.approx(((advice - before).abs() / np.ptp(lender.train, axis=0)).sum(axis=1).mean())
