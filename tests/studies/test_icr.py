import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.dummy import DummyClassifier

from recourse_lib.base.places import STORE_VARIABLE
from recourse_lib.lab import Choice, icr_settings, start_run
from recourse_lib.lab.repeated import repeated
from recourse_lib.lab.workers import WORKERS_VARIABLE
from recourse_lib.papers.causal import Shift
from recourse_lib.papers.classifiers.catalogue import CLASSIFIERS, fit_classifier
from recourse_lib.papers.icr.solvers.variation import GaSettings
from recourse_lib.show.sizes import describe
from recourse_lib.studies import icr
from recourse_lib.studies.icr.population import PopulationTask
from recourse_lib.studies.icr.repeat import AdviceTask, Repeat
from recourse_lib.studies.icr.shifts import ShiftedTask


@pytest.mark.parametrize("scm", ["3var-noncausal", "7var-covid"])
def test_people_with_their_true_noise_improve_at_least_as_often_as_promised(scm):
    task = PopulationTask(Choice(scm), "corrected", "logreg", observations=20_000, people=1000, seed=1)
    followed = AdviceTask(task, "ind-icr", "exact", (0.8,), GaSettings(1, 2)).compute(task.compute())[0].outcomes
    assert 0.8 - 3 * np.sqrt(0.16 / 1000) < followed["gamma_obs"].mean() < 0.9


def test_results_do_not_depend_on_the_workers_or_on_what_else_is_run(tmp_path, monkeypatch):
    run = start_run({"profile": "smoke", "seed": 1, "confidences": [0.9]})
    tables = []
    for workers, methods in [("1", ["ind-cr"]), ("2", ["ce", "ind-cr"])]:
        monkeypatch.setenv(WORKERS_VARIABLE, workers)
        monkeypatch.setenv(STORE_VARIABLE, str(tmp_path / workers))
        table = icr.claims(
            run,
            scms=["3var-causal", "5var-skill"],
            methods=methods,
            solvers=["ga"],
            protocols=["published", "corrected"],
        )
        tables.append(table.query("method == 'ind-cr'").reset_index(drop=True))
    pd.testing.assert_frame_equal(*tables, check_exact=True)
    published, corrected = (tables[0][tables[0]["protocol"] == name] for name in ("published", "corrected"))
    assert np.array_equal(published["cost"], corrected["cost"])
    assert not np.array_equal(published["eta_refit"], corrected["eta_refit"])


def test_each_icr_meets_its_rivals_at_each_target_and_ce_is_held_to_the_highest():
    rows = [("ce", np.nan, 0.1), ("ind-cr", 0.7, 0.2), ("ind-cr", 0.9, 0.3), ("ind-icr", 0.7, 0.6), ("ind-icr", 0.9, 1)]
    runs = pd.DataFrame(rows, columns=["method", "confidence", "rate"]).assign(seed=1)
    leads = icr.leads(runs, "rate", ["confidence"]).unstack().sort_index()
    assert leads[["ind-icr against ce", "ind-icr against ind-cr"]].round(9).to_numpy().tolist() == [
        [0.5, 0.4],
        [0.9, 0.7],
    ]
    assert leads["sub-icr against ce"].isna().all()
    surplus = icr.over_target(runs, "rate", ["ce", "ind-icr"], []).droplevel("seed").round(9)
    assert surplus.to_dict() == {(0.7, "ind-icr"): -0.1, (0.9, "ind-icr"): 0.1, (0.9, "ce"): -0.8}


def test_no_optimiser_beats_the_optimum_or_loses_by_going_on(defined_in):
    names = defined_in("icr/beyond/optimisers", "SOLVERS")
    axes = {"scms": ["3var-noncausal"], "methods": ["ind-icr"], "solvers": names["SOLVERS"]}
    runs = icr.optimisers(SMOKE, sizes=[(10, 20), (100, 50)], **axes)
    assert (runs["cost"] >= runs["optimum"] - 1e-9).all() and runs["evaluations"].nunique() == 3
    own = runs.query("optimiser != 'ga'").pivot(
        index=["optimiser", "seed", "person"], columns="evaluations", values="cost"
    )
    assert (own.iloc[:, 1] <= own.iloc[:, 0]).all() and np.isfinite(own.iloc[:, 1]).groupby("optimiser").any().all()


