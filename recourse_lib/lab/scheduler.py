"""Computing tasks: from the store where it has them, and otherwise on the workers."""

import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from tqdm import tqdm

from recourse_lib.base import InputError
from recourse_lib.base.places import store_folder
from recourse_lib.lab.handoff import Handoff
from recourse_lib.lab.store import Store, task_key
from recourse_lib.lab.task import Task
from recourse_lib.lab.workers import chosen_workers, local_workers, work

POLL_SECONDS = 0.05
ATTEMPTS = 3


def compute_tasks(tasks: Sequence[Task]) -> list[Any]:
    """Each task's result, in order. Each is stored as soon as it is done, so a run that is killed can go on."""
    store, handoff = Store(store_folder()), Handoff.current()
    results: dict[str, Any] = {}
    missing: dict[str, Task] = {}  # each after all that it needs

    def look_up(task: Task) -> None:
        if (key := task_key(task)) not in results and key not in missing:
            try:
                results[key] = store[key]
            except KeyError:
                for need in task.needs():
                    look_up(need)
                missing[key] = task

    for task in tasks:
        look_up(task)
    if handoff:
        handoff.add("progress", {"planned": len(missing), "reused": len(results)})
    if missing:
        # Plain text, since a widget turns into an error message once the notebook is saved and opened again.
        bar = {"initial": len(results), "total": len(results) + len(missing), "file": sys.stdout, "leave": False}
        for was_ours in tqdm(_persist(missing, results, store), unit="task", delay=2, disable=bool(handoff), **bar):
            if handoff:
                handoff.add("progress", {"computed": 1} if was_ours else {"planned": -1, "reused": 1})
    return [results[task_key(task)] for task in tasks]


def _persist(missing: dict[str, Task], results: dict[str, Any], store: Store) -> Iterator[bool]:
    """As `_fill`, with new workers if one is killed."""
    for _ in range(ATTEMPTS):
        with suppress(BrokenExecutor):
            return (yield from _fill({key: missing[key] for key in missing if key not in results}, results, store))
    raise InputError(f"A worker was killed {ATTEMPTS} times, perhaps for want of memory; try fewer --workers.")


def _fill(missing: dict[str, Task], results: dict[str, Any], store: Store) -> Iterator[bool]:
    """Add each missing result, and yield whether it was computed here.

    Other notebooks and runs may want the same tasks. Whoever claims one computes it, and the others go on to the next.
    """
    waiting = {key: [task_key(need) for need in task.needs()] for key, task in missing.items()}
    running: dict[Future[Any], str] = {}
    with ExitStack() as stack:
        stack.callback(store.release_all)
        executor, capacity = stack.enter_context(chosen_workers(len(missing)))
        while waiting or running:
            for key, needs in list(waiting.items()):
                if len(running) == capacity:
                    break
                if all(need in results for need in needs) and store.claim(key):
                    del waiting[key]
                    try:
                        results[key] = store[key]
                    except KeyError:
                        # As one callable, so that Dask does not look for tasks inside the inputs.
                        job = partial(work, missing[key], key, [results[need] for need in needs])
                        running[executor.submit(job)] = key
                    else:
                        store.release(key)
                        yield False
            if not running:
                time.sleep(POLL_SECONDS * bool(waiting))
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key = running.pop(future)
                results[key] = store[key] = future.result()
                store.release(key)
                yield True


def compute_task(task: Task) -> Any:
    return compute_tasks([task])[0]


def time_tasks(tasks: Sequence[Task], workers: int) -> float:
    """The wall-clock seconds to compute the tasks afresh on this machine. Inputs and start-up are not counted."""
    jobs = [(task, task_key(task), compute_tasks(task.needs())) for task in tasks]
    with local_workers(workers) as (executor, _):
        wait([executor.submit(work, *jobs[0]) for _ in range(workers)])
        started = time.perf_counter()
        for future in [executor.submit(work, *job) for job in jobs]:
            future.result()
        return time.perf_counter() - started
