"""A researcher's own kind of simulated user, as the experiments call it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, Ints, streams_by_row
from recourse_lib.base.schema import Schema
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.papers.hare.space import Space


@dataclass(frozen=True)
class OwnUsers:
    """`function(person, changes, rng)` says how much one person dislikes each change."""

    function: Any
    schema: Schema
    people: Floats
    seed: int

    def dislike(self, who: Ints, options: Floats) -> Floats:
        return np.array([self._of_one(person, option[None])[0] for person, option in zip(who, options, strict=True)])

    def favourites(self, space: Space, starts: Floats) -> Floats:
        """Each person's best of hundreds of options. It stands for their ideal."""
        pools = (
            np.vstack([start, find_pool(space, x, self.seed).options])
            for x, start in zip(self.people, starts, strict=True)
        )
        return np.reshape([pool[self._of_one(at, pool).argmin()] for at, pool in enumerate(pools)], self.people.shape)

    def _of_one(self, who: int, options: Floats) -> Floats:
        if not callable(self.function):
            raise InputError("a user must be a function (person, changes, rng).")
        person, names = self.people[who], self.schema.names
        (rng,) = streams_by_row(person[None], self.seed, "own user")  # anew each time, so that their draws stay theirs
        changes = pd.DataFrame(self.schema.changes(person, options), columns=names)
        dislikes = np.asarray(self.function(pd.Series(person, names), changes, rng), dtype=float)
        if dislikes.shape != (len(options),) or not np.isfinite(dislikes).all():
            raise InputError("a user must return one finite number for each row of changes.")
        return dislikes
