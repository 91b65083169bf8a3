"""Advice as a CSV file that a spreadsheet can open safely."""

import os
import tempfile
from pathlib import Path

import pandas as pd

from recourse_lib.core import InputError

OTHER_KINDS = (".xlsx", ".xls", ".ods", ".parquet", ".gz")


def check_output(out: Path, source: Path) -> None:
    """Stop now, and not after the work, if the file must not or cannot be written."""
    if out.exists() and source.exists() and out.samefile(source):
        raise InputError(f"--out {out} is the input table, which is never overwritten; choose another file.")
    if out.suffix.lower() in OTHER_KINDS or (out.exists() and not out.is_file()):
        raise InputError(f"--out {out} must name a file for CSV text, such as advice.csv.")
    try:
        tempfile.TemporaryFile(dir=out.resolve().parent).close()
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}.") from None
    if out.exists() and not os.access(out, os.W_OK):
        raise InputError(f"Cannot write to {out}: it is read-only.")


def _inert(texts: pd.Series) -> pd.Series:
    """An apostrophe keeps a spreadsheet from running text as a formula. A negative number needs none."""
    texts = texts.astype(str)
    return texts.mask(texts.str.match(r"\s*[=+\-@]") & ~texts.str.fullmatch(r"-\d+(\.\d+)?"), "'" + texts)


def as_csv(table: pd.DataFrame, separator: str = ",") -> bytes:
    columns = {}
    for name, (_, values) in zip(_inert(pd.Series(table.columns)), table.items(), strict=True):
        is_number = pd.api.types.is_numeric_dtype(values)
        columns[name] = values.astype(str).str.removesuffix(".0") if is_number else _inert(values)
    return pd.DataFrame(columns).to_csv(index=False, sep=separator, lineterminator="\n").encode()
