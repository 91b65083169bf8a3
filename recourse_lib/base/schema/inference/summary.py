"""What was assumed of a table, and how a person reads that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

# Each kind's heading, and the option that overrules it.
KINDS = {
    "trait": ("Frozen, as part of who someone is", "changeable frees one"),
    "date": ("Frozen, as dates", ""),
    "held": ("Frozen, as they change together with a frozen column", ""),
    "rising": ("Never lowered", "changeable frees one"),
    "falling": ("Never raised", "changeable frees one"),
    "formula": ("Computed from other columns", "a rule on the same columns replaces one"),
    "order": ("Kept in order", "a rule on the same columns replaces one"),
    "pair": ("Only combined as in the table", "a rule on the same columns replaces one"),
    "dummies": ("One category each", "one_hot declares others"),
    "codes": ("Codes, and no amounts", "a range that holds them overrules this"),
    "range": ("Ranges and costs without outliers", "ranges and costs overrule this"),
    "grid": ("Kept to the table's steps", "steps overrules this"),
}
BRIEF = 6


@dataclass(frozen=True)
class Assumption:
    """A limit on these columns that the table showed, and the caller did not give."""

    kind: str
    names: tuple[Any, ...]
    words: str


def some(items: Sequence[Any], most: int | None = BRIEF, separator: str = ", ") -> str:
    more = len(items[most:]) if most else 0
    return separator.join(map(str, items[:most])) + f" and {more:,} more" * bool(more)


def by_kind(assumed: Iterable[Assumption], most: int | None) -> dict[str, str]:
    """Each kind's heading with its first few assumptions."""
    words = {kind: [each.words for each in assumed if each.kind == kind] for kind in KINDS}
    return {kind: f"{KINDS[kind][0]}: {some(own, most, '; ')}" for kind, own in words.items() if own}


def summary(changeable: Sequence[Any], assumed: Sequence[Assumption], most: int | None = BRIEF) -> str:
    lines = [f"Advice may change {some(changeable, most and 2 * most) or 'nothing'}."]
    if assumed:
        lines[0] += " These limits were inferred from the table:"
    for kind, line in by_kind(assumed, most).items():
        lines.append(f"- {line}" + f" ({KINDS[kind][1]})" * bool(KINDS[kind][1]) + ".")
    return "\n".join(lines)
