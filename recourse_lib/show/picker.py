"""A panel with a choice of data set, person and policy above it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.constraints import Schema
from recourse_lib.core import InputError
from recourse_lib.show.cards import STYLE, transcript
from recourse_lib.show.downloads import EXPLORER, for_a_page
from recourse_lib.show.explorers import answers
from recourse_lib.show.panel import ROW, Guarded, Panel

POLICIES = ["bayesian", "hare", "multi-hare"]  # the others are controls
Case = tuple[Any, Schema, pd.DataFrame]  # a model, its schema, and people whom it rejects


class Picker(Guarded):
    """Choose a data set, a person and a policy, and get a panel. `cases` are loaded when they are first chosen."""

    def __init__(self, cases: Mapping[str, Callable[[], Case]], budget: int, seed: int) -> None:
        super().__init__()
        self._cases, self._budget, self._seed = cases, budget, seed
        menu = partial(widgets.Dropdown, layout={"width": "auto"}, style={"description_width": "auto"})
        self._dataset, self._person = menu(description="Data", options=list(cases)), menu(description="Person")
        self._policy = menu(description="Policy", options=POLICIES)
        self._panels: dict[tuple[str, Any, str], Panel] = {}
        self._list_people()
        self._show()
        self._dataset.observe(lambda _: self._act(self._list_people), "value")
        for choice in (self._person, self._policy):
            choice.observe(lambda _: self._act(self._show), "value")

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        picture: dict[str, Any] = {"text/plain": "Picker", "text/html": transcript(self.panel.dialogue)}
        if for_a_page():
            people = {f"row {index}": self._people.loc[[index]] for index in self._people.index[: answers.PEOPLE]}
            begin = partial(Dialogue, self._model, budget=min(self._budget, answers.QUESTIONS), seed=self._seed)
            picture[EXPLORER] = answers.answer_trees({name: begin(row, self._schema) for name, row in people.items()})
        return super()._repr_mimebundle_(**options) | picture

    def _list_people(self) -> str | None:
        self._model, self._schema, self._people = self._cases[self._dataset.value]()
        self._person.options = [(f"row {index}", (self._dataset.value, index)) for index in self._people.index]
        self._person.index = 0
        return self._show()

    def _show(self) -> str | None:
        """Each choice keeps its own panel, so looking at another person loses no answers."""
        choices = widgets.HBox([widgets.HTML(STYLE), self._dataset, self._person, self._policy], layout=ROW)
        self.children = [choices, self._message]
        if self._person.value is None:
            return None
        if (key := (*self._person.value, self._policy.value)) not in self._panels:
            person = self._people.loc[[key[1]]]
            try:
                talk = Dialogue(self._model, person, self._schema, key[2], budget=self._budget, seed=self._seed)
            except InputError as error:
                return str(error)
            self._panels[key] = Panel(talk)
        self.panel = self._panels[key]
        self.children = [choices, self._message, self.panel]
        return None
