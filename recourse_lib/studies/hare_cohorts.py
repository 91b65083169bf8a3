"""The cells that HARE's experiments start from: a model with its rejected people, and their tastes."""

from dataclasses import dataclass
from functools import cache

from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import InputError, check_name
from recourse_lib.core.network import Network, train_network
from recourse_lib.core.optimisers import Adam, RMSprop
from recourse_lib.core.protocols import PROTOCOLS
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream
from recourse_lib.data.datasets import load_dataset
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.hare_tastes import (
    OwnStreams,
    SharedStreams,
    Streams,
    Tastes,
    draw_tastes,
)

ANN = (10, 5, 10)
# Hidden layers and optimiser. The appendix says Adam, and the authors' code uses RMSprop.
CLASSIFIERS: dict[str, tuple[tuple[int, ...], type[Adam | RMSprop]]] = {
    "ann": (ANN, RMSprop),
    "linear": ((), RMSprop),
    "ann-adam": (ANN, Adam),
    "linear-adam": ((), Adam),
}
DISTANCES = {"near": 0.2, "intermediate": 0.8, "far": 1.5}
TRAININGS = 10


@dataclass(frozen=True)
class Encoded:
    schema: Schema
    train: Floats
    train_labels: Floats
    test: Floats
    test_labels: Floats


@cache
def encoded(name: str) -> Encoded:
    data = load_dataset(name)
    train, test = ((data.schema.encode(part), part[data.target].to_numpy(float)) for part in (data.train, data.test))
    return Encoded(data.schema, *train, *test)


@dataclass(frozen=True)
class Cohort:
    """A trained model and the first test rows that it rejects."""

    model: Network
    schema: Schema
    people: Floats
    accuracy: float
    collapses: int  # trainings thrown away because the model rejected nobody
    table_rows: int

    def streams(self, protocol: str, seed: int) -> Streams:
        if check_name("protocol", protocol, PROTOCOLS) == "published":
            return SharedStreams(self.schema, seed, self.table_rows)
        return OwnStreams(self.schema, seed)


@dataclass(frozen=True)
class CohortCell(Cell):
    dataset: str
    classifier: str
    seed: int
    people: int

    def compute(self) -> Cohort:
        data = encoded(self.dataset)
        hidden, method = CLASSIFIERS[check_name("classifier", self.classifier, CLASSIFIERS)]
        rng = stream(self.seed, self.dataset, self.classifier.removesuffix("-adam"), "training")
        for collapses in range(TRAININGS):
            model = train_network(data.train, data.train_labels, hidden, rng, method)
            accepted = model.accepts(data.test)
            if not accepted.all():
                accuracy = float((accepted == data.test_labels).mean())
                rows = len(data.train) + len(data.test)
                return Cohort(model, data.schema, data.test[~accepted][: self.people], accuracy, collapses, rows)
        raise InputError(f"The {self.classifier} model rejected nobody in {self.dataset} in {TRAININGS} trainings.")


@dataclass(frozen=True)
class TastesCell(Cell):
    cohort: CohortCell
    protocol: str
    distance: str = "far"

    def compute(self, cohort: Cohort) -> Tastes:
        distance = DISTANCES[check_name("distance", self.distance, DISTANCES)]
        streams = cohort.streams(self.protocol, self.cohort.seed)
        constrained = self.protocol == "corrected"
        return draw_tastes(cohort.model, cohort.schema, cohort.people, distance, streams, constrained=constrained)
