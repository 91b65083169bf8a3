"""Time per person and peak memory of the solvers and of Multi-HARE, each beside its plain counterpart.

    python -m benchmarks.speed

Each ratio is measured within one run, so the ratios carry over to other machines better than the times.
"""

from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measuring import peak_megabytes, seconds, show
from benchmarks.plain_deap import plain_search
from recourse_lib.core.arrays import Ints
from recourse_lib.core.known_models import as_classifier
from recourse_lib.hare.dialogue import Dialogues
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import Schedule
from recourse_lib.hare.users import IdealPoints, bernoulli_errors, simulate
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem
from recourse_lib.icr.solve import solve
from recourse_lib.icr.variation import Effort
from recourse_lib.lab.grid import time_cells
from recourse_lib.lab.settings import icr_settings
from recourse_lib.studies.hare_cohorts import CohortCell, TastesCell
from recourse_lib.studies.hare_generator_cells import StartCell
from recourse_lib.studies.icr_cells import AdviceCell, PopulationCell

CONFIDENCE = 0.95
PEOPLE = 200


def solvers(name: str, method: str) -> dict[str, object]:
    own = icr_settings().scms[name]
    cell = PopulationCell(name, "published", own.classifier, own.observations, PEOPLE, seed=1)
    population = cell.compute()
    scm, effort = population.scm, Effort(own.generations, own.population)
    classifier = as_classifier(population.model, scm.features)
    problem = Problem(scm, population.people, METHODS[method], classifier, [CONFIDENCE])
    plain = seconds(partial(plain_search, problem, 0, population.test, effort, 0))
    row: dict[str, object] = {"scm": name, "method": method, "plain ms": 1000 * plain}
    for solver in ("ga", "exact"):
        work = partial(solve, problem, solver, population.test, effort, 1)
        each = seconds(work) / len(population.people)
        row |= {f"{solver} ms": 1000 * each, f"{solver} speed-up": plain / each, f"{solver} MB": peak_megabytes(work)}
    return row


def multi_hare(dataset: str) -> dict[str, object]:
    cell = CohortCell(dataset, "ann", seed=1, people=200)
    cohort = cell.compute()
    ideals = TastesCell(cell, "corrected").compute(cohort).ideals
    starts = StartCell(cell, "corrected", "gs").compute(cohort)
    everyone = np.flatnonzero(starts.found)[:100]

    def converse(who: Ints) -> None:
        people, schedule = cohort.people[who], Schedule.multi_hare(30)
        talks = Dialogues(Space(cohort.model, cohort.schema), people, starts.points[who], schedule, 1)
        simulate(talks, IdealPoints(ideals[who]), bernoulli_errors(0), np.zeros((len(who), 30)))

    singly = sum(seconds(partial(converse, who)) for who in everyone[:, None])
    batched = seconds(partial(converse, everyone))
    return {
        "data set": dataset,
        "people": len(everyone),
        "single ms": 1000 * singly / len(everyone),
        "batched ms": 1000 * batched / len(everyone),
        "speed-up": singly / batched,
        "batched MB": peak_megabytes(partial(converse, everyone)),
    }


def two_workers() -> dict[str, object]:
    """The same forty cells, on one worker and on two."""
    own = icr_settings().scms["3var-noncausal"]
    populations = [
        PopulationCell("3var-noncausal", "published", own.classifier, own.observations, PEOPLE, n) for n in range(8)
    ]
    effort = Effort(own.generations, own.population)
    cells = [AdviceCell(each, method, "ga", (CONFIDENCE,), effort) for each in populations for method in METHODS]
    one, two = (time_cells(cells, workers) for workers in (1, 2))
    return {"cells": len(cells), "one worker, s": one, "two workers, s": two, "speed-up": one / two}


def main() -> None:
    threadpool_limits(1)
    show("Workers", [two_workers()])
    show("Multi-HARE, per person: 30 questions", [multi_hare(dataset) for dataset in ("adult", "compas", "credit")])
    show(
        f"ICR, per person: {PEOPLE} people at confidence {CONFIDENCE}; the plain DEAP loop on the first of them",
        [solvers(name, method) for name in icr_settings().scms for method in METHODS],
    )


if __name__ == "__main__":
    main()
