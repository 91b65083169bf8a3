"""Writing a file so that nobody ever sees half of it."""

import os
import shutil
from pathlib import Path

PARTIAL = ".partial"


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write beside the file under this process's id, then rename. A failure leaves the old file as it was.

    A link to the file, and its permissions, stay. A new file that is `private` can be read by its owner alone.
    """
    path = path.resolve()
    partial = path.with_name(f"{path.name}.{os.getpid()}{PARTIAL}")
    try:
        if private or path.is_file():
            partial.touch(0o600)  # so that a private file is never readable on the way
        partial.write_bytes(content)
        if path.is_file():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:  # a full disk names no file
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
