"""Several models as one, which accepts a row only if they all do."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from recourse_lib.base import Bools, Floats
from recourse_lib.base.models.adapter import Adapter

NEXT_TO_NOTHING = 1e-3  # stands for a score of exactly 0, which has no log-odds


class Committee(Adapter):
    """An accepted row scores as its lowest member does. A rejected one is below the threshold by the members' mean
    shortfall in log-odds, so a search sees progress with any of them."""

    def __init__(self, members: Sequence[Adapter]) -> None:
        self._members, self.original = list(members), [each.original for each in members]
        self.features, self.threshold, self.decides = members[0].features, members[0].threshold, members[0].decides
        self.inputs = [name for name in self.features if any(name in each.inputs for each in members)]

    @property
    def members(self) -> list[Adapter]:
        return self._members

    @property
    def halves(self) -> list[Adapter]:
        return [Committee(half) for half in zip(*(each.halves for each in self.members), strict=True)]

    def __call__(self, table: pd.DataFrame, excused: Bools | bool = False) -> Floats:
        scores = np.array([each(table, excused) for each in self.members])
        odds, goal = logit(np.where(scores == 0, NEXT_TO_NOTHING * self.threshold, scores)), logit(self.threshold)
        rejected = np.minimum(expit(goal - np.maximum(goal - odds, 0).mean(axis=0)), self.threshold)
        return np.where((lowest := scores.min(axis=0)) > self.threshold, lowest, rejected)

    def readings(self, table: pd.DataFrame, excused: Bools | bool = True) -> Floats:
        """Those of the member that is least convinced."""
        with self.directly():
            weakest = np.argmin([each(table, excused) for each in self.members], axis=0)
        return np.array([each.readings(table, excused) for each in self.members])[weakest, np.arange(len(table))]

    @contextmanager
    def directly(self) -> Iterator[None]:
        with ExitStack() as stack:
            for each in self.members:
                stack.enter_context(each.directly())
            yield

    def drop_shortcuts(self) -> bool:
        return sum(each.drop_shortcuts() for each in self.members) > 0

    def require_steady(self, table: pd.DataFrame) -> None:
        for each in self.members:
            each.require_steady(table)
