"""Errors for bad input. Each is one line that names the cause."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any

NAMES_SHOWN = 40


class InputError(ValueError):
    """Something the caller supplied is wrong, and the message says what."""


def check_name(kind: str, name: object, valid: Iterable[str]) -> str:
    """Return `name` if it is valid; otherwise raise with the nearest spelling and the whole list."""
    names = list(valid)
    if isinstance(name, str) and name in names:
        return name
    lowered = {each.lower(): each for each in names}
    nearest = get_close_matches(str(name).lower(), lowered, n=1, cutoff=0.4)
    hint = f" Did you mean {lowered[nearest[0]]!r}?" if nearest else ""
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    raise InputError(f"Unknown {kind} {name!r}.{hint} Valid: {', '.join(names[:NAMES_SHOWN])}{more}.")


def check_names(role: str, names: object) -> list[Any]:
    """One name alone counts as a list of one."""
    if names is None or isinstance(names, str):
        return [] if names is None else [names]
    if not isinstance(names, Iterable):
        raise InputError(f"{role} must be a list, not {names!r}.")
    return list(names)


def check_mapping(role: str, mapping: object) -> Mapping[str, Any]:
    if mapping is not None and not isinstance(mapping, Mapping):
        raise InputError(f"{role} must be a mapping from names, not a {type(mapping).__name__}.")
    return mapping or {}


def check_range(name: str, limits: object) -> tuple[float, float]:
    pair = list(limits) if isinstance(limits, Iterable) else []
    if len(pair) != 2 or not all(isinstance(each, Real) and isfinite(each) for each in pair) or pair[0] > pair[1]:
        raise InputError(f"The range of {name!r} must be two finite numbers, low then high, not {limits!r}.")
    return float(pair[0]), float(pair[1])


def check_positive(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < inf:
        raise InputError(f"{name} must be a positive number, not {value!r}.")
    return float(value)


def check_whole(name: str, value: object, minimum: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    return int(value)


def check_confidence(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{name} must be a number such as 0.95, not {value!r}.")
    number = float(value)
    if not 0 < number < 1:
        hint = f" Did you mean {number / 100:g}?" if 50 <= number < 100 else ""
        raise InputError(f"{name} must lie strictly between 0 and 1, not {value!r}.{hint}")
    return number
