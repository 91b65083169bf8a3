"""An explorer is a few controls, and a function from their values to a view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any

import ipywidgets as widgets

from recourse_lib.base import InputError
from recourse_lib.show.downloads import EXPLORER, for_a_page
from recourse_lib.show.explorers.picture import View


@dataclass(frozen=True)
class Control:
    """A menu of `options` by their words, or a slider. It starts at the value `start`, or else at the first."""

    name: str
    options: dict[str, Any]
    start: Any = None
    slider: bool = False
    reach: Callable[..., int] | None = None  # for a last control: how many of its options the others' values leave

    @classmethod
    def sliding(cls, name: str, values: Sequence[Any], start: Any, form: str = "g") -> "Control":
        return cls(name, {format(each, form): each for each in sorted({*values, start})}, start, slider=True)

    @property
    def first(self) -> int:
        values = list(self.options.values())
        return values.index(self.start) if self.start in values else 0

    def widget(self) -> Any:
        kind, width = (widgets.SelectionSlider, "21em") if self.slider else (widgets.Dropdown, "auto")
        look = {"style": {"description_width": "auto"}, "layout": {"width": width, "margin": "2px 14px 2px 0"}}
        return kind(description=self.name, options=list(self.options), index=self.first, **look)


class Explorer(widgets.VBox):
    def __init__(self, kind: str, draw: Callable[..., View], controls: Sequence[Control]) -> None:
        self.kind, self._draw, self.controls = kind, draw, controls
        self.inputs, self.output = [control.widget() for control in controls], widgets.HTML()
        moving = [each for each in self.inputs if len(each.options) > 1]
        super().__init__([widgets.HBox(moving, layout={"flex_flow": "row wrap"}), self.output])
        self.add_class(f"explorer-{kind}")
        for each in self.inputs:
            each.observe(self._redraw, "value")
        self._redraw()

    def view(self, chosen: Sequence[str]) -> View:
        """For these options, one of each control."""
        try:
            return self._draw(*(control.options[words] for control, words in zip(self.controls, chosen, strict=True)))
        except InputError as error:
            return View([], str(error))

    def _reach(self, chosen: Sequence[str]) -> int:
        *others, last = self.controls
        values = (control.options[words] for control, words in zip(others, chosen, strict=False))
        return last.reach(*values) if last.reach else len(last.options)

    def _redraw(self, change: Any = None) -> None:
        try:
            last, reach = self.inputs[-1], self._reach([each.value for each in self.inputs])
            if reach != len(last.options):
                at, last.options = min(last.index, reach - 1), list(self.controls[-1].options)[:reach]
                last.index = at
            self.shown = self.view([each.value for each in self.inputs])
        except Exception as error:  # in a callback it would reach only the log
            if change is None:
                raise
            self.shown = View([], f"That failed. {type(error).__name__}: {error}")
        style = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:0 1em;line-height:1.4;max-width:52em"
        self.output.value = f'<div style="{style}" title="{escape(self.kind)}">{"".join(self.shown.pieces())}</div>'

    def states(self) -> dict[str, Any]:
        """Every view, in the order of `itertools.product`, as the numbers of its pieces."""
        pieces: dict[str, int] = {}
        choices = list(product(*(control.options for control in self.controls)))
        views, reaches = map(self.view, choices), list(map(self._reach, choices)) if self.controls[-1].reach else []
        states = [[pieces.setdefault(each, len(pieces)) for each in view.pieces()] for view in views]
        controls = [
            {"name": c.name, "options": [*c.options], "first": c.first, "slider": c.slider} for c in self.controls
        ]
        return {"kind": self.kind, "controls": controls, "states": states, "reaches": reaches, "pieces": list(pieces)}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        shown = super()._repr_mimebundle_(**options) | {"text/plain": self.shown.words}
        if for_a_page():
            return shown | {"image/svg+xml": self.shown.still(), EXPLORER: self.states()}
        return shown | {"image/png": self.shown.png()}
