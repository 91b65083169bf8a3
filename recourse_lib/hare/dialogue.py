"""The one ask-and-tell loop, for a batch of people and any policy. The caller owns the loop."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.errors import InputError
from recourse_lib.hare.space import Space

SAME = 0.5  # the answer between preferring a, 0, and preferring b, 1


@dataclass(frozen=True)
class Questions:
    """Person `who[i]` is asked to choose between `a[i]` and `b[i]`."""

    who: Ints
    a: Floats
    b: Floats


class Interviewer(Protocol):
    """A policy at work on a batch. `best` (people, d) is its advice so far."""

    best: Floats

    def next_questions(self) -> Questions | None: ...

    def hear(self, questions: Questions, prefers_b: Floats) -> None: ...


class Policy(Protocol):
    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> Interviewer: ...


class Dialogues:
    """One dialogue for each of `people` (n, d), starting from the accepted recourses `starts` (n, d)."""

    def __init__(self, space: Space, people: Floats, starts: Floats, policy: Policy, seed: int) -> None:
        self.people = people
        self.asked = np.zeros(len(people), dtype=np.int64)
        self._interviewer = policy.begin(space, people, starts, seed)
        self._questions = self._interviewer.next_questions()

    @property
    def best(self) -> Floats:
        return self._interviewer.best

    @property
    def done(self) -> bool:
        return self._questions is None

    def ask(self) -> Questions:
        """The next question of everyone who has one."""
        if self._questions is None:
            raise InputError("The dialogue has ended; its result is `best`.")
        return self._questions

    def tell(self, questions: Questions, prefers_b: ArrayLike) -> None:
        if questions is not self.ask():
            raise InputError("These questions have been answered already; ask for the current ones.")
        self.recall(questions, prefers_b)

    def recall(self, questions: Questions, prefers_b: ArrayLike) -> None:
        """Take answers from a record in place of the current ones, whether or not the policy would ask the same."""
        self._interviewer.hear(questions, np.asarray(prefers_b, dtype=float))
        self.asked[questions.who] += 1
        self._questions = self._interviewer.next_questions()
