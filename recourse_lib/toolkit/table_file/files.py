"""From a CSV, TSV, Excel or Parquet file to its cells, under their header. The kind is told by content."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from pyarrow.parquet import ParquetFile
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from recourse_lib.base import InputError
from recourse_lib.base.schema import limits
from recourse_lib.toolkit.table_file.decoding import decode
from recourse_lib.toolkit.table_file.hints import Hints
from recourse_lib.toolkit.table_file.spelling import find_name, name_key, tidy

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
LARGEST_FILE = 4_000_000_000
ROWS_SEARCHED = 100  # for the header
BYTES_SEARCHED = 4_000_000
ROWS_AT_ONCE = 20_000


class Cells(NamedTuple):
    """`table` is indexed by each row's number in the file. `form` says in words how the file was read."""

    table: pd.DataFrame
    form: str
    separator: str = ""
    doubts: Sequence[str] = ()
    lengths: pd.Series | None = None  # of text: how many cells each row has


def read_cells(path: Path, target: str, hints: Hints) -> Cells:
    """The header is the widest early row that names the `target`."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"it is larger than the limit of {LARGEST_FILE // 10**9} GB.")
        if (content := path.read_bytes()).startswith(b"\x1f\x8b"):
            content = _unpacked(content)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"it cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if not content.startswith((b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _text(content, target, hints)
    try:
        return _parquet(content) if content.startswith(b"PAR1") else _workbook(content, target, hints)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own
        raise InputError(f"it is damaged, locked, or no table ({tidy(error)}).") from None


def _unpacked(packed: bytes) -> bytes:
    """Measured first, in pieces, since a small file can unpack to any size."""
    size, stream = 0, gzip.GzipFile(fileobj=io.BytesIO(packed))
    while piece := stream.read(BYTES_SEARCHED):
        if (size := size + len(piece)) > LARGEST_FILE:
            raise InputError(f"it unpacks to more than the limit of {LARGEST_FILE // 10**9} GB.")
    return gzip.decompress(packed)


def _parquet(content: bytes) -> Cells:
    file = ParquetFile(io.BytesIO(content))
    limits.check_size("it", file.metadata.num_rows, file.metadata.num_columns)
    table = file.read().to_pandas(integer_object_nulls=True)
    table = table.reset_index([name for name in table.index.names if name is not None and name not in table.columns])
    return Cells(table.set_axis(range(1, len(table) + 1)).rename(columns=str), "Parquet")


def _workbook(content: bytes, target: str, hints: Hints) -> Cells:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = names if hints.sheet is None else [find_name("sheet", hints.sheet, book.sheet_names)]
    tops = {name: book.get_sheet_by_name(name).to_python(False, nrows=ROWS_SEARCHED) for name in names}
    found = [name for name in names if _header(tops[name], target)[0]] or [max(names, key=lambda n: len(tops[n]))]
    if len(found) > 1:
        raise InputError(f"the sheets {', '.join(map(repr, found))} all have {target!r}; choose one with --sheet.")
    page, header = book.get_sheet_by_name(found[0]), None if hints.no_header else _header(tops[found[0]], target)[2]
    limits.check_size("it", page.height, page.width)
    grid = pd.DataFrame(page.to_python(False), dtype=object)
    for (top, left), (bottom, _) in page.merged_cell_ranges or ():
        if (header is None or header < top) and top < len(grid) and left < grid.shape[1]:
            grid.iloc[top : bottom + 1, left] = grid.iloc[top, left]
    return Cells(_under_header(grid, header), f"the sheet {found[0]!r}")


def _text(content: bytes, target: str, hints: Hints) -> Cells:
    text, encoding, doubts = decode(content, hints.encoding)
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if re.search(r"[\x01-\x08]", text[:1000]):
        raise InputError("it is neither text, Excel nor Parquet.")
    text = text.replace("\x00", "")  # padding, as fixed-width exports leave
    top = text[:BYTES_SEARCHED]
    if re.search(r"(?im)^@attribute\s", top):
        raise InputError("it is an ARFF file, which is not read; save it as CSV, with a header.")
    try:
        tops = {each: list(islice(_rows(top, each), ROWS_SEARCHED)) for each in SEPARATORS}
    except csv.Error as error:
        raise InputError(f"a quotation mark near its start is never closed, or a cell is huge ({error}).") from None
    ranks = {each: _header(rows, "" if hints.no_header else target) for each, rows in tops.items()}
    # Spaces come last, since labels and titles hold them too.
    separator = max(tops, key=lambda each: (ranks[each][1] > 1, each != " ", *ranks[each][:2]))
    width, header = max(map(len, tops[separator]), default=0), None if hints.no_header else ranks[separator][2]
    if width < 2:
        raise InputError(f"it has no columns that are separated by {', '.join(SEPARATORS.values())}.")
    limits.check_size("it", text.count("\n") - ROWS_SEARCHED, width)
    grid, lengths = _grid(_rows(text, separator), width)
    if header == 0 and (separator in "\t " or re.match('.*\n"', top)) and _has_row_names(tops[separator]):
        grid.iloc[0] = ["", *grid.iloc[0, :-1]]
        grid = grid.iloc[:, 1:] if (grid.iloc[1:, 0] == grid.index[1:].astype(str)).all() else grid
    table = _under_header(grid, header)
    for _, cells in table.items() if '"' in text else ():
        long = cells[cells.str.contains("\n", regex=False, na=False)]
        if len(swallowing := long[long.str.count(re.escape(separator)) >= max(2, width - 1)]):
            raise InputError(f"a quotation mark in row {swallowing.index[0]} is not closed before the row ends.")
    return Cells(table, f"{encoding} text separated by {SEPARATORS[separator]}", separator, doubts, lengths)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _grid(rows: Iterator[list[str]], width: int) -> tuple[pd.DataFrame, pd.Series]:
    """Rows that are cut or filled to this width, and how many cells each had, by its number from 1."""
    parts, lengths = [], list[int]()
    try:
        while part := list(islice(rows, ROWS_AT_ONCE)):
            lengths += map(len, part)
            even = [row if len(row) == width else (row + [""] * width)[:width] for row in part]
            parts.append(pd.DataFrame(even, dtype=str))
    except csv.Error as error:
        raise InputError(f"a quotation mark is never closed, or a cell is huge ({error}).") from None
    return pd.concat(parts, ignore_index=True), pd.Series(lengths, range(1, len(lengths) + 1))


def _has_row_names(rows: list[list[str]]) -> bool:
    """R's `write.table` begins each row with its name, and leaves that column out of the header."""
    names, body = rows[0], [row for row in rows[1:] if row]
    return (
        all(len(row) == len(names) + 1 and row[-1] for row in body) and len({row[0] for row in body}) == len(body) > 0
    )


def _header(rows: Iterable[Sequence[Any]], target: str) -> tuple[bool, int, int]:
    """Whether it names the target, how many names it has, and which row it is."""
    ranks = [(False, 0, 0)]
    for number, row in enumerate(rows):
        names = [name_key(_name(cell)) for cell in row if tidy(cell)]
        ranks.append((name_key(target) in names and len(names) > 1, len(names), number))
    return max(ranks, key=lambda rank: rank[:2])


def _name(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else tidy(cell)


def _under_header(grid: pd.DataFrame, header: int | None) -> pd.DataFrame:
    """Without a header, the columns are named 1, 2, …"""
    table = grid if header is None else grid.iloc[header + 1 :]
    if table.empty:
        raise InputError("it has no rows below a header.")
    names = range(1, grid.shape[1] + 1) if header is None else grid.iloc[header].fillna("")
    return table.set_axis([_name(each) for each in names], axis=1).set_axis(table.index + 1)
