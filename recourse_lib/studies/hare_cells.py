"""The cells of HARE's experiments: a model and its rejected people, their tastes, their starts, and one trial."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from recourse_lib.core.arrays import Floats
from recourse_lib.core.errors import InputError, check_name
from recourse_lib.core.network import Network, train_network
from recourse_lib.core.protocols import PROTOCOLS
from recourse_lib.core.schema import Schema
from recourse_lib.core.seeds import stream
from recourse_lib.data.datasets import load_dataset
from recourse_lib.generators.face import face
from recourse_lib.generators.growing_spheres import growing_spheres
from recourse_lib.generators.recourses import Recourses
from recourse_lib.generators.wachter import wachter
from recourse_lib.hare import metrics
from recourse_lib.hare.dialogue import Dialogues
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import Schedule
from recourse_lib.hare.users import (
    ErrorRate,
    IdealPoints,
    LinearCosts,
    Preferences,
    bernoulli_errors,
    logistic_errors,
    printed_logistic_errors,
    simulate,
)
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.hare_tastes import (
    FACE_SHARE,
    OwnStreams,
    SharedStreams,
    Streams,
    Tastes,
    draw_tastes,
)

HIDDEN_LAYERS = {"ann": (10, 5, 10), "linear": ()}
GENERATORS = ("wachter", "gs", "face")
SCHEDULES = {"hare": Schedule.hare, "multi_hare": Schedule.multi_hare}
DISTANCES = {"near": 0.2, "intermediate": 0.8, "far": 1.5}
NAMED_ERRORS = {"logistic": logistic_errors, "printed logistic": printed_logistic_errors}
# The only frozen feature that the published FACE looks at.
FACE_GATES = {"adult": "relationship", "compas": "sex", "credit": "NumberOfDependents"}
TRAININGS = 10


@dataclass(frozen=True)
class _Encoded:
    schema: Schema
    train: Floats
    train_labels: Floats
    test: Floats
    test_labels: Floats


@cache
def _encoded(name: str) -> _Encoded:
    data = load_dataset(name)
    train, test = ((data.schema.encode(part), part[data.target].to_numpy(float)) for part in (data.train, data.test))
    return _Encoded(data.schema, *train, *test)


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
        data = _encoded(self.dataset)
        hidden = HIDDEN_LAYERS[check_name("classifier", self.classifier, HIDDEN_LAYERS)]
        rng = stream(self.seed, self.dataset, self.classifier, "training")
        for collapses in range(TRAININGS):
            model = train_network(data.train, data.train_labels, hidden, rng)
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


@dataclass(frozen=True)
class StartCell(Cell):
    """A base generator's recourse for each person."""

    cohort: CohortCell
    protocol: str
    generator: str

    def compute(self, cohort: Cohort) -> Recourses:
        model, schema, people = cohort.model, cohort.schema, cohort.people
        streams, constrained = cohort.streams(self.protocol, self.cohort.seed), self.protocol == "corrected"
        if check_name("generator", self.generator, GENERATORS) == "wachter":
            return wachter(model, schema, people)
        if self.generator == "gs":
            rays = [streams.generator_rays(user) for user in range(len(people))]
            return growing_spheres(model, schema, people, rays, constrained=constrained)
        data = _encoded(self.cohort.dataset)
        rows = data.train if constrained else np.concatenate([data.train, data.test])
        nodes = stream(self.cohort.seed, "face").choice(rows, round(FACE_SHARE * len(rows)), replace=False)
        gate = None if constrained else schema.names.index(FACE_GATES[self.cohort.dataset])
        return face(model, schema, people, nodes, gate=gate)


@dataclass(frozen=True)
class Arm:
    """One row of a table. `noise` is the chance of a wrong answer, or the name of an error model."""

    variant: str
    budget: int = 0
    noise: float | str = 0

    def errors(self) -> ErrorRate:
        if isinstance(self.noise, str):
            return NAMED_ERRORS[check_name("error model", self.noise, NAMED_ERRORS)]
        return bernoulli_errors(self.noise)


@dataclass(frozen=True)
class TrialCell(Cell):
    """One arm for one cohort. Means are over the people for whom there is a start; `success` is their share."""

    cohort: CohortCell
    tastes: TastesCell
    start: StartCell
    user: str
    arm: Arm

    def compute(self, cohort: Cohort, tastes: Tastes, start: Recourses) -> dict[str, float]:
        protocol, seed = self.start.protocol, self.cohort.seed
        wants_ideal = check_name("user", self.user, ["ideal_point", "linear_cost"]) == "ideal_point"
        # The published code draws an ideal for every user, and gives up on those who get none.
        who = np.flatnonzero(start.found & (tastes.has_ideal | (not wants_ideal and protocol == "corrected")))
        people, recourses, ideals = cohort.people[who], start.points[who], tastes.ideals[who]
        costs = LinearCosts(people, tastes.weights[who])
        asked = np.zeros(len(who), dtype=np.int64)
        if check_name("variant", self.arm.variant, ["base", *SCHEDULES]) != "base":
            schedule = SCHEDULES[self.arm.variant](self.arm.budget)
            space = Space(cohort.model, cohort.schema, constrained=protocol == "corrected")
            dialogues = Dialogues(space, people, recourses, schedule, seed)
            streams = cohort.streams(protocol, seed)
            luck = [
                streams.luck(user, int(tastes.attempts[user]), self.start.generator, self.arm.budget)
                for user in who.tolist()
            ]
            preferences: Preferences = IdealPoints(ideals) if wants_ideal else costs
            simulate(dialogues, preferences, self.arm.errors(), np.array(luck))
            recourses, asked = dialogues.best, dialogues.asked
        each: dict[str, np.ndarray] = {
            "proximity": metrics.proximity(people, recourses),
            "squared_proximity": metrics.proximity(people, recourses) ** 2,
            "sparsity": metrics.sparsity(people, recourses),
            "redundancy": metrics.redundancy(cohort.model, people, recourses),
            "violations": metrics.constraint_violations(cohort.schema, people, recourses),
            "out_of_range": metrics.out_of_range(recourses),
            "questions": asked,
        }
        if wants_ideal:
            each["GTP"] = metrics.ground_truth_proximity(recourses, ideals)
            each["GTD"] = metrics.ground_truth_direction(people, recourses, ideals)
            each["ideal_rejected"] = ~cohort.model.accepts(ideals)
        else:
            each["cost"] = costs.dislike(np.arange(len(who)), recourses)
        return {
            **{name: float(values.mean()) if len(who) else np.nan for name, values in each.items()},
            "success": len(who) / len(cohort.people),
            "people": len(cohort.people),
            "accuracy": cohort.accuracy,
            "collapses": cohort.collapses,
        }
