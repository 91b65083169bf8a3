"""The one ask-and-tell loop, for a batch of people and any policy. The caller owns the loop."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from recourse_lib.base import Floats, InputError, check_whole
from recourse_lib.base.schema import limits
from recourse_lib.papers.hare.policies.checked import Checked
from recourse_lib.papers.hare.policies.protocol import ANSWERS, BatchPolicy, PersonalSpace, Policy, Questions
from recourse_lib.papers.hare.policies.registry import POLICIES
from recourse_lib.papers.hare.space import Space

WORDS = {number: word for word, number in ANSWERS.items()}


def policy_class(policy: Any) -> Any:
    return policy if callable(policy) else POLICIES.load(policy)


def remembers(policy: Any) -> bool:
    return bool(getattr(policy_class(policy), "remembers", False))


class OneByOne(BatchPolicy):
    """A policy for one person, once for each of a batch. Nobody is asked beyond the budget."""

    def __init__(self, kind: Any, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, starts, budget, seed)
        make = kind if getattr(kind, "__module__", "").startswith("recourse_lib.") else partial(Checked, kind)
        pairs = zip(people, starts, strict=True)
        self.each: list[Policy] = [make(PersonalSpace(space, *pair, budget, seed)) for pair in pairs]
        self._open, self._left = list(range(len(people))), budget

    def ask(self) -> Questions | None:
        pairs = {person: pair for person in self._open if (pair := self.each[person].ask()) and self._left > 0}
        self.best = np.array([each.best for each in self.each]) if self.each else self.best
        return Questions(np.array(list(pairs)), *np.array(list(pairs.values())).swapaxes(0, 1)) if pairs else None

    def tell(self, questions: Questions, prefers_b: Floats) -> None:
        self._open, self._left = questions.who.tolist(), self._left - 1
        for person, a, b, answer in zip(self._open, questions.a, questions.b, prefers_b.tolist(), strict=True):
            self.each[person].tell(a, b, WORDS[answer])


class BatchDialogue:
    """A dialogue for each of `people` (n, d), from the accepted `starts` (n, d). `policy` is a name or a class."""

    def __init__(self, space: Space, people: Floats, starts: Floats, policy: Any, budget: int, seed: int) -> None:
        kind, budget = policy_class(policy), check_whole("budget", budget, 0, limits.QUESTIONS)
        batched = isinstance(kind, type) and issubclass(kind, BatchPolicy)
        self.policy = (kind if batched else partial(OneByOne, kind))(space, people, starts, budget, seed)
        self.people, self.asked = people, np.zeros(len(people), dtype=np.int64)
        self._questions = self.policy.ask()

    @property
    def best(self) -> Floats:
        return self.policy.best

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
        self.policy.tell(questions, np.asarray(prefers_b, dtype=float))
        self.asked[questions.who] += 1
        self._questions = self.policy.ask()
