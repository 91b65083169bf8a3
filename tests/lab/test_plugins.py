import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl
from recourse_lib.base.places import NOTEBOOKS
from recourse_lib.lab import Choice, start_run
from recourse_lib.studies import hare, icr

NAMES = ["loans", "honest", "nearest", "Greedy"]
RUN = start_run({"profile": "smoke", "seed": 1, "repeats": 1, "people": 4, "confidences": [0.8], "confidence": 0.8})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "plugins", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def edit(file, old, new):
    assert old in Path(file).read_text()
    Path(file).write_text(Path(file).read_text().replace(old, new))


def digests():
    return [Choice.of(f"mine.py:{name}").digest for name in NAMES]


def claims(scm, **options):
    return icr.claims(RUN, scms=[scm], methods=["ce", "ind-icr"], solvers=["exact"], protocols=["corrected"], **options)


def generators(generator, **options):
    return hare.generators(RUN, datasets=["compas"], generators=[generator], **options)


def policies(policy, **options):
    return hare.policies(RUN, datasets=["compas"], users=["linear cost"], noises=[0], policies=[policy], **options)


def test_a_key_is_the_same_in_another_process_and_after_a_change_of_prose():
    code = f"from recourse_lib.lab import Choice; print(*(Choice.of('mine.py:' + name).digest for name in {NAMES}))"
    before = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    edit("mine.py", "import beside", "# A comment.\nimport beside")
    assert digests() == before and len(set(before)) == len(NAMES)


@pytest.mark.parametrize(
    ("experiment", "name", "measure", "change"),
    [
        (claims, "loans", "cost", ("beside.py", "EFFECT = 2.0", "EFFECT = 3.0")),
        (claims, "honest", "cost", ("mine.py", "sample(300)", "sample(400)")),
        (generators, "nearest", "proximity", ("beside.py", "STRETCH = 1.0", "STRETCH = 0.5")),
        (policies, "Greedy", "loss", ("mine.py", 'answer == "b"', 'answer == "a"')),
    ],
)
def test_editing_a_plug_in_or_what_it_imports_changes_the_results(experiment, name, measure, change):
    before = experiment(f"mine.py:{name}")
    assert before.eq(name).any(axis=None) and before[measure].notna().all()
    edit(*change)
    assert not np.allclose(experiment(f"mine.py:{name}")[measure], before[measure])


def test_the_key_covers_what_was_fitted_from_a_file():
    source = 'import pandas as pd, recourse_lib as rl\nown = rl.fit_scm(pd.read_csv("rows.csv"), {"y": ["x1"]}, "y")'
    Path("fitted.py").write_text(source)
    keys = []
    for seed in (0, 1, 0):
        rl.load_scm("3var-causal").sample(200, seed).to_csv("rows.csv")
        keys.append(Choice.of("fitted.py:own").digest)
    assert keys[0] == keys[2] != keys[1]


POLICY = "class bad:\n def __init__(self, space): self.space, self.best = space, space.start\n def tell(*_): pass\n "


@pytest.mark.parametrize(
    ("experiment", "source", "message"),
    [
        (claims, "bad = (", "SyntaxError"),
        (claims, "1 / 0", "ZeroDivisionError"),
        (claims, "bat = 1", "Unknown name 'bad'. Did you mean 'bat'"),
        (claims, "bad = 1", "scm must"),
        (generators, "bad = 1", "must be a function"),
        (generators, "def bad(*_): raise KeyError(7)", "KeyError"),
        (generators, "def bad(model, people, schema): return people[:1]", "a row for each person"),
        (generators, "def bad(model, people, schema): return people.assign(priors_count='x')", "must be a finite"),
        (policies, POLICY, "has no ask"),
        (policies, POLICY + "def ask(self): return 3", "two options or None"),
        (policies, POLICY + "def ask(self): return self.best, self.best[1:]", "option b must be a row of 7"),
        (policies, POLICY + "def ask(self): return self.space.person, self.best", "option a is rejected"),
        (policies, POLICY + "def ask(self): self.best = self.best + 2", "best breaks a constraint"),
    ],
)
def test_a_plug_in_that_fails_or_returns_rubbish_is_named(experiment, source, message):
    Path("other.py").write_text(source)
    with pytest.raises(ValueError, match=f"(plug-in|policy) (other.py:)?bad: .*{message}"):
        experiment("other.py:bad")


def test_a_dialogue_takes_a_policy_and_reopens_only_with_it(loan):
    greedy = Choice.of("mine.py:Greedy").value
    talk = rl.Dialogue(*loan, policy=greedy, budget=3)
    for answer in "ab":
        talk.tell(talk.ask(), answer)
    assert talk.best.equals(talk.history[1][0].b)
    talk.save("talk.json")
    for file in ("talk.json", Path(__file__).parents[1] / "released" / "dialogue_version_3.json"):
        again = rl.Dialogue.load(file, loan[0], policy=greedy)
        assert [answer for _, answer in again.history] == ["a", "b"] and again.best.equals(again.history[1][0].b)
        with pytest.raises(ValueError, match="held with the policy Greedy; pass that"):
            rl.Dialogue.load(file, loan[0])
    assert rl.Dialogue.load("talk.json", loan[0], policy=greedy).ask().b.equals(talk.ask().b)


@pytest.mark.parametrize(
    ("experiment", "name", "axes", "measure"),
    [
        (claims, "mine.py:loans", ["method"], "gamma_obs"),
        (generators, "gs", ["generator"], "proximity"),
        (policies, "hare", ["policy", "budget"], "loss"),
    ],
)
def test_the_rows_per_person_average_to_the_table(experiment, name, axes, measure):
    table, people = experiment(name), experiment(name, per_person=True)
    advised = people[people.filter(like="advice_").notna().any(axis=1)]
    assert not people.duplicated([*axes, "person"]).any() and people.filter(like="before_").notna().all(axis=None)
    pd.testing.assert_series_equal(*(each.groupby(axes)[measure].mean() for each in (advised, table)))


@pytest.mark.runs_notebooks
def test_plain_papermill_takes_a_plug_in_says_what_it_cannot_judge_and_writes_the_tables():
    command = [sys.executable, "-m", "papermill", NOTEBOOKS / "icr/claim_1_improvement.ipynb", "out/mine.ipynb"]
    command += ["-k", "python3", "-p", "scms", '["mine.py:honest"]', "-p", "per_person", "True", "-p", "people", "3"]
    Path("out").mkdir()
    subprocess.run(command, env=os.environ | {"RECOURSE_HANDOFF": ""}, check=True, capture_output=True)
    assert "cannot judge it: none of these SCMs can be gamed" in Path("out/mine.ipynb").read_text()
    for name in ("icr_figures", "people_claims"):
        assert set(pd.read_csv(f"out/tables/mine/{name}.csv")["scm"]) == {"honest"}


def test_functions_that_differ_only_in_the_names_of_their_arguments_differ():
    def digest(source):
        exec(source, names := {"__name__": "__main__"})
        return Choice.of(names["mine"]).digest

    assert digest("def mine(a, b): return a - b") != digest("def mine(b, a): return b - a")
