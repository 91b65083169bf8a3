"""The dialogues that a panel has shown, so that no load, save or change of person loses an answer."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from hashlib import file_digest
from pathlib import Path

from recourse_lib.toolkit.dialogue.dialogue import Dialogue
from recourse_lib.toolkit.dialogue.record import Event


@dataclass(eq=False)
class ShownDialogue:
    """A dialogue under the `choice` of data, person and policy that shows it."""

    dialogue: Dialogue
    choice: Hashable
    as_loaded: list[Event] | None = None
    before: "ShownDialogue | None" = None  # what Undo brings back while nothing has been done since the load
    files: dict[Path, bytes | None] = field(default_factory=dict)  # as it last left each of them

    @property
    def has_own_answers(self) -> bool:
        return self.dialogue._events != (self.as_loaded or [])

    def remember(self, path: Path) -> None:
        self.files[path.resolve()] = fingerprint(path)

    def may_replace(self, path: Path) -> bool:
        return fingerprint(path) in (None, self.files.get(path.resolve()))


def fingerprint(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()


class PanelHistory:
    """A choice shows its latest dialogue."""

    def __init__(self) -> None:
        self._all: list[ShownDialogue] = []

    def begin(self, dialogue: Dialogue, choice: Hashable) -> None:
        self.current = ShownDialogue(dialogue, choice)
        self._all.append(self.current)

    def resume(self, choice: Hashable) -> bool:
        self.current = self._latest(choice) or self.current
        return self.current.choice == choice

    def load(self, dialogue: Dialogue, choice: Hashable, path: Path) -> None:
        left: ShownDialogue | None = self.current
        if self.current.as_loaded is not None and not self.current.has_own_answers:
            self._all.remove(self.current)  # it is only a copy of a file
            left = self.current.before
        worth_keeping = (
            each for each in (left, self._latest(choice)) if each and (each.has_own_answers or each.before)
        )
        self.current = ShownDialogue(dialogue, choice, dialogue._events, next(worth_keeping, None))
        self.current.remember(path)
        self._all.append(self.current)

    def undo_load(self) -> bool:
        if self.current.before is None or self.current.has_own_answers:
            return False
        self._all.remove(self.current)
        self.current = self.current.before
        self._all = [*(each for each in self._all if each is not self.current), self.current]
        return True

    def _latest(self, choice: Hashable) -> ShownDialogue | None:
        return next((each for each in reversed(self._all) if each.choice == choice), None)
