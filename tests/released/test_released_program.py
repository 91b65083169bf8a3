"""A program written against the release 4d5c1a2, and all the names that the latest release offers."""

import inspect
import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl

HERE, CHECKOUT = Path(__file__).parent, Path(rl.__file__).parents[1]
NAMES = yaml.safe_load((HERE / "names.yml").read_text())
LIMITS = {"frozen": ["age"], "increase_only": ["work"], "decrease_only": ["debt"], "ranges": {"work": (-9, 9)}}
LIMITS |= {"costs": {"debt": 2}}


def recourse(folder, *words):
    command = [sys.executable, "-m", "recourse_lib.cli", *map(str, words)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def own():
    nodes = {name: rl.Number(equation=0, noise=1) for name in ("age", "work", "debt")}
    nodes["plan"] = rl.Category(equation={"none": 0, "full": 0})
    nodes["good"] = rl.Binary(equation=lambda age, work, debt, plan: age + 2 * work - debt + (plan == "full"))
    scm = rl.declare_scm(nodes=nodes, target="good", steps={"work": 0.5, "debt": 0.5}, **LIMITS)
    table = scm.sample(n=400, seed=0)
    model = LogisticRegression().fit(table[["age", "work", "debt"]], table["good"])
    return scm, table, model, table[model.predict(table[["age", "work", "debt"]]) == 0][scm.features][:2]


def test_causal_advice():
    scm = rl.load_scm(name="3var-noncausal", protocol="published")
    table, person = scm.sample(300, seed=0), {"x1": -0.5, "x2": -0.5, "x3": -1.0}
    model, known = LogisticRegression().fit(table[scm.features], table["y"]), {"knowledge": "individual"}
    search = {"model": model, "data": table, "seed": 0}
    for solver in ("exact", "ga", "nsga-ii", "nsga-iii"):
        options = {"method": "ind-icr", "confidence": 0.8, "acceptance": 0.5, "solver": solver}
        plan = rl.causal_recourse(scm=scm, people=pd.DataFrame([person]), **options, **search)
        assert plan.status.item() in ("optimal", "found") and plan.cost.item() > 0 and plan.error.item() >= 0
    given = {"scm": scm, "person": person, "action": plan.actions.iloc[0].dropna().to_dict()}
    assert rl.improvement_confidence(**given, **known) == pytest.approx(plan.confidence.item())
    assert rl.acceptance_confidence(model=model, **given, **known) > 0.5
    front = rl.recourse_front(scm=scm, person=person, max_cost=1, solver="exact", **known, **search)
    assert {"cost", "improvement", "acceptance"} <= set(front) and scm.causes == ["x1", "x2"]
    rl.plot_front(front=front, ax=(ax := Figure().subplots()))
    assert ax.has_data()


def test_own_scms(own):
    _, table, _, people = own
    graph = {"good": ["age", "work", "debt", "plan"]}
    fitted = rl.fit_scm(table=table, graph=graph, target="good", favourable=1, steps={"work": 0.5}, **LIMITS)
    for scm in (own[0], fitted):
        actions = rl.causal_recourse(scm, people, "ind-icr", confidence=0.7).actions
        assert actions["age"].isna().all() and actions.notna().any(axis=1).all()


def test_advice_and_a_dialogue(own, tmp_path):
    scm, table, model, people = own
    schema = rl.Schema.infer(table=table[scm.features], rules=["work <= 8"], **LIMITS)
    shared = {"model": model, "schema": schema, "favourable": 1, "threshold": 0.5, "data": table, "seed": 0}
    for generator in (None, "wachter", "gs", "face", lambda model, people, schema: people.assign(work=8.0)):
        advice = rl.advise(people=people, generator=generator, evaluations=9000, **shared)
        assert (advice.status == "found").all() and (advice.cost > 0).all() and len(advice.reason) == 2
        assert model.predict(advice.targets[model.feature_names_in_]).all()
    for policy in ("hare", "multi-hare", "bayesian"):
        options = {"budget": 5, "generator": None, "evaluations": 9000, "scm": scm, "confidence": 0.7}
        talk = rl.Dialogue(person=people.iloc[0], policy=policy, **options, **shared)
        assert talk.confidences(option=talk.start)["improvement"] > 0.7
    talk.tell(question=talk.ask(), answer="b")
    talk.stop(), talk.undo(), talk.freeze(feature="debt"), talk.save(path=tmp_path / "talk.json")
    again = rl.Dialogue.load(path=tmp_path / "talk.json", model=model, scm=scm)
    assert again.best.equals(talk.best) and again.best["debt"] == talk.person["debt"] and again.done == talk.done
    assert again.history[0][0].a.equals(talk.history[0][0].a) and again.schema.names == scm.features
    assert rl.Panel(dialogue=talk, path=tmp_path / "panel.json").dialogue is talk


def test_the_tables_and_the_saved_dialogues(loan):
    data = rl.load_dataset(name="compas")
    assert list(data.train) == list(data.test) == [*data.schema.names, data.target]
    for version, answers in [(1, ["a", "b", "same"]), (2, ["b", "a"])]:
        talk = rl.Dialogue.load(HERE / f"dialogue_version_{version}.json", loan[0])
        assert [answer for _, answer in talk.history] == answers


@pytest.mark.runs_notebooks
def test_the_flags_of_advise_and_lab(own, tmp_path):
    own[1].to_csv(tmp_path / "t.csv", index=False, sep=";", decimal=",", encoding="cp1250")
    own[1].to_excel(tmp_path / "t.xlsx", index=False, sheet_name="mine")
    words = ["--target", "good", "--favourable", 1, "--frozen", "age,debt", "--limit", 2, "--categories", "plan"]
    for file, hints in [("t.csv", ["--encoding", "cp1250", "--decimal", ","]), ("t.xlsx", ["--sheet", "mine"])]:
        assert recourse(tmp_path, "advise", file, *words, *hints, "--out", f"{file}.csv").returncode == 0
        assert len(pd.read_csv(tmp_path / f"{file}.csv")) == 2
    assert recourse(tmp_path, "lab", "--version").stdout[0].isdigit()


@pytest.mark.runs_notebooks
def test_the_flags_of_reproduce_with_the_releases_parameter_files(tmp_path):
    for folder in ("recourse_lib", "notebooks", "params"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    shutil.copytree(HERE / "params", tmp_path / "params", dirs_exist_ok=True)
    values = {"repeats": 2, "people": 2, "confidences": [0.8], "confidence": 0.8, "seed": 2, "budget": 3}
    values["dialogue"] = "simulated_dialogue.json"
    words = [word for pair in values.items() for word in ("-p", *pair)]
    options = ["--profile", "smoke", "--workers", 2, "--out", "out", *words]
    assert recourse(tmp_path, "reproduce", "claim_4_cost", "your_turn", *options).returncode == 0
    assert json.loads((tmp_path / "out/manifest.json").read_text())["parameters"] == values
    assert set(NAMES["tables"]["icr_figures.csv"].split()) <= set(pd.read_csv(tmp_path / "out/tables/icr_figures.csv"))
    with socket.socket() as ours:  # bound and not listening, so the run stops after all else has been checked
        ours.bind(("127.0.0.1", 0))
        options = ["--publish", "--profile", "paper", "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}"]
        assert "Cannot reach a Dask scheduler" in recourse(tmp_path, "reproduce", *options, *words).stderr


def test_every_notebook_parameter_and_published_column_is_still_there():
    for name, parameters in NAMES["notebooks"].items():
        cells = json.loads((CHECKOUT / "notebooks" / f"{name}.ipynb").read_bytes())["cells"]
        (lines,) = (cell["source"] for cell in cells if "parameters" in cell["metadata"].get("tags", []))
        assert set(parameters.split()) <= {line.partition(" = ")[0] for line in lines}
    for name, columns in NAMES["tables"].items():
        assert set(columns.split()) <= set(pd.read_csv(CHECKOUT / "reports" / "tables" / name))


def test_every_export_keeps_its_arguments_and_every_command_its_flags():
    from recourse_lib.cli import recourse

    for name, arguments in NAMES["exports"].items():
        function = rl.Schema.infer if name == "Schema" else getattr(rl, name)
        assert set(arguments.split()) <= set(inspect.signature(function).parameters), name
    for name, flags in NAMES["flags"].items():
        assert set(flags.split()) <= {flag for option in recourse.commands[name].params for flag in option.opts}
