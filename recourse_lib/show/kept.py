"""The files of a dialogue on show. It is saved after every answer, and never over a file that is not its own."""

import secrets
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from recourse_lib.base import InputError
from recourse_lib.toolkit.dialogue.dialogue import Dialogue
from recourse_lib.toolkit.dialogue.record_file import read_record

DRAFTS = ".recourse-drafts"  # beside the panel's file; `read_dialogues` passes over hidden folders


@dataclass(eq=False)
class KeptDialogue:
    """A dialogue, under the `choice` of data, person and policy that shows it."""

    dialogue: Dialogue
    choice: Hashable = None
    token: str = field(default_factory=lambda: secrets.token_hex(4))
    kind: str = ""  # of the dialogue that its panel was given, whose successors are offered the draft

    def owns(self, path: Path) -> bool:
        with suppress(InputError):
            return not path.exists() or self.dialogue._goes_on_from(read_record(path))
        return False

    def save(self, wanted: Path) -> Path:
        """Under that name, or under the first numbered one that is free or its own."""
        if wanted.is_dir():
            raise InputError(f"{wanted} is a folder. Type the name of a file.")
        names = (wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
        self.dialogue.save(path := next(filter(self.owns, names)))
        return path

    def draft(self, folder: Path) -> Path:
        return folder / f"{self.kind}-{self.token}.json"

    def save_draft(self, folder: Path) -> None:
        if self.dialogue._events:
            self.dialogue.save(self.draft(folder))
            (folder / ".gitignore").write_text("*\n")  # a draft holds a person's row
        else:
            self.draft(folder).unlink(missing_ok=True)

    def earlier_drafts(self, folder: Path, *, of_anyone: bool) -> list[Path]:
        """The latest first, and those of the same person and settings before any others."""
        found = (each for each in folder.glob("*.json") if each != self.draft(folder))
        ranks = {each: (each.name.startswith(self.kind), each.stat().st_mtime_ns) for each in found}
        return sorted((each for each in ranks if of_anyone or ranks[each][0]), key=ranks.__getitem__, reverse=True)
