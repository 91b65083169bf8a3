"""Controls: HARE and the Bayesian policy, each with one part taken out."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from recourse_lib.base import Floats, Ints, streams_by_row
from recourse_lib.papers.hare.policies.bayesian import PAIRS, Bayesian
from recourse_lib.papers.hare.policies.protocol import BatchPolicy, PersonalSpace, Questions
from recourse_lib.papers.hare.policies.tournament import MultiHare, sample_round
from recourse_lib.papers.hare.space import Space

HARES_LIST = 30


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


def _hare_lists(space: Space, people: Floats, starts: Floats, samples: int, streams: Sequence[Any]) -> list[Floats]:
    """Each person's options in HARE's one round."""
    normals = [rng.standard_normal((samples, people.shape[1])) for rng in streams]
    options, valid = sample_round(space, people, starts, np.reshape(normals, (len(people), samples, people.shape[1])))
    return [own[counted] for own, counted in zip(options, valid, strict=True)]


class RandomChoice(BatchPolicy):
    """One of the options that HARE would show within the budget, picked without a question."""

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        super().__init__(space, people, starts, budget, seed)
        lists = _hare_lists(space, people, starts, budget, self.candidate_streams(people, seed))
        self.best = np.reshape(self.pick(lists), starts.shape)

    def pick(self, lists: list[Floats]) -> list[Floats]:
        return [
            rng.choice(own) for own, rng in zip(lists, streams_by_row(self.people, self.seed, "choice"), strict=True)
        ]


class QuestionsOnly(Bayesian):
    """The better questions without the better candidates: the belief chooses among HARE's list."""

    from_pool = False

    def _offers(self, space: PersonalSpace) -> Floats:
        streams = streams_by_row(space.person[None], space.seed, "candidates")
        return _hare_lists(space.shared, space.person[None], space.start[None], HARES_LIST, streams)[0]


class RandomQuestions(Bayesian):
    """The same pool and belief, with each pair drawn from the favourites of the prior."""

    def _questions(
        self,
        options: Floats,
        guesses: Ints,
        shares: Floats,
        dislikes: Floats,
        regrets: Floats,
        rng: np.random.Generator,
    ) -> Iterable[Floats]:
        return self.options[rng.choice(self.favourites, (PAIRS, 2), p=self.belief.guesses.prior)]


class CandidatesOnly:
    """Our pool with HARE's questions: the winner stays, and meets the favourites of random guesses."""

    def __init__(self, space: PersonalSpace) -> None:
        prior, self.best = Bayesian(space), space.start
        (rng,) = streams_by_row(space.person[None], space.seed, "challengers")
        self.challengers = list(prior.options[rng.choice(prior.favourites, space.budget, p=prior.belief.weights)])

    def ask(self) -> tuple[Floats, Floats] | None:
        return (self.best, self.challengers.pop()) if self.challengers else None

    def tell(self, a: Floats, b: Floats, answer: str) -> None:
        self.best = b if answer == "b" else a
