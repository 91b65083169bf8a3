"""The options that settle what a file leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Hints:
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    no_header: bool = False
    categories: Sequence[str] = ()
    numbers: Sequence[str] = ()
    ignore: Sequence[str] = ()
    missing: Sequence[str] = ()
