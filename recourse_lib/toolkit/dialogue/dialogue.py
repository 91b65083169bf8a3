"""One real person's dialogue. It is a list of events; the loop of the simulated users is brought up to date with it."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import asdict, dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any, cast

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, check_name, check_path, derive_seed, name_of, stream
from recourse_lib.base.models.adapter import SCORE_TOLERANCE
from recourse_lib.base.schema import Person, Schema, as_table, in_pandas, limits
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.hare.loop import BatchDialogue, policy_class
from recourse_lib.papers.hare.policies.protocol import ANSWERS
from recourse_lib.toolkit.advice.finding import EVALUATIONS, SECONDS, Finder
from recourse_lib.toolkit.advice.improvement_scorer import ImprovementScorer
from recourse_lib.toolkit.causal.inputs import check_scm, known_outcomes
from recourse_lib.toolkit.dialogue.context import ALONE, Context, prefers_second
from recourse_lib.toolkit.dialogue.last_word import last_word
from recourse_lib.toolkit.dialogue.matching import disagreement, distance, readings, slack
from recourse_lib.toolkit.dialogue.migration import had_settled
from recourse_lib.toolkit.dialogue.record import Answered, Event, Froze, Options, Record, Stopped, answers_in, now
from recourse_lib.toolkit.dialogue.record_file import damaged, read_record, write_record

OWN = "own: "  # begins the name of a caller's policy in a saved file
DEFAULT_CONFIDENCE = 0.95
AS_SAVED, OWN_CHOICE = "This is the advice as it was saved.", "The policy chose this advice."
SETTLED = "No other option was found that is worth asking about."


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
    model, person, schema, favourable, threshold, generator, data, evaluations, seconds, seed : as in `advise`.
    policy, budget : "bayesian", "hare", "multi-hare" or a class of your own; and the most questions that it may ask.
    scm, confidence : if given, every option sets only causes of the SCM's outcome, improves it with a probability
        above the confidence, and is more likely than not to be accepted. If the person's row has the outcome,
        that is used, as in `causal_recourse`.
    participant : a label that the saved file keeps, for `read_dialogues`.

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
        threshold: float | None = None,
        generator: str | Callable[..., Any] | None = None,
        data: pd.DataFrame | None = None,
        evaluations: int = EVALUATIONS,
        seconds: float = SECONDS,
        scm: SCM | None = None,
        confidence: float | None = None,
        participant: str | int | None = None,
    ) -> None:
        finder = Finder(generator, in_pandas(data), seed, evaluations, seconds)
        if scm is None and confidence is not None:
            raise InputError("confidence is a target for improvement, so it needs an scm.")
        if scm is not None and confidence is None:
            confidence = DEFAULT_CONFIDENCE
        outcome = None if scm is None else _known_outcome(scm, person)
        options = Options(_saved_name(policy), budget, seed, favourable, threshold, confidence, outcome, sound=True)
        context = Context(model, person, schema, scm, policy, options)
        self._start, probes = context.first_advice(finder), context.probes()
        scores, confidences = context.signature(probes)
        # Now, so that saving never needs the model.
        self._signature: dict[str, Any] = {"probes": probes.tolist(), "scores": (scores + confidences).tolist()}
        self._signature["model_scores"] = scores.tolist()
        self._begin(context, participant)

    def _begin(self, context: Context, participant: object) -> None:
        self._prepare(context, participant, now())
        self._sides: int | None = derive_seed(context.options.seed, participant, context.own.round(8).tolist())
        self._replay([])

    def _anew(self, participant: object) -> "Dialogue":
        """The same dialogue with no answers yet."""
        fresh = copy(self)
        fresh._begin(self._context, participant)
        return fresh

    @property
    def _kind(self) -> str:
        """The same for every dialogue that began as this one did."""
        options, rows = replace(self._context.options, sides=None), [self._context.own.tolist(), self._start.tolist()]
        return f"{derive_seed(options, self.participant, rows, asdict(self._context.given_schema)):08x}"

    def _goes_on_from(self, record: Record) -> bool:
        """Whether it is that dialogue, and has all that is in it."""
        done = [replace(event, undone_at=None) for event in self._events + self._undone]
        has_all = all(each in done for each in record.events) and all(each in self._undone for each in record.undone)
        is_same = (record.began, record.person) == (self._began, self._context.own.tolist())
        return is_same and has_all and record.rating in (None, self.rating)

    def __repr__(self) -> str:
        state = self._ended or f"At most {self.left} more to come."
        return f"<Dialogue with the policy {self.policy}, and {len(answers_in(self._events))} answered. {state}>"

    def _prepare(self, context: Context, participant: object, began: str | None) -> None:
        self.policy, self.budget = context.options.policy.removeprefix(OWN), context.options.budget
        self.model, self.scm, self.participant = context.adapter.original, context.scm, participant
        self._context, self._began = context, began
        self._events: list[Event] = []
        self._undone: list[Event] = []
        self._kept_loop: BatchDialogue | None = None
        self._ended, self.why, self.rating = "", "", cast(int | None, None)
        self._ready: float | None = monotonic()  # when the person could first read the question, if that is known

    @property
    def schema(self) -> Schema:
        """With all that has been frozen since the start."""
        return self._context.space(self._events).schema

    @property
    def person(self) -> pd.Series:
        return self._context.row(self._context.own)

    @property
    def start(self) -> pd.Series:
        """The advice before any question: the smallest change that was found."""
        return self._context.row(self._start)

    @property
    def best(self) -> pd.Series:
        """The advice so far, as the person's whole row."""
        return self._context.row(self._best)

    @property
    def history(self) -> list[tuple[Question, str]]:
        row, answers = self._context.row, enumerate(answers_in(self._events), 1)
        return [(Question(number, row(each.a), row(each.b)), each.answer) for number, each in answers]

    @property
    def done(self) -> bool:
        return bool(self.reason)

    @property
    def reason(self) -> str:
        """Why the dialogue has ended, or "" if it has not."""
        if self._ended:
            return self._ended
        if any(isinstance(event, Stopped) for event in self._events):
            return "It was stopped early."
        if (answers := len(answers_in(self._events))) >= min(self.budget, limits.QUESTIONS):
            return "No questions are left."
        if not self._loop.done:
            return ""
        if answers:
            return SETTLED
        return "There was nothing to ask: no second option was found that differs enough from this one."

    @property
    def left(self) -> int:
        """The most questions that may still come, with the current one."""
        allowed = min(self.budget, limits.QUESTIONS) - len(answers_in(self._events))
        return 0 if self.done else min(allowed, 1 + self._loop.policy.most_left())

    def _pair(self) -> tuple[Floats, Floats, bool]:
        """The current options in random order, and whether that is the reverse of the policy's."""
        _, a, b = self._context.offered(self._events, self._loop)
        swapped = self._sides is not None and stream(self._sides, len(answers_in(self._events))).random() < 0.5
        return (b, a, True) if swapped else (a, b, False)

    def ask(self) -> Question:
        """The current question. Asking again gives the same one."""
        if self.done:
            raise InputError("The dialogue has ended, and its advice is `best`. Undo to answer again.")
        return Question(len(answers_in(self._events)) + 1, *map(self._context.row, self._pair()[:2]))

    def tell(self, question: Question, answer: str) -> None:
        """`answer` is "a", "b" or "same"."""
        answer = check_name("answer", answer.lower() if isinstance(answer, str) else answer, ANSWERS)
        if not isinstance(question, Question):
            raise InputError("tell takes the question that ask returned, and then the answer.")
        current = self.ask()
        if question.number != current.number or not (question.a.equals(current.a) and question.b.equals(current.b)):
            raise InputError(f"That is an old question, so the answer was ignored. Now it is number {current.number}.")
        a, b, swapped = self._pair()
        events = self._followed_by(answered := Answered(a.tolist(), b.tolist(), answer, swapped))
        # If the model fails, or Ctrl-C comes, the half-advanced loop is dropped and built again from the events.
        loop, self._kept_loop = self._loop, None
        loop.tell(loop.ask(), [prefers_second(answered)])
        self._settle(events, loop)

    def undo(self) -> None:
        """Take back the last answer, freeze or stop. A saved file keeps it, marked as undone."""
        if not self._events:
            raise InputError("There is nothing to undo.")
        undone = replace(self._events[-1], undone_at=now())
        self._replay(self._events[:-1])
        self._undone = [*self._undone, undone]

    def freeze(self, feature: Any) -> None:
        """Leave a feature alone from now on. The answers so far still count."""
        if not (column := self.schema[feature]).frozen:
            try:
                self._replay(self._followed_by(Froze(column.name)))
            except InputError as error:
                raise InputError(f"{error} So {column.title} has not been frozen, and the answers are kept.") from None

    def stop(self) -> None:
        """End now, with the best advice so far."""
        if not self.done:
            self._events = self._followed_by(Stopped())
            self._ended = self.reason

    def confidences(self, option: pd.Series) -> dict[str, float]:
        """With an `scm`: the probabilities of "improvement" and of "acceptance" if the person takes this option."""
        if not isinstance(scorer := self._context.scorer, ImprovementScorer):
            raise InputError("Only a dialogue that was given an scm has confidences.")
        numbers = scorer.schema.numbers(as_table(option, scorer.schema.names), strict=False)[0]
        return scorer.confidences(np.where(np.isnan(numbers), self._context.own, numbers))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the dialogue as JSON: the person's row, what they did and when, and of the model a few scores."""
        context = self._context
        record = Record(
            schema=context.given_schema,
            person=context.own.tolist(),
            options=replace(context.options, sides=self._sides),
            events=self._events,
            start=self._start.tolist(),
            best=self._best.tolist(),
            **self._signature,
            unknown=context.numberless(),
            participant=None if self.participant is None else str(self.participant),
            began=self._began,
            undone=self._undone,
            ended=self._ended,
            why=self.why,
            rating=self.rating,
        )
        write_record(record, check_path("path", path))

    @classmethod
    def load(cls, path: str | PathLike[str], model: Any, scm: SCM | None = None, *, policy: Any = None) -> "Dialogue":
        """Open a saved dialogue with the `model` that it was held with, and any `scm` or own `policy` that it had."""
        return cls._from_record(read_record(check_path("path", path)), path, model, scm, policy)

    def _load_another(self, path: Path) -> "Dialogue":
        """With this one's model and SCM, and its policy if the file needs that."""
        record = read_record(path)
        policy = self._context.policy if record.options.policy == self._context.options.policy else None
        return self._from_record(record, path, self.model, self.scm, policy)

    @classmethod
    def _from_record(cls, record: Record, path: object, model: Any, scm: SCM | None, policy: Any) -> "Dialogue":
        talk, held = cls.__new__(cls), record.options.policy
        if held.startswith(OWN) if policy is None else _saved_name(policy) != held:
            raise InputError(f"{path} was held with the policy {held.removeprefix(OWN)}; pass that as policy.")
        policy_class(policy := policy or held)
        if (scm is None) != (record.options.confidence is None):
            raise InputError(f"{path} was held {'with an scm; pass it too' if scm is None else 'without an scm'}.")
        person = pd.Series(record.values(record.person), dtype=object)
        try:
            contexts = [
                Context(model, person, record.schema, each, policy, record.options) for each in readings(scm, record)
            ]
            context = min(contexts, key=partial(distance, record)) if contexts[1:] else contexts[0]
            apart = disagreement(record, context)
        except (ValueError, KeyError) as error:
            raise InputError(f"{path} was saved against another model; this one cannot read it: {error}") from None
        if not apart <= SCORE_TOLERANCE:
            raise InputError(f"{path} was saved against another model: their scores differ by up to {apart:.3g}.")
        talk._prepare(context, record.participant, record.began)
        # The saved advice stands, since a later release might draw other advice from the same answers.
        talk._start, talk._best = advice = np.array([record.start, record.best])
        shown = [row for each in answers_in(record.events + record.undone) for row in (each.a, each.b)]
        context.saved = np.array([*advice, *shown])
        with context.adapter.directly():
            scores = context.scorer.scores(ALONE.repeat(2), advice)
        for name, score in zip(("start", "best"), scores, strict=True):
            if not score > context.scorer.threshold - slack(scm, record):
                raise damaged(path, f"the model{' or the scm' * bool(scm)} rejects its {name} advice")
        talk._events, talk._undone, talk._sides = record.events, record.undone, record.options.sides
        talk._ended, talk.why, talk.rating = record.ended, record.why or AS_SAVED, record.rating
        talk._signature = {name: getattr(record, name) for name in ("probes", "scores", "model_scores")}
        is_first_policy = record.version in (1, 2) and held == "bayesian" and answers_in(record.events)
        if is_first_policy and not talk.done and had_settled(record, context.space(record.events)):
            talk._ended = SETTLED
        return talk

    def _followed_by(self, event: Event) -> list[Event]:
        step = len(self._events) + len(self._undone) + 1
        seconds = None if self._ready is None else round(monotonic() - self._ready, 3)
        return [*self._events, replace(event, step=step, time=now(), seconds=seconds)]

    @property
    def _loop(self) -> BatchDialogue:
        self._kept_loop = self._kept_loop or self._context.loop_after(self._start, self._events)
        return self._kept_loop

    def _replay(self, events: list[Event]) -> None:
        self._settle(events, self._context.loop_after(self._start, events))

    def _settle(self, events: list[Event], loop: BatchDialogue) -> None:
        """Become the dialogue with these events if the model confirms all that it offers, or raise and stay."""
        offered, why = self._context.offered(events, loop), OWN_CHOICE
        if not self._context.options.policy.startswith(OWN):
            offered[0], why = last_word(
                self._context.space(events), offered[0], answers_in(events), self._context.options.seed
            )
        if self._context.confirms(events, offered):
            self._events, self._kept_loop, self._best, self._ready = events, loop, offered[0], monotonic()
            self._ended, self.why = "", why
            self._ended = self.reason
        elif self._context.drop_shortcuts():
            self._replay(events)
        else:
            raise InputError("The model now rejects an option that it had accepted, so nothing has been changed.")


def _known_outcome(scm: SCM, person: Any) -> Any:
    check_scm(scm)
    is_named = isinstance(person := in_pandas(person), Mapping | pd.Series | pd.DataFrame)
    outcomes = known_outcomes(scm, person, "individual") if is_named else np.empty(0)
    return int(outcomes[0]) if len(outcomes) == 1 and not np.isnan(outcomes[0]) else None


def _saved_name(policy: Any) -> str:
    kind = policy_class(policy)
    return policy if isinstance(policy, str) else OWN + name_of(kind)
