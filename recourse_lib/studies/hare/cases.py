"""The three real tables as worked examples, and as a reader would bring their own."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.advice.record_file import read_record
from recourse_lib.constraints import Schema
from recourse_lib.core import Floats, InputError
from recourse_lib.core.places import NOTEBOOKS
from recourse_lib.datasets import LAYOUTS, everyday_schema, load_dataset
from recourse_lib.lab import Run, compute_task
from recourse_lib.models.arrays import TableModel
from recourse_lib.models.network import Network
from recourse_lib.studies.hare.cohorts import Cohort, CohortTask, PreferencesTask
from recourse_lib.studies.hare.starts import start_task

PEOPLE, EXAMPLE_CHOICES = 100, 8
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


def cohort(run: Run, dataset: str, people: int) -> Cohort:
    """The ANN of the first repeat, and the people whom it rejects."""
    return compute_task(CohortTask(dataset, "ann", run["seed"], people))


def example(run: Run, dataset: str) -> Example:
    """The first person of that cohort who has both a start and an ideal, under the corrected protocol."""
    task = CohortTask(dataset, "ann", run["seed"], EXAMPLE_CHOICES)
    tasks = [task, PreferencesTask(task, "corrected"), start_task(run, task, "corrected")]
    group, preferences, starts = map(compute_task, tasks)
    first = np.flatnonzero(preferences.has_ideal & starts.found)[0]
    rows = (group.people, starts.points, preferences.ideals, preferences.weights)
    return Example(group.model, group.schema, *(each[first] for each in rows))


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
