"""The three real tables as worked examples, and as a reader would bring their own."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, streams_by_row
from recourse_lib.base.models.arrays import TableModel
from recourse_lib.base.places import NOTEBOOKS
from recourse_lib.base.schema import Schema
from recourse_lib.lab import Run, compute_task
from recourse_lib.papers.classifiers.network import Network
from recourse_lib.papers.datasets import LAYOUTS, everyday_schema, load_dataset
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.space import Space
from recourse_lib.papers.hare.users import IdealPoints, LinearCosts, User, error_model, simulate
from recourse_lib.studies.hare.cohorts import Cohort, CohortTask, PreferencesTask
from recourse_lib.studies.hare.starts import start_task
from recourse_lib.toolkit.dialogue.dialogue import Dialogue
from recourse_lib.toolkit.dialogue.record_file import read_record

PEOPLE = 100
MODEL_SEED = 1  # fixed, since a saved dialogue opens only with the model that it was held with


@dataclass(frozen=True)
class Example:
    """One rejected person, encoded, with Wachter's advice and a simulated user's preferences."""

    model: Network
    schema: Schema
    person: Floats
    start: Floats
    ideal: Floats
    weights: Floats

    def dialogue(self, policy: Any, budget: int, seed: int, start: Floats | None = None) -> BatchDialogue:
        """A new one, for a batch of this one person."""
        start = self.start if start is None else start
        return BatchDialogue(Space(self.model, self.schema), self.person[None], start[None], policy, budget, seed)

    def draws(self, seed: int) -> np.random.Generator:
        """The random numbers that the sampler of such a dialogue starts from."""
        return streams_by_row(self.person[None], seed, "candidates")[0]

    def answered(self, dialogue: BatchDialogue, user: str, noise: float | str, draws: Floats) -> Floats:
        """The advice, once the experiments' "far ideal" or "linear cost" user has answered. See `simulate`."""
        users: dict[str, User] = {
            "far ideal": IdealPoints(self.ideal[None]),
            "linear cost": LinearCosts(self.person[None], self.weights[None]),
        }
        return simulate(dialogue, users[user], error_model(noise), draws[None])[-1][0]


def cohort(run: Run, dataset: str, people: int) -> Cohort:
    """The ANN of the first repeat, and the people whom it rejects."""
    return compute_task(CohortTask(dataset, "ann", run["seed"], people))


def examples(run: Run, dataset: str, people: int = 8) -> list[Example]:
    """Those of the cohort's first `people` who have both a start and an ideal, under the corrected protocol."""
    task = CohortTask(dataset, "ann", run["seed"], people)
    tasks = [task, PreferencesTask(task, "corrected"), start_task(run, task, "corrected")]
    group, preferences, starts = map(compute_task, tasks)
    rows = (group.people, starts.points, preferences.ideals, preferences.weights)
    usable = np.flatnonzero(preferences.has_ideal & starts.found)
    return [Example(group.model, group.schema, *(each[at] for each in rows)) for at in usable]


@cache
def load_case(dataset: str) -> tuple[TableModel, Schema, pd.DataFrame]:
    """The ANN, a schema with everyday constraints, and the first held-out people whom it rejects."""
    group, data = compute_task(CohortTask(dataset, "ann", MODEL_SEED, PEOPLE)), load_dataset(dataset)
    rejected = data.test.loc[group.ids, data.schema.names]
    return TableModel(group.model, data.schema.encode), everyday_schema(dataset), rejected


def load_dialogue(path: str) -> Dialogue:
    """Open a dialogue about one of the three tables. A path that is not found is looked for beside the notebooks."""
    file = Path(path) if Path(path).exists() else NOTEBOOKS / "hare" / path
    names = read_record(file).schema.names
    for dataset, layout in LAYOUTS.items():
        if names == [*layout.numeric, *layout.binary]:
            return Dialogue.load(file, load_case(dataset)[0])
    raise InputError(f"{path} is not about {', '.join(LAYOUTS)}; open it with Dialogue.load and its own model.")
