"""The panel in which a person answers. A cell cannot wait for a click, so each click advances a plain Dialogue."""

import time
from collections.abc import Callable
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from recourse_lib.advice.dialogue import Dialogue, Question
from recourse_lib.core import InputError
from recourse_lib.show.cards import CLASSES, STYLE, card, in_words, plain_name, result, transcript

QUIET_SECONDS = 0.4  # after a redraw, in which a click can only be the second half of a double click
BUTTONS = {"a": ("I prefer A", "primary"), "same": ("About the same", ""), "b": ("I prefer B", "primary")}
ROW = {"flex_flow": "row wrap", "align_items": "center"}


class Guarded(widgets.VBox):
    """A box whose clicks count once, and whose errors show on the page instead of in a log."""

    def __init__(self) -> None:
        super().__init__(layout={"max_width": "56em"})
        self._message, self._drawn_at = widgets.HTML(), -QUIET_SECONDS

    def _button(self, words: str, action: Callable[[], str | None], **options: Any) -> widgets.Button:
        button = widgets.Button(description=words, layout={"width": "auto"}, **options)
        button.on_click(lambda _: self._act(action) if time.monotonic() - self._drawn_at >= QUIET_SECONDS else None)
        return button

    def _act(self, action: Callable[[], str | None]) -> None:
        try:
            message = action()
        except InputError as error:
            message = str(error)
        except Exception as error:  # the caller's model may raise anything
            message = f"That failed, and the answers so far are kept. {type(error).__name__}: {error}"
        shown = f'<div class="{CLASSES} recourse-message" role="alert">{escape(message)}</div>' if message else ""
        self._message.value, self._drawn_at = shown, time.monotonic()


class Panel(Guarded):
    """Buttons with which a person answers the questions of HARE (Kancheti et al., 2025) in a notebook.

    Parameters
    ----------
    dialogue, path : a `Dialogue`, and the file that Save and Load start with.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> panel = rl.Panel(rl.Dialogue(model, {"hours": 1}, rl.Schema.infer(X)))
    """

    def __init__(self, dialogue: Dialogue, path: str | PathLike[str] = "dialogue.json") -> None:
        if not isinstance(dialogue, Dialogue):
            raise InputError(f"A Panel shows a Dialogue, not a {type(dialogue).__name__}.")
        super().__init__()
        self.dialogue = dialogue
        self._path = widgets.Text(str(path), description="File", style={"description_width": "auto"})
        self._own_file: Path | None = None
        self._before_load: Dialogue | None = None
        self._steps_since_load = 0
        self._draw()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where widgets cannot be shown, as in a rendered report, the dialogue is."""
        return super()._repr_mimebundle_(**options) | {"text/plain": "Panel", "text/html": transcript(self.dialogue)}

    def _draw(self) -> None:
        talk = self.dialogue
        answered = len(talk.history)
        body = [widgets.HTML(result(talk))] if talk.done else self._question_widgets(talk.ask())
        heading = f"Question {answered + 1} of at most {talk.budget}: which would you rather do?"
        if talk.done:
            heading = f"Finished after {answered} answer{'s' * (answered != 1)}"
        filled = talk.budget if talk.done else answered
        progress = widgets.IntProgress(filled, max=talk.budget, layout={"height": "10px"})
        movable = [(plain_name(column.name), column.name) for column in talk.schema.columns if not column.frozen]
        feature = widgets.Dropdown(options=movable, description="Feature", style={"description_width": "auto"})
        controls = [
            self._button("Undo", self._undo),
            self._button("Stop now", self._then_draw(talk.stop), disabled=talk.done),
            feature,
            self._button("I can't change this", lambda: self._freeze(feature.value)),
        ]
        frozen = ", ".join(plain_name(column.name) for column in talk.schema.columns if column.frozen) or "nothing"
        never = "Never changed" if talk.scm is None else "Never acted on"
        self.children = [
            widgets.HBox([widgets.HTML(f'{STYLE}<b class="recourse">{heading}</b>'), progress], layout=ROW),
            *body,
            widgets.HBox(controls, layout=ROW),
            widgets.HTML(f'<div class="{CLASSES}"><small>{never}: {escape(frozen)}</small></div>'),
            widgets.HBox([self._path, self._button("Save", self._save), self._button("Load", self._load)], layout=ROW),
            self._message,
        ]

    def _question_widgets(self, question: Question) -> list[widgets.Widget]:
        talk = self.dialogue
        cards = [
            widgets.HTML(card(talk, option, title), layout={"flex": "1 1 0"}).add_class("recourse-card-holder")
            for option, title in [(question.a, "Option A"), (question.b, "Option B")]
        ]
        # Each button is bound to its own question, so a late click cannot answer the next one.
        buttons = [
            self._button(words, self._then_draw(talk.tell, question, answer), button_style=style)
            for answer, (words, style) in BUTTONS.items()
        ]
        for button in buttons:
            button.layout.flex = "1 1 0"
        so_far = f'<div class="{CLASSES}">Best advice so far: {in_words(talk, talk.best)}</div>'
        # The buttons come first, so that they stay under the pointer however long the cards are.
        return [widgets.HBox(buttons), widgets.HBox(cards), widgets.HTML(so_far)]

    def _then_draw(self, step: Callable[..., None], *arguments: Any) -> Callable[[], None]:
        def action() -> None:
            step(*arguments)
            self._steps_since_load += 1
            self._draw()

        return action

    def _undo(self) -> str | None:
        if self._before_load and self._steps_since_load == 0:
            self.dialogue, self._before_load, self._own_file = self._before_load, None, None
            self._draw()
            return "Back to the dialogue from before the load."
        self.dialogue.undo()
        self._steps_since_load -= 1
        self._draw()
        return None

    def _freeze(self, feature: str) -> str:
        self._then_draw(self.dialogue.freeze, feature)()
        return f"From now on, {plain_name(feature)} stays as it is."

    def _save(self) -> str:
        path = Path(self._path.value).expanduser()
        if path.is_file() and path != self._own_file:
            self._own_file = path
            return f"{path} exists already. Press Save again to replace it, or type another name."
        self.dialogue.save(path)
        self._own_file = path
        return f"Saved to {path}."

    def _load(self) -> str:
        path, current = Path(self._path.value).expanduser(), self.dialogue
        self.dialogue = current._load_another(path)
        self._own_file, self._steps_since_load = path, 0
        self._before_load = current if current.history else None
        self._draw()
        return f"Loaded {path}." + (" Undo brings back the dialogue that you were in." if self._before_load else "")
