"""One real person's dialogue. It is a list of events; the loop of the simulated users is brought up to date with it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.advise import explain_failure
from recourse_lib.advice.causal_judge import CausalJudge
from recourse_lib.advice.finding import EVALUATIONS, Finder
from recourse_lib.advice.judge import Judge
from recourse_lib.advice.record import Answered, Event, Froze, Options, Record, Stopped, read_record, write_record
from recourse_lib.advice.table_space import RoundingModel, TableSpace
from recourse_lib.causal.scm import SCM
from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import InputError, check_name
from recourse_lib.core.people import Person, as_table
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream
from recourse_lib.hare.bayesian import Bayesian
from recourse_lib.hare.dialogue import SAME, Dialogues, Policy, Questions
from recourse_lib.hare.pool import find_pool
from recourse_lib.hare.tournament import Schedule

POLICIES: dict[str, Callable[[int], Policy]] = {
    "bayesian": Bayesian,
    "hare": Schedule.hare,
    "multi-hare": Schedule.multi_hare,
}
ANSWERS = {"a": 0.0, "b": 1.0, "same": SAME}
DEFAULT_CONFIDENCE = 0.95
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
    `threshold`. `policy` is "bayesian", "hare" or "multi-hare", and asks at most `budget` questions. `generator`,
    `data` and `evaluations` find the starting advice, as in `advise`.

    Given an `scm`, every option is an action on causes of its outcome. It improves the outcome with a probability
    above `confidence`, and the model is more likely than not to accept what follows.
    """

    def __init__(
        self,
        model: Any,
        person: Person | pd.DataFrame,
        schema: Schema,
        policy: str = "bayesian",
        *,
        budget: int = 8,
        seed: int = 0,
        favourable: Any = 1,
        threshold: float = 0.5,
        generator: str | Callable[..., Any] | None = None,
        data: pd.DataFrame | None = None,
        evaluations: int = EVALUATIONS,
        scm: SCM | None = None,
        confidence: float | None = None,
    ) -> None:
        finder = Finder(generator, data, seed, evaluations)
        if scm is None and confidence is not None:
            raise InputError("confidence is a target for improvement, so it needs an scm.")
        if scm is not None and confidence is None:
            confidence = DEFAULT_CONFIDENCE
        options = {"favourable": favourable, "threshold": threshold, "confidence": confidence}
        self._prepare(model, person, schema, scm, Options(policy, budget, seed, **options))
        judge = self._space([]).model.judge
        (score,), unscored = judge.own_scores()
        if unscored:
            raise InputError(unscored[0])
        if score > judge.threshold:
            state = "already accepted: their score" if scm is None else "in no need of advice: their confidence"
            raise InputError(f"This person is {state} is {score:.3f}, above {judge.threshold:g}.")
        ((_, start, complete),) = finder.find(judge, np.zeros(1, dtype=np.int64), np.array([score]))
        if start is None:
            raise _no_recourse(judge.schema, explain_failure(judge, 0, finder, complete=complete)[1])
        self._start = judge.schema.scale(start)
        self._replay([])

    def _prepare(self, model: Any, person: Any, schema: Schema, scm: SCM | None, options: Options) -> None:
        if not isinstance(person, Mapping | pd.Series | pd.DataFrame) or len(table := as_table(person)) != 1:
            raise InputError("person must be one row: a Series, a mapping, or a DataFrame of length 1.")
        self.policy, self.budget = check_name("policy", options.policy, POLICIES), options.budget
        self.model, self.scm, self._options, self._seed = model, scm, options, options.seed
        self._given_schema, self._table = schema, table
        self._events: list[Event] = []
        self._kept_loop: Dialogues | None = None
        self._spaces: dict[frozenset[str], TableSpace] = {}
        rounding = self._space([]).model
        self._schema, self._own, self._person = rounding.schema, rounding.lattice.own, rounding.person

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

    def confidences(self, option: pd.Series) -> dict[str, float]:
        """With an `scm`: the probabilities of "improvement" and of "acceptance" if the person takes this option."""
        if not isinstance(judge := self._space([]).model.judge, CausalJudge):
            raise InputError("Only a dialogue that was given an scm has confidences.")
        numbers = self._schema.numbers(as_table(option), strict=False)[0]
        return judge.confidences(np.where(np.isnan(numbers), self._own, numbers))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the dialogue as JSON. The file holds the person's row, and nothing of the model but a few scores."""
        rounding = self._space([]).model
        drawn = rounding.numbers(stream("probes").random((PROBES, len(self._own))))
        probes = np.vstack([self._own, drawn])
        unknown = {name: self._table[name].iloc[0] for name in np.array(self._schema.names)[rounding.lattice.unknown]}
        rows = (rounding.numbers(self._start).tolist(), self._best.tolist(), probes.tolist())
        record = Record(
            self._given_schema, self._own.tolist(), self._options, self._events, *rows, self._scores(probes)
        )
        write_record(replace(record, unknown=unknown), Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str], model: Any, scm: SCM | None = None) -> "Dialogue":
        """Open a saved dialogue, with the model that it was held with, and the `scm` if it had one."""
        record, talk = read_record(Path(path)), cls.__new__(cls)
        if (scm is None) != (record.options.confidence is None):
            raise InputError(f"{path} was held {'with an scm; pass it too' if scm is None else 'without an scm'}.")
        person = record.schema.table(np.array(record.person)).astype(object).assign(**record.unknown)
        try:
            talk._prepare(model, person, record.schema, scm, record.options)
            apart = np.abs(np.subtract(talk._scores(np.array(record.probes)), record.scores)).max()
        except (ValueError, KeyError) as error:
            raise InputError(
                f"{path} was saved against another model, as this one cannot read its rows: {error}"
            ) from None
        if not apart <= SCORE_TOLERANCE:
            raise InputError(f"{path} was saved against another model: their scores differ by up to {apart:.3g}.")
        talk._start = talk._schema.scale(np.array(record.start))
        talk._replay(record.events)
        talk._best = np.array(record.best)  # a later release might draw other advice from the same answers
        return talk

    def _scores(self, probes: Floats) -> list[float]:
        """What tells this model from another. With an SCM, its confidences are added to the model's scores."""
        who, judges = np.zeros(len(probes), dtype=np.int64), [self._plain_judge([])]
        judges += [] if self.scm is None else [self._space([]).model.judge]
        return np.nan_to_num([judge.scores(who, probes) for judge in judges]).sum(axis=0).tolist()

    def _row(self, numbers: Any) -> pd.Series:
        table = self._space([]).model.judge.table(np.zeros(1, dtype=np.int64), np.array([numbers]))
        is_exact = self._schema.is_category.any() or np.any(self._space([]).model.lattice.unknown)
        return (table.astype(object) if is_exact else table).iloc[0].rename(None)

    def _plain_judge(self, frozen: Iterable[str]) -> Judge:
        schema = self._given_schema.freezing(frozen) if frozen else self._given_schema
        return Judge(self.model, schema, self._table, self._options.favourable, self._options.threshold)

    def _space(self, events: list[Event]) -> TableSpace:
        frozen = frozenset(event.feature for event in events if isinstance(event, Froze))
        if frozen not in self._spaces:
            judge = self._plain_judge(frozen)
            if self.scm is not None and self._options.confidence is not None:
                judge = CausalJudge(judge, self._given_schema.freezing(frozen), self.scm, self._options.confidence)
            self._spaces[frozen] = TableSpace(RoundingModel(judge))
        return self._spaces[frozen]

    def _nearest(self, space: TableSpace, row: Floats) -> Floats:
        if len(options := find_pool(space, self._person, self._seed).options):
            return options[np.abs(space.schema.changes(row, options)).sum(axis=1).round(9).argmin()]
        judge = space.model.judge
        ((_, found, _),) = Finder(seed=self._seed).find(judge, np.zeros(1, dtype=np.int64), judge.own_scores()[0])
        if found is None:
            raise _no_recourse(space.schema)
        return space.schema.scale(found)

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


def _no_recourse(schema: Schema, reason: str = "") -> InputError:
    movable = ", ".join(column.name for column in schema.columns if not column.frozen) or "nothing"
    return InputError(f"No recourse was found for this person by changing {movable}. {reason}".strip())
