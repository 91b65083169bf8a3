"""What every generator returns."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.classifiers import Decider
from recourse_lib.core.schema import Schema


@dataclass(frozen=True)
class Recourses:
    """`points` (people, d) holds an accepted row where `found`, and the person's own row elsewhere."""

    points: Floats
    found: Bools

    @classmethod
    def none(cls, people: Floats) -> "Recourses":
        return cls(people.copy(), np.zeros(len(people), dtype=bool))

    def record(self, who: Ints | int, points: Floats) -> None:
        self.points[who], self.found[who] = points, True

    def record_nearest(self, who: int, model: Decider, schema: Schema, candidates: Floats) -> bool:
        """Give a person who has no answer yet the L1-nearest accepted candidate. Says whether there was one."""
        if len(accepted := candidates[model.accepts(candidates)]):
            self.record(who, accepted[np.abs(schema.changes(self.points[who], accepted)).sum(axis=1).argmin()])
        return bool(self.found[who])
