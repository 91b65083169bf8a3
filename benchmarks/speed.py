"""Time per person and peak memory of the solvers and of Multi-HARE, each beside its plain counterpart.

    python -m benchmarks.speed

Everything runs in one process on one core, so the ratios carry over to other machines better than the times.
"""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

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
from recourse_lib.lab.settings import icr_settings
from recourse_lib.studies.hare_cells import CohortCell, StartCell, TastesCell
from recourse_lib.studies.icr_cells import PopulationCell

CONFIDENCE = 0.95
PEOPLE = 200
PLAIN_PEOPLE = 3


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def peak_megabytes(work: Callable[[], object]) -> float:
    """Measured in a run of its own, since tracing slows it."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def solvers(name: str, method: str) -> dict[str, object]:
    own = icr_settings().scms[name]
    cell = PopulationCell(name, "published", own.classifier, own.observations, PEOPLE, seed=1)
    population = cell.compute()
    scm, effort = population.scm, Effort(own.generations, own.population)
    classifier = as_classifier(population.model, scm.features)
    problem = Problem(scm, population.people, METHODS[method], classifier, [CONFIDENCE])
    plain = np.mean(
        [seconds(partial(plain_search, problem, i, population.test, effort, i)) for i in range(PLAIN_PEOPLE)]
    )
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


def show(title: str, rows: list[dict[str, object]]) -> None:
    print(title, pd.DataFrame(rows).to_string(index=False, float_format="{:,.1f}".format), sep="\n", end="\n\n")


def main() -> None:
    threadpool_limits(1)
    show(
        f"ICR, per person: {PEOPLE} people at confidence {CONFIDENCE}; the plain DEAP loop on {PLAIN_PEOPLE} of them",
        [solvers(name, method) for name in ("3var-causal", "3var-noncausal") for method in METHODS],
    )
    show("Multi-HARE, per person: 30 questions", [multi_hare(dataset) for dataset in ("adult", "compas", "credit")])


if __name__ == "__main__":
    main()
