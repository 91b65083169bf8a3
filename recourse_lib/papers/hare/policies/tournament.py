"""HARE and Multi-HARE: rounds in which the best option so far meets each sampled challenger in turn."""

import hashlib
from copy import deepcopy

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.papers.hare.policies.protocol import BatchPolicy, Questions
from recourse_lib.papers.hare.sampling import STEPS, actionable_sampling
from recourse_lib.papers.hare.space import Space

MULTI_HARE_SAMPLES = 5
ROUNDS_KEPT = 200


def sample_round(
    space: Space, people: Floats, centres: Floats, normals: Floats, *, bisect: bool = True, optimise: bool = True
) -> tuple[Floats, Bools]:
    """One round's list, on the boundary: each centre, then its k samples, as (people, 1 + k, d). Also which count."""
    key = hashlib.sha256(repr((normals.shape, bisect, optimise)).encode())
    for each in (people, centres, normals):
        key.update(each.tobytes())
    if key.digest() in space.rounds:
        return deepcopy(space.rounds[key.digest()])
    samples = actionable_sampling(space.model, space.schema, centres, normals, STEPS * optimise)
    samples = space.allowed(people[:, None], samples)
    options = np.concatenate([centres[:, None], samples], axis=1)
    valid = np.column_stack([np.ones(len(people), dtype=bool), space.model.accepts(samples)])
    if bisect:
        options[valid] = space.pull(people[np.nonzero(valid)[0]], options[valid])
    if len(space.rounds) < ROUNDS_KEPT:
        space.rounds[key.digest()] = deepcopy((options, valid))
    return options, valid


class MultiHare(BatchPolicy):
    """Rounds of five candidates, each centred on the winner of the last. The authors' text says five rounds of six.

    A rejected candidate is dropped, not replaced, so a person may be asked fewer questions than the budget.
    """

    rounds = 0  # if set, the budget is split among so many; this and the next two are for ablations
    bisect = "all"
    optimise = True

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, starts, budget, seed)
        samples = budget // self.rounds if self.rounds else min(budget, MULTI_HARE_SAMPLES)
        self._rounds_left = (self.rounds or budget // samples) if len(people) and samples else 0
        self._streams = self.candidate_streams(people, seed)
        self._waiting = np.zeros((len(people), samples), dtype=bool)
        self._challengers = np.zeros((*self._waiting.shape, people.shape[1]))

    def ask(self) -> Questions | None:
        if not self._someone_waits():
            return None
        who = np.flatnonzero(self._waiting.any(axis=1))
        turn = self._waiting[who].argmax(axis=1)
        challenger = self._challengers[who, turn]
        self._waiting[who] &= ~self.space.alike(self.people[who, None], challenger[:, None], self._challengers[who])
        return Questions(who, self.best[who], challenger)

    def most_left(self) -> int:
        return int(self._waiting.sum(axis=1).max()) + self._rounds_left * self._waiting.shape[1]

    def _someone_waits(self) -> bool:
        """Begin rounds until one has a challenger."""
        while True:
            self._waiting &= ~self.space.alike(self.people[:, None], self.best[:, None], self._challengers)
            if self._waiting.any():
                return True
            if self.bisect == "winner":
                self.best = self.space.pull(self.people, self.best)
            if self._rounds_left == 0:
                return False
            self._rounds_left -= 1
            normals = np.array([rng.standard_normal(self._challengers.shape[1:]) for rng in self._streams])
            steps = {"bisect": self.bisect == "all", "optimise": self.optimise}
            options, valid = sample_round(self.space, self.people, self.best, normals, **steps)
            self.best, self._challengers, self._waiting = options[:, 0].copy(), options[:, 1:], valid[:, 1:]


class Hare(MultiHare):
    rounds = 1
