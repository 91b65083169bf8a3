import ast
import doctest

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.base.places import PACKAGE

MAY_IMPORT = {
    "base": set(),
    "papers": {"base"},
    "toolkit": {"base", "papers"},
    "lab": {"base"},
    "studies": {"base", "papers", "toolkit", "lab"},
    "show": {"base", "papers", "toolkit", "lab", "studies"},
    "shipped": {"base", "lab", "show"},
    "report": {"base", "lab", "show", "shipped", "notebook"},  # the last only to have it loaded for the kernels
    "cli": {"base", "toolkit", "lab", "report"},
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


@pytest.mark.parametrize("name", rl.__all__)
def test_an_exported_name_has_an_example_that_runs(name):
    names, runner = {"rl": rl, "pd": pd, "LogisticRegression": LogisticRegression}, doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(getattr(rl, name), name, globs=names):
        runner.run(example)
    assert runner.tries > 0 and runner.failures == 0
