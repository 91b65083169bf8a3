"""Checks of a caller's arguments. Each returns the value in its plain type."""

from collections.abc import Iterable, Mapping
from math import inf
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

from recourse_lib.base.errors import InputError

LARGEST = 1e150  # of a number that is given, so that a product of two is still a float


def is_amount(value: Any) -> TypeGuard[float]:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(abs(value if isinstance(value, int) else float(value)) <= LARGEST)


def check_path(name: str, value: object) -> Path:
    if not isinstance(value, str | PathLike):
        raise InputError(f"{name} must be a path, not a {type(value).__name__}.")
    return Path(value)


def check_names(role: str, names: object) -> list[Any]:
    """One name alone counts as a list of one."""
    if names is None or isinstance(names, str):
        return [] if names is None else [names]
    if not isinstance(names, Iterable):
        raise InputError(f"{role} must be a list, not {names!r}.")
    return list(names)


def check_mapping(role: str, mapping: object) -> Mapping[Any, Any]:
    if mapping is not None and not isinstance(mapping, Mapping):
        raise InputError(f"{role} must be a mapping from names, not a {type(mapping).__name__}.")
    return mapping or {}


def check_positive(name: str, value: object) -> float:
    if not (is_amount(value) and value > 0):
        raise InputError(f"{name} must be a positive number, up to {LARGEST:g}, not {value!r:.40}.")
    return float(value)


def check_whole(name: str, value: object, minimum: int, limit: float = inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    if int(value) > limit:
        raise InputError(f"{name} must be at most {limit:,}, not {int(value):,}.")
    return int(value)


def check_confidence(name: str, value: object) -> float:
    if not is_amount(value):
        raise InputError(f"{name} must be a number such as 0.95, not {value!r:.40}.")
    number = float(value)
    if not 0 < number < 1:
        hint = f" Did you mean {number / 100:g}?" if 50 <= number < 100 else ""
        raise InputError(f"{name} must lie strictly between 0 and 1, not {value!r}.{hint}")
    return number
