import numpy as np
import pandas as pd
import pytest

from recourse_lib.icr.variation import Effort
from recourse_lib.lab.grid import WORKERS_VARIABLE
from recourse_lib.lab.parameters import start_run
from recourse_lib.lab.places import STORE_VARIABLE
from recourse_lib.studies import icr
from recourse_lib.studies.icr_cells import AdviceCell, PopulationCell


@pytest.mark.parametrize("scm", ["3var-noncausal", "7var-covid"])
def test_people_with_their_true_noise_improve_at_least_as_often_as_promised(scm):
    cell = PopulationCell(scm, "corrected", "logreg", observations=20_000, people=1000, seed=1)
    followed = AdviceCell(cell, "ind-icr", "exact", (0.8,), Effort(1, 2)).compute(cell.compute()).table
    assert 0.8 - 3 * np.sqrt(0.16 / 1000) < followed["gamma_obs"].mean() < 0.9


def test_results_do_not_depend_on_the_workers_or_on_what_else_is_run(tmp_path, monkeypatch):
    run = start_run({"profile": "smoke", "seed": 1, "confidences": [0.9]})
    tables = []
    for workers, methods in [("1", ["ind-cr"]), ("2", ["ce", "ind-cr"])]:
        monkeypatch.setenv(WORKERS_VARIABLE, workers)
        monkeypatch.setenv(STORE_VARIABLE, str(tmp_path / workers))
        table = icr.experiment(run, scms=["3var-causal", "5var-skill"], methods=methods, solvers=["ga"])
        tables.append(table.query("method == 'ind-cr'").reset_index(drop=True))
    pd.testing.assert_frame_equal(*tables, check_exact=True)
    published, corrected = (tables[0][tables[0]["protocol"] == name] for name in ("published", "corrected"))
    assert np.array_equal(published["cost"], corrected["cost"])
    assert not np.array_equal(published["eta_refit"], corrected["eta_refit"])


def test_a_lead_weighs_methods_equally_however_many_confidences_they_have():
    table = pd.DataFrame({"scm": "s", "method": ["ce", "cr", "cr", "icr", "icr"], "rate": [0, 0.2, 0.6, 0.8, 1]})
    assert icr.lead(table, "rate", of=["icr"], over=["ce", "cr"], by=["scm"]).item() == pytest.approx(0.7)
