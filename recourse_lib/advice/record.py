"""A dialogue as plain data, and as a versioned JSON file. It holds the options shown, not only the answers."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from recourse_lib.constraints import Schema
from recourse_lib.core import InputError, check_confidence, check_whole, write_atomically

FORMAT = "recourse-dialogue"
# Version 2 adds rules, each column's weight, the improvement target and unknown values, and version 3 a caller's
# policy and each column's step. All have defaults. tests/released/ keeps a file of each version.
FORMAT_VERSION = 3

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
    if (version := content["version"]) > FORMAT_VERSION:
        raise InputError(f"{path} has version {version}, from a newer release; this one reads up to {FORMAT_VERSION}.")
    try:
        events = [TypeAdapter(EVENTS[each.pop("event")]).validate_python(each) for each in content["events"]]
        record = TypeAdapter(Record).validate_python(content | {"events": events})
        shown = [row for each in events if isinstance(each, Answered) for row in (each.a, each.b)]
        rows = [record.person, record.start, record.best, *record.probes, *shown]
        if {len(row) for row in rows} != {len(record.schema.columns)} or len(record.scores) != len(record.probes):
            raise ValueError("a row has too many or too few values")
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is a damaged dialogue ({' '.join(str(error).split()):.200}).") from None
    return replace(record, unknown={name: np.nan if value is None else value for name, value in record.unknown.items()})
