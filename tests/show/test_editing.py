"""The real notebooks, with the edits that readers make."""

import os
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from recourse_lib.base.places import NOTEBOOKS
from recourse_lib.lab import HANDOFF_VARIABLE, Handoff
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.report.kernels import kernel_manager
from recourse_lib.report.notebooks import all_notebooks, select
from recourse_lib.studies.hare import Arm

ONE_SCM = {'["3var-causal", "3var-noncausal", "5var-skill", "7var-covid"]': '["3var-causal"]'}
ONE_TABLE = {'["adult", "compas", "credit"]': '["compas"]'}
PERSON = '{"x1": -0.5, "x2": -1.0, "x3": -1.5}'


@pytest.fixture
def edited(tmp_path):
    """Gives all that the notebook then shows as text, and the lines of the error that it stops with, if any."""

    def run(name, edits, until=None, yours=None, then=()):
        (notebook,) = select(all_notebooks(), [name])
        content = nbformat.read(notebook.path, as_version=4)
        for old, new in edits.items():
            cells = [cell for cell in content.cells if cell.cell_type == "code" and old in cell.source]
            cells[0].source = cells[0].source.replace(old, new)
        end = next((at for at, cell in enumerate(content.cells) if until and until in cell.source), None)
        sources = [yours if "yours" in cell.metadata.get("tags", []) else cell.source for cell in content.cells[:end]]
        code = [text for text, cell in zip(sources, content.cells, strict=False) if cell.cell_type == "code"]
        content.cells = [nbformat.v4.new_code_cell(source) for source in [*code, *then]]
        client = NotebookClient(content, kernel_name="python3", shutdown_kernel="immediate")
        client.kernel_manager_class = kernel_manager(os.environ | {HANDOFF_VARIABLE: str(tmp_path)}, tmp_path)
        try:
            client.execute()
            error = ""
        except CellExecutionError as failure:
            error = f"{failure.ename}: {failure.evalue}"
        outputs = [output for cell in content.cells for output in cell.outputs]
        data = [
            each.get("data", {"text/plain": each.get("text", "".join(each.get("traceback", [])))}) for each in outputs
        ]
        return "\n".join(each.get("text/markdown") or each["text/plain"] for each in data), error

    return run


@pytest.mark.parametrize(
    ("name", "edits", "sentence"),
    [
        ("claim_1_improvement", {'"experience": 2, "degree": 0': '"experience": 3, "degree": 1'}, ""),
        ("claim_1_improvement", {'"experience": 2': '"experience": 12'}, "Try lower ones."),
        ("claim_2_acceptance", {"-0.5, -1.0, -1.2": "0.5, -1.0, -1.2"}, ""),
        ("table_4_shifts", {PERSON: '{"x1": 1.5, "x2": 1.0, "x3": 2.5}'}, ""),
        ("table_10_nsga_refits", {'"x1": -0.5': '"x1": 0.5'}, ""),
        ("trade_off", {'"density": 4.0, "flu_shot": 0': '"density": 5.5, "flu_shot": 1'}, ""),
        ("table_7_linear_cost", {"budget = 30": "budget = 10"}, ""),
    ],
)
def test_another_person_passes_the_check_by_hand_or_gets_a_sentence(edited, name, edits, sentence):
    text, error = edited(name, edits, until="## Try it" if "claim" in name else "## The experiment")
    assert error.endswith(sentence) and bool(error) == bool(sentence), error
    assert "Traceback" not in text and not re.search(r"^\d +[01] +[01] +-", text, re.MULTILINE)  # no chance below 0


