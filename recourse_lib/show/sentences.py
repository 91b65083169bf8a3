"""A notebook's computed sentences."""

from collections.abc import Iterable
from typing import Literal

from IPython.display import Markdown, display

from recourse_lib.lab import Handoff


def say(text: str, **metadata: str) -> None:
    """Show a sentence that was built from a result, unless there is nothing to say."""
    if text:
        display(Markdown(text), metadata={"recourse": metadata} if metadata else None)


def report_finding(side: Literal["for", "against", "ours"], text: str) -> None:
    """The same for a headline: for the papers, against them, or about our own work. It also opens the scorecard."""
    if handoff := Handoff.current():
        handoff.add("findings", {"side": side, "text": text})
    say(text)


def listed(names: Iterable[object], otherwise: str = "none") -> str:
    """Names as English: "a, b and c"."""
    *first, last = [str(name) for name in names] or [otherwise]
    return f"{', '.join(first)} and {last}" if first else last


def span(values: Iterable[float], form: str = ".2f") -> str:
    """From the least to the most, as "a to b"."""
    known = sorted(value for value in values if value == value)
    return " to ".join(dict.fromkeys(format(each, form) for each in known[:1] + known[-1:])) or "no value"
