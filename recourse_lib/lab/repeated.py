"""An experiment that a notebook defines as one function. It is computed, stored and shipped like any other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import derive_seed, stream
from recourse_lib.lab.experiments import Grid, Results, experiment
from recourse_lib.lab.parameters import Run
from recourse_lib.lab.plugins import Choice
from recourse_lib.lab.task import Task

OUTCOMES = "^(?!before_|advice_|after_)"  # columns of features are published only with `per_person`


@dataclass(frozen=True)
class Trial(Task):
    """One repeat at one point of the grid. The function gets this, and then the `labels` by name."""

    function: Choice
    labels: tuple[tuple[str, Any], ...]
    people: int
    seed: int

    def seed_for(self, *purpose: Any) -> int:
        return derive_seed(self.seed, *purpose)

    def rng(self, *purpose: Any) -> np.random.Generator:
        return stream(self.seed, *purpose)

    def compute(self) -> Results:
        table = self.function.value(self, **dict(self.labels))
        return Results(table.filter(regex=OUTCOMES).to_dict("records"), partial(pd.DataFrame, table))


def repeated(run: Run, function: Callable[..., pd.DataFrame], size: str, **axes: Sequence[Any]) -> pd.DataFrame:
    """The rows of `function(trial, **labels)` for all labels and seeds. `size` names one of the profile's."""
    frozen = Choice.of(function)

    def grid_of(run: Run) -> Grid:
        own = getattr(run.profile, size)
        return {
            (*labels, seed): Trial(frozen, tuple(zip(axes, labels, strict=True)), run.people(own), seed)
            for *labels, seed in product(*axes.values(), run.seeds(own))
        }

    grid_of.__name__ = frozen.name
    return experiment(*axes, "seed")(grid_of)(run)
