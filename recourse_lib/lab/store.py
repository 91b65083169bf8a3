"""The result store: one file per finished cell. It is a cache, so deleting it loses only time."""

import hashlib
import os
import pickle
from pathlib import Path
from typing import Any

import psutil

from recourse_lib.core.files import PARTIAL, write_atomically

DIGEST_SIZE = hashlib.sha256().digest_size


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __getitem__(self, key: str) -> Any:
        """Raises KeyError for an entry that is absent, and also for one that is damaged."""
        try:
            content = (self.folder / key).read_bytes()
        except FileNotFoundError:
            raise KeyError(key) from None
        if hashlib.sha256(content[DIGEST_SIZE:]).digest() != content[:DIGEST_SIZE]:
            raise KeyError(key)
        return pickle.loads(content[DIGEST_SIZE:])

    def __setitem__(self, key: str, value: Any) -> None:
        content = pickle.dumps(value)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / key, hashlib.sha256(content).digest() + content)

    def sweep(self) -> None:
        """Remove what killed processes were in the middle of writing."""
        for path in self.folder.glob(f"*{PARTIAL}"):
            writer = int(path.suffixes[-2][1:])
            if writer == os.getpid() or not psutil.pid_exists(writer):
                path.unlink(missing_ok=True)
