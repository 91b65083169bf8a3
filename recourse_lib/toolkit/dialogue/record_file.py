"""A dialogue's record as a versioned JSON file, and what makes such a file damaged."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import cache
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from recourse_lib.base import Floats, InputError, check_name, write_atomically
from recourse_lib.base.schema import Column, limits
from recourse_lib.papers.hare.policies.protocol import ANSWERS
from recourse_lib.toolkit.dialogue.record import EVENT_NAMES, EVENTS, Event, Record, answers_in, frozen_in

FORMAT = "recourse-dialogue"
# Each version adds fields with defaults; docs/interface.md lists them, and tests/released/ keeps a file of each.
FORMAT_VERSION = 6
QUICKLY_PARSED = 1_000_000  # bytes
MOST_DECIMALS = 308  # 10 to any higher power is no float
ROUNDING = 1e-6  # of a value, which single precision may have moved

_reader: Any = cache(TypeAdapter)


def damaged(path: object, cause: object) -> InputError:
    return InputError(f"{path} is a damaged dialogue ({' '.join(str(cause).split()):.200}).")


def write_record(record: Record, path: Path) -> None:
    if (owner := _participant_in(path)) not in (None, record.participant):
        raise InputError(f"{path} holds the answers of participant {owner}. Save to another file.")
    content: dict[str, Any] = {"format": FORMAT, "version": None} | asdict(record)
    content |= {"version": FORMAT_VERSION, "unknown": list(record.unknown.items())}
    for key in ("events", "undone"):
        content[key] = [{"event": EVENT_NAMES[type(event)], **asdict(event)} for event in getattr(record, key)]
    for column in content["schema"]["columns"]:
        del column["seen"]  # other people's values
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(
            path, (json.dumps(_plain(content), indent=1, ensure_ascii=False) + "\n").encode(), private=True
        )
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror}. The answers are kept; try another path.") from None


def _participant_in(path: Path) -> str | None:
    with suppress(InputError):
        return read_record(path).participant
    return None


def _plain(value: Any) -> Any:
    """In JSON's own types."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, pd.Interval):
        return {"$interval": _plain([value.left, value.right, value.closed])}
    if pd.isna(value) is True:
        return None
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float) and not isfinite(value):
        return {"$number": str(value)}
    return value if isinstance(value, str | int | float) else str(value)


def _revived(value: dict[str, Any]) -> Any:
    match value:
        case {"$number": "inf" | "-inf" as text}:
            return float(text)
        case {"$interval": [int() | float() as left, int() | float() as right, str(closed)]}:
            return pd.Interval(left, right, closed)
    return value


