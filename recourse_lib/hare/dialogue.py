"""HARE and Multi-HARE as one ask-and-tell loop, for a batch of people. The caller owns the loop."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.classifiers import Differentiable
from recourse_lib.core.errors import InputError
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.hare.boundary import boundary_point_search
from recourse_lib.hare.candidates import actionable_sampling

MULTI_HARE_SAMPLES = 5


@dataclass(frozen=True)
class Schedule:
    """`rounds` rounds of `samples` candidates. Each round is centred on the winner of the last."""

    rounds: int
    samples: int

    @classmethod
    def hare(cls, budget: int) -> "Schedule":
        return cls(1, budget)

    @classmethod
    def multi_hare(cls, budget: int) -> "Schedule":
        """Six rounds of five at a budget of 30, as in the authors' code; their text says five of six."""
        samples = min(budget, MULTI_HARE_SAMPLES)
        return cls(budget // samples, samples)


@dataclass(frozen=True)
class Questions:
    """Person `who[i]` is asked to choose between their best so far, `a[i]`, and a challenger, `b[i]`."""

    who: Ints
    a: Floats
    b: Floats


class Dialogues:
    """One dialogue for each of `people` (n, d), starting from the accepted recourses `starts` (n, d).

    If `constrained`, every option is in range and keeps its categories whole. The published code does neither.
    A rejected candidate is dropped, not replaced, so a person may be asked fewer questions than the budget.
    """

    def __init__(
        self,
        model: Differentiable,
        schema: Schema,
        people: Floats,
        starts: Floats,
        schedule: Schedule,
        *,
        constrained: bool,
        seed: int,
    ) -> None:
        self.model, self.schema, self.people = model, schema, people
        self.schedule, self.constrained = schedule, constrained
        self.best = starts.copy()
        self.asked = np.zeros(len(people), dtype=np.int64)
        self.round = 0
        self._streams = streams_by_row(people, seed, "candidates")
        self._waiting = np.zeros((len(people), schedule.samples), dtype=bool)
        self._challengers = np.empty((*self._waiting.shape, people.shape[1]))
        self._questions = self._next_questions()

    @property
    def done(self) -> bool:
        return self._questions is None

    def ask(self) -> Questions:
        """The next question of everyone who has one left in this round."""
        if self._questions is None:
            raise InputError("The dialogue has ended; its result is `best`.")
        return self._questions

    def tell(self, questions: Questions, prefers_b: Bools) -> None:
        if questions is not self.ask():
            raise InputError("These questions have been answered already; ask for the current ones.")
        prefers_b = np.asarray(prefers_b, dtype=bool)
        self.best[questions.who[prefers_b]] = questions.b[prefers_b]
        self.asked[questions.who] += 1
        self._questions = self._next_questions()

    def _next_questions(self) -> Questions | None:
        while not self._waiting.any():
            if self.round == self.schedule.rounds or len(self.people) == 0:
                return None
            self._start_round()
        who = np.flatnonzero(self._waiting.any(axis=1))
        turn = self._waiting[who].argmax(axis=1)
        self._waiting[who, turn] = False
        return Questions(who, self.best[who], self._challengers[who, turn])

    def _start_round(self) -> None:
        self.round += 1
        starts = np.array([rng.standard_normal(self._challengers.shape[1:]) for rng in self._streams])
        samples = actionable_sampling(self.model, self.schema, self.best, starts)
        if self.constrained:
            samples = self.schema.constrain(self.people[:, None], samples)
        self._waiting = self.model.accepts(samples)
        who, turn = np.nonzero(self._waiting)
        self._challengers[who, turn] = self._toward(self.people[who], samples[who, turn])
        self.best = self._toward(self.people, self.best)

    def _toward(self, people: Floats, options: Floats) -> Floats:
        # Half a change of category is no option, so a constrained search bisects the numbers alone.
        origins = np.where(self.schema.is_binary, options, people) if self.constrained else people
        return boundary_point_search(self.model, origins, options)
