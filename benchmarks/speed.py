"""Time per person and peak memory of the solvers and of Multi-HARE, each beside its plain counterpart.

    python -m benchmarks.speed

Each ratio is measured within one run, so the ratios carry over to other machines better than the times.
"""

from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measuring import peak_megabytes, seconds, show
from benchmarks.plain_deap import plain_search
from recourse_lib.base import Ints
from recourse_lib.lab import Choice, icr_settings, time_tasks
from recourse_lib.papers.classifiers.fast_paths import as_classifier
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.space import Space
from recourse_lib.papers.hare.users import IdealPoints, bernoulli_errors, simulate
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.papers.icr.solvers import solve
from recourse_lib.papers.icr.solvers.variation import GaSettings
from recourse_lib.studies.hare.cohorts import CohortTask, PreferencesTask
from recourse_lib.studies.hare.starts import StartTask
from recourse_lib.studies.icr.population import PopulationTask
from recourse_lib.studies.icr.repeat import AdviceTask

CONFIDENCE = 0.95
PEOPLE = 200


def solvers(name: str, method: str) -> dict[str, object]:
    own = icr_settings().scms[name]
    task = PopulationTask(Choice(name), "published", own.classifier, own.observations, PEOPLE, seed=1)
    population = task.compute()
    scm, ga = population.scm, GaSettings(own.generations, own.population)
    classifier = as_classifier(population.model, scm.features)
    problem = Problem(scm, population.people, METHODS[method], classifier, [CONFIDENCE])
    plain = seconds(partial(plain_search, problem, 0, population.test, ga, 0))
    row: dict[str, object] = {"scm": name, "method": method, "plain ms": 1000 * plain}
    for solver in ("ga", "exact"):
        work = partial(solve, problem, solver, population.test, ga, 1)
        each = seconds(work) / len(population.people)
        row |= {f"{solver} ms": 1000 * each, f"{solver} speed-up": plain / each, f"{solver} MB": peak_megabytes(work)}
    return row


def multi_hare(dataset: str) -> dict[str, object]:
    task = CohortTask(dataset, "ann", seed=1, people=200)
    cohort = task.compute()
    ideals = PreferencesTask(task, "corrected").compute(cohort).ideals
    starts = StartTask(task, "corrected", Choice("gs"), None).compute(cohort)
    everyone = np.flatnonzero(starts.found)[:100]

    def converse(who: Ints) -> None:
        people = cohort.people[who]
        talks = BatchDialogue(Space(cohort.model, cohort.schema), people, starts.points[who], "multi-hare", 30, 1)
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
    """The same forty tasks, on one worker and on two."""
    own = icr_settings().scms["3var-noncausal"]
    populations = [
        PopulationTask(Choice("3var-noncausal"), "published", own.classifier, own.observations, PEOPLE, n)
        for n in range(8)
    ]
    ga = GaSettings(own.generations, own.population)
    tasks = [AdviceTask(each, method, "ga", (CONFIDENCE,), ga) for each in populations for method in METHODS]
    one, two = (time_tasks(tasks, workers) for workers in (1, 2))
    return {"tasks": len(tasks), "one worker, s": one, "two workers, s": two, "speed-up": one / two}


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