def read_record(path: Path) -> Record:
    try:
        if path.stat().st_size > limits.DIALOGUE_BYTES:
            raise InputError(f"{path} is over the limit of {limits.DIALOGUE_BYTES // 10**6} MB for a saved dialogue.")
        text = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(text) > QUICKLY_PARSED and FORMAT.encode() not in text.replace(b"\0", b""):  # UTF-16 has those zeros
        raise InputError(f"{path} is not a saved dialogue.")
    try:
        content = json.loads(text, object_hook=_revived)
    except (ValueError, RecursionError):
        raise InputError(f"{path} is not complete JSON: it is truncated, or not a saved dialogue.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT or not isinstance(content.get("version"), int):
        raise InputError(f"{path} is not a saved dialogue.")
    if (version := content["version"]) > FORMAT_VERSION:
        raise InputError(f"{path} has version {version}, from a newer release; this one reads up to {FORMAT_VERSION}.")
    try:
        limits.check_size("its schema", 1, len(content["schema"]["columns"]))
        unknown = {name: np.nan if x is None else x for name, x in dict(content.get("unknown", {})).items()}
        record = _reader(Record).validate_python(content | {"events": [], "unknown": unknown, "undone": []})
        record = replace(record, events=_events(content["events"]), undone=_events(content.get("undone", [])))
        _check_events(record)
        _check_rows(record)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(path, error) from None
    return record


def _events(saved: list[Any]) -> list[Event]:
    numbered = ({"step": step} | each for step, each in enumerate(saved, 1))
    return [_reader(EVENTS[each.pop("event")]).validate_python(each) for each in numbered]


def _check_events(record: Record) -> None:
    if (count := len(answers_in(record.events))) > (most := min(record.options.budget, limits.QUESTIONS)):
        raise ValueError(f"it holds {count:,} answers, and at most {most:,} can have been asked")
    if len(set(frozen := frozen_in(record.events))) < len(frozen):
        raise ValueError("a feature is frozen twice")
    every = record.events + record.undone
    for feature in frozen_in(every):
        check_name("feature", feature, record.schema.names)
    for event in answers_in(every):
        check_name("answer", event.answer, ANSWERS)
    for moment in filter(None, [record.began, *(at for each in every for at in (each.time, each.undone_at))]):
        datetime.fromisoformat(moment)


def _check_rows(record: Record) -> None:
    shown = [row for each in answers_in(record.events + record.undone) for row in (each.a, each.b)]
    groups = {"person": [record.person], "best": [record.best], "start": [record.start], "an option": shown}
    if len(record.scores) != len(record.probes) or not record.probes or not np.isfinite(record.scores).all():
        raise ValueError("its probes and their scores do not match")
    if record.model_scores is not None and len(record.model_scores) != len(record.probes):
        raise ValueError("its probes and the model's scores do not match")
    for name, rows in (groups | {"a probe": record.probes}).items():
        if any(len(row) != len(record.schema.columns) for row in rows):
            raise ValueError(f"{name} has too many or too few values")
        if not np.isfinite(rows).all():
            raise ValueError(f"{name} holds a value that is not a finite number")
    later = frozen_in(record.events)
    for position, (column, own) in enumerate(zip(record.schema.columns, record.person, strict=True)):
        _check_column(column, own, is_known=column.name not in record.unknown)
        for name, rows in groups.items():
            frozen = column.frozen or (name == "best" and column.name in later)
            if cause := _forbidden(column, own, np.array([row[position] for row in rows]), frozen=frozen):
                raise ValueError(f"{name} {cause}")
    if cause := _too_far(record, np.array([record.best, record.start, *shown])):
        raise ValueError(f"its advice or an option {cause}")


def _check_column(column: Column, own: float, *, is_known: bool) -> None:
    if not 0 <= column.decimals <= MOST_DECIMALS:
        raise ValueError(f"{column.name} has {column.decimals} decimals")
    if not (np.isfinite([column.low, column.high, column.weight, column.step]).all() and column.low <= column.high):
        raise ValueError(f"the range, cost or step of {column.name} is not sound")
    if column.levels and is_known and own not in range(len(column.levels)):
        raise ValueError(f"person has no level of {column.name}")


def _too_far(record: Record, rows: Floats) -> str:
    """Which of the limits on change these rows break, if any."""
    schema, own, unknown = record.schema, np.array(record.person), record.unknown
    moves, slack = rows - own, ROUNDING * np.abs(rows).max(axis=0)
    for at, column in enumerate(schema.columns):
        if column.max_change is not None and (np.abs(moves[:, at]) > column.max_change + slack[at]).any():
            return f"moves {column.name} too far"
    for names in schema.together:
        columns = [schema.names.index(name) for name in names]
        if (np.ptp(moves[:, columns], axis=1) > slack[columns].sum()).any():
            return f"does not move {' and '.join(map(str, names))} together"
    derived = schema.derive(rows, own, np.array([name in unknown for name in schema.names]))
    for each in schema.derived:
        if not np.allclose(rows[:, each.at], derived[:, each.at], rtol=ROUNDING, atol=10.0**-each.decimals):
            return f"does not compute {schema.names[each.at]} by its formula"
    too_many = schema.max_features is not None and (schema.lattice(own).changes(rows) > schema.max_features).any()
    return "changes too many features" * bool(too_many)


def _forbidden(column: Column, own: float, values: Floats, *, frozen: bool) -> str:
    """Why the person cannot have been given these values, if so."""
    moved, (low, high) = values[~np.isclose(values, own, rtol=1e-9, atol=0)], column.ends
    low, high = (min(low, own), max(high, own)) if column.soft else (low, high)
    slack = ROUNDING * max(abs(low), abs(high))
    if frozen and len(moved):
        return f"changes {column.name}, which is frozen"
    if ((moved < low - slack) | (moved > high + slack)).any() or (column.levels and (moved % 1).any()):
        return f"puts {column.name} outside its {'levels' if column.levels else 'range'}"
    return f"moves {column.name} the wrong way" if ((moved - own) * column.direction < -slack).any() else ""
