"""One real person's dialogue. It is a list of events; the loop of the simulated users is brought up to date with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.advise import explain_failure
from recourse_lib.advice.finding import EVALUATIONS, Finder
from recourse_lib.advice.improvement_scorer import ImprovementScorer
from recourse_lib.advice.record import Answered, Event, Froze, Options, Record, Stopped, read_record, write_record
from recourse_lib.advice.table_space import TableSpace
from recourse_lib.causal import SCM
from recourse_lib.constraints import Person, Schema, as_table
from recourse_lib.core import Floats, InputError, check_name, name_of, stream
from recourse_lib.hare.loop import BatchDialogue, policy_class, remembers
from recourse_lib.hare.policies.protocol import ANSWERS, Questions
from recourse_lib.hare.pool import find_pool
from recourse_lib.models.person_scorer import PersonScorer
from recourse_lib.models.table_scorer import TableScorer

OWN = "own: "  # begins the name of a caller's policy in a saved file
DEFAULT_CONFIDENCE = 0.95
ALONE = np.zeros(1, dtype=np.int64)  # the one person, as a batch
PROBES = 16
SCORE_TOLERANCE = 1e-4  # wide enough for the same model on another processor


class NoAdvice(InputError):
    """The person needs none, or none was found."""


@dataclass(frozen=True, eq=False)
class Question:
    """The person's whole row under each of two options. Questions are numbered from 1."""

    number: int
    a: pd.Series
    b: pd.Series


