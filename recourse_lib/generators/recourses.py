"""What every generator returns."""

from dataclasses import dataclass

import numpy as np

from recourse_lib.core.arrays import Bools, Floats, Ints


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
