"""Checks of a caller's arguments. Each returns the value in its plain type."""

from collections.abc import Iterable, Mapping
from math import inf
from numbers import Integral, Real
from typing import Any

from recourse_lib.core.errors import InputError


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
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < inf:
        raise InputError(f"{name} must be a positive number, not {value!r}.")
    return float(value)


def check_whole(name: str, value: object, minimum: int, limit: float = inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    if int(value) > limit:
        raise InputError(f"{name} must be at most {limit:,}, not {int(value):,}.")
    return int(value)


def check_confidence(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{name} must be a number such as 0.95, not {value!r}.")
    number = float(value)
    if not 0 < number < 1:
        hint = f" Did you mean {number / 100:g}?" if 50 <= number < 100 else ""
        raise InputError(f"{name} must lie strictly between 0 and 1, not {value!r}.{hint}")
    return number
