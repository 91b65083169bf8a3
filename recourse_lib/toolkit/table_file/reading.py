"""A user's table, as people really save it, read into numbers and labels. What is ambiguous is refused."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from recourse_lib.base import InputError
from recourse_lib.toolkit.table_file.columns import RawColumn, Reading
from recourse_lib.toolkit.table_file.files import read_cells
from recourse_lib.toolkit.table_file.hints import Hints
from recourse_lib.toolkit.table_file.spelling import find_name, label_key, name_key, tidy

SUMMARY = r"(?i)(grand |sub)?totals?:?|sum(me)?:?|gesamt:?|average:?|mean:?"
UNITS_SEARCH = 200
UNNAMED = "row label"


@dataclass(frozen=True)
class UserTable:
    columns: dict[str, Reading]  # each indexed by the row's number in the file
    target: str
    form: str
    skipped: list[int]  # rows that hold a note, units, a total or the header again
    doubts: list[str]  # each names the option that settles it


def read_table(path: Path, target: str, hints: Hints, favourable: str = "") -> UserTable:
    try:
        cells = read_cells(path, target, hints)
        table, skipped = _data_rows(cells.table)
        if cells.lengths is not None:
            _require_even(cells.lengths[table.index], named=sum(map(bool, table.columns)))
        table = _named_columns(table)
        target = _find_target(target, favourable, table, hints)
        roles = _roles(hints, table.columns, target)
        gaps = {tidy(each).lower() for each in hints.missing}
        no_outcome = {"na"} - {label_key(favourable)}
        raw = [RawColumn(name, table[name], gaps | no_outcome if name == target else gaps) for name in table.columns]
        shown = {column.evidence for column in raw if roles.get(column.name) != "ignore"} - {None}
        decimal = hints.decimal or (shown.pop() if len(shown) == 1 else None)
        columns = {c.name: c.read(decimal, roles.get(c.name), point_is_usual=cells.separator != ";") for c in raw}
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except MemoryError:
        raise InputError(f"{path}: it does not fit in this machine's memory; use a part of it.") from None
    doubts = [*cells.doubts, *(each.doubt for each in columns.values() if each.doubt)]
    return UserTable(columns, target, cells.form, skipped, doubts)


def _require_even(lengths: pd.Series, named: int) -> None:
    """A cell too few or too many would put a row's other values into the wrong columns."""
    usual = max([named, *lengths.mode()[:1]])
    if len(odd := lengths[lengths != usual]):
        count, row = odd.iloc[0], odd.index[0]
        remedy = "If a value holds the separator, it needs quotation marks." if count > usual else "Leave a gap empty."
        raise InputError(
            f"row {row} has too {'many' if count > usual else 'few'} cells: {count}, not {usual}. {remedy}"
        )


def _find_target(target: str, favourable: str, table: pd.DataFrame, hints: Hints) -> str:
    try:
        return find_name("target column", target, table.columns)
    except InputError as error:
        if hints.no_header or not any(re.fullmatch(r"[-\d.,]+", name) for name in table.columns):
            raise
        top = (table.iloc[:UNITS_SEARCH, at].map(label_key) for at in range(table.shape[1]))
        holders = [at for at, labels in enumerate(top, 1) if (labels == label_key(favourable)).any()]
        option = f"--no-header --target {(holders or [table.shape[1]])[-1]}"
        raise InputError(f"{error} If the file has no header, name columns by their place: {option}.") from None


def _roles(hints: Hints, names: pd.Index, target: str) -> dict[str, str]:
    roles: dict[str, str] = {}
    for role, listed in {"categories": hints.categories, "numbers": hints.numbers, "ignore": hints.ignore}.items():
        for name in (find_name(f"column in --{role}", each, names) for each in listed):
            if roles.setdefault(name, role) != role:
                raise InputError(f"{name!r} is in both --{roles[name]} and --{role}.")
    if roles.get(target) == "ignore":
        raise InputError(f"{target!r} is the target, so it cannot be in --ignore.")
    return roles


