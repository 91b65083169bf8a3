"""Drawing what HARE's simulated users want, from shared random streams (published) or their own (corrected)."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.base import Bools, Floats, Ints, stream
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.growing_spheres import RAYS, GrowingSpheres, Rays
from recourse_lib.papers.generators.protocol import Counterfactuals
from recourse_lib.papers.hare.users import draw_cost_weights

ATTEMPTS = 200
FACE_SHARE = 0.1


@dataclass(frozen=True)
class OwnStreams:
    """Where independent users' random numbers come from. `attempt` is the one on which their ideal was found."""

    schema: Schema
    seed: int

    def direction(self, user: int, attempt: int) -> Floats:
        return stream(self.seed, "direction", user, attempt).uniform(-1, 1, self.schema.is_free.sum())

    def ideal_rays(self, user: int, attempt: int) -> Rays:
        return Rays.draw(self.schema, stream(self.seed, "ideal rays", user, attempt))

    def generator_rays(self, user: int) -> Rays:
        return Rays.draw(self.schema, stream(self.seed, "generator rays", user))

    def weights(self, user: int, attempt: int) -> Floats:
        return draw_cost_weights(len(self.schema.columns), stream(self.seed, "weights", user))

    def noise(self, user: int, attempt: int, generator: str, questions: int) -> Floats:
        return stream(self.seed, "luck", user).random(questions)


class SharedStreams:
    """The authors' code reseeds NumPy's global generator in every sphere search, and all else draws after it.

    So users who find their ideal on the same attempt share a direction, cost weights and wrong answers.
    The tables depend on these very numbers, so the order of draws below is that code's.
    """

    def __init__(self, schema: Schema, seed: int, table_rows: int) -> None:
        self.schema, self.seed, self.table_rows = schema, seed, table_rows
        self._searches: dict[int, tuple[Rays, object]] = {}
        self._noise: dict[tuple[int, str, int], Floats] = {}
        self._rng = np.random.RandomState(seed)

    def _search(self, attempt: int) -> tuple[Rays, np.random.RandomState]:
        """A sphere search's rays, and the global generator as that search leaves it."""
        if attempt not in self._searches:
            rng = np.random.RandomState(self.seed + attempt)
            rays = Rays.draw(self.schema, rng)
            rng.binomial(1, 0.5, RAYS * int((self.schema.is_category & ~self.schema.is_frozen).sum()))  # never used
            self._searches[attempt] = rays, rng.get_state()
        rays, state = self._searches[attempt]
        self._rng.set_state(state)  # type: ignore[arg-type]
        return rays, self._rng

    def direction(self, user: int, attempt: int) -> Floats:
        rng = self._search(attempt - 1)[1] if attempt else np.random.RandomState(self.seed)
        return 2 * rng.random(self.schema.is_free.sum()) - 1

    def ideal_rays(self, user: int, attempt: int) -> Rays:
        return self._search(attempt)[0]

    def generator_rays(self, user: int) -> Rays:
        return self._search(0)[0]

    def weights(self, user: int, attempt: int) -> Floats:
        return draw_cost_weights(len(self.schema.columns), self._search(attempt)[1])

    def noise(self, user: int, attempt: int, generator: str, questions: int) -> Floats:
        if (key := (attempt, generator, questions)) not in self._noise:
            rng = self._search(0 if generator == "gs" else attempt)[1]
            if generator != "gs":
                draw_cost_weights(len(self.schema.columns), rng)
            if generator == "face":
                rng.choice(self.table_rows, round(FACE_SHARE * self.table_rows), replace=False)
            self._noise[key] = rng.random(questions)
        return self._noise[key]


Streams = OwnStreams | SharedStreams


@dataclass(frozen=True)
class Preferences:
    ideals: Floats  # (users, d)
    has_ideal: Bools
    attempts: Ints
    weights: Floats  # (users, d)


def draw_preferences(
    model: Scorer, schema: Schema, people: Floats, distance: float, streams: Streams, *, constrained: bool
) -> Preferences:
    """Each ideal is the boundary point that Growing Spheres reaches from a rejected point `distance` away.

    Unless `constrained`, it is clipped to the range only after its check, so the model may reject it.
    """
    ideals = Counterfactuals.none(people)
    attempts = np.zeros(len(people), dtype=np.int64)
    for attempt in range(ATTEMPTS):
        if len(who := np.flatnonzero(~ideals.found)) == 0:
            break
        attempts[who] = attempt
        directions = np.array([streams.direction(user, attempt) for user in who.tolist()])
        far = people[who]
        far[:, schema.is_free] += distance * directions / np.linalg.norm(directions, axis=1, keepdims=True)
        far = far.clip(0, 1)
        rejected = ~model.accepts(far)
        who, far = who[rejected], far[rejected]
        rays = [streams.ideal_rays(user, attempt) for user in who.tolist()]
        reached = GrowingSpheres(constrained, rays)(model, schema, far, 0)
        ideals.record(who[reached.found], reached.points[reached.found].clip(0, 1))
    weights = np.array([streams.weights(user, int(attempt)) for user, attempt in enumerate(attempts)])
    return Preferences(ideals.points, ideals.found, attempts, weights)
