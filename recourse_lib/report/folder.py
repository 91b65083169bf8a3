"""Changing the files that runs have written to a folder, all at once, and no other file."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from recourse_lib.base import InputError

MANIFEST = "manifest.json"
FORMAT_VERSION = 2
SCORECARDS = {"index.html": "scorecard.html", "README.md": "scorecard.md"}  # and their templates


def check_destination(folder: Path, names: Iterable[str]) -> None:
    """Stop if the folder cannot be written, or if a file of one of these names is there and no run wrote it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write to the folder {folder}: {error.strerror}.") from None
    earlier = set(_files_of_earlier_run(folder))
    for name in names:
        if (folder / name).exists() and name not in earlier:
            raise InputError(f"{folder / name} is not from an earlier run and would be lost; choose another folder.")


def update_run(folder: Path, change: Callable[[dict[str, str]], Mapping[str, str]]) -> None:
    """`change` gets the texts of the files that runs have written there, and gives those that should be.

    All are written first, and then swapped in by renaming. Any failure puts the earlier ones back.
    """
    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:32]
    with FileLock(Path(tempfile.gettempdir(), f"recourse-{name}.lock")):  # two runs may end at once
        if _earlier_manifest(folder).get("version") == 1:
            _move_aside(folder)
        paths = {name: folder / name for name in _files_of_earlier_run(folder)}
        earlier = {name: path.read_bytes().decode(errors="replace") for name, path in paths.items() if path.is_file()}
        try:
            _swap(folder, earlier, change(earlier))
        except OSError as error:
            raise InputError(f"Cannot write to the folder {folder}: {error.strerror}.") from None


def _move_aside(folder: Path) -> None:
    """A manifest of version 1 does not say what belongs to a page, so no page can join that run."""
    aside = next(path for number in count(1) if not (path := folder / f"earlier-run-{number}").exists())
    for name in sorted(_files_of_earlier_run(folder), key=MANIFEST.__eq__):
        if (folder / name).is_file():
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).replace(aside / name)
    print(f"{folder} held a run of an older release. It has been moved to {aside}.", file=sys.stderr)


def remove_run(folder: Path) -> None:
    """Its files, and the folders that they leave empty."""
    if _files_of_earlier_run(folder):
        update_run(folder, lambda _: {})
        for path in sorted([folder, *folder.rglob("*")], reverse=True):
            with suppress(OSError):
                path.rmdir()


def holds_a_complete_run(folder: Path) -> bool:
    return bool(manifest := _earlier_manifest(folder)) and "unfinished" not in manifest


def _swap(folder: Path, there: Mapping[str, str], wanted: Mapping[str, str]) -> None:
    check_destination(folder, wanted)
    earlier = [name for name, text in there.items() if wanted.get(name) != text]
    files = {name: text for name, text in wanted.items() if there.get(name) != text}
    staging = Path(tempfile.mkdtemp(prefix=".staging-", dir=folder))
    moves = [(folder / name, staging / "old" / name) for name in earlier]
    moves += [(staging / "new" / name, folder / name) for name in files]
    made = []
    try:
        for name, text in files.items():
            (staging / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / "new" / name).write_bytes(text.encode())
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            made.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(made):
            if not source.exists():
                target.replace(source)
        raise
    finally:
        shutil.rmtree(staging)


def _earlier_manifest(folder: Path) -> dict[str, Any]:
    """Empty unless this project wrote it, in a version that this release knows. Other tools use the same name."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] <= FORMAT_VERSION and "papermill" in manifest["versions"] and "notebooks" in manifest:
            return manifest
    return {}


def _files_of_earlier_run(folder: Path) -> list[str]:
    inside = folder.resolve()
    names = _earlier_manifest(folder).get("files", [])
    return [name for name in names if (inside / name).resolve().is_relative_to(inside)]
