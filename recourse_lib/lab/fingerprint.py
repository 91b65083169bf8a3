"""Hashes of code: what a stored result depends on besides its task's settings."""

import ast
import hashlib
import re
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from recourse_lib.base.places import PACKAGE

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "deap", "moocore", "jax", "optax")


@cache
def versions(names: tuple[str, ...] = LIBRARIES) -> dict[str, str]:
    """Of those that are installed."""
    return {name: each.version for name in names for each in list(distributions(name=name))[:1]}


@cache
def code_fingerprint(module: str, root: Path = PACKAGE.parent, top: str = PACKAGE.name) -> str:
    """Covers the module's `sources` within the package `top`, the tables beside them, and the libraries' versions."""
    digest, found = hashlib.sha256(repr(versions()).encode()), sources(root, [module], top)
    for path in sorted(found):
        digest.update(found[path])
    for table in sorted({table for path in found for table in path.parent.glob("tables/*")}):
        digest.update(table.read_bytes())
    return digest.hexdigest()


def sources(root: Path, modules: list[str], top: str = "") -> dict[Path, bytes]:
    """The files below `root` that these modules import at any depth, with each `__init__.py` on the way.

    Each comes as its code without comments, docstrings and layout, so that a change of prose keeps the stored results.
    """
    found: dict[Path, bytes] = {}
    pending, seen = [root.joinpath(*name.split(".")) for name in modules], {root}
    while pending:
        if (place := pending.pop()) not in seen and place.is_relative_to(root / top):
            seen.add(place)
            pending.append(place.parent)
            for path in filter(Path.is_file, [place.with_name(f"{place.name}.py"), place / "__init__.py"]):
                found[path], imports = _read(path.read_bytes())
                pending += [[root, *path.parents][dots].joinpath(*name.split(".")) for dots, name in imports]
    return found


@cache
def _read(source: bytes) -> tuple[bytes, list[tuple[int, str]]]:
    """The code, and each import with the number of dots before it. A registry's "module:object" counts as one."""
    tree, imports = without_prose(ast.parse(source)), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imports += [(node.level, f"{node.module or ''}.{alias.name}") for alias in node.names]
        elif isinstance(node, ast.Constant) and (entry := re.fullmatch(r"(\w+\.[\w.]+):\w+", str(node.value))):
            imports.append((0, entry[1]))
    return ast.dump(tree).encode(), imports


def without_prose(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return tree
