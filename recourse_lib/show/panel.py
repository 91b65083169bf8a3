"""The panel in which a person answers. A cell cannot wait for a click, so each click advances a plain Dialogue."""

import time
from collections.abc import Callable, Hashable
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, cast

import ipywidgets as widgets

from recourse_lib.base import InputError
from recourse_lib.base.schema import limits
from recourse_lib.show.cards import CLASSES, STYLE, card, in_words, portrait, result, transcript
from recourse_lib.show.features import Feature, features
from recourse_lib.show.panel_history import PanelHistory, fingerprint
from recourse_lib.toolkit.dialogue.dialogue import Dialogue, Question

QUIET_SECONDS = 0.4  # after a redraw, in which a click can only be the second half of a double click
BUTTONS = {"a": ("I prefer A", "primary"), "same": ("About the same", ""), "b": ("I prefer B", "primary")}
ROW = {"flex_flow": "row wrap", "align_items": "center"}
FITTED = {"width": "auto", "max_width": "98%"}


class Guarded(widgets.VBox):
    """A box whose clicks count once, and whose errors show on the page instead of in a log."""

    def __init__(self) -> None:
        super().__init__(layout={"max_width": "min(56em, 100%)"})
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
        super().__init__()
        self._path = widgets.Text(str(path), description="File", style={"description_width": "auto"}, layout=FITTED)
        self._history = PanelHistory()
        self.dialogue = dialogue

    @property
    def dialogue(self) -> Dialogue:
        return self._history.current.dialogue

    @dialogue.setter
    def dialogue(self, dialogue: Dialogue) -> None:
        if not isinstance(dialogue, Dialogue):
            raise InputError(f"A Panel shows a Dialogue, not a {type(dialogue).__name__}.")
        self._history.begin(dialogue, self._choice_of(dialogue))
        self._draw()

    def _choice_of(self, dialogue: Dialogue) -> Hashable:
        return None

    def _open(self, path: Path) -> Dialogue:
        return self.dialogue._load_another(path)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where widgets cannot be shown, as in a rendered report, the dialogue is."""
        return super()._repr_mimebundle_(**options) | {"text/plain": "Panel", "text/html": transcript(self.dialogue)}

    def _draw(self) -> None:
        talk, self._warned_of = self.dialogue, cast(object, None)
        answered, most = len(talk.history), min(talk.budget, limits.QUESTIONS)
        body = [widgets.HTML(result(talk))] if talk.done else self._question_widgets(talk.ask())
        heading = f"Question {answered + 1} of at most {most}: which would you rather do?"
        if talk.done:
            heading = f"Finished after {answered} answer{'s' * (answered != 1)}"
        filled = most if talk.done else answered
        progress = widgets.IntProgress(filled, max=most, layout={"height": "10px", "width": "10em"})
        movable = [(each.title, each) for each in features(talk.schema) if not each.frozen]
        feature = widgets.Dropdown(
            options=movable, description="Feature", style={"description_width": "auto"}, layout=FITTED
        )
        controls = [
            self._button("Undo", self._undo),
            self._button("Stop now", self._then_draw(talk.stop), disabled=talk.done),
            feature,
            self._button("I can't change this", lambda: self._freeze(feature.value)),
        ]
        frozen = ", ".join(each.title for each in features(talk.schema) if each.frozen) or "nothing"
        never = "Never changed" if talk.scm is None else "Never acted on"
        self.children = [
            widgets.HTML(STYLE + portrait(talk)),
            widgets.HBox([widgets.HTML(f'<b class="recourse">{heading}</b>'), progress], layout=ROW),
            *body,
            widgets.HBox(controls, layout=ROW),
            widgets.HTML(f'<div class="{CLASSES}"><small>{never}: {escape(frozen)}</small></div>'),
            widgets.HBox([self._path, self._button("Save", self._save), self._button("Load", self._load)], layout=ROW),
            self._message,
        ]

    def _question_widgets(self, question: Question) -> list[widgets.Widget]:
        talk = self.dialogue
        cards = [
            widgets.HTML(card(talk, option, title), layout={"flex": "1 1 0", "min_width": "0"}).add_class(
                "recourse-card-holder"
            )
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
            self._draw()

        return action

    def _undo(self) -> str | None:
        if not (went_back := self._history.undo_load()):
            self.dialogue.undo()
        self._draw()
        return "Back to the dialogue from before the load." if went_back else None

    def _freeze(self, feature: Feature) -> str:
        self._then_draw(self.dialogue.freeze, feature.name)()
        return f"From now on, {feature.title} stays as it is."

    def _file(self) -> Path:
        if not (name := self._path.value.strip()):
            raise InputError("Type the name of a file first, such as dialogue.json.")
        return Path(name).expanduser()

    def _save(self) -> str:
        path, shown = self._file(), self._history.current
        if not shown.may_replace(path) and self._warned_of != (as_it_is := (path.resolve(), fingerprint(path))):
            self._warned_of = as_it_is
            state = "has changed since you last used it" if path.resolve() in shown.files else "exists already"
            return f"{path} {state}. Press Save again to replace it, or type another name."
        self.dialogue.save(path)
        shown.remember(path)
        self._warned_of = None
        return f"Saved to {path}."

    def _load(self) -> str:
        loaded = self._open(path := self._file())
        self._history.load(loaded, self._choice_of(loaded), path)
        self._draw()
        return f"Loaded {path}." + " Undo brings back your earlier answers." * bool(self._history.current.before)
