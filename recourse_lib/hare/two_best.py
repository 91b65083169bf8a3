"""The variant that HARE's Appendix A suggests: keep the two best options, and sample around both."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.core.arrays import Floats, Ints
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.hare.dialogue import SAME, Questions
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import sample_round

SAMPLES = 3  # around each of the two, in a round


@dataclass(frozen=True)
class TwoBest:
    budget: int

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> "_Ladder":
        return _Ladder(self.budget, space, people, starts, seed)


class _Ladder:
    """A challenger meets the runner-up. If it wins it takes that place, and then meets the best."""

    def __init__(self, budget: int, space: Space, people: Floats, starts: Floats, seed: int) -> None:
        self.space, self.people, self.best = space, people, space.pull(people, starts)
        self.runner_up, self._streams = self.best.copy(), streams_by_row(people, seed, "two best")
        self._left, self._rounds_left = np.full(len(people), budget), budget
        self._climbing = np.zeros(len(people), dtype=bool)
        self._challengers = np.zeros((len(people), 2 * SAMPLES, people.shape[1]))
        self._waiting = np.zeros(self._challengers.shape[:2], dtype=bool)

    def hear(self, questions: Questions, prefers_b: Floats) -> None:
        who, won = questions.who, prefers_b > SAME
        climbing = self._climbing[who]
        self.best[who[climbing & won]] = questions.b[climbing & won]
        self.runner_up[who[won]] = np.where(climbing[won, None], questions.a[won], questions.b[won])
        self._climbing[who], self._left[who] = won & ~climbing, self._left[who] - 1

    def next_questions(self) -> Questions | None:
        while not len(who := self._with_a_question()):
            if self._rounds_left == 0 or not self._left.any():
                return None
            self._sample()
        fresh = who[~self._climbing[who]]
        turn, challengers = self._waiting[fresh].argmax(axis=1), self.runner_up.copy()
        challengers[fresh], self._waiting[fresh, turn] = self._challengers[fresh, turn], False
        # At the start there is no runner-up, so the first challenger becomes it without a question.
        first = fresh[(self.runner_up[fresh] == self.best[fresh]).all(axis=1)]
        self.runner_up[first], self._climbing[first] = challengers[first], True
        return Questions(
            who, np.where(self._climbing[who, None], self.best[who], self.runner_up[who]), challengers[who]
        )

    def _with_a_question(self) -> Ints:
        for kept in (self.best, self.runner_up):
            self._waiting &= ~self.space.alike(self.people[:, None], kept[:, None], self._challengers)
        return np.flatnonzero((self._left > 0) & (self._climbing | self._waiting.any(axis=1)))

    def _sample(self) -> None:
        self._rounds_left -= 1
        count, width = self.people.shape
        normals = np.array([rng.standard_normal((2, SAMPLES, width)) for rng in self._streams])
        centres = np.stack([self.best, self.runner_up], axis=1).reshape(-1, width)
        options, valid = sample_round(
            self.space, self.people.repeat(2, axis=0), centres, normals.reshape(-1, SAMPLES, width)
        )
        self._challengers, self._waiting = options[:, 1:].reshape(count, -1, width), valid[:, 1:].reshape(count, -1)
