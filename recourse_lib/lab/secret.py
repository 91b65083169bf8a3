"""This user's secret, with which the store signs what they computed. A pickle from anyone else is never loaded."""

import getpass
import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from recourse_lib.base import write_atomically

SIZE = 32


@cache
def users_secret() -> bytes:
    """Kept in the home folder, or in a temporary one if that cannot be written. Failing both, it lasts one process."""
    with suppress(OSError, RuntimeError):
        return _kept_in(Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state", "recourse"))
    with suppress(OSError):
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        return _kept_in(Path(tempfile.gettempdir(), f"recourse-{user}"))
    return secrets.token_bytes(SIZE)


def _kept_in(folder: Path) -> bytes:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if hasattr(os, "getuid") and (folder.lstat().st_uid != os.getuid() or folder.stat().st_mode & 0o022):
        raise PermissionError(f"Someone else can write to {folder}.")
    with FileLock(folder / "secret.lock"):
        if not (path := folder / "secret").exists() or path.stat().st_size != SIZE:
            write_atomically(path, secrets.token_bytes(SIZE), private=True)
        return path.read_bytes()
