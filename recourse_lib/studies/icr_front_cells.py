"""The cell that scores genetic Pareto fronts against the exact one."""

from dataclasses import dataclass
from itertools import product

import pandas as pd

from recourse_lib.core.known_models import as_classifier
from recourse_lib.icr.front import exact_front, genetic_front, hypervolume
from recourse_lib.icr.interface import FRONT_EFFORT
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solve import solve
from recourse_lib.icr.variation import Effort
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.icr_cells import Population, PopulationCell
from recourse_lib.studies.icr_tables import CONFIDENCE


@dataclass(frozen=True)
class FrontsCell(Cell):
    """For each person, the hypervolume of each selector's front as a share of the exact front's."""

    population: PopulationCell
    objectives: int
    selectors: tuple[str, ...]
    efforts: tuple[Effort, ...]

    def compute(self, population: Population) -> pd.DataFrame:
        scm, rows = population.scm, []
        classifier = as_classifier(population.model, scm.features)
        for number, person in enumerate(population.people):
            also = CONFIDENCE if self.objectives == 3 else None
            problem = Problem(scm, person[None], METHODS["ind-icr"], classifier, [CONFIDENCE], also)
            max_cost = solve(problem, "exact", population.test, FRONT_EFFORT, population.seed).cost.item()
            if not max_cost > 0:  # nothing to trade off
                continue
            fronts = [exact_front(problem, max_cost)]
            searches = list(product(self.selectors, self.efforts))
            fronts += [
                genetic_front(problem, max_cost, name, population.test, effort, population.seed)
                for name, effort in searches
            ]
            best, *volumes = (hypervolume(front.losses[:, 0], -front.losses[:, 1:], max_cost) for front in fronts)
            rows += [
                (number, name, effort.generations, volume / best, len(front.steps), len(fronts[0].steps))
                for (name, effort), volume, front in zip(searches, volumes, fronts[1:], strict=True)
            ]
        return pd.DataFrame(rows, columns=["person", "selector", "generations", "share", "points", "exact_points"])
