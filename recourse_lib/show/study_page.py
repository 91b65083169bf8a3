"""What a participant of `recourse study` sees: an introduction, the questions, and a closing rating."""

import os
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from time import monotonic
from typing import Any
from urllib.parse import parse_qs

import ipywidgets as widgets

from recourse_lib.show.cards import CLASSES, STYLE
from recourse_lib.show.kept import KeptDialogue
from recourse_lib.show.questions import ROW, Questions
from recourse_lib.toolkit.dialogue.dialogue import Dialogue
from recourse_lib.toolkit.dialogue.roster import STUDY_VARIABLE, participant_with

RATINGS = range(1, 8)
NO_LINK = "This page needs your own link. Please use the whole link that you were sent."


def _paragraphs(text: str) -> widgets.HTML:
    paragraphs = "".join(f"<p>{escape(each)}</p>" for each in text.split("\n\n"))
    return widgets.HTML(f'{STYLE}<div class="{CLASSES}">{paragraphs}</div>')


class StudyPage(Questions):
    """One participant's page in a study of HARE's dialogue (Kancheti et al., 2025). `recourse study` serves it.

    Parameters
    ----------
    begin : a function of the participant's number, from 0, and their policy. It returns their `Dialogue`.
    introduction, closing : plain text. The closing question is answered from 1 to 7.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> begin = lambda number, policy: rl.Dialogue(model, {"hours": 1}, rl.Schema.infer(X), policy)
    >>> page = rl.StudyPage(begin, "Welcome.", "Would you follow this advice? 1 is never, and 7 is surely.")
    """

    def __init__(self, begin: Callable[[int, str], Dialogue], introduction: str, closing: str) -> None:
        super().__init__()
        folder, query = os.environ.get(STUDY_VARIABLE), parse_qs(os.environ.get("QUERY_STRING", ""))
        if not folder or not (found := participant_with(query.get("key", [""])[0], Path(folder))):
            self.children = [_paragraphs(NO_LINK)]
            return
        number, participant = found
        self._file = Path(folder, f"{participant.name}.json")
        self._introduction = [_paragraphs(introduction), self._button("Begin", self._begin, button_style="primary")]
        ratings = [self._button(str(each), partial(self._step, self._rate, each)) for each in RATINGS]
        self._closing = widgets.VBox([_paragraphs(closing), widgets.HBox(ratings, layout=ROW)])
        self._act(partial(self._arrive, partial(begin, number, participant.policy), participant.name))

    def _arrive(self, begin: Callable[[], Dialogue], name: str) -> None:
        self.children = [self._message]
        self.dialogue = begin()._anew(name)
        self._kept = KeptDialogue(self.dialogue)
        if self._file.exists():
            self._resume()
        else:
            self.children = [*self._introduction, self._message]

    def _resume(self) -> None:
        self._kept = KeptDialogue(self.dialogue._load_another(self._file))
        self.dialogue = self._kept.dialogue
        self._draw()

    def _begin(self) -> str | None:
        self.dialogue._ready = monotonic()
        return self._step(lambda: None)

    def _step(self, change: Callable[..., str | None], *arguments: Any) -> str | None:
        if not self._kept.owns(self._file):
            self._resume()
            return "You have gone on in another window. This page has caught up, so please look again."
        return None if self.dialogue.rating else super()._step(change, *arguments)

    def _rate(self, rating: int) -> None:
        self.dialogue.rating = rating

    def _keep(self) -> None:
        self._kept.save(self._file)

    def _draw(self) -> None:
        super()._draw()
        self._closing.layout.display = None if self.dialogue.done else "none"
        thanks = [_paragraphs("Thank you. Your answers are saved, and you may close this page.")]
        self.children = (
            thanks if self.dialogue.rating else [*self._parts[:4], self._closing, *self._parts[4:], self._message]
        )
