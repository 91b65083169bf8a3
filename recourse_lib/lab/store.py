"""The result store: one file per finished task. It is a cache, so deleting it loses only time."""

import hashlib
import hmac
import os
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from recourse_lib.base import PARTIAL, write_atomically
from recourse_lib.lab.fingerprint import code_fingerprint
from recourse_lib.lab.secret import users_secret
from recourse_lib.lab.task import Task

DIGEST_SIZE = hashlib.sha256().digest_size
CLAIM = ".claim"


@cache
def task_key(task: Task) -> str:
    """A hash of the task's settings, and of all the code, data and libraries that compute it."""
    code = code_fingerprint(type(task).__module__)
    plugins = sorted(each.local_digest for each in task.plugins())
    return hashlib.sha256("\n".join([repr(task), code, *plugins, *map(task_key, task.needs())]).encode()).hexdigest()


def _signature(key: str, content: bytes) -> bytes:
    return hmac.digest(users_secret() + key.encode(), content, "sha256")


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._claims: dict[str, BaseFileLock] = {}

    def __getitem__(self, key: str) -> Any:
        """Raises KeyError for an entry that is absent or damaged, or that someone else computed."""
        try:
            content = (self.folder / key).read_bytes()
        except (FileNotFoundError, PermissionError):
            raise KeyError(key) from None
        if not hmac.compare_digest(_signature(key, content[DIGEST_SIZE:]), content[:DIGEST_SIZE]):
            raise KeyError(key)
        return pickle.loads(content[DIGEST_SIZE:])

    def __setitem__(self, key: str, value: Any) -> None:
        content = pickle.dumps(value)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / key, _signature(key, content) + content)

    def claim(self, key: str) -> bool:
        """Become the one process that computes this entry, unless another is. A claim ends with its process."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / f"{key}{CLAIM}", fallback_to_soft=False)  # a soft lock outlives a killed run
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError:  # a file system without locks: work may be done twice, and is still right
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
            writer = path.stem.rpartition(".")[2]
            if writer.isdecimal() and (int(writer) == os.getpid() or not psutil.pid_exists(int(writer))):
                path.unlink(missing_ok=True)
