"""From a CSV, TSV, Excel or Parquet file to its cells, under their header. The kind is told by content."""

import codecs
import csv
import gzip
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import charset_normalizer
import pandas as pd
from pyarrow.parquet import ParquetFile
from python_calamine import CalamineWorkbook

from recourse_lib.cli.advise_file.spelling import find_name, name_key, tidy
from recourse_lib.constraints import limits
from recourse_lib.core import InputError

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF16_LE: "utf-16"}
MARKS |= {codecs.BOM_UTF16_BE: "utf-16"}
LARGEST_FILE = 4_000_000_000
ROWS_SEARCHED = 100  # for the header
BYTES_SEARCHED = 4_000_000


class Cells(NamedTuple):
    """`table` is indexed by each row's number in the file. `form` says in words how the file was read."""

    table: pd.DataFrame
    form: str
    separator: str = ""


def read_cells(path: Path, target: str, *, sheet: str | None, encoding: str | None) -> Cells:
    """The header is the widest early row that names the `target`."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"it is larger than the limit of {LARGEST_FILE // 10**9} GB.")
        content = path.read_bytes()
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_FILE + 1)
            if len(content) > LARGEST_FILE:
                raise InputError(f"it unpacks to more than the limit of {LARGEST_FILE // 10**9} GB.")
    except (OSError, EOFError) as error:
        raise InputError(f"it cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if not content.startswith((b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _text(content, target, encoding)
    try:
        return _parquet(content) if content.startswith(b"PAR1") else _workbook(content, target, sheet)
    except InputError:
        raise
    except Exception as error:  # each library has errors of its own
        raise InputError(f"it is damaged, locked, or no table ({tidy(error)}).") from None


def _parquet(content: bytes) -> Cells:
    file = ParquetFile(io.BytesIO(content))
    limits.check_size("it", file.metadata.num_rows, file.metadata.num_columns)
    table = file.read().to_pandas()
    table = table.reset_index(drop=not any(table.index.names))
    return Cells(table.set_axis(table.index + 1), "Parquet")


def _workbook(content: bytes, target: str, sheet: str | None) -> Cells:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names if sheet is None else [find_name("sheet", sheet, book.sheet_names)]
    tops = {name: book.get_sheet_by_name(name).to_python(False, nrows=ROWS_SEARCHED) for name in names}
    found = [name for name in names if _header(tops[name], target)[0]] or [max(names, key=lambda n: len(tops[n]))]
    if len(found) > 1:
        raise InputError(f"the sheets {', '.join(map(repr, found))} all have {target!r}; choose one with --sheet.")
    page = book.get_sheet_by_name(found[0])
    limits.check_size("it", page.height, page.width)
    grid = pd.DataFrame(page.to_python(False), dtype=object)
    return Cells(_under_header(grid, _header(tops[found[0]], target)[2]), f"the sheet {found[0]!r}")


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    start = content[:BYTES_SEARCHED]
    if encoding is None and (marked := [name for mark, name in MARKS.items() if start.startswith(mark)]):
        encoding = marked[0]
    elif encoding is None and start.count(0) > len(start) / 4:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if encoding is None:
        try:
            return content.decode(), "UTF-8"
        except UnicodeDecodeError:
            odd = b"\n".join(islice((line for line in io.BytesIO(content) if not line.isascii()), 500))
            # A few accented letters fit many code pages, and Windows' Western one is by far the likeliest.
            is_western = not re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d]|[a-z][\x80-\x91\x95\x98\x9f]", odd)
            guess = None if is_western else charset_normalizer.from_bytes(odd).best()
            encoding = guess.encoding if guess else "cp1252"
    try:
        return content.decode(encoding), encoding
    except LookupError:
        raise InputError(f"--encoding {encoding} is not the name of an encoding.") from None
    except UnicodeError:
        raise InputError(f"it is not text in {encoding}; if it is text, name its encoding with --encoding.") from None


def _text(content: bytes, target: str, encoding: str | None) -> Cells:
    text, encoding = _decode(content, encoding)
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if re.search(r"[\x01-\x08]", text[:1000]):
        raise InputError("it is neither text, Excel nor Parquet.")
    text = text.replace("\x00", "")  # padding, as fixed-width exports leave
    top = text[:BYTES_SEARCHED]
    try:
        readers = {each: csv.reader(io.StringIO(top), delimiter=each, skipinitialspace=True) for each in SEPARATORS}
        tops = {each: list(islice(reader, ROWS_SEARCHED)) for each, reader in readers.items()}
    except csv.Error as error:
        raise InputError(f"a quotation mark near its start is never closed, or a cell is huge ({error}).") from None
    separator = max(tops, key=lambda each: _header(tops[each], target)[:2])
    width = max(map(len, tops[separator]), default=0)
    if width < 2:
        raise InputError(f"it has no columns that are separated by {', '.join(SEPARATORS.values())}.")
    limits.check_size("it", text.count("\n") - ROWS_SEARCHED, width)
    options: dict[str, Any] = {"dtype": str, "na_filter": False, "skip_blank_lines": False, "skipinitialspace": True}
    try:
        source = io.BytesIO(text.encode())
        grid = pd.concat(pd.read_csv(source, sep=separator, names=range(width), chunksize=20_000, **options))
    except pd.errors.ParserError as error:
        raise InputError(f"a row has too many cells, or an unclosed quotation mark: {tidy(error)}.") from None
    table = _under_header(grid, _header(tops[separator], target)[2])
    for _, cells in table.items() if '"' in text else ():
        long = cells[cells.str.contains("\n", regex=False, na=False)]
        if len(swallowing := long[long.str.count(re.escape(separator)) >= max(2, width - 1)]):
            raise InputError(f"a quotation mark in row {swallowing.index[0]} is not closed before the row ends.")
    return Cells(table, f"{encoding} text separated by {SEPARATORS[separator]}", separator)


def _header(rows: Iterable[Sequence[Any]], target: str) -> tuple[bool, int, int]:
    """Whether it names the target, how many names it has, and which row it is."""
    ranks = [(False, 0, 0)]
    for number, row in enumerate(rows):
        names = [name_key(cell) for cell in row if tidy(cell)]
        ranks.append((name_key(target) in names and len(names) > 1, len(names), number))
    return max(ranks, key=lambda rank: rank[:2])


def _under_header(grid: pd.DataFrame, header: int) -> pd.DataFrame:
    if len(grid) <= header + 1:
        raise InputError("it has no rows below a header.")
    table = grid.iloc[header + 1 :].set_axis([tidy(cell) for cell in grid.iloc[header]], axis=1)
    return table.set_axis(table.index + 1)
