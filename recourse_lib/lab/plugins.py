"""Something of a caller's own, as a task holds it: by value, so that a worker needs none of their files."""

import io
import pickle
import runpy
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import cloudpickle

from recourse_lib.base import InputError, blaming, check_name, name_of
from recourse_lib.base.places import PACKAGE, callers_folder
from recourse_lib.lab.digest import Digest
from recourse_lib.lab.fingerprint import code_fingerprint, sources

INSTALLED = (str(PACKAGE), sysconfig.get_path("stdlib"), sysconfig.get_path("scripts"))
_unpickled = cache(pickle.loads)


@dataclass(frozen=True)
class Choice:
    """A built-in by its `name`, or a plug-in, whose `digest` covers its source and the values that it holds."""

    name: str
    digest: str = ""
    local_digest: str = field(default="", repr=False)  # also of its compiled code, and of this library's
    pickled: bytes = field(default=b"", repr=False, compare=False)
    file: Path | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, given: Any, name: str | None = None) -> "Choice":
        """From a built-in's name, from FILE.py:NAME, or from an object that a notebook defined."""
        if isinstance(given, Choice):
            return given
        if not isinstance(given, str):
            with blaming(f"In the plug-in {(name := name or name_of(given))}"):
                return cls(name, *_frozen(given, []))
        if (place := plugin_place(given)) is None:
            return cls(given)
        # The file runs once, here, and finds its data from the folder in which the command was given.
        with blaming(f"In the plug-in {given}"), chdir(callers_folder()), importing_beside(place[0]) as local:
            defined = runpy.run_path(str(place[0]), run_name=f"plugin_{place[0].stem}")
            own = defined[check_name("name", place[1], [each for each in defined if not each.startswith("__")])]
            return cls(place[1], *_frozen(own, [local[path] for path in sorted(local)]), place[0])

    @classmethod
    def each(cls, given: Iterable[Any] | Mapping[str, Any]) -> list["Choice"]:
        """From a list, or from a dict that gives each its name."""
        chosen = [cls.of(x, name) for name, x in given.items()] if isinstance(given, Mapping) else [*map(cls.of, given)]
        names = [each.name for each in dict.fromkeys(chosen)]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"Tables would call two different things {twice[0]!r}; name them in a dict.")
        return list(dict.fromkeys(chosen))

    def __str__(self) -> str:
        return self.name

    @property
    def held(self) -> "str | Choice":
        """As a task's field, in which a built-in is just its name."""
        return self if self.pickled else self.name

    @property
    def value(self) -> Any:
        """The plug-in itself, or the built-in's name."""
        return _unpickled(self.pickled) if self.pickled else self.name


def plugin_place(text: str) -> tuple[Path, str] | None:
    """The file and the name in FILE.py:NAME, or None for a plain name."""
    if ".py" not in text:
        return None
    file, _, name = text.rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        raise InputError(f"A plug-in is given as FILE.py:NAME, not as {text!r}.")
    if not (path := callers_folder() / Path(file).expanduser()).is_file():
        raise InputError(f"The plug-in {text} has no file: {path} does not exist.")
    return path.resolve(), name


@contextmanager
def importing_beside(file: Path) -> Iterator[dict[Path, bytes]]:
    """Let a plug-in import its neighbours as they are now, and yield their code. None stays loaded, to go stale."""
    local = sources(file.parent, [file.stem])
    before = {name: sys.modules.pop(name) for name in _callers_modules(local)}
    sys.path.insert(0, str(file.parent))
    cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield local
    finally:
        sys.path.remove(str(file.parent))
        sys.dont_write_bytecode = cached
        for name in _callers_modules(local):
            del sys.modules[name]
        sys.modules.update(before)


def _callers_modules(among: Any = None) -> list[str]:
    """The loaded modules that are neither installed nor ours; if given, only those `among` these files."""
    files = {name: str(getattr(each, "__dict__", {}).get("__file__")) for name, each in list(sys.modules.items())}
    own = [name for name, file in files.items() if file.endswith(".py") and "-packages" not in file]
    return [n for n in own if not files[n].startswith(INSTALLED) and (among is None or Path(files[n]) in among)]


class _ByValue(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # `with open(…) as file` leaves a closed file among a module's names.
        return (str, ()) if isinstance(value, io.IOBase) and value.closed else super().reducer_override(value)


def _is_own(module: str) -> bool:
    """A file that was run for its plug-in is no longer among the loaded modules."""
    return module == "__main__" or module not in sys.modules or module in _callers_modules()


def _frozen(own: Any, neighbours: list[bytes]) -> tuple[str, str, bytes]:
    """The object's two digests, and its pickle."""
    pickled, loaded = io.BytesIO(), map(sys.modules.get, _callers_modules())
    for module in (modules := {each for each in loaded if each and each.__name__ in sys.modules}):
        cloudpickle.register_pickle_by_value(module)
    try:
        _ByValue(pickled).dump(own)
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    digest = Digest(own, cache(_is_own))
    for code in [
        *neighbours,
        code_fingerprint("recourse_lib.notebook").encode(),
    ]:  # it may call any part of the library
        digest.of_all.update(code)
    return digest.of_source.hexdigest(), digest.of_all.hexdigest(), pickled.getvalue()
