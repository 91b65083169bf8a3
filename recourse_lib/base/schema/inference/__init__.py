"""What a table makes plain about the rows that could exist. Each detector also asks whether chance would explain it."""

from math import log

FEWEST_ROWS = 30  # below which a table's numbers show no pattern


def evidence_needed(candidates: int) -> float:
    """In nats. Of so many candidates, one passes by chance in under one table of a thousand."""
    return max(10, log(1000 * max(candidates, 1)))


def quoted(name: object) -> str:
    """A column as a rule names it."""
    return f"`{name}`"
