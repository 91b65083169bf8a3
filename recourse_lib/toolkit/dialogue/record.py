"""A dialogue as plain data. It holds the options shown, not only the answers."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from recourse_lib.base import InputError, check_confidence, check_whole
from recourse_lib.base.schema import Schema

Row = list[float]  # in the table's units, with each category as the number of its level


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that the person did. `step` counts all of it from 1, also what was undone."""

    step: int = 0
    time: str | None = None
    seconds: float | None = None  # since the question was ready
    undone_at: str | None = None


@dataclass(frozen=True)
class Answered(Event):
    a: Row
    b: Row
    answer: str
    swapped: bool = False  # the options are as they were shown, and the policy had them the other way round


@dataclass(frozen=True)
class Froze(Event):
    feature: Any


@dataclass(frozen=True)
class Stopped(Event):
    pass


EVENTS: dict[str, type[Event]] = {"answered": Answered, "froze": Froze, "stopped": Stopped}
EVENT_NAMES = {kind: name for name, kind in EVENTS.items()}


@dataclass(frozen=True)
class Options:
    policy: str
    budget: int
    seed: int
    favourable: Any
    threshold: float | None
    confidence: float | None = None  # the improvement target, if there is an SCM
    outcome: Literal[0, 1] | None = None  # of the SCM, if the person's is known; 1 is the good one
    sound: bool = False  # whether options must be harmless and near data, as they were not before version 6
    sides: int | None = None  # seeds which option is shown first; before version 6 the policy chose

    def __post_init__(self) -> None:
        plain: dict[str, float] = {
            "budget": check_whole("budget", self.budget, 1),
            "seed": check_whole("seed", self.seed, 0),
        }
        if self.threshold is not None:
            plain["threshold"] = check_confidence("threshold", self.threshold)
        vars(self).update(plain)  # NumPy's numbers become Python's, which widgets and JSON need
        if not isinstance(self.policy, str):
            raise InputError(f"policy must be a name, not {self.policy!r}.")


@dataclass(frozen=True)
class Record:
    schema: Schema
    person: Row
    options: Options
    events: list[Event]
    start: Row
    best: Row
    probes: list[Row]  # rows whose `scores` tell this model from another
    scores: list[float]  # the model's, plus any SCM's confidences
    model_scores: list[float] | None = None  # the model's alone; files before version 6 lack them
    unknown: dict[Any, Any] = field(default_factory=dict)  # the person's values that have no number: gaps, dates
    participant: str | None = None
    began: str | None = None
    undone: list[Event] = field(default_factory=list)
    ended: str = ""  # why, if it had; files before version 6 do not say
    why: str = ""  # the advice is what it is
    rating: int | None = None
    version: int | None = None  # of the file that it was read from

    def values(self, row: Row) -> dict[Any, Any]:
        """A row as the person reads it."""
        named = {}
        for column, number, own in zip(self.schema.columns, row, self.person, strict=True):
            if column.name in self.unknown and number == own:
                named[column.name] = self.unknown[column.name]
            else:
                named[column.name] = column.levels[round(number)] if column.levels else number
        return named


def answers_in(events: list[Event]) -> list[Answered]:
    return [event for event in events if isinstance(event, Answered)]


def frozen_in(events: list[Event]) -> list[Any]:
    return [event.feature for event in events if isinstance(event, Froze)]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
