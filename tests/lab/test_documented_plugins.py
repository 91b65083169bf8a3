"""The plug-ins of docs/extending.md, in the real notebooks."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl
from recourse_lib.base.places import SOURCE
from recourse_lib.lab import Choice, start_run
from recourse_lib.studies import hare, icr

EXAMPLES = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/extending.md").read_text(encoding="utf-8"), re.DOTALL)
RUN = start_run({"profile": "smoke", "seed": 1, "repeats": 1, "people": 6, "confidences": [0.8]})
ONE_SCM = {"scms": ["3var-noncausal"], "protocols": ["published"]}
COMPAS = {"classifiers": ["ann"], "generators": ["gs"], "arms": [hare.Arm("hare", 5)], "protocols": ["corrected"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("\n\n".join(EXAMPLES))
    monkeypatch.chdir(tmp_path)


def reproduce(*notebooks, **parameters):
    command = [sys.executable, "-m", "recourse_lib.cli", "reproduce", *notebooks, "--profile", "smoke", "--out", "out"]
    command += [word for name, value in (parameters | {"people": 4}).items() for word in ("-p", name, repr(value))]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return lambda name: pd.read_csv(f"out/tables/{name}.csv")


def test_each_kind_has_a_short_example():
    assert len(EXAMPLES) == 8 and all(len(each.splitlines()) < 15 for each in EXAMPLES)


@pytest.mark.runs_notebooks
def test_a_method_and_a_solver_reach_the_figures_and_are_paired_with_icr_and_cr(tmp_path):
    own = {"methods": ["ce", "ind-icr", "mine.py:strict"], "solvers": ["mine.py:shrink"]}
    table = reproduce("claim_1_improvement", "claim_4_cost", scms=["3var-noncausal"], confidences=[0.9], **own)
    assert set(table("icr_figures")["method"]) == {"ce", "ind-icr", "strict"}
    assert set(table("icr_figures")["solver"]) == {"ga", "shrink"}
    assert set(table("own_methods")["pair"]) == {"strict against ind-icr", "strict against ind-cr"}
    assert table("own_methods")["half_width"].notna().all() and set(table("verdicts")["verdict"]) == {"open"}
    assert "strict" in (tmp_path / "out/icr/claim_1_improvement_files/figure-1.svg").read_text()


@pytest.mark.runs_notebooks
def test_a_classifier_stands_beside_the_studys():
    cells = reproduce("table_3_classifiers_improvement", classifiers=["logreg", "mine.py:boosted"])("icr_tables")
    assert cells["mean"].notna().all() and (cells["paper"].isna() == (cells["classifier"] == "boosted")).all()


@pytest.mark.runs_notebooks
def test_a_data_set_and_a_user_are_not_compared_with_the_paper():
    cells = reproduce("table_10_budget", datasets=["compas", "mine.py:tumours"], users=["mine.py:hurried"])
    cells = cells("hare_tables")
    assert (
        set(cells["dataset"]) == {"compas", "tumours"} and cells["mean"].notna().all() and cells["paper"].isna().all()
    )


def test_a_method_that_calls_icr_gets_the_results_of_icr():
    def same(*, scm, model, people, confidence, data, seed):
        assert list(people) == scm.features and list(data) == [*scm.features, scm.target]
        return rl.causal_recourse(scm, people, "ind-icr", confidence=confidence).actions[::-1]

    runs = icr.claims(RUN, methods=["ind-icr", same], solvers=["exact"], **ONE_SCM)
    built_in, own = runs[["gamma_obs", "eta_obs", "eta_refit", "cost", "advised"]].to_numpy()
    assert np.allclose(built_in, own)


def test_a_solver_never_beats_the_optimum():
    people = icr.claims(RUN, methods=["ind-icr"], solvers=["exact", "mine.py:shrink"], per_person=True, **ONE_SCM)
    costs = people.pivot(index="person", columns="solver", values="cost")
    assert (costs["shrink"] >= costs["exact"] - 1e-9).all() and costs["exact"].max() > 0


def test_a_users_cost_is_their_own_function_of_the_advice():
    def even(person, changes, rng):
        return changes.abs().sum(axis=1)

    people = hare.trials(RUN, users=[even], datasets=["compas"], per_person=True, **COMPAS).dropna(subset="cost")
    schema = rl.load_dataset("compas").schema
    before, advice = (
        schema.encode(people.filter(like=x).set_axis(schema.names, axis=1)) for x in ("before_", "advice_")
    )
    assert len(people) and np.allclose(people["cost"], np.abs(advice - before).sum(axis=1), atol=1e-6)


def use(parameter, plugin):
    if parameter in ("datasets", "users"):
        return hare.trials(RUN, **{"datasets": ["compas"], "users": ["far ideal"], parameter: [plugin]}, **COMPAS)
    axes = {"methods": ["ce"], "solvers": ["ga"], "classifiers": ["logreg"], parameter: [plugin]}
    return icr.reduced(RUN, confidences=[0.8], **ONE_SCM, **axes)


@pytest.mark.parametrize(
    ("parameter", "source", "message"),
    [
        ("methods", "bad = 1", "must be a function"),
        ("methods", "def bad(people): ...", "unexpected keyword"),
        ("methods", "def bad(*, people, **_): return people[:1]", "a row for each person"),
        ("methods", "def bad(*, people, **_): return people.assign(y=1)", "'y'"),
        ("solvers", "def bad(search): ...", "never did"),
        ("solvers", "def bad(search): search.loss([1])", "rows of 3 finite numbers"),
        ("classifiers", "from sklearn.svm import SVC as bad", "unfitted scikit-learn estimator"),
        ("datasets", "def bad(): return 1", "returns .features, accepted."),
        ("datasets", "def bad(): return [[1], [2]], ['no', 'yes']", "True or False"),
        ("users", "def bad(person, changes, rng): return 1", "one finite number for each row"),
    ],
)
def test_a_plug_in_that_returns_rubbish_is_named(tmp_path, parameter, source, message):
    (tmp_path / "other.py").write_text(source)
    with pytest.raises(ValueError, match=f"plug-in bad: .*{message}"):
        use(parameter, "other.py:bad")


def test_the_digest_that_names_a_shipped_result_is_the_same_on_every_python():
    assert Choice.of("mine.py:hurried").digest[:12] == "912d41dadf08"
