"""A cell is one unit of an experiment: a frozen dataclass that says all that its result depends on."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar


@dataclass(frozen=True)
class Cell:
    """A field that holds a cell, or a tuple of cells, is a dependency: `compute` gets their results in order."""

    compute: ClassVar[Callable[..., Any]]

    def needs(self) -> list["Cell"]:
        values = (getattr(self, field.name) for field in fields(self))
        flat = (each for value in values for each in (value if isinstance(value, tuple) else (value,)))
        return [each for each in flat if isinstance(each, Cell)]
