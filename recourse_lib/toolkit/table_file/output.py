"""The file that the advice is written to."""

import os
import tempfile
from pathlib import Path

from recourse_lib.base import InputError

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
