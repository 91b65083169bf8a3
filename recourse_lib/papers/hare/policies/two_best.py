"""The variant that HARE's Appendix A suggests: keep the two best options, and sample around both."""

import numpy as np

from recourse_lib.base import Floats, Ints, streams_by_row
from recourse_lib.papers.hare.policies.protocol import SAME, BatchPolicy, Questions
from recourse_lib.papers.hare.policies.tournament import sample_round
from recourse_lib.papers.hare.space import Space

SAMPLES = 3  # around each of the two, in a round


class TwoBest(BatchPolicy):
    """A challenger meets the runner-up. If it wins it takes that place, and then meets the best."""

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, space.pull(people, starts), budget, seed)
        self.runner_up, self._streams = self.best.copy(), streams_by_row(people, seed, "two best")
        self._left, self._rounds_left = np.full(len(people), budget), budget
        self._climbing = np.zeros(len(people), dtype=bool)
        self._challengers = np.zeros((len(people), 2 * SAMPLES, people.shape[1]))
        self._waiting = np.zeros(self._challengers.shape[:2], dtype=bool)

    def tell(self, questions: Questions, prefers_b: Floats) -> None:
        who, won = questions.who, prefers_b > SAME
        climbing = self._climbing[who]
        self.best[who[climbing & won]] = questions.b[climbing & won]
        self.runner_up[who[won]] = np.where(climbing[won, None], questions.a[won], questions.b[won])
        self._climbing[who], self._left[who] = won & ~climbing, self._left[who] - 1

    def ask(self) -> Questions | None:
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
        holders = np.where(self._climbing[:, None], self.best, self.runner_up)
        return Questions(who, holders[who], challengers[who])

    def _with_a_question(self) -> Ints:
        for kept in (self.best, self.runner_up):
            self._waiting &= ~self.space.alike(self.people[:, None], kept[:, None], self._challengers)
        return np.flatnonzero((self._left > 0) & (self._climbing | self._waiting.any(axis=1)))

    def _sample(self) -> None:
        self._rounds_left -= 1
        count, width = self.people.shape
        normals = np.array([rng.standard_normal((2, SAMPLES, width)) for rng in self._streams])
        centres = np.stack([self.best, self.runner_up], axis=1).reshape(-1, width)
        options, valid = sample_round(self.space, self.people.repeat(2, axis=0), centres, np.concatenate(normals))
        self._challengers, self._waiting = options[:, 1:].reshape(count, -1, width), valid[:, 1:].reshape(count, -1)