def test_cautious_advice_keeps_the_target_that_a_plain_fit_misses(defined_in):
    run = start_run({"profile": "smoke", "seed": 50, "repeats": 12, "people": 3, "confidence": 0.9})
    estimates = defined_in("icr/beyond/estimated_scm", "estimates")["estimates"]
    axes = {"scm": ["3var-noncausal"], "graph": ["right"], "rows": [500]}
    runs = repeated(run, estimates, "icr_estimates", **axes)
    below = (runs["gamma"] < 0.9).groupby(runs["arm"]).mean()
    assert below["true SCM"] == 0 and below["cautious"] < 0.2 < below["plain"]


SMALL = {"scms": ["3var-causal"], "methods": ["ce", "sub-cr", "ind-icr"], "protocols": ["published"]}
SMOKE = start_run({"profile": "smoke", "seed": 1})


def test_unknown_names_list_the_valid_ones():
    with pytest.raises(ValueError, match=r"Did you mean 'forest'.*mlp, svm, adaboost"):
        icr.reduced(SMOKE, classifiers=["forrest"], confidences=[0.9], solvers=["ga"], **SMALL)
    with pytest.raises(ValueError, match="Valid: exact, ga, nsga-ii, nsga-iii"):
        icr.reduced(SMOKE, classifiers=["svm"], confidences=[0.9], solvers=["nsga"], **SMALL)
    with pytest.raises(ValueError, match="Valid: spread, mean, both"):
        icr.shifts(SMOKE, classifiers=["svm"], shifts=["variance"], **SMALL)


@pytest.mark.parametrize("classifiers", [["lenient"], ["lenient", "logreg"]])
def test_a_classifier_that_rejects_nobody_gives_a_stated_empty_result(classifiers, monkeypatch):
    monkeypatch.setitem(CLASSIFIERS, "lenient", lambda seed: DummyClassifier(strategy="constant", constant=1))
    runs = icr.reduced(SMOKE, classifiers=classifiers, confidences=[0.9], solvers=["ga", "exact"], **SMALL)
    assert set(runs["classifier"]) == set(classifiers[1:])
    assert runs[["gamma_obs", "eta_obs", "eta_refit", "cost"]].notna().all(axis=None)
    assert "in 12 of those the classifier rejected nobody" in describe(runs)


def test_only_redrawn_labels_move_the_boundary():
    task = PopulationTask(Choice("3var-causal"), "published", "logreg", observations=40_000, people=5, seed=1)
    for protocol, intercept in [("corrected", 0), ("published", -2)]:
        shifted = ShiftedTask(task, Shift.named("both", "x1", protocol)).compute(task.compute())
        assert shifted.rows[:, 0].mean() == pytest.approx(0.5, abs=0.02)
        assert shifted.rows[:, 0].var() == pytest.approx(0.5 if protocol == "corrected" else 0.25, abs=0.02)
        second = fit_classifier("logreg", *shifted.training)
        assert second.intercept_.item() == pytest.approx(intercept, abs=0.15)


def test_the_old_adaboost_fits_an_additive_law():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(4000, 2))
    truth = 2 * (rows[:, 0] > 0) - 3 * (rows[:, 1] > 0.5) - 0.5
    model = fit_classifier("adaboost", rows, (rng.random(4000) < expit(truth)) * 1)
    # Real AdaBoost estimates the log-odds by the sum of its stumps', and the probability uses their mean.
    assert np.median(np.abs(50 * logit(model.predict_proba(rows)[:, 1]) - truth)) < 0.15


def test_the_protocols_share_the_search_wherever_their_equations_agree():
    apart = [scm for scm in icr_settings().scms if Repeat.full(SMOKE, scm) != Repeat.full(SMOKE, scm, "corrected")]
    assert apart == ["7var-covid"]


def test_timings_are_measured_afresh_for_the_searches_that_were_made():
    run = start_run({"profile": "smoke", "seed": 1, "repeats": 1, "people": 2})
    axes = {"scms": ["3var-causal"], "methods": ["ce", "ind-icr"], "solvers": ["exact"], "workers": [1]}
    first, second = (icr.timings(run, **axes).iloc[0] for _ in range(2))
    assert first.searches == 4 and first.seconds != second.seconds and first.ms_per_search == 1000 * first.seconds / 4
