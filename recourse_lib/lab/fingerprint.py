"""A cell's key: a hash of its spec and of all the code, data and libraries that compute it."""

import ast
import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from recourse_lib.lab.cell import Cell
from recourse_lib.lab.places import PACKAGE

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "deap", "moocore", "jax", "optax")


@cache
def cell_key(cell: Cell) -> str:
    code = code_fingerprint(type(cell).__module__)
    return hashlib.sha256("\n".join([repr(cell), code, *map(cell_key, cell.needs())]).encode()).hexdigest()


@cache
def code_fingerprint(module: str, package: Path = PACKAGE) -> str:
    """Covers the module, all that it imports with each `__init__.py` on the way, and the tables beside them.

    Comments, docstrings and layout do not count, so mending prose keeps the stored results.
    """
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    pending, sources = [module], {}
    while pending:
        place = package.parent.joinpath(*pending.pop().split("."))
        for path in (place.with_suffix(".py"), *(folder / "__init__.py" for folder in (place, *place.parents))):
            if path not in sources and path.is_relative_to(package) and path.is_file():
                sources[path], imports = _read(path.read_bytes())
                pending += imports
    for path in sorted(sources):
        digest.update(sources[path])
    for table in sorted({table for path in sources for table in path.parent.glob("tables/*")}):
        digest.update(table.read_bytes())
    return digest.hexdigest()


@cache
def _read(source: bytes) -> tuple[bytes, list[str]]:
    tree = ast.parse(source)
    return ast.dump(_without_docstrings(tree)).encode(), _imports(tree)


def _imports(tree: ast.Module) -> list[str]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


def _without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return tree