def _filled(cells: pd.Series) -> np.ndarray:
    is_text = pd.api.types.is_string_dtype(cells.dtype)
    return (cells.notna() & (cells.astype(str).str.strip() != "" if is_text else True)).to_numpy(bool)


def _data_rows(table: pd.DataFrame) -> tuple[pd.DataFrame, list[int]]:
    filled = np.column_stack([_filled(cells) for _, cells in table.items()])
    counts, used = filled.sum(axis=1), np.flatnonzero(filled.any(axis=0))
    if len(used) == 0:
        raise InputError("it has no rows below a header.")
    first, empty = table.iloc[:, used[0]].astype(str).str.strip(), counts == 0
    is_header = (first == table.columns[used[0]]).to_numpy(bool, copy=True)
    is_header[is_header] = [[*map(str, row)] == [*table.columns] for row in table[is_header].to_numpy(object)]
    is_note = _notes(first, filled[:, used])
    is_total = first.str.fullmatch(SUMMARY).to_numpy(bool, copy=True)
    body = np.flatnonzero(~empty & ~is_note & ~is_header)
    is_total[body[-1:]] |= len(body) > 5 and counts[body[-1]] < len(used) and _ends_with_sums(table.iloc[body])
    closes_the_table = _at_end(is_total | is_note | empty) & (is_total.sum() <= 2)
    skipped = is_header | is_note | (is_total & closes_the_table)
    top = np.flatnonzero(~empty & ~skipped)[:UNITS_SEARCH]
    skipped[top[:1]] = _starts_with_units(table.iloc[top].astype(str))
    return table[~empty & ~skipped], table.index[skipped].tolist()


def _notes(first: pd.Series, filled: np.ndarray) -> np.ndarray:
    """Words below the table, or a comment anywhere, fill a cell or two at the left of a row."""
    counts, width = filled.sum(axis=1), filled.shape[1]
    is_sparse = (counts <= width / 2) & filled[:, 0] & ~filled[:, -1] & (width > 2)
    is_comment = first.str.match("#|//").to_numpy(bool) | (counts == 1)
    is_closing = first.str.contains(r"\S\s+\S+\s+\S|:").to_numpy(bool) & _at_end(is_sparse | (counts == 0))
    return is_sparse & (is_comment | is_closing)


def _starts_with_units(rows: pd.DataFrame) -> bool:
    """Whether the first row has no digit, though the next has, and no word that its column has again."""
    if len(rows) < 3:
        return False
    first, rest = rows.iloc[0].fillna("").to_numpy(), rows.iloc[1:].fillna("").to_numpy()
    has_digit = [any(re.search(r"\d", cell) for cell in row) for row in (first, rest[0])]
    return has_digit == [False, True] and not ((rest == first) & (first != "")).any()


def _ends_with_sums(rows: pd.DataFrame) -> bool:
    for _, cells in rows.items():
        last = str(cells.iloc[-1]).strip()
        if re.fullmatch(SUMMARY, last) and (cells == cells.iloc[-1]).sum() == 1:
            return True
        if re.fullmatch(r"[1-9]\d+(\.\d+)?", last):
            above = pd.to_numeric(cells.iloc[:-1], errors="coerce")
            if above.max() < float(last) and np.isclose(above.sum(), float(last), rtol=1e-6):
                return True
    return False


def _at_end(flags: np.ndarray) -> np.ndarray:
    return np.logical_and.accumulate(flags[::-1])[::-1]


def _named_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Without the columns that have neither name nor values. A first column may lack a name, as pandas saves it."""
    kept: dict[int, str] = {}
    for position, name in enumerate(map(str, table.columns)):
        if name or (filled := _filled(table.iloc[:, position])).any():
            if not name and kept:
                raise InputError(
                    f"row {table.index[filled.argmax()]} has a value in column {position + 1}, which has no name. "
                    f"If a value holds the separator, it needs quotation marks."
                )
            if name_key(name) in map(name_key, kept.values()):
                raise InputError(f"two columns are named {name!r}; rename one, or use --no-header if that row is data.")
            kept[position] = name or UNNAMED
    return table.iloc[:, list(kept)].set_axis(list(kept.values()), axis=1)
