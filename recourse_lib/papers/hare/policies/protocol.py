"""What a policy is: a class with `ask`, `tell` and `best`. docs/extending.md describes it for callers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from recourse_lib.base import Floats, Ints, streams_by_row
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.papers.hare.space import Space

SAME = 0.5
ANSWERS = {"a": 0.0, "b": 1.0, "same": SAME}  # as how much b is preferred


@dataclass(frozen=True)
class PersonalSpace:
    """All that a policy is given about one person. Rows are encoded: every column runs from 0 to 1."""

    shared: Space
    person: Floats
    start: Floats  # the generator's advice
    budget: int
    seed: int

    @property
    def features(self) -> list[str]:
        return self.shared.schema.names

    @cached_property
    def rng(self) -> np.random.Generator:
        return streams_by_row(self.person[None], self.seed, "inquiry")[0]

    def options(self) -> Floats:
        """(n, d) valid options, all just accepted: the start, then sparse ones, then scattered ones."""
        return np.vstack([self.start, find_pool(self.shared, self.person, self.seed).options])

    def valid(self, rows: Floats) -> Floats:
        """Any rows as options: constrained, dropped if then rejected, and pulled back until only just accepted."""
        rows = self.shared.allowed(self.person, np.array(rows, dtype=float, ndmin=2))
        rows = rows[self.shared.model.accepts(rows)]
        return self.shared.pull(np.tile(self.person, (len(rows), 1)), rows) if len(rows) else rows


class Policy(Protocol):
    """Made as `Policy(space)`. One that sets `remembers` is told the earlier answers again after a freeze.

    Its questions must then not depend on the budget, so that one dialogue also serves for every shorter one.
    """

    best: Floats

    def ask(self) -> tuple[Floats, Floats] | None:
        """Two options, or None to end. It is called once at the start, and once after each answer."""

    def tell(self, a: Floats, b: Floats, answer: str) -> None: ...


@dataclass(frozen=True)
class Questions:
    """Person `who[i]` is asked to choose between `a[i]` and `b[i]`."""

    who: Ints
    a: Floats
    b: Floats


class BatchPolicy:
    """The same three members for many people at once, which is about 40 times as fast for HARE's sampler."""

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        self.space, self.people, self.best, self.budget, self.seed = space, people, starts.copy(), budget, seed

    def candidate_streams(self, people: Floats, seed: int) -> Sequence[Any]:
        """For each person, where the sampler's starting directions come from."""
        return streams_by_row(people, seed, "candidates")

    def most_left(self) -> int:
        """A bound on anyone's questions after the current one."""
        return self.budget

    def ask(self) -> Questions | None:
        return None

    def tell(self, questions: Questions, prefers_b: Floats) -> None:
        self.best[questions.who] = np.where((prefers_b > SAME)[:, None], questions.b, questions.a)
