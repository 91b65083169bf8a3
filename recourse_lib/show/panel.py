"""The panel of a notebook: the questions, with files to save and load, and a draft that outlives the kernel."""

from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any, cast

import ipywidgets as widgets

from recourse_lib.base import InputError, check_path
from recourse_lib.show.cards import CLASSES, cards, in_words, result, transcript
from recourse_lib.show.downloads import for_a_page
from recourse_lib.show.kept import DRAFTS, KeptDialogue
from recourse_lib.show.questions import FITTED, ROW, Questions
from recourse_lib.toolkit.dialogue.dialogue import Dialogue

NOT_LIVE = "<p><i>This is only a picture. Run the notebook to answer; it will offer any earlier answers back.</i></p>"


def still(dialogue: Dialogue) -> str:
    return transcript(dialogue) + NOT_LIVE * (not for_a_page() and not dialogue.done)


class Panel(Questions):
    """Buttons with which a person answers the questions of HARE (Kancheti et al., 2025) in a notebook.

    Parameters
    ----------
    dialogue, path : a `Dialogue`, and the file that Save and Load start with. After every answer, a draft is kept in
        a hidden folder beside that file.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> panel = rl.Panel(rl.Dialogue(model, {"hours": 1}, rl.Schema.infer(X)))
    """

    _opens_anyone = False  # whether it offers drafts about other people too

    def __init__(self, dialogue: Dialogue, path: str | PathLike[str] = "dialogue.json") -> None:
        super().__init__()
        self._path = widgets.Text(str(check_path("path", path)), description="File", **FITTED)
        self._drafts = Path(path).expanduser().absolute().parent / DRAFTS
        self._offered = widgets.HTML()
        self._offer = widgets.HBox([self._offered, self._button("Continue it", self._continue, button_style="success")])
        self._offer.layout = ROW
        actions = {"Save": self._save, "Load": self._load, "Start again": self._start_again}
        files = widgets.HBox([self._path, *map(self._button, actions, actions.values())], layout=ROW)
        self.children = [self._offer, *self._parts, files, self._message]
        self.dialogue = dialogue

    @property
    def dialogue(self) -> Dialogue:
        return self._kept.dialogue

    @dialogue.setter
    def dialogue(self, dialogue: Dialogue) -> None:
        if not isinstance(dialogue, Dialogue):
            raise InputError(f"A Panel shows a Dialogue, not a {type(dialogue).__name__}.")
        dialogue._ready = None  # the cell may have run long before anyone looks at it
        self._given = dialogue
        self._show(KeptDialogue(dialogue))

    def _show(self, kept: KeptDialogue) -> None:
        kept.kind = kept.kind or self._given._kind
        self._kept, self._before_load = kept, cast(KeptDialogue | None, None)
        self._draw()

    def _open(self, path: Path) -> KeptDialogue:
        return KeptDialogue(self.dialogue._load_another(path))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where widgets cannot be shown, as in a rendered report, the dialogue is."""
        return super()._repr_mimebundle_(**options) | {"text/plain": "Panel", "text/html": still(self.dialogue)}

    def _draw(self) -> None:
        super()._draw()
        drafts = [] if self.dialogue._events else self._kept.earlier_drafts(self._drafts, of_anyone=self._opens_anyone)
        self._draft = drafts[0] if drafts else None
        self._offer.layout.display, self._offered.value = "none", ""
        if self._draft:
            kept_at = datetime.fromtimestamp(self._draft.stat().st_mtime)
            words = f"A dialogue from {kept_at:%H:%M on %d %B} was kept. Or answer below to begin anew."
            self._offered.value = f'<div class="{CLASSES} recourse-message">{words}</div>'
            self._offer.layout.display = None

    def _options(self) -> str:
        if (talk := self.dialogue).done:
            return result(talk)
        return cards(talk) + f'<div class="{CLASSES}">Best advice so far: {in_words(talk, talk.best)}</div>'

    def _keep(self) -> None:
        self._before_load = None
        self._kept.save_draft(self._drafts)

    def _continue(self) -> str:
        if not (draft := self._draft) or not draft.exists():
            self._draw()
            return "That dialogue is no longer there. Another panel may have continued it."
        self._show(self._open(draft))
        draft.replace(self._kept.draft(self._drafts))
        return "Your earlier answers are back."

    def _start_again(self) -> None:
        self._keep()
        self._show(KeptDialogue(self._given._anew(self._given.participant), self._kept.choice))

    def _undo(self) -> str | None:
        if self._before_load is None:
            return super()._undo()
        self._show(self._before_load)
        return "Back to the dialogue from before the load."

    def _file(self) -> Path:
        if not (name := self._path.value.strip()):
            raise InputError("Type the name of a file first, such as dialogue.json.")
        return Path(name).expanduser()

    def _save(self) -> str:
        saved = self._kept.save(wanted := self._file())
        return f"Saved to {saved}." + f" {wanted} holds something else, and is left as it was." * (saved != wanted)

    def _displaced_by(self, loaded: KeptDialogue) -> list[KeptDialogue]:
        return [self._kept]

    def _load(self) -> str:
        loaded = self._open(path := self._file())
        left = self._before_load or next((each for each in self._displaced_by(loaded) if each.dialogue._events), None)
        self._show(loaded)
        self._before_load = left
        return f"Loaded {path}." + " Undo brings back your earlier answers." * bool(left)
