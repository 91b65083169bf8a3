"""The three real tables as a reader would bring their own: a model with `predict_proba`, a schema and some people."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.advice.record import read_record
from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import InputError
from recourse_lib.core.network import Network
from recourse_lib.core.schema import Schema
from recourse_lib.data.datasets import LAYOUTS, load_dataset
from recourse_lib.lab.grid import compute_cell
from recourse_lib.lab.places import NOTEBOOKS
from recourse_lib.studies.hare_cohorts import CohortCell

PEOPLE = 100
MODEL_SEED = 1  # fixed, since a saved dialogue opens only with the model that it was held with


@dataclass(frozen=True)
class TableNetwork:
    """HARE's network, taking rows in the table's own units."""

    network: Network
    schema: Schema

    def predict_proba(self, table: pd.DataFrame) -> Floats:
        accepted = self.network.probability(self.schema.encode(table))
        return np.column_stack([1 - accepted, accepted])


@cache
def load_case(dataset: str) -> tuple[TableNetwork, Schema, pd.DataFrame]:
    """The ANN, the schema, and the first held-out people whom it rejects."""
    data = load_dataset(dataset)
    model = TableNetwork(compute_cell(CohortCell(dataset, "ann", MODEL_SEED, PEOPLE)).model, data.schema)
    people = data.test[data.schema.names]
    return model, data.schema, people[model.predict_proba(people)[:, 1] <= 0.5][:PEOPLE]


def load_dialogue(path: str) -> Dialogue:
    """Open a dialogue about one of the three tables. A path that is not found is looked for beside the notebooks."""
    file = Path(path) if Path(path).exists() else NOTEBOOKS / "hare" / path
    names = read_record(file).schema.names
    for dataset, layout in LAYOUTS.items():
        if names == [*layout.numeric, *layout.binary]:
            return Dialogue.load(file, load_case(dataset)[0])
    raise InputError(f"{path} is not about {', '.join(LAYOUTS)}; open it with Dialogue.load and its own model.")
