"""The built-in things of one kind, by name."""

from pkgutil import resolve_name
from typing import Any

from recourse_lib.base.errors import check_name


class Registry(dict[str, str]):
    """From each name to "module:object". The module is imported when the name is first used."""

    def __init__(self, kind: str, entries: dict[str, str]) -> None:
        super().__init__(entries)
        self.kind = kind

    def load(self, name: object) -> Any:
        return resolve_name(self[check_name(self.kind, name, self)])


def name_of(own: object) -> str:
    """What messages and tables call a caller's function, class or partial."""
    return getattr(getattr(own, "func", own), "__name__", type(own).__name__)
