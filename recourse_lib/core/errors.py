"""Errors for bad input. Each is one line that names the cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral, Real


class InputError(ValueError):
    """Something the caller supplied is wrong, and the message says what."""


def check_name(kind: str, name: object, valid: Iterable[str]) -> str:
    """Return `name` if it is valid; otherwise raise with the nearest spelling and the whole list."""
    names = list(valid)
    if isinstance(name, str) and name in names:
        return name
    nearest = get_close_matches(str(name).lower(), names, n=1, cutoff=0.4)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise InputError(f"Unknown {kind} {name!r}.{hint} Valid: {', '.join(names)}.")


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
