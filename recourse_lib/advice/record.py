"""A dialogue as plain data, and as a versioned JSON file. It holds the options shown, not only the answers."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.core.column import Column
from recourse_lib.core.errors import InputError, check_confidence, check_whole
from recourse_lib.core.files import write_atomically
from recourse_lib.core.schema import Schema

FORMAT = "recourse-dialogue"
# Version 2 adds rules, each column's weight, the improvement target and unknown values; version 1 has none of them.
# tests/advice/ keeps a file of each version.
FORMAT_VERSION = 2

Row = list[float]  # in the table's units, with each category as the number of its level


@dataclass(frozen=True)
class Answered:
    a: Row
    b: Row
    answer: str


@dataclass(frozen=True)
class Froze:
    feature: str


@dataclass(frozen=True)
class Stopped:
    pass


Event = Answered | Froze | Stopped
EVENTS: dict[str, type[Event]] = {"answered": Answered, "froze": Froze, "stopped": Stopped}


@dataclass(frozen=True)
class Options:
    policy: str
    budget: int
    seed: int
    favourable: Any
    threshold: float
    confidence: float | None = None  # the improvement target, if there is an SCM

    def __post_init__(self) -> None:
        check_whole("budget", self.budget, 1), check_whole("seed", self.seed, 0)
        check_confidence("threshold", self.threshold)


@dataclass(frozen=True)
class Record:
    schema: Schema
    person: Row
    options: Options
    events: list[Event]
    start: Row
    best: Row
    probes: list[Row]  # rows whose `scores` tell this model from another
    scores: list[float]
    unknown: dict[str, Any] = field(default_factory=dict)  # the person's values that the schema cannot read


def _plain(value: Any) -> Any:
    """For what JSON does not know."""
    return None if pd.isna(value) else value.item() if isinstance(value, np.generic) else str(value)


def write_record(record: Record, path: Path) -> None:
    kinds = {kind: name for name, kind in EVENTS.items()}
    events = [{"event": kinds[type(event)], **asdict(event)} for event in record.events]
    content = {"format": FORMAT, "version": FORMAT_VERSION, **asdict(record), "events": events}
    content["unknown"] = {name: None if pd.isna(value) else value for name, value in record.unknown.items()}
    try:
        write_atomically(path, (json.dumps(content, indent=1, ensure_ascii=False, default=_plain) + "\n").encode())
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror}. The answers are kept; try another path.") from None


def read_record(path: Path) -> Record:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{path} is not complete JSON: it is truncated, or not a saved dialogue.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT or not isinstance(content.get("version"), int):
        raise InputError(f"{path} is not a saved dialogue.")
    if content["version"] > FORMAT_VERSION:
        raise InputError(
            f"{path} has version {content['version']}, from a newer release; this one reads up to {FORMAT_VERSION}."
        )
    try:
        columns = tuple(
            Column(**each | {name: tuple(each[name]) for name in ("levels", "categories")})
            for each in content["schema"]["columns"]
        )

        def row(values: Any) -> Row:
            return [float(value) for value, _ in zip(values, columns, strict=True)]

        events = [EVENTS[each.pop("event")](**each) for each in content["events"]]
        return Record(
            Schema(columns, tuple(content["schema"].get("rules", ()))),
            row(content["person"]),
            Options(**content["options"]),
            [
                Answered(row(each.a), row(each.b), each.answer) if isinstance(each, Answered) else each
                for each in events
            ],
            row(content["start"]),
            row(content["best"]),
            [row(each) for each in content["probes"]],
            [float(score) for score, _ in zip(content["scores"], content["probes"], strict=True)],
            {name: np.nan if value is None else value for name, value in content.get("unknown", {}).items()},
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is a damaged dialogue ({type(error).__name__}: {error}).") from None
