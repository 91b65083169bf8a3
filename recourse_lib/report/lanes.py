"""Running many notebooks. Two run side by side and share the workers, so that no core waits while one draws."""

import logging
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from tqdm import tqdm

from recourse_lib.core.places import store_folder
from recourse_lib.lab import Handoff
from recourse_lib.lab.store import Store
from recourse_lib.lab.workers import SCHEDULER_VARIABLE, WORKERS_VARIABLE
from recourse_lib.report.execute import Outcome, end_processes, execute
from recourse_lib.report.notebooks import Notebook

LANES = 2
POLL_SECONDS = 0.25


def run_notebooks(
    notebooks: Sequence[Notebook], parameters: Mapping[str, Any], workers: int, scheduler: str | None, scratch: Path
) -> list[Outcome]:
    """In the order given. A notebook that measures time goes first, and runs `alone`."""
    for name in ("papermill", "traitlets"):  # a failure is reported once, on the scorecard and at the end
        logging.getLogger(name).setLevel(logging.CRITICAL)
    pending = sorted(notebooks, key=lambda notebook: not notebook.alone)
    running: dict[Future[Outcome], tuple[Notebook, Handoff, int]] = {}
    finished: dict[Notebook, Outcome] = {}
    bar = tqdm(unit=" tasks", leave=False, disable=None, dynamic_ncols=True)
    with ThreadPoolExecutor(LANES) as threads, bar:
        try:
            while pending or running:
                while pending and len(running) < LANES and (free := workers - sum(n for *_, n in running.values())):
                    notebook = pending.pop(0)
                    share = free if notebook.alone or running or not pending else -(-free // LANES)
                    handoff = Handoff(scratch / str(notebooks.index(notebook)))
                    handoff.folder.mkdir()
                    variables = {WORKERS_VARIABLE: str(share), SCHEDULER_VARIABLE: scheduler or ""}
                    future = threads.submit(execute, notebook, parameters, variables, handoff)
                    running[future] = (notebook, handoff, share)
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    finished[running.pop(future)[0]] = future.result()
                    bar.write(f"[{len(finished):>2}/{len(notebooks)}] {_summary(future.result())}", file=sys.stderr)
                _show(bar, [each[:2] for each in running.values()])
        finally:
            # A thread may be just about to start its kernel.
            while wait(running, POLL_SECONDS).not_done:
                end_processes(scratch)
            Store(store_folder()).sweep()
    return [finished[notebook] for notebook in notebooks]


def _show(bar: Any, running: Sequence[tuple[Notebook, Handoff]]) -> None:
    counts = [handoff.progress() for _, handoff in running]
    bar.total, bar.n = (sum(each[name] for each in counts) for name in ("planned", "computed"))
    bar.set_description(", ".join(notebook.name for notebook, _ in running))


def _summary(outcome: Outcome) -> str:
    tasks = outcome.handoff.progress()
    result = "FAILED" if outcome.error else f"{tasks['computed']} tasks computed, {tasks['reused']} reused"
    return f"{outcome.notebook.name:<36} {outcome.seconds:4.0f} s   {result}"
