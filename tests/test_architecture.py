import ast
import doctest
import re

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.core.places import PACKAGE

BASE = {"core", "constraints", "models"}
MAY_IMPORT = {
    "core": set(),
    "constraints": {"core"},
    "lab": {"core"},
    "models": {"core", "constraints"},
    "causal": {"core", "constraints"},
    "datasets": {"core", "constraints"},
    "generators": BASE,
    "hare": BASE | {"generators"},
    "pear": BASE,
    "icr": BASE | {"causal", "generators"},
    "advice": BASE | {"causal", "generators", "hare", "icr"},
    "studies": BASE | {"advice", "causal", "datasets", "generators", "hare", "icr", "lab", "pear"},
    "show": BASE | {"advice", "causal", "generators", "hare", "icr", "lab"},
    "shipped": {"core", "lab", "show"},
    "report": {"core", "lab", "show", "shipped", "notebook"},  # the last only to have it loaded for the kernels
    "cli": {"core", "constraints", "advice", "lab", "report"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: a relative import would escape this test"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (f"{name}.".split(".")[1] for name in names if name.startswith("recourse_lib"))


@pytest.mark.parametrize("package", sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py")))
def test_a_package_imports_only_what_it_may(package):
    used = {name for path in (PACKAGE / package).rglob("*.py") for name in imported_packages(path)}
    assert used - {package} <= MAY_IMPORT[package]


def test_released_names_stay_exported():
    released = {"acceptance_confidence", "causal_recourse", "improvement_confidence", "load_dataset", "load_scm"}
    released |= {"Dialogue", "Panel", "Schema", "plot_front", "recourse_front"}
    released |= {"Binary", "Category", "Number", "advise", "declare_scm", "fit_scm"}
    assert released <= set(rl.__all__)
    assert all(callable(getattr(rl, name)) for name in rl.__all__)


@pytest.mark.parametrize("name", rl.__all__)
def test_an_exported_name_has_a_source_and_an_example_that_runs(name):
    names, runner = {"rl": rl, "pd": pd, "LogisticRegression": LogisticRegression}, doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(getattr(rl, name), name, globs=names):
        runner.run(example)
    assert runner.tries > 0 and runner.failures == 0
    assert re.search(r"\b20\d\d\)", getattr(rl, name).__doc__)
