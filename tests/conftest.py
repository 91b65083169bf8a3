import ast
import os
import shutil
import warnings
from functools import cache

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from scipy.special import expit

import recourse_lib as rl
from recourse_lib.base import PROTOCOLS
from recourse_lib.base.places import NOTEBOOKS
from recourse_lib.cli import main
from recourse_lib.lab import start_run
from recourse_lib.papers.causal.catalogue import SCMS
from recourse_lib.papers.classifiers.catalogue import fit_classifier
from recourse_lib.papers.icr.confidence.linear_gaussian import is_linear_gaussian
from recourse_lib.studies.hare.cohorts import CohortTask

# Every built-in SCM, in each version that it has. A forest suits any, and the linear ones test the linear shortcuts.
WORLDS = [
    (name, protocol, "logreg" if is_linear_gaussian(rl.load_scm(name)) else "forest")
    for name in SCMS
    for protocol in PROTOCOLS
    if protocol == "published" or rl.load_scm(name) != rl.load_scm(name, "published")
]


@cache
def _world(name, protocol, classifier):
    scm = rl.load_scm(name, protocol)
    train, test = scm.sample(1500, seed=11), scm.sample(600, seed=12)
    model = fit_classifier(classifier, train[scm.features], train["y"])
    return scm, model, test[model.predict_proba(test[scm.features])[:, 1] < 0.5]


@pytest.fixture(params=WORLDS, ids="/".join)
def world(request):
    """An SCM, a fitted model, and people whom it rejects."""
    return _world(*request.param)


@pytest.fixture
def make_world():
    return _world


@pytest.fixture
def opaque():
    """Hides a model's type, so that only its scores and decisions are left to go by."""

    class Opaque:
        def __init__(self, model):
            self.predict_proba = model.predict_proba
            if hasattr(model, "predict"):
                self.predict = model.predict

    return Opaque


@pytest.fixture(scope="session", params=["adult", "compas", "credit"])
def cohort(request):
    return CohortTask(request.param, "ann", seed=7, people=12).compute()


@pytest.fixture
def half_plane():
    """A model in closed form: it accepts where weights · x + bias ≥ 0."""

    class HalfPlane:
        def __init__(self, weights, bias):
            self.weights, self.bias = np.array(weights, dtype=float), bias

        def accepts(self, rows):
            return rows @ self.weights + self.bias >= 0

        def loss_gradient(self, rows):
            return -expit(-(rows @ self.weights + self.bias))[..., None] * self.weights

    return HalfPlane


@pytest.fixture
def write_notebook():
    def write(path, *sources, parameters='profile = "smoke"'):
        cells = [nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]})]
        cells += [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)

    return write


class Scorer:
    """A model in closed form on a table of mixed types. It insists on every column's dtype."""

    classes_ = np.array(["approved", "denied"])

    def __init__(self, table, weights, bias):
        self.dtypes, self.weights, self.bias = table.dtypes, weights, bias
        self.centre = self.numbers(table).mean(axis=0)
        self.spread = self.numbers(table).std(axis=0) + 1e-300

    @staticmethod
    def numbers(table):
        columns = (column if column.dtype.kind in "ifb" else column.map(len) for _, column in table.items())
        return np.column_stack([np.asarray(column, dtype=float) for column in columns])

    def predict_proba(self, table):
        assert table.dtypes.equals(self.dtypes)
        standard = (self.numbers(table) - self.centre) / self.spread
        approved = expit(standard @ self.weights + 0.3 * np.sin(3 * standard[:, 0]) + self.bias)
        return np.column_stack([approved, 1 - approved])


@pytest.fixture
def scorer():
    return Scorer


@pytest.fixture
def loan():
    """A model, a rejected person and a schema, as the first arguments of a Dialogue."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "hours_per_week": rng.integers(10, 70, 300),
            "savings": rng.gamma(2, 500, 300),
            "debt ratio": rng.random(300),
            "job": rng.choice(["none", "<b>temp</b>", "permanent work"], 300),
            "age": rng.integers(18, 80, 300),
        }
    )
    model = Scorer(table, np.array([1.2, 1, -0.8, 0.5, 0.3]), 0)
    model.classes_ = np.array([1, 0])
    person = {"hours_per_week": 30, "savings": 612.345678, "debt ratio": 0.6, "job": "none", "age": 33}
    return model, person, rl.Schema.infer(table, frozen=["age"])


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        message = "NOTHING WAS TESTED IN A BROWSER: put chromium on the PATH."
        if os.environ.get("CI"):
            pytest.fail(message)
        warnings.warn(message, stacklevel=1)
        pytest.skip(message)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def advise(tmp_path, capsys, monkeypatch):
    """Runs `recourse advise` on a file's content, and gives the status, the output and the messages."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(content, *options):
        (tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(
            ["advise", str(tmp_path / "table"), "--target", "decision", "--favourable", "approved", *map(str, options)]
        )
        return status, *capsys.readouterr()

    return run


DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.AugAssign


@pytest.fixture(scope="session")
def defined_in():
    """The parameters, imports, constants and functions of a notebook, without running its examples."""

    def is_definition(statement):
        constant = isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]).isupper()
        return constant or isinstance(statement, DEFINITIONS)

    def load(name, until):
        names = {"__name__": "__main__", "run": start_run({"profile": "smoke", "seed": 1})}
        for cell in nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells:
            if cell.cell_type == "code" and until not in names:
                everything = "parameters" in cell.metadata.get("tags", [])
                body = [each for each in ast.parse(cell.source).body if everything or is_definition(each)]
                exec(compile(ast.Module(body, []), name, "exec"), names)
        return names

    return load
