"""Computing cells: from the store where it has them, and otherwise on all cores."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from joblib import Parallel, cpu_count, delayed, parallel_config
from tqdm.auto import tqdm

from recourse_lib.lab.cell import Cell
from recourse_lib.lab.fingerprint import cell_key
from recourse_lib.lab.handoff import Handoff
from recourse_lib.lab.places import store_folder
from recourse_lib.lab.store import Store

WORKERS_VARIABLE = "RECOURSE_WORKERS"
DEFAULT_WORKER_LIMIT = 8  # each worker holds about 300 MB


def default_workers() -> int:
    return int(os.environ.get(WORKERS_VARIABLE) or min(cpu_count(), DEFAULT_WORKER_LIMIT))


def compute_cells(cells: Sequence[Cell]) -> list[Any]:
    """Each cell's result, in order. Only this process touches the store; workers get their inputs by value."""
    store = Store(store_folder())
    results: dict[Cell, Any] = {}
    missing: dict[Cell, None] = {}
    pending = list(reversed(cells))
    while pending:
        if (cell := pending.pop()) not in results and cell not in missing:
            with suppress(KeyError):
                results[cell] = store[cell_key(cell)]
                continue
            missing[cell] = None
            pending += reversed(cell.needs())

    handoff = Handoff.current()
    if handoff:
        handoff.count(planned=len(missing), reused=len(results))
    if missing:
        with tqdm(total=len(missing), unit="cell", leave=False, disable=handoff is not None) as bar:
            while ready := [cell for cell in missing if cell not in results and _is_ready(cell, results)]:
                for cell, result in _in_parallel(ready, results, default_workers() if len(ready) > 1 else 1):
                    results[cell] = store[cell_key(cell)] = result
                    bar.update()
                    if handoff:
                        handoff.count(computed=1)
    return [results[cell] for cell in cells]


def compute_cell(cell: Cell) -> Any:
    return compute_cells([cell])[0]


def time_cells(cells: Sequence[Cell], workers: int) -> float:
    """The wall-clock seconds to compute the cells afresh. Their inputs and the workers' start are not counted."""
    needs = [need for cell in cells for need in cell.needs()]
    inputs = dict(zip(needs, compute_cells(needs), strict=True))
    list(_in_parallel([cells[0]] * workers, inputs, workers))
    started = time.perf_counter()
    list(_in_parallel(cells, inputs, workers))
    return time.perf_counter() - started


def _is_ready(cell: Cell, results: dict[Cell, Any]) -> bool:
    return all(need in results for need in cell.needs())


def _in_parallel(cells: Sequence[Cell], results: dict[Cell, Any], workers: int) -> Iterator[tuple[Cell, Any]]:
    jobs = (delayed(_compute)(cell, [results[need] for need in cell.needs()]) for cell in cells)
    # More than one BLAS thread a worker is several times slower, and changes the last bits.
    with parallel_config(backend="loky", inner_max_num_threads=1):
        yield from Parallel(workers, return_as="generator_unordered", batch_size=1, max_nbytes=None)(jobs)


def _compute(cell: Cell, inputs: Iterable[Any]) -> tuple[Cell, Any]:
    return cell, cell.compute(*inputs)
