"""The widgets with which a person answers. A cell cannot wait for a click, so each click advances a plain Dialogue."""

import time
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from recourse_lib.base import InputError
from recourse_lib.show.cards import CLASSES, STYLE, advice, cards, heading, portrait
from recourse_lib.show.features import features
from recourse_lib.toolkit.dialogue.dialogue import Dialogue

QUIET_SECONDS = 0.4  # after a redraw, in which a click can only be the second half of a double click
BUTTONS = {"a": ("I prefer A", "primary"), "same": ("About the same", ""), "b": ("I prefer B", "primary")}
ROW = {"flex_flow": "row wrap", "align_items": "center"}
FITTED: dict[str, Any] = {"layout": {"width": "auto", "max_width": "98%"}, "style": {"description_width": "auto"}}

Action = Callable[[], str | None]


class Guarded(widgets.VBox):
    """A box whose clicks count once, and whose errors show on the page instead of in a log."""

    def __init__(self) -> None:
        super().__init__(layout={"max_width": "min(56em, 100%)"})
        self._message, self._drawn_at = widgets.HTML(), -QUIET_SECONDS

    def _button(self, words: str, action: Action, **options: Any) -> widgets.Button:
        button = widgets.Button(description=words, layout={"width": "auto"}, **options)
        button.on_click(lambda _: self._act(action) if time.monotonic() - self._drawn_at >= QUIET_SECONDS else None)
        return button

    def _say(self, message: str | None) -> None:
        shown = f'<div class="{CLASSES} recourse-message" role="alert">{escape(message or "")}</div>'
        self._message.value = shown if message else ""

    def _act(self, action: Action) -> None:
        self._say("Working…")
        try:
            message = action()
        except InputError as error:
            message = str(error)
        except Exception as error:  # the caller's model may raise anything
            message = f"That failed, and the answers so far are kept. {type(error).__name__}: {error}"
        self._say(message)
        self._drawn_at = time.monotonic()


class Questions(Guarded):
    """The person, the question or the result, and the controls. The buttons last, so that they keep the focus."""

    dialogue: Dialogue

    def __init__(self) -> None:
        super().__init__()
        self._person, self._heading, self._body, self._frozen = (widgets.HTML() for _ in range(4))
        self._progress = widgets.IntProgress(layout={"height": "10px", "width": "10em"})
        answers = [
            self._button(words, partial(self._step, self._tell, answer), button_style=style)
            for answer, (words, style) in BUTTONS.items()
        ]
        for button in answers:
            button.layout.flex = "1 1 auto"
        self._answers, self._feature = widgets.HBox(answers), widgets.Dropdown(description="Feature", **FITTED)
        self._stop = self._button("Stop now", partial(self._step, lambda: self.dialogue.stop()))
        undo, freeze = (partial(self._step, each) for each in (self._undo, self._freeze))
        controls = [self._button("Undo", undo), self._stop, self._feature, self._button("I can't change this", freeze)]
        self._controls = widgets.HBox(controls, layout=ROW)
        # The buttons come first, so that they stay under the pointer however long the cards are.
        top = [self._person, widgets.HBox([self._heading, self._progress], layout=ROW)]
        self._parts = [*top, self._answers, self._body, self._controls, self._frozen]

    def _step(self, change: Callable[..., str | None], *arguments: Any) -> str | None:
        """Change the dialogue, show it, and keep it."""
        message = change(*arguments)
        self._draw()
        self._keep()
        return message

    def _keep(self) -> None:
        raise NotImplementedError

    def _draw(self) -> None:
        talk = self.dialogue
        self._question = None if talk.done else talk.ask()
        self._person.value = STYLE + portrait(talk)
        self._progress.max = max(1, len(talk.history) + talk.left)
        self._progress.value = self._progress.max - talk.left
        self._answers.layout.display, self._stop.disabled = "none" if talk.done else None, talk.done
        self._body.value = self._options()
        if (movable := [(each.title, each) for each in features(talk.schema) if not each.frozen]) != [
            *self._feature.options
        ]:
            self._feature.options, self._feature.index = movable, 0
        frozen = ", ".join(each.title for each in features(talk.schema) if each.frozen) or "nothing"
        never = "Never changed" if talk.scm is None else "Never acted on"
        self._frozen.value = f'<div class="{CLASSES}"><small>{never}: {escape(frozen)}</small></div>'
        self._heading.value = f'<b class="recourse" role="status">{heading(talk)}</b>'

    def _options(self) -> str:
        return advice(self.dialogue) if self.dialogue.done else cards(self.dialogue)

    def _tell(self, answer: str) -> None:
        self.dialogue.tell(self._question or self.dialogue.ask(), answer)

    def _undo(self) -> str | None:
        self.dialogue.undo()
        return None

    def _freeze(self) -> str:
        self.dialogue.freeze((feature := self._feature.value).name)
        return f"From now on, {feature.title} stays as it is."
