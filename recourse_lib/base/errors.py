"""Errors for bad input. Each is one line that names the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from numbers import Integral
from typing import Any

NAMES_SHOWN = 40


class InputError(ValueError):
    """Something the caller supplied is wrong, and the message says what."""


class Notice(UserWarning):
    """Something was inferred from the caller's input. The message names the option that overrules it."""


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Name the part of the caller's input, or of their code, in which an error arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{culprit}: {error}") from error.__cause__
    except Exception as error:  # the caller's code may raise anything
        raise InputError(f"{culprit}: it raised {error!r}.") from error


def check_name(kind: str, name: object, valid: Iterable[Any]) -> Any:
    """Return `name` if it is valid; otherwise raise with the nearest spelling and the whole list."""
    names = list(valid)
    if isinstance(name, str | Integral) and name in names:
        return name
    lowered = {str(each).lower(): each for each in names}
    nearest = get_close_matches(str(name).lower(), lowered, n=1, cutoff=0.4)
    hint = f" Did you mean {lowered[nearest[0]]!r}?" if nearest else ""
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    raise InputError(f"Unknown {kind} {name!r}.{hint} Valid: {', '.join(map(str, names[:NAMES_SHOWN]))}{more}.")
