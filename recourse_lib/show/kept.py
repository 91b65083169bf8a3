"""The files of a dialogue on show. It is saved after every answer, and never over a file that is not its own."""

import secrets
from collections.abc import Hashable
from dataclasses import dataclass, field
from hashlib import file_digest
from itertools import count
from pathlib import Path

from recourse_lib.toolkit.dialogue.dialogue import Dialogue

DRAFTS = ".recourse-drafts"  # beside the panel's file; `read_dialogues` passes over hidden folders


def fingerprint(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()


@dataclass(eq=False)
class KeptDialogue:
    """A dialogue, under the `choice` of data, person and policy that shows it."""

    dialogue: Dialogue
    choice: Hashable = None
    files: dict[Path, bytes | None] = field(default_factory=dict)  # as it last left each of them
    token: str = field(default_factory=lambda: secrets.token_hex(4))

    def remember(self, path: Path) -> None:
        self.files[path.resolve()] = fingerprint(path)

    def owns(self, path: Path) -> bool:
        return fingerprint(path) in (None, self.files.get(path.resolve()))

    def save(self, wanted: Path) -> Path:
        """Under that name, or under the first numbered one that is free or its own."""
        names = (wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
        self.dialogue.save(path := next(filter(self.owns, names)))
        self.remember(path)
        return path

    def draft(self, folder: Path) -> Path:
        return folder / f"{self.dialogue._kind}-{self.token}.json"

    def save_draft(self, folder: Path) -> None:
        if self.dialogue._events:
            self.dialogue.save(self.draft(folder))
            (folder / ".gitignore").write_text("*\n")  # a draft holds a person's row
        else:
            self.draft(folder).unlink(missing_ok=True)

    def earlier_drafts(self, folder: Path, *, of_anyone: bool) -> list[Path]:
        """The latest first, and those of the same person and settings before any others."""
        found = (each for each in folder.glob("*.json") if each != self.draft(folder))
        ranks = {each: (each.name.startswith(self.dialogue._kind), each.stat().st_mtime_ns) for each in found}
        return sorted((each for each in ranks if of_anyone or ranks[each][0]), key=ranks.__getitem__, reverse=True)
