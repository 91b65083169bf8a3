"""Where a dialogue's options come from: the model, and the rules that an option must obey."""

from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.hare.sampling import boundary_point_search


class Space:
    """If `constrained`, every option is in range and keeps its categories whole. The published code does neither."""

    def __init__(self, model: Scorer, schema: Schema, *, constrained: bool = True) -> None:
        self.model, self.schema, self.constrained = model, schema, constrained
        self.pools: dict[Any, Any] = {}  # kept here, so that undoing an answer does not search again
        self.beliefs: dict[Any, Any] = {}  # and think again
        self.rounds: dict[bytes, tuple[Floats, Bools]] = {}  # a first round is the same whatever the user wants

    def allowed(self, people: Floats, rows: Floats) -> Floats:
        """The rows as they may be offered."""
        return self.schema.constrain(people, rows) if self.constrained else rows

    def pull(self, origins: Floats, options: Floats) -> Floats:
        """Accepted options, moved toward their origins until they are only just accepted."""
        # Half a change of category is no option, so a constrained search bisects the numbers alone.
        starts = np.where(self.schema.is_category, options, origins) if self.constrained else origins
        return self._search(starts, options)

    def _search(self, starts: Floats, options: Floats) -> Floats:
        return boundary_point_search(self.model, starts, options)

    def alike(self, people: Floats, a: Floats, b: Floats) -> Bools:
        """Whether two options are not worth asking about."""
        return np.all(a == b, axis=-1)
