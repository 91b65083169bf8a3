"""Computing cells: from the store where it has them, and otherwise on the workers."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from functools import partial
from typing import Any

import pandas as pd
from tqdm.auto import tqdm

from recourse_lib.lab.cell import Cell
from recourse_lib.lab.fingerprint import cell_key
from recourse_lib.lab.handoff import Handoff
from recourse_lib.lab.places import store_folder
from recourse_lib.lab.store import Store
from recourse_lib.lab.workers import chosen_workers, local_workers, work

POLL_SECONDS = 0.05


def compute_cells(cells: Sequence[Cell]) -> list[Any]:
    """Each cell's result, in order. Each is stored as soon as it is done, so a run that is killed can go on."""
    store, handoff = Store(store_folder()), Handoff.current()
    results: dict[str, Any] = {}
    missing: dict[str, Cell] = {}  # each after all that it needs

    def look_up(cell: Cell) -> None:
        if (key := cell_key(cell)) not in results and key not in missing:
            try:
                results[key] = store[key]
            except KeyError:
                for need in cell.needs():
                    look_up(need)
                missing[key] = cell

    for cell in cells:
        look_up(cell)
    if handoff:
        handoff.count(planned=len(missing), reused=len(results))
    if missing:
        steps = _fill(missing, results, store)
        for was_ours in tqdm(steps, total=len(missing), unit="cell", leave=False, disable=handoff is not None):
            if handoff:
                handoff.count(**({"computed": 1} if was_ours else {"planned": -1, "reused": 1}))
    return [results[cell_key(cell)] for cell in cells]


def _fill(missing: dict[str, Cell], results: dict[str, Any], store: Store) -> Iterator[bool]:
    """Add each missing result, and yield whether it was computed here.

    Other notebooks and runs may want the same cells. Whoever claims one computes it, and the others go on to the next.
    """
    waiting = {key: [cell_key(need) for need in cell.needs()] for key, cell in missing.items()}
    running: dict[Future[Any], str] = {}
    with ExitStack() as stack:
        stack.callback(store.release_all)
        executor, room = stack.enter_context(chosen_workers(len(missing)))
        while waiting or running:
            for key, needs in list(waiting.items()):
                if len(running) == room:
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


def compute_cell(cell: Cell) -> Any:
    return compute_cells([cell])[0]


def stack_cells(cells: Mapping[Any, Cell], names: Sequence[str]) -> pd.DataFrame:
    """The cells' tables, one below the other. Each cell's key is a tuple, which fills the columns `names`."""
    stacked = pd.concat(compute_cells(list(cells.values())), keys=list(cells), names=[*names, None])
    return stacked.reset_index(list(names)).reset_index(drop=True)


def time_cells(cells: Sequence[Cell], workers: int) -> float:
    """The wall-clock seconds to compute the cells afresh on this machine. Inputs and start-up are not counted."""
    jobs = [(cell, cell_key(cell), compute_cells(cell.needs())) for cell in cells]
    with local_workers(workers) as (executor, _):
        wait([executor.submit(work, *jobs[0]) for _ in range(workers)])
        started = time.perf_counter()
        for future in [executor.submit(work, *job) for job in jobs]:
            future.result()
        return time.perf_counter() - started
