"""The saved dialogues of a study with real people, as one table."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from recourse_lib.base import InputError, Notice, check_path
from recourse_lib.base.files import PARTIAL
from recourse_lib.toolkit.dialogue.record import EVENT_NAMES, Answered, Froze, Record, Row
from recourse_lib.toolkit.dialogue.record_file import FORMAT, read_record

COLUMNS = [
    "file",
    "participant",
    "policy",
    "step",
    "event",
    "answer",
    "feature",
    "time",
    "seconds",
    "undone",
    "undone_at",
    "swapped",
    "rating",
]


def read_dialogues(folder: str | PathLike[str]) -> pd.DataFrame:
    """A row for each thing that a participant did in a dialogue after HARE (Kancheti et al., 2025). No model is needed.

    Parameters
    ----------
    folder : holds files from `Dialogue.save` or a `Panel`, in it or in folders below it. A warning names each
        file that is damaged, and the others are read.

    Returns
    -------
    DataFrame : file, participant, policy, step, event ("started", "answered", "froze" or "stopped"), answer, feature,
        time, seconds, undone, undone_at, swapped and rating; then for each feature its value in `a.`, `b.`,
        `person.` and `best.`.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> with TemporaryDirectory() as folder:
    ...     rl.Dialogue(model, {"hours": 1}, rl.Schema.infer(X), participant="P1").save(f"{folder}/first.json")
    ...     rl.read_dialogues(folder)[["participant", "event", "best.hours"]].values.tolist()
    [['P1', 'started', 5.0]]
    """
    if not (root := check_path("folder", folder)).is_dir():
        raise InputError(f"{root} is not a folder.")
    rows: list[dict[str, Any]] = []
    for path in sorted(root.rglob("*")):
        # Jupyter's checkpoints and macOS's ._ files would count a participant twice, or stop the reading.
        if _may_be_a_dialogue(path) and not any(part.startswith(".") for part in path.relative_to(root).parts):
            try:
                rows += _rows(path.relative_to(root).as_posix(), read_record(path))
            except InputError as error:
                warnings.warn(f"{error} It is left out.", Notice, stacklevel=2)
    if not rows:
        raise InputError(f"{root} holds no saved dialogue.")
    table = pd.DataFrame(rows)
    table = table.reindex(columns=[*COLUMNS, *sorted(table.columns.drop(COLUMNS, errors="ignore"), key=_row_kind)])
    return table.assign(**{at: pd.to_datetime(table[at], utc=True, format="ISO8601") for at in ("time", "undone_at")})


def _may_be_a_dialogue(path: Path) -> bool:
    """By its ending, or for a file that was saved under any other name, by how it begins."""
    if not path.is_file() or path.suffix == PARTIAL:
        return False
    if path.suffix.lower() == ".json":
        return True
    with suppress(OSError), path.open("rb") as file:
        return FORMAT.encode() in file.read(64)
    return False


def _row_kind(column: str) -> int:
    return ["a", "b", "person", "best"].index(column.partition(".")[0])


def _rows(file: str, record: Record) -> Iterator[dict[str, Any]]:
    def spread(**rows: Row) -> dict[str, Any]:
        return {f"{kind}.{name}": value for kind, row in rows.items() for name, value in record.values(row).items()}

    shared: dict[str, Any] = {"file": file, "participant": record.participant, "policy": record.options.policy}
    shared |= {"rating": record.rating} | spread(person=record.person, best=record.best)
    yield shared | {"step": 0, "event": "started", "time": record.began, "undone": False}
    marked = [(event, False) for event in record.events] + [(event, True) for event in record.undone]
    for event, undone in sorted(marked, key=lambda pair: pair[0].step):
        row: dict[str, Any] = {"step": event.step, "event": EVENT_NAMES[type(event)], "time": event.time}
        row |= {"seconds": event.seconds, "undone": undone, "undone_at": event.undone_at}
        if isinstance(event, Answered):
            row |= {"answer": event.answer, "swapped": event.swapped, **spread(a=event.a, b=event.b)}
        yield shared | row | ({"feature": event.feature} if isinstance(event, Froze) else {})
