"""HARE and Multi-HARE: rounds in which the best option so far meets each sampled challenger in turn."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.seeds import streams_by_row
from recourse_lib.hare.candidates import STEPS, actionable_sampling
from recourse_lib.hare.dialogue import SAME, Questions
from recourse_lib.hare.space import Space

MULTI_HARE_SAMPLES = 5


@dataclass(frozen=True)
class Schedule:
    """`rounds` rounds of `samples` candidates. Each round is centred on the winner of the last.

    A rejected candidate is dropped, not replaced, so a person may be asked fewer questions than the budget.
    """

    rounds: int
    samples: int
    bisect: Literal["all", "winner", "none"] = "all"  # this and the next are for ablations
    optimise: bool = True

    @classmethod
    def hare(cls, budget: int) -> "Schedule":
        return cls(min(budget, 1), budget)

    @classmethod
    def multi_hare(cls, budget: int) -> "Schedule":
        """Six rounds of five at a budget of 30, as in the authors' code; their text says five of six."""
        samples = min(budget, MULTI_HARE_SAMPLES)
        return cls(budget // max(samples, 1), samples)

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> "Tournament":
        return Tournament(self, space, people, starts, seed)


def sample_round(
    space: Space, people: Floats, centres: Floats, normals: Floats, *, bisect: bool = True, optimise: bool = True
) -> tuple[Floats, Bools]:
    """One round's list, on the boundary: each centre, then its k samples, as (people, 1 + k, d). Also which count."""
    samples = actionable_sampling(space.model, space.schema, centres, normals, STEPS * optimise)
    samples = space.allowed(people[:, None], samples)
    options = np.concatenate([centres[:, None], samples], axis=1)
    valid = np.column_stack([np.ones(len(people), dtype=bool), space.model.accepts(samples)])
    if bisect:
        options[valid] = space.pull(people[np.nonzero(valid)[0]], options[valid])
    return options, valid


def hare_lists(space: Space, people: Floats, starts: Floats, samples: int, seed: int) -> list[Floats]:
    """Each person's options in HARE's one round."""
    normals = [rng.standard_normal((samples, people.shape[1])) for rng in streams_by_row(people, seed, "candidates")]
    options, valid = sample_round(space, people, starts, np.reshape(normals, (-1, samples, people.shape[1])))
    return [own[counted] for own, counted in zip(options, valid, strict=True)]


@dataclass(frozen=True)
class RandomChoice:
    """The control: one of HARE's options, picked without a question."""

    samples: int

    def begin(self, space: Space, people: Floats, starts: Floats, seed: int) -> "Tournament":
        lists = zip(
            hare_lists(space, people, starts, self.samples, seed), streams_by_row(people, seed, "choice"), strict=True
        )
        return Tournament(
            Schedule(0, 0), space, people, np.reshape([rng.choice(own) for own, rng in lists], starts.shape), seed
        )


class Tournament:
    def __init__(self, schedule: Schedule, space: Space, people: Floats, starts: Floats, seed: int) -> None:
        self.space, self.people, self.best = space, people, starts.copy()
        self._schedule, self._rounds_left = schedule, schedule.rounds if len(people) else 0
        self._streams = streams_by_row(people, seed, "candidates")
        self._waiting = np.zeros((len(people), schedule.samples), dtype=bool)
        self._challengers = np.zeros((*self._waiting.shape, people.shape[1]))

    def hear(self, questions: Questions, prefers_b: Floats) -> None:
        self.best[questions.who] = np.where((prefers_b > SAME)[:, None], questions.b, questions.a)

    def next_questions(self) -> Questions | None:
        while True:
            self._waiting &= ~self.space.alike(self.people[:, None], self.best[:, None], self._challengers)
            if self._waiting.any():
                break
            if self._schedule.bisect == "winner":
                self.best = self.space.pull(self.people, self.best)
            if self._rounds_left == 0:
                return None
            self._rounds_left -= 1
            normals = np.array([rng.standard_normal(self._challengers.shape[1:]) for rng in self._streams])
            options, valid = sample_round(
                self.space,
                self.people,
                self.best,
                normals,
                bisect=self._schedule.bisect == "all",
                optimise=self._schedule.optimise,
            )
            self.best, self._challengers, self._waiting = options[:, 0].copy(), options[:, 1:], valid[:, 1:]
        who = np.flatnonzero(self._waiting.any(axis=1))
        turn = self._waiting[who].argmax(axis=1)
        challenger = self._challengers[who, turn]
        self._waiting[who] &= ~self.space.alike(self.people[who, None], challenger[:, None], self._challengers[who])
        return Questions(who, self.best[who], challenger)
