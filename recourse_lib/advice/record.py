"""A dialogue as plain data, and as a versioned JSON file. It holds the options shown, not only the answers."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from recourse_lib.core.errors import InputError
from recourse_lib.core.files import write_atomically
from recourse_lib.core.schema import Column, Schema

FORMAT = "recourse-dialogue"
FORMAT_VERSION = 1  # a later version adds a migration to `read_record`, and keeps the file in tests/advice/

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
class Record:
    schema: Schema
    person: Row
    options: dict[str, Any]  # policy, budget, seed, favourable and threshold
    events: list[Event]
    start: Row
    best: Row
    probes: list[Row]  # rows whose `scores` tell this model from another
    scores: list[float]


def write_record(record: Record, path: Path) -> None:
    kinds = {kind: name for name, kind in EVENTS.items()}
    events = [{"event": kinds[type(event)], **asdict(event)} for event in record.events]
    content = {"format": FORMAT, "version": FORMAT_VERSION, **asdict(record), "events": events}
    try:
        write_atomically(path, (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode())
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
            Schema(columns),
            row(content["person"]),
            {name: content["options"][name] for name in ("policy", "budget", "seed", "favourable", "threshold")},
            [
                Answered(row(each.a), row(each.b), each.answer) if isinstance(each, Answered) else each
                for each in events
            ],
            row(content["start"]),
            row(content["best"]),
            [row(each) for each in content["probes"]],
            [float(score) for score, _ in zip(content["scores"], content["probes"], strict=True)],
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is a damaged dialogue ({type(error).__name__}: {error}).") from None