@pytest.mark.parametrize(
    ("name", "edits", "disagrees"),
    [
        ("icr/one_person", {"chance = if_skilled / (if_skilled + if_not)": "chance = p"}, "Abduction"),
        ("icr/one_person", {"COSTS = np.array([1, 1, 1])": "COSTS = np.array([1, 1, 0.1])"}, "The search's mean cost"),
        ("hare/one_person", {"DIVERSITY = 10": "DIVERSITY = 0"}, "The sampler"),
        ("hare/one_person", {"[bisect(x, each) for each in [best": "[each for each in [best"}, "The mean error"),
    ],
)
def test_an_edit_of_an_algorithm_gets_a_sentence_where_it_leaves_the_library(edited, name, edits, disagrees):
    shipped = (NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8")
    assert "agrees with the library, to within" in shipped and "They differ by up to 0" not in shipped
    text, error = edited(name, edits | ({"PEOPLE = 40": "PEOPLE = 6"} if "icr" in name else {}))
    assert not error and re.search(rf"\*\*{disagrees}.* no longer agrees", text)


def test_fewer_scms_still_get_the_shipped_results_and_one_solver_a_sentence(edited):
    again = "nb.IcrFigures(summary.query(\"solver == 'exact'\"))"
    text, error = edited("claim_2_acceptance", ONE_SCM, then=[again])
    assert "These are shipped results" in text and "provisional" not in text and "nan" not in text
    assert error.startswith("InputError: What follows needs the solver ga.")


def test_a_target_that_the_papers_lack_is_computed_and_not_compared_with_theirs(edited):
    text, error = edited("claim_4_cost", ONE_SCM | {"[0.75, 0.85, 0.9, 0.95]": "[0.8]"})
    assert not error and "results lack this setting" in text and "provisional" in text
    assert "no numbers here for a target of 0.8. Only CE" in text and "CE alone" in text


def test_nor_is_it_in_the_studys_tables(edited, tmp_path):
    edits = {
        "confidences=[0.95]": "confidences=[0.75]",
        '["mlp", "svm", "adaboost", "logreg", "forest"]': '["logreg", "svm"]',
    }
    text, error = edited("table_7_classifiers_acceptance", edits)
    cells = Handoff(tmp_path).tables()["icr_tables"]
    assert not error and "ce alone" in text and (cells["mean"] != "").all()
    assert set(cells.query("paper != ''")["method"]) == {"ce"} and cells["method"].nunique() == 5


@pytest.mark.parametrize(
    ("name", "edits", "axis", "new"),
    [
        ("table_8_bernoulli_noise", {"eta = 0.2": "eta = 0.4", "0.1, 0.2]": "0.1, 0.2, 0.4]"}, "noise", "0.4"),
        ("table_10_budget", {"8, 9, 30]": "8, 9, 12, 30]"}, "budget", "12"),
        ("table_7_linear_cost", {'nb.Arm("base"),': 'nb.Arm("base"), nb.Arm("hare", 10),'}, "budget", "10"),
    ],
)
def test_a_setting_that_hare_lacks_is_shown_with_an_empty_column_for_the_paper(
    edited, tmp_path, name, edits, axis, new
):
    fewer = {} if "10" in name else {'["wachter", "gs", "face"]': '["gs"]'}
    text, error = edited(name, edits | ONE_TABLE | fewer)
    cells = Handoff(tmp_path).tables()["hare_tables"]
    assert not error and set(cells[cells["paper"] == ""][axis]) == {new} and (cells["mean"] != "").all()
    assert re.search(rf"\b{new} +\d\.\d\d±\d\.\d\d +\d\.\d\d±\d\.\d\d *$", text, re.MULTILINE)


def test_a_new_parameter_takes_effect_without_the_imports_and_an_interruption_is_one_line(edited):
    then = ['profile = "standard"', "print('now', run.name)", 'profile = "papre"', "raise KeyboardInterrupt"]
    text, _ = edited("claim_4_cost", {}, until="## One person", then=then)
    assert "now standard" in text and "Did you mean 'paper'?" in text
    assert "Finished tasks are stored" in text and "Traceback" not in text


@pytest.fixture(scope="module")
def split_outcome(defined_in):
    return defined_in("own_data/your_table", "split_outcome")["split_outcome"]


@pytest.fixture
def patients(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"sleep": rng.normal(7, 1, 400).round(1), "diet": rng.choice(["poor", "good"], 400)})
    well = table["sleep"] - 7 + (table["diet"] == "good") + rng.logistic(size=400) > 0.5
    table = table.assign(well=np.where(well, "yes", "no"), mood=(well + rng.normal(0, 1, 400)).round(2))
    table.loc[3, "mood"] = np.nan
    table.to_csv(tmp_path / "patients.csv", index=False)
    return 'table = pd.read_csv("patients.csv")\nOUTCOME, FAVOURABLE = "well", "yes"\n'


def test_your_table_with_another_file_and_model(edited, patients):
    yours = "from sklearn.linear_model import LogisticRegression\nclassifier, CONSTRAINTS = LogisticRegression(), {}"
    text, error = edited("your_table", {}, yours=patients + yours)
    honoured = [float(share) for share in re.findall(r"^0\.\d\d +\d+ +(\S+)", text, re.MULTILINE)]
    assert not error and "sleep" in text and len(honoured) == 3 and honoured[-1] > 0.9


def test_your_causal_graph_with_another_file(edited, patients):
    yours = 'GRAPH, LIMITS = {"well": ["sleep", "diet"], "mood": ["well"]}, {}\ntable = table.dropna()'
    text, error = edited("your_causal_graph", {}, yours=patients + yours)
    assert not error and re.search(r"sleep +diet +mood +cost", text)


@pytest.mark.parametrize(
    ("outcome", "favourable", "message"),
    [
        ("wel", "yes", "x, well and copy; not 'wel'"),
        ("well", 1, "No row has 1 in well"),
        ("well", "yes", "copy only repeats"),
    ],
)
def test_a_wrong_outcome_is_named(split_outcome, outcome, favourable, message):
    table = pd.DataFrame({"x": range(40), "well": ["yes", "no"] * 20, "copy": [1, 0] * 20})
    with pytest.raises(ValueError, match=message):
        split_outcome(table, outcome, favourable)


def test_advice_stands_under_the_users_own_labels(split_outcome):
    table = pd.DataFrame({"x": range(41), "well": ["yes", "no"] * 20 + [None]}, index=[f"p{n}" for n in range(41)])
    features, good = split_outcome(table[::-1], "well", "yes")
    assert features.index.tolist() == good.index.tolist() == table.index[39::-1].tolist()


@pytest.mark.parametrize(
    ("yours", "message"),
    [
        ("from sklearn.svm import SVC\nclassifier, CONSTRAINTS = SVC(), {}\ntable.index = table.index // 2", None),
        ("CONSTRAINTS = {'frozn': ['sleep']}", "'frozn' is no constraint"),
        ("classifier, CONSTRAINTS = (HistGradientBoostingClassifier(),), {}", "must be a model"),
    ],
)
def test_your_table_takes_a_model_without_probabilities_and_names_a_slip(edited, patients, yours, message):
    text, error = edited("your_table", {}, until="## Let the person", yours=patients + yours)
    assert message in f"{error} {text}" if message else not error


@pytest.mark.parametrize("budget", [7.5, -1, 10**6])
def test_a_budget_that_cannot_be_is_named(budget):
    with pytest.raises(ValueError, match="budget must be"):
        Arm("hare", budget)
    with pytest.raises(ValueError, match="budget must be"):
        BatchDialogue(None, [], [], "hare", budget, 0)
