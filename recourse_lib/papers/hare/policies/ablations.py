"""Controls: HARE with one part taken out."""

import numpy as np

from recourse_lib.base import Floats, streams_by_row
from recourse_lib.papers.hare.policies.protocol import BatchPolicy, Questions
from recourse_lib.papers.hare.policies.tournament import MultiHare, sample_round
from recourse_lib.papers.hare.space import Space


class WinnerOnly(MultiHare):
    bisect = "winner"


class NoBisection(MultiHare):
    bisect = "none"


class RandomDirections(MultiHare):
    optimise = False


class RandomPairs(MultiHare):
    """As the appendix describes a round: any two of the options that are left meet, and the loser goes."""

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, starts, budget, seed)
        self._pairing = streams_by_row(people, seed, "pairing")

    def ask(self) -> Questions | None:
        if self._someone_waits():
            for person in np.flatnonzero(self._waiting.any(axis=1)):
                left = self._waiting[person]
                shuffled = self._pairing[person].permutation([self.best[person], *self._challengers[person, left]])
                self.best[person], self._challengers[person, left] = shuffled[0], shuffled[1:]
        return super().ask()


class RandomChoice(BatchPolicy):
    """One of the options that HARE would show within the budget, picked without a question."""

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, starts, budget, seed)
        normals = [rng.standard_normal((budget, people.shape[1])) for rng in self.candidate_streams(people, seed)]
        options, valid = sample_round(
            space, people, starts, np.reshape(normals, (len(people), budget, people.shape[1]))
        )
        lists = [own[counted] for own, counted in zip(options, valid, strict=True)]
        self.best = np.reshape(self.pick(lists), starts.shape)

    def pick(self, lists: list[Floats]) -> list[Floats]:
        return [
            rng.choice(own) for own, rng in zip(lists, streams_by_row(self.people, self.seed, "choice"), strict=True)
        ]
