"""What stays the same throughout one person's dialogue, and the ask-and-tell loop that any list of events leads to."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, stream
from recourse_lib.base.schema import Schema, as_table, in_pandas, limits
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.hare.loop import BatchDialogue, remembers
from recourse_lib.papers.hare.policies.protocol import ANSWERS, Questions
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.toolkit.advice.failures import Failures
from recourse_lib.toolkit.advice.finding import Finder
from recourse_lib.toolkit.advice.improvement_scorer import ImprovementScorer
from recourse_lib.toolkit.dialogue.record import Answered, Event, Froze, Options, answers_in, frozen_in
from recourse_lib.toolkit.dialogue.table_space import TableSpace
from recourse_lib.toolkit.models.person_scorer import PersonScorer
from recourse_lib.toolkit.models.table_scorer import TableScorer, adapt

ALONE = np.zeros(1, dtype=np.int64)  # the one person, as a batch
PROBES = 16


class NoAdvice(InputError):
    """The person needs none, or none was found."""


class Context:
    """A model, a person, their constraints and a policy. Rows that come and go are in the table's units."""

    def __init__(self, model: Any, person: Any, schema: Schema, scm: SCM | None, policy: Any, options: Options) -> None:
        self.adapter, self.given_schema = adapt(model, schema, options.favourable, options.threshold)
        is_row = isinstance(person := in_pandas(person), Mapping | pd.Series | pd.DataFrame | np.ndarray)
        if not is_row or len(table := as_table(person, schema.names)) != 1:
            raise InputError("person must be one row: a Series, a mapping, an array, or a DataFrame of length 1.")
        self.table, self.scm, self.policy, self.options = table, scm, policy, options
        self.saved = np.empty((0, len(schema.columns)))  # rows of a loaded file, which stand as they were offered
        self._spaces: dict[frozenset[Any], TableSpace] = {}
        rounding = self.space([]).model
        self.scorer, self.schema, self.own = rounding.scorer, rounding.schema, rounding.lattice.own
        self._person = rounding.person

    def space(self, events: list[Event]) -> TableSpace:
        """Of what is still movable. A dummy is frozen with the rest of its category."""
        frozen = frozenset(frozen_in(events))
        frozen = frozen.union(*(group.names for group in self.given_schema.one_hot if frozen & set(group.names)))
        if frozen not in self._spaces:
            schema = self.given_schema.freezing(frozen)
            scorer = TableScorer(self.adapter, schema, self.table)
            if self.scm is not None and self.options.confidence is not None:
                scorer = ImprovementScorer(
                    scorer, schema, self.scm, self.options.confidence, self.options.outcome, self.options.sound
                )
            self._spaces[frozen] = TableSpace(PersonScorer(scorer))
        return self._spaces[frozen]

    def first_advice(self, finder: Finder) -> Floats:
        (score,), unscored = self.scorer.own_scores()
        if unscored:
            raise InputError(unscored[0])
        if score > (threshold := self.scorer.threshold):
            if self.scm is None and self.options.threshold is None:
                raise NoAdvice("This person is already accepted by the model.")
            state = "already accepted: their score" if self.scm is None else "in no need of advice: their confidence"
            raise NoAdvice(f"This person is {state} is {score:.3f}, above {threshold:g}.")
        (finding,) = finder.find(self.scorer, ALONE, np.array([score]))
        if finding.row is None:
            raise _no_recourse(self.scorer.schema, Failures(self.scorer, finder).explain(finding)[1])
        return self.scorer.lattice(0).derive(finding.row)

    def row(self, numbers: Any) -> pd.Series:
        table = self.scorer.table(ALONE, np.array([numbers]))
        is_exact = self.schema.is_category.any() or self.scorer.unknown.any()
        return (table.astype(object) if is_exact else table).iloc[0].rename(None)

    def numberless(self) -> dict[Any, Any]:
        """The person's values that `own` does not hold."""
        pairs = zip(self.schema.columns, self.scorer.unknown[0], strict=True)
        return {column.name: self.table[column.name].iloc[0] for column, unknown in pairs if unknown or column.carried}

    def probes(self) -> Floats:
        return np.vstack([self.own, self.space([]).model.numbers(stream("probes").random((PROBES, len(self.own))))])

    def signature(self, probes: Floats) -> tuple[Floats, Floats]:
        """Scores that tell this model from another; and confidences that do so for an SCM, or zeros."""
        who, scorer = ALONE.repeat(len(probes)), self.scorer
        with self.adapter.directly():
            if not isinstance(scorer, ImprovementScorer):
                return np.nan_to_num(scorer.scores(who, probes)), np.zeros(len(probes))
            scores, confidences = (each.scores(who, probes) for each in (scorer.plain, scorer))
        return np.nan_to_num(scores), np.nan_to_num(confidences)

    def offered(self, events: list[Event], loop: BatchDialogue) -> Floats:
        """The best advice, and then the two options of the loop's question if it has one."""
        rows = [loop.best] if loop.done else [loop.best, loop.ask().a, loop.ask().b]
        return self.space(events).model.numbers(np.concatenate(rows))

    def confirms(self, events: list[Event], rows: Floats) -> bool:
        if self.scm is not None:
            rows = rows[[not np.isclose(row, self.saved).all(axis=1).any() for row in rows]]
        return bool(self.space(events).model.scorer.confirms(ALONE.repeat(len(rows)), rows).all())

    def drop_shortcuts(self) -> bool:
        """Drop all that a shortcut to the model has found. False if none was in use."""
        self._spaces.clear()
        return self.adapter.drop_shortcuts()

    def loop_after(self, start: Floats, events: list[Event]) -> BatchDialogue:
        loop = self._begin([], self.schema.scale(start))
        for count, event in enumerate(events, 1):
            if isinstance(event, Answered):
                self._recall(loop, event)
            elif isinstance(event, Froze):
                loop = self._begin(events[:count], loop.best[0])
        return loop

    def _begin(self, events: list[Event], advice: Floats) -> BatchDialogue:
        """A loop for what is still movable. A belief hears the earlier answers again; a tournament goes on from
        the option nearest to its winner."""
        space, told_again, answers = self.space(events), remembers(self.policy), answers_in(events)
        start = advice if (advice == self._person)[space.schema.is_frozen].all() else self._nearest(space, advice)
        budget = min(self.options.budget, limits.QUESTIONS)
        budget = budget if told_again else max(0, budget - len(answers))
        loop = BatchDialogue(space, self._person[None], start[None], self.policy, budget, self.options.seed)
        for event in answers if told_again else ():
            self._recall(loop, event)
        return loop

    def _nearest(self, space: TableSpace, row: Floats) -> Floats:
        if len(options := find_pool(space, self._person, self.options.seed).options):
            return options[np.abs(space.schema.changes(row, options)).sum(axis=1).round(9).argmin()]
        scorer = space.model.scorer
        if (found := Finder(seed=self.options.seed).find(scorer, ALONE, scorer.own_scores()[0])[0].row) is None:
            raise _no_recourse(space.schema)
        return space.schema.scale(space.model.lattice.derive(found))

    def _recall(self, loop: BatchDialogue, event: Answered) -> None:
        a, b = self.schema.scale(np.array([[event.a], [event.b]]))
        loop.recall(Questions(ALONE, *((b, a) if event.swapped else (a, b))), [prefers_second(event)])


def prefers_second(event: Answered) -> float:
    """Of the two options in the policy's own order."""
    return 1 - ANSWERS[event.answer] if event.swapped else ANSWERS[event.answer]


def _no_recourse(schema: Schema, reason: str = "") -> InputError:
    """A table with captions is for lay people, who need no word of searches and raw column names."""
    movable = ", ".join(column.title for column in schema.columns if not column.frozen)
    if any(column.caption for column in schema.columns):
        reason = "The decision rests on things that can no longer be changed, such as the past."
    found = f"by changing {movable}" if movable else "since nothing is left that they can change"
    return NoAdvice(f"No recourse was found for this person {found}. {reason}".strip())