class Dialogue:
    """A-or-B questions that find the advice which one person prefers, after HARE (Kancheti et al., 2025).

    Parameters
    ----------
    model, person, schema, favourable, threshold, generator, data, evaluations, seed : as in `advise`, for the start.
    policy, budget : "bayesian", "hare", "multi-hare" or a class of your own; and the most questions that it may ask.
    scm, confidence : if given, every option sets only causes of the SCM's outcome, improves it with a probability
        above the confidence, and is more likely than not to be accepted.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> talk = rl.Dialogue(model, {"hours": 1}, rl.Schema.infer(X))
    >>> while not talk.done:
    ...     talk.tell(talk.ask(), "a")
    >>> int(talk.best["hours"])
    5
    """

    def __init__(
        self,
        model: Any,
        person: Person | pd.DataFrame,
        schema: Schema,
        policy: str | Callable[..., Any] = "bayesian",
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
        self._prepare(model, person, schema, scm, policy, Options(_saved_name(policy), budget, seed, **options))
        scorer = self._space([]).model.scorer
        (score,), unscored = scorer.own_scores()
        if unscored:
            raise InputError(unscored[0])
        if score > scorer.threshold:
            state = "already accepted: their score" if scm is None else "in no need of advice: their confidence"
            raise NoAdvice(f"This person is {state} is {score:.3f}, above {scorer.threshold:g}.")
        ((_, start, complete),) = finder.find(scorer, ALONE, np.array([score]))
        if start is None:
            raise _no_recourse(scorer.schema, explain_failure(scorer, 0, finder, complete=complete)[1])
        self._start = scorer.schema.scale(start)
        self._replay([])

    def _prepare(self, model: Any, person: Any, schema: Schema, scm: SCM | None, policy: Any, options: Options) -> None:
        if not isinstance(person, Mapping | pd.Series | pd.DataFrame) or len(table := as_table(person)) != 1:
            raise InputError("person must be one row: a Series, a mapping, or a DataFrame of length 1.")
        self.policy, self.budget = options.policy.removeprefix(OWN), options.budget
        self.model, self.scm, self._options, self._policy = model, scm, options, policy
        self._given_schema, self._table = schema, table
        self._events: list[Event] = []
        self._kept_loop: BatchDialogue | None = None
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
            raise InputError(f"That is an old question, so the answer was ignored. Now it is number {current.number}.")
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
        if not self.schema[feature].frozen:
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
        if not isinstance(scorer := self._space([]).model.scorer, ImprovementScorer):
            raise InputError("Only a dialogue that was given an scm has confidences.")
        numbers = self._schema.numbers(as_table(option), strict=False)[0]
        return scorer.confidences(np.where(np.isnan(numbers), self._own, numbers))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the dialogue as JSON. The file holds the person's row, and nothing of the model but a few scores."""
        rounding = self._space([]).model
        drawn = rounding.numbers(stream("probes").random((PROBES, len(self._own))))
        probes = np.vstack([self._own, drawn])
        unknown = {name: self._table[name].iloc[0] for name in np.array(self._schema.names)[rounding.lattice.unknown]}
        rows = (rounding.numbers(self._start).tolist(), self._best.tolist(), probes.tolist())
        setting = (self._given_schema, self._own.tolist(), self._options)
        write_record(Record(*setting, self._events, *rows, self._scores(probes), unknown), Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str], model: Any, scm: SCM | None = None, *, policy: Any = None) -> "Dialogue":
        """Open a saved dialogue with the `model` that it was held with, and any `scm` or own `policy` that it had."""
        return cls._from_record(read_record(Path(path)), path, model, scm, policy)

    def _load_another(self, path: Path) -> "Dialogue":
        """With this one's model and SCM, and its policy if the file needs that."""
        record = read_record(path)
        policy = self._policy if record.options.policy == self._options.policy else None
        return self._from_record(record, path, self.model, self.scm, policy)

    @classmethod
    def _from_record(cls, record: Record, path: object, model: Any, scm: SCM | None, policy: Any) -> "Dialogue":
        talk, held = cls.__new__(cls), record.options.policy
        if held.startswith(OWN) if policy is None else _saved_name(policy) != held:
            raise InputError(f"{path} was held with the policy {held.removeprefix(OWN)}; pass that as policy.")
        policy_class(policy := policy or held)
        if (scm is None) != (record.options.confidence is None):
            raise InputError(f"{path} was held {'with an scm; pass it too' if scm is None else 'without an scm'}.")
        person = record.schema.table(np.array(record.person)).astype(object).assign(**record.unknown)
        try:
            talk._prepare(model, person, record.schema, scm, policy, record.options)
            apart = np.abs(np.subtract(talk._scores(np.array(record.probes)), record.scores)).max()
        except (ValueError, KeyError) as error:
            raise InputError(f"{path} was saved against another model; this one cannot read it: {error}") from None
        if not apart <= SCORE_TOLERANCE:
            raise InputError(f"{path} was saved against another model: their scores differ by up to {apart:.3g}.")
        talk._start = talk._schema.scale(np.array(record.start))
        talk._replay(record.events)
        talk._best = np.array(record.best)  # a later release might draw other advice from the same answers
        return talk

    def _scores(self, probes: Floats) -> list[float]:
        """What tells this model from another. With an SCM, its confidences are added to the model's scores."""
        who, own = np.zeros(len(probes), dtype=np.int64), self._space([]).model.scorer
        scorers = [own.plain, own] if isinstance(own, ImprovementScorer) else [own]
        return np.nan_to_num([scorer.scores(who, probes) for scorer in scorers]).sum(axis=0).tolist()

    def _row(self, numbers: Any) -> pd.Series:
        table = self._space([]).model.scorer.table(ALONE, np.array([numbers]))
        is_exact = self._schema.is_category.any() or np.any(self._space([]).model.lattice.unknown)
        return (table.astype(object) if is_exact else table).iloc[0].rename(None)

    def _space(self, events: list[Event]) -> TableSpace:
        frozen = frozenset(event.feature for event in events if isinstance(event, Froze))
        if frozen not in self._spaces:
            schema = self._given_schema.freezing(frozen) if frozen else self._given_schema
            scorer = TableScorer(self.model, schema, self._table, self._options.favourable, self._options.threshold)
            if self.scm is not None and self._options.confidence is not None:
                scorer = ImprovementScorer(scorer, schema, self.scm, self._options.confidence)
            self._spaces[frozen] = TableSpace(PersonScorer(scorer))
        return self._spaces[frozen]

    def _nearest(self, space: TableSpace, row: Floats) -> Floats:
        if len(options := find_pool(space, self._person, self._options.seed).options):
            return options[np.abs(space.schema.changes(row, options)).sum(axis=1).round(9).argmin()]
        scorer = space.model.scorer
        ((_, found, _),) = Finder(seed=self._options.seed).find(scorer, ALONE, scorer.own_scores()[0])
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
    def _loop(self) -> BatchDialogue:
        self._kept_loop = self._kept_loop or self._loop_after(self._events)
        return self._kept_loop

    def _loop_after(self, events: list[Event]) -> BatchDialogue:
        loop = self._begin([], self._start)
        for count, event in enumerate(events, 1):
            if isinstance(event, Answered):
                self._recall(loop, event)
            elif isinstance(event, Froze):
                loop = self._begin(events[:count], loop.best[0])
        return loop

    def _begin(self, events: list[Event], advice: Floats) -> BatchDialogue:
        """A loop for what is still movable. A belief hears the earlier answers again; a tournament goes on from
        the option nearest to its winner."""
        space, told_again = self._space(events), remembers(self._policy)
        start = advice if (advice == self._person)[space.schema.is_frozen].all() else self._nearest(space, advice)
        budget = self.budget if told_again else max(0, self.budget - _answers(events))
        loop = BatchDialogue(space, self._person[None], start[None], self._policy, budget, self._options.seed)
        for event in events:
            if told_again and isinstance(event, Answered):
                self._recall(loop, event)
        return loop

    def _recall(self, loop: BatchDialogue, event: Answered) -> None:
        a, b = self._schema.scale(np.array([[event.a], [event.b]]))
        loop.recall(Questions(ALONE, a, b), [ANSWERS[check_name("answer", event.answer, ANSWERS)]])

    def _settle(self, events: list[Event], loop: BatchDialogue) -> None:
        self._events, self._kept_loop = events, loop
        self._best = self._space(events).model.numbers(loop.best[0])


def _saved_name(policy: Any) -> str:
    kind = policy_class(policy)
    return policy if isinstance(policy, str) else OWN + name_of(kind)


def _answers(events: list[Event]) -> int:
    return sum(isinstance(event, Answered) for event in events)


def _no_recourse(schema: Schema, reason: str = "") -> InputError:
    movable = ", ".join(column.name for column in schema.columns if not column.frozen) or "nothing"
    return NoAdvice(f"No recourse was found for this person by changing {movable}. {reason}".strip())
