"""A panel with a choice of data set, person and policy above it."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from recourse_lib.base import InputError
from recourse_lib.base.schema import Schema
from recourse_lib.show.cards import STYLE
from recourse_lib.show.downloads import EXPLORER, for_a_page
from recourse_lib.show.explorers import answers
from recourse_lib.show.kept import KeptDialogue
from recourse_lib.show.panel import Panel, still
from recourse_lib.show.questions import FITTED, ROW, Guarded
from recourse_lib.toolkit.dialogue.dialogue import Dialogue
from recourse_lib.toolkit.dialogue.record_file import read_record

POLICIES = ["bayesian", "hare", "multi-hare"]  # the others are controls
Case = tuple[Any, Schema, pd.DataFrame]  # a model, its schema, and people whom it rejects
Cases = Mapping[str, Callable[[], Case]]
Choice = tuple[str, Any, str]  # a data set, a person's label, and a policy


class CasesPanel(Panel):
    """It opens a file about any of the `cases`, and tells `follow` whose dialogue it shows."""

    _opens_anyone = True

    def __init__(self, dialogue: Dialogue, choice: Choice, cases: Cases, follow: Callable[[Any], None]) -> None:
        self._cases, self._follow, self._first, self._by_choice = cases, follow, choice, dict[Any, KeptDialogue]()
        super().__init__(dialogue)

    def choose(self, choice: Choice, begin: Callable[[], Dialogue]) -> None:
        self._show(self._by_choice.get(choice) or KeptDialogue(begin(), choice))
        self._say(None)

    def _show(self, kept: KeptDialogue) -> None:
        kept.choice = kept.choice or self._first
        self._by_choice[kept.choice], self._given = kept, kept.dialogue
        super()._show(kept)
        self._follow(kept.choice)

    def _start_again(self) -> None:
        self._given = self.dialogue._anew(None)  # a loaded file may name a participant
        super()._start_again()

    def _displaced_by(self, loaded: KeptDialogue) -> list[KeptDialogue]:
        return [self._by_choice.get(loaded.choice, self._kept), self._kept]

    def _open(self, path: Path) -> KeptDialogue:
        names, failures = read_record(path).schema.names, []
        for dataset in self._cases:
            model, schema, people = self._cases[dataset]()
            try:
                if schema.names == names:
                    talk = Dialogue.load(path, model)
                    own = schema.numbers(talk.person.to_frame().T, strict=False)
                    same = np.isclose(schema.numbers(people, strict=False), own, 1e-9, 0, equal_nan=True).all(axis=1)
                    return KeptDialogue(talk, (dataset, people.index[same][0] if same.any() else path, talk.policy))
            except InputError as error:
                failures.append(error)
        raise failures[0] if failures else InputError(f"{path} is not about {', '.join(self._cases)}.")


class Picker(Guarded):
    """Choose a data set, a person and a policy, and get a panel. `cases` are loaded when they are first chosen."""

    def __init__(self, cases: Cases, budget: int, seed: int) -> None:
        super().__init__()
        self._cases, self._budget, self._seed = {name: cache(load) for name, load in cases.items()}, budget, seed
        menu = partial(widgets.Dropdown, **FITTED)
        self._dataset, self._person = menu(description="Data", options=list(cases)), menu(description="Person")
        self._policy = menu(description="Policy", options=POLICIES)
        self._boxes = widgets.HBox([widgets.HTML(STYLE), self._dataset, self._person, self._policy], layout=ROW)
        self._from_files: dict[str, dict[Any, pd.Series]] = {name: {} for name in cases}
        self._following = False
        self.children = [self._boxes, self._message]
        self._act(self._list_people)
        for box, action in [(self._dataset, self._list_people), (self._person, self._show), (self._policy, self._show)]:
            box.observe(lambda _, action=action: None if self._following else self._act(action), "value")

    def again(self) -> "Picker | None":
        """A second view of it, where it is live."""
        return None if for_a_page() else self

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        shown = still(self.panel.dialogue) if hasattr(self, "panel") else self._message.value
        picture: dict[str, Any] = {"text/plain": "Picker", "text/html": shown}
        if for_a_page():
            model, schema, rejected = self._cases[self._dataset.value]()
            people = {f"row {index}": rejected.loc[[index]] for index in rejected.index[: answers.PEOPLE]}
            begin = partial(Dialogue, model, budget=min(self._budget, answers.QUESTIONS), seed=self._seed)
            picture[EXPLORER] = answers.answer_trees({name: begin(row, schema) for name, row in people.items()})
        return super()._repr_mimebundle_(**options) | picture

    def _list_people(self) -> str | None:
        dataset = self._dataset.value
        self._set_boxes((dataset, self._cases[dataset]()[2].index[0], self._policy.value))
        return self._show()

    def _set_boxes(self, choice: Choice) -> None:
        dataset, label, policy = choice
        listed = [(f"row {index}", index) for index in self._cases[dataset]()[2].index]
        listed += [(f"from {path.name}", path) for path in self._from_files[dataset]]
        self._following = True
        try:
            self._dataset.value = dataset
            self._person.options, self._person.value = listed, label
            self._policy.options, self._policy.value = list(dict.fromkeys([*self._policy.options, policy])), policy
        finally:
            self._following = False

    def _follow(self, choice: Choice) -> None:
        if isinstance(choice[1], Path):
            self._from_files[choice[0]][choice[1]] = self.panel.dialogue.person
        self._set_boxes(choice)

    def _show(self) -> str | None:
        """Each choice keeps its own dialogue, so looking at another person loses no answers."""
        dataset, label, policy = choice = (self._dataset.value, self._person.value, self._policy.value)
        model, schema, people = self._cases[dataset]()
        person = self._from_files[dataset][label] if isinstance(label, Path) else people.loc[[label]]
        begin = partial(Dialogue, model, person, schema, policy, budget=self._budget, seed=self._seed)
        self.children = [self._boxes, self._message]
        if hasattr(self, "panel"):
            self.panel.choose(choice, begin)
        else:
            self.panel: CasesPanel = CasesPanel(begin(), choice, self._cases, self._follow)
        self.children = [self._boxes, self._message, self.panel]
        return None
