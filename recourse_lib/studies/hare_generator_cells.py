"""The cells that give each person a start: a trained autoencoder, and a base generator's answers."""

from dataclasses import dataclass, replace
from time import process_time
from typing import Any

import numpy as np

from recourse_lib.core.errors import check_name
from recourse_lib.core.seeds import stream
from recourse_lib.generators.face import Graph, density_face, face
from recourse_lib.generators.growing_spheres import growing_spheres, laugel_spheres
from recourse_lib.generators.latent.kinds import LATENT
from recourse_lib.generators.recourses import Recourses
from recourse_lib.generators.wachter import wachter
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.hare_cohorts import Cohort, CohortCell, encoded
from recourse_lib.studies.hare_tastes import FACE_SHARE

GENERATORS = ("wachter", "gs", "face", *LATENT, "gs-laugel", "face-density")
# The only frozen feature that the published FACE looks at.
FACE_GATES = {"adult": "relationship", "compas": "sex", "credit": "NumberOfDependents"}
# Where HARE's code departs from each generator's usual settings.
TRAININGS: dict[tuple[str, str], dict[str, Any]] = {
    ("compas", "cchvae"): {"widths": (512, 256, 8), "epochs": 100},
    ("compas", "clue"): {"rate": 1e-2},
    ("compas", "cruds"): {"widths": (512, 256, 8), "rate": 5e-3},
}
SEARCHES: dict[tuple[str, str], dict[str, Any]] = {("compas", "cchvae"): {"samples": 100}}


@dataclass(frozen=True)
class AutoencoderCell(Cell):
    """A latent generator, trained on the training split. It never sees a classifier, so all of them share it."""

    dataset: str
    generator: str
    seed: int
    step_limit: int

    def compute(self) -> Any:
        data, kind, key = encoded(self.dataset), LATENT[self.generator], (self.dataset, self.generator)
        training = replace(kind.TRAINING, step_limit=self.step_limit, **TRAININGS.get(key, {}))
        trained = kind.train(data.schema, data.train, data.train_labels, self.seed, training)
        return replace(trained, **SEARCHES.get(key, {}))


@dataclass(frozen=True)
class Starts(Recourses):
    seconds: float  # of processor time, for all the people


@dataclass(frozen=True)
class StartCell(Cell):
    """A base generator's recourse for each person. A latent one needs its `autoencoder`."""

    cohort: CohortCell
    protocol: str
    generator: str
    autoencoder: AutoencoderCell | None = None

    def compute(self, cohort: Cohort, latent: Any = None) -> Starts:
        encoded(self.cohort.dataset)  # so that reading the table is not timed
        started = process_time()
        recourses = self._generate(cohort, latent)
        return Starts(recourses.points, recourses.found, process_time() - started)

    def _generate(self, cohort: Cohort, latent: Any) -> Recourses:
        model, schema, people, seed = cohort.model, cohort.schema, cohort.people, self.cohort.seed
        streams, constrained = cohort.streams(self.protocol, seed), self.protocol == "corrected"
        if check_name("generator", self.generator, GENERATORS) in LATENT:
            return latent(model, schema, people, seed)
        if self.generator == "wachter":
            return wachter(model, schema, people)
        if self.generator == "gs":
            rays = [streams.generator_rays(user) for user in range(len(people))]
            return growing_spheres(model, schema, people, rays, constrained=constrained)
        if self.generator == "gs-laugel":
            return laugel_spheres(model, schema, people, seed)
        data = encoded(self.cohort.dataset)
        rows = data.train if constrained else np.concatenate([data.train, data.test])
        graph = Graph(schema, stream(seed, "face").choice(rows, round(FACE_SHARE * len(rows)), replace=False))
        if self.generator == "face-density":
            return density_face(model, schema, people, graph)
        gate = None if constrained else schema.names.index(FACE_GATES[self.cohort.dataset])
        return face(model, schema, people, graph, gate=gate)
