import ast

import pytest

import recourse_lib as rl
from recourse_lib.lab.places import PACKAGE

MAY_IMPORT = {
    "core": set(),
    "lab": {"core"},
    "causal": {"core"},
    "data": {"core"},
    "generators": {"core"},
    "hare": {"core"},
    "icr": {"core", "causal"},
    "advice": {"core", "causal", "data", "generators", "hare", "icr"},
    "show": {"core", "lab", "causal", "advice"},
    "report": {"core", "lab"},
    "studies": {"advice", "core", "lab", "causal", "data", "generators", "hare", "icr"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: the store's code fingerprint follows absolute imports only"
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
