"""Controls: HARE and the Bayesian policy, each with one part taken out."""

import numpy as np

from recourse_lib.core import Floats, streams_by_row
from recourse_lib.hare.policies.bayesian import Bayesian
from recourse_lib.hare.policies.protocol import BatchPolicy, PersonalSpace
from recourse_lib.hare.policies.tournament import MultiHare, sample_round
from recourse_lib.hare.space import Space

HARES_LIST = 30


class WinnerOnly(MultiHare):
    bisect = "winner"


class NoBisection(MultiHare):
    bisect = "none"


class RandomDirections(MultiHare):
    optimise = False


def _hare_lists(space: Space, people: Floats, starts: Floats, samples: int, seed: int) -> list[Floats]:
    """Each person's options in HARE's one round."""
    normals = [rng.standard_normal((samples, people.shape[1])) for rng in streams_by_row(people, seed, "candidates")]
    options, valid = sample_round(space, people, starts, np.reshape(normals, (len(people), samples, people.shape[1])))
    return [own[counted] for own, counted in zip(options, valid, strict=True)]


class RandomChoice(BatchPolicy):
    """One of the options that HARE would show within the budget, picked without a question."""

    def __init__(self, space: Space, people: Floats, starts: Floats, budget: int, seed: int) -> None:
        lists, streams = _hare_lists(space, people, starts, budget, seed), streams_by_row(people, seed, "choice")
        chosen = [rng.choice(own) for own, rng in zip(lists, streams, strict=True)]
        super().__init__(space, people, np.reshape(chosen, starts.shape), budget, seed)


class QuestionsOnly(Bayesian):
    """The better questions without the better candidates: the belief chooses among HARE's list."""

    def __init__(self, space: PersonalSpace) -> None:
        (offers,) = _hare_lists(space.shared, space.person[None], space.start[None], HARES_LIST, space.seed)
        super().__init__(space, offers)


class CandidatesOnly:
    """The better candidates without the better questions: the winner meets the favourites of random guesses."""

    def __init__(self, space: PersonalSpace) -> None:
        prior, self.best = Bayesian(space), space.start
        self.challengers = list(prior.options[space.rng.choice(prior.favourites, space.budget, p=prior.belief.weights)])

    def ask(self) -> tuple[Floats, Floats] | None:
        return (self.best, self.challengers.pop()) if self.challengers else None

    def tell(self, a: Floats, b: Floats, answer: str) -> None:
        self.best = b if answer == "b" else a
