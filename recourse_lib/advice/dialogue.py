"""One real person's dialogue. It is a list of events; the loop of the simulated users is brought up to date with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.record import Answered, Event, Froze, Record, Stopped, read_record, write_record
from recourse_lib.core.arrays import Floats
from recourse_lib.core.classifiers import model_inputs
from recourse_lib.core.errors import InputError, check_name, check_whole
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream
from recourse_lib.hare.bayesian import Bayesian
from recourse_lib.hare.dialogue import SAME, Dialogues, Policy, Questions
from recourse_lib.hare.pool import find_pool
from recourse_lib.hare.table_space import RoundingModel, TableSpace
from recourse_lib.hare.tournament import Schedule

POLICIES: dict[str, Callable[[int], Policy]] = {
    "bayesian": Bayesian,
    "hare": Schedule.hare,
    "multi-hare": Schedule.multi_hare,
}
ANSWERS = {"a": 0.0, "b": 1.0, "same": SAME}
PROBES = 16
SCORE_TOLERANCE = 1e-4  # wide enough for the same model on another processor


@dataclass(frozen=True, eq=False)
class Question:
    """The person's whole row under each of two options. Questions are numbered from 1."""

    number: int
    a: pd.Series
    b: pd.Series


class Dialogue:
    """A-or-B questions that lead to the advice which one rejected person prefers.

    `model` is anything with `predict_proba`; it accepts when its probability for the class `favourable` is above
    `threshold`. `policy` is "bayesian", "hare" or "multi-hare", and asks at most `budget` questions.
    """

    def __init__(
        self,
        model: Any,
        person: Mapping[str, Any] | pd.Series | pd.DataFrame,
        schema: Schema,
        policy: str = "bayesian",
        *,
        budget: int = 8,
        seed: int = 0,
        favourable: Any = 1,
        threshold: float = 0.5,
    ) -> None:
        if not isinstance(schema, Schema):
            raise InputError(f"schema must come from Schema.infer or a data set, not be a {type(schema).__name__}.")
        table = pd.DataFrame([dict(person)]) if isinstance(person, Mapping | pd.Series) else person
        if not isinstance(table, pd.DataFrame) or len(table) != 1:
            raise InputError("person must be one row: a Series, a mapping, or a DataFrame of length 1.")
        self.policy, self.budget = check_name("policy", policy, POLICIES), check_whole("budget", budget, 1)
        self._seed, self.model = check_whole("seed", seed, 0), model
        # Changing what the model never reads, such as an id, is no advice.
        self._schema = schema.freezing(set(schema.names) - set(model_inputs(model, schema.names)))
        self._favourable = favourable.item() if isinstance(favourable, np.generic) else favourable
        self._threshold, self._own = threshold, schema.numbers(table)[0]
        self._events: list[Event] = []
        self._kept_loop: Dialogues | None = None
        self._spaces: dict[Schema, TableSpace] = {}
        self._person = schema.scale(self._own)
        if (score := self._space([]).model.probability(self._person)) > threshold:
            raise InputError(f"This person is already accepted: their score is {score:.3f}, above {threshold:g}.")
        self._start = self._nearest(self._space([]), self._person)
        self._replay([])

    @property
    def schema(self) -> Schema:
        """With all that has been frozen since the start."""
        return self._space(self._events).schema

    @property
    def person(self) -> pd.Series:
        return self._row(self._own)

    @property
    def start(self) -> pd.Series:
        """The advice before any question: the smallest change that was found."""
        return self._row(self._space([]).model.numbers(self._start))

    @property
    def best(self) -> pd.Series:
        """The advice so far, as the person's whole row."""
        return self._row(self._best)

    @property
    def history(self) -> list[tuple[Question, str]]:
        answered = (event for event in self._events if isinstance(event, Answered))
        return [(Question(n, self._row(each.a), self._row(each.b)), each.answer) for n, each in enumerate(answered, 1)]

    @property
    def done(self) -> bool:
        return self._loop.done or Stopped() in self._events or _answers(self._events) >= self.budget

    def ask(self) -> Question:
        """The current question. Asking again gives the same one."""
        if self.done:
            raise InputError("The dialogue has ended, and its advice is `best`. Undo to answer again.")
        return Question(_answers(self._events) + 1, *map(self._row, self._current_pair()))

    def tell(self, question: Question, answer: str) -> None:
        """`answer` is "a", "b" or "same"."""
        answer = check_name("answer", answer.lower() if isinstance(answer, str) else answer, ANSWERS)
        if not isinstance(question, Question):
            raise InputError("tell takes the question that ask returned, and then the answer.")
        current = self.ask()
        if question.number != current.number or not (question.a.equals(current.a) and question.b.equals(current.b)):
            raise InputError(
                f"That is an old question, so the answer was ignored. The current one is number {current.number}."
            )
        a, b = self._current_pair()
        # If the model fails, or Ctrl-C comes, the half-advanced loop is dropped and built again from the events.
        loop, self._kept_loop = self._loop, None
        loop.tell(loop.ask(), [ANSWERS[answer]])
        self._settle([*self._events, Answered(a.tolist(), b.tolist(), answer)], loop)

    def undo(self) -> None:
        """Take back the last answer, freeze or stop."""
        if not self._events:
            raise InputError("There is nothing to undo.")
        self._replay(self._events[:-1])

    def freeze(self, feature: str) -> None:
        """Leave a feature alone from now on. The answers so far still count."""
        if not self.schema.is_frozen[self.schema.names.index(check_name("feature", feature, self.schema.names))]:
            try:
                self._replay([*self._events, Froze(feature)])
            except InputError as error:
                raise InputError(f"{error} So {feature} has not been frozen, and the answers are kept.") from None

    def stop(self) -> None:
        """End now, with the best advice so far."""
        if not self.done:
            self._events = [*self._events, Stopped()]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the dialogue as JSON. The file holds the person's row, and nothing of the model but a few scores."""
        judge = self._space([]).model
        probes = judge.numbers(np.vstack([self._person, stream("probes").random((PROBES, len(self._own)))]))
        options = {"policy": self.policy, "budget": self.budget, "seed": self._seed}
        options |= {"favourable": self._favourable, "threshold": float(self._threshold)}
        rows = (judge.numbers(self._start).tolist(), self._best.tolist(), probes.tolist())
        scores = judge.probability(self._schema.scale(probes)).tolist()
        write_record(Record(self._schema, self._own.tolist(), options, self._events, *rows, scores), Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str], model: Any) -> "Dialogue":
        """Open a saved dialogue, with the model that it was held with."""
        record = read_record(Path(path))
        schema, options = record.schema, record.options
        try:
            judge = RoundingModel(model, schema, np.array(record.person), options["favourable"], options["threshold"])
            apart = np.abs(judge.probability(schema.scale(np.array(record.probes))) - record.scores).max()
        except (ValueError, KeyError) as error:
            raise InputError(
                f"{path} was saved against another model, as this one cannot read its rows: {error}"
            ) from None
        if not apart <= SCORE_TOLERANCE:
            raise InputError(f"{path} was saved against another model: their scores differ by up to {apart:.3g}.")
        talk = cls(model, schema.table(np.array(record.person)), schema, **options)
        talk._start = schema.scale(np.array(record.start))
        talk._replay(record.events)
        talk._best = np.array(record.best)  # a later release might draw other advice from the same answers
        return talk

    def _row(self, numbers: Any) -> pd.Series:
        table = self._schema.table(np.asarray(numbers), typed=True)
        return (table.astype(object) if self._schema.is_category.any() else table).iloc[0].rename(None)

    def _space(self, events: list[Event]) -> TableSpace:
        schema = self._schema.freezing(event.feature for event in events if isinstance(event, Froze))
        if schema not in self._spaces:
            self._spaces[schema] = TableSpace(
                RoundingModel(self.model, schema, self._own, self._favourable, self._threshold)
            )
        return self._spaces[schema]

    def _nearest(self, space: TableSpace, row: Floats) -> Floats:
        if len(options := find_pool(space, self._person, self._seed).options) == 0:
            movable = ", ".join(column.name for column in space.schema.columns if not column.frozen) or "nothing"
            raise InputError(f"No recourse was found for this person by changing {movable}.")
        return options[np.abs(space.schema.changes(row, options)).sum(axis=1).round(9).argmin()]

    def _current_pair(self) -> Floats:
        questions = self._loop.ask()
        return self._space(self._events).model.numbers(np.concatenate([questions.a, questions.b]))

    def _replay(self, events: list[Event]) -> None:
        """Become the dialogue with these events, or raise and stay as before."""
        self._settle(events, self._loop_after(events))

    @property
    def _loop(self) -> Dialogues:
        self._kept_loop = self._kept_loop or self._loop_after(self._events)
        return self._kept_loop

    def _loop_after(self, events: list[Event]) -> Dialogues:
        loop = self._begin([], self._start)
        for count, event in enumerate(events, 1):
            if isinstance(event, Answered):
                self._recall(loop, event)
            elif isinstance(event, Froze):
                loop = self._begin(events[:count], loop.best[0])
        return loop

    def _begin(self, events: list[Event], advice: Floats) -> Dialogues:
        """A loop for what is still movable. A belief hears the earlier answers again; a tournament goes on from
        the option nearest to its winner."""
        space, remembers = self._space(events), self.policy == "bayesian"
        start = advice if (advice == self._person)[space.schema.is_frozen].all() else self._nearest(space, advice)
        policy = POLICIES[self.policy](self.budget if remembers else max(0, self.budget - _answers(events)))
        loop = Dialogues(space, self._person[None], start[None], policy, self._seed)
        for event in events:
            if remembers and isinstance(event, Answered):
                self._recall(loop, event)
        return loop

    def _recall(self, loop: Dialogues, event: Answered) -> None:
        a, b = self._schema.scale(np.array([[event.a], [event.b]]))
        loop.recall(
            Questions(np.zeros(1, dtype=np.int64), a, b), [ANSWERS[check_name("answer", event.answer, ANSWERS)]]
        )

    def _settle(self, events: list[Event], loop: Dialogues) -> None:
        self._events, self._kept_loop = events, loop
        self._best = self._space(events).model.numbers(loop.best[0])


def _answers(events: list[Event]) -> int:
    return sum(isinstance(event, Answered) for event in events)
