"""Hashes of a plug-in: of its code, and of every value that the code can reach, such as fitted weights."""

import ast
import hashlib
import inspect
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from recourse_lib.lab.fingerprint import without_prose

COMPILED_PARTS = (
    *("code", "consts", "names", "varnames", "freevars", "cellvars"),
    *("argcount", "posonlyargcount", "kwonlyargcount", "flags", "exceptiontable"),
)


class Digest:
    """`of_source` is the same on every Python, and so names a shipped result.

    `of_all` also covers the compiled code, which is what really runs even if its file has since been edited.
    `is_own` tells the name of a caller's module from that of an installed one, whose members count by name alone.
    """

    def __init__(self, value: Any, is_own: Callable[[str], bool]) -> None:
        self._is_own, self._met = is_own, dict[int, tuple[int, Any]]()
        self.of_source, self.of_all = hashlib.sha256(), hashlib.sha256()
        self._add(value)

    def _write(self, *words: object) -> None:
        for each in (self.of_source, self.of_all):
            each.update(repr(words).encode())

    def _add(self, value: Any) -> None:
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            self._write(value)
        elif type(value) in (list, tuple):
            self._write(type(value).__name__, len(value))
            for each in value:
                self._add(each)
        elif id(value) in self._met:
            self._write("as before", self._met[id(value)][0])
        else:
            self._met[id(value)] = len(self._met), value  # held, so that no other object gets its id
            self._add(self._parts(value))

    def _parts(self, value: Any) -> Any:
        """What it is made of, in simpler values."""
        match value:
            case ModuleType():
                members = {name: each for name, each in vars(value).items() if not name.startswith("__")}
                return members if self._is_own(value.__name__) else value.__name__
            case type() if self._is_own(value.__module__):
                return value.__bases__, {name: each for name, each in vars(value).items() if _is_written(name, each)}
            case FunctionType() if self._is_own(value.__globals__.get("__name__", "")) or value.__closure__:
                return self._function_parts(value)
            case type() | FunctionType():
                return value.__module__, value.__qualname__
            case staticmethod() | classmethod():
                return type(value), value.__func__
            case property():
                return value.fget, value.fset
            case cached_property():
                return value.func
            case dict() | MappingProxyType():
                return type(value).__name__, list(value.items())
            case set() | frozenset():
                return sorted(map(repr, value))
            case np.ndarray() if not value.dtype.hasobject and not value.dtype.names:
                return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).digest()
            case io.IOBase() | np.ufunc():
                return getattr(value, "__name__", "a file")
        if value is np.random.mtrand._rand:
            return "NumPy's global generator"
        reduced = value.__reduce_ex__(4)  # as pickle would take it apart
        return reduced if isinstance(reduced, str) else [list(x) if isinstance(x, Iterator) else x for x in reduced]

    def _function_parts(self, function: FunctionType) -> Any:
        code, known = function.__code__, function.__globals__
        enclosed = dict(zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True))
        if not self._is_own(known.get("__name__", "")):
            return function.__module__, function.__qualname__, enclosed
        self.of_all.update(compiled := _compiled(code))
        used = {name: known[name] for name in sorted(_names(code)) if name in known}
        return _source(code) or compiled, used, enclosed, function.__defaults__, function.__kwdefaults__, vars(function)


def _is_written(name: str, member: Any) -> bool:
    """Whether the author of a class wrote this, and not Python itself or `dataclass`."""
    if isinstance(member, FunctionType) and name.startswith("__"):
        return not inspect.unwrap(member).__code__.co_filename.endswith(("<string>", "dataclasses.py"))
    return not name.startswith(("__", "_abc_")) and not inspect.ismemberdescriptor(member)


def _inner(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*map(_names, _inner(code)))


def _compiled(code: CodeType) -> bytes:
    def plain(part: Any) -> Any:
        if isinstance(part, CodeType):
            return _compiled(part)
        return sorted(map(repr, part)) if isinstance(part, frozenset) else part

    parts = [getattr(code, f"co_{name}") for name in COMPILED_PARTS]
    return repr([list(map(plain, each)) if isinstance(each, tuple) else each for each in parts]).encode()


def _source(code: CodeType) -> str:
    """Its syntax, without comments and docstrings; or no text if it has no source, or shares a line with another."""
    with suppress(OSError, SyntaxError):
        tree = without_prose(ast.parse("".join(inspect.findsource(code)[0])))
        functions = (each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef | ast.Lambda))
        here = [f for f in functions if [*getattr(f, "decorator_list", ()), f][0].lineno == code.co_firstlineno]
        return _syntax(here[0]) if len(here) == 1 else ""
    return ""


def _syntax(node: Any) -> str:
    """As `ast.dump`, but without empty fields, of which each Python has others."""
    if isinstance(node, list):
        return f"[{','.join(map(_syntax, node))}]"
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = (f"{name}={_syntax(value)}" for name, value in ast.iter_fields(node) if value is not None and value != [])
    return f"{type(node).__name__}({','.join(fields)})"
