"""The result store: one file per finished cell. It is a cache, so deleting it loses only time."""

import hashlib
import os
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from recourse_lib.core.files import PARTIAL, write_atomically

DIGEST_SIZE = hashlib.sha256().digest_size
CLAIM = ".claim"


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._claims: dict[str, BaseFileLock] = {}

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

    def claim(self, key: str) -> bool:
        """Become the one process that computes this entry, unless another is. A claim ends with its process."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / f"{key}{CLAIM}")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        except NotImplementedError:  # a file system without locks: work may be done twice, and is still right
            return True
        self._claims[key] = lock
        return True

    def release(self, key: str) -> None:
        if lock := self._claims.pop(key, None):
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()

    def release_all(self) -> None:
        for key in list(self._claims):
            self.release(key)

    def sweep(self) -> None:
        """Remove what killed processes had claimed, or were in the middle of writing."""
        for path in list(self.folder.glob(f"*{CLAIM}")):
            self.claim(path.stem)
            self.release(path.stem)
        for path in self.folder.glob(f"*{PARTIAL}"):
            writer = int(path.suffixes[-2][1:])
            if writer == os.getpid() or not psutil.pid_exists(writer):
                path.unlink(missing_ok=True)
