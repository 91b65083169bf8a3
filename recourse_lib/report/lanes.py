"""Running many notebooks. Two run side by side and share the workers, so that no core waits while one draws."""

import logging
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from recourse_lib.base.places import store_folder
from recourse_lib.lab import Handoff
from recourse_lib.lab.store import Store
from recourse_lib.lab.workers import SCHEDULER_VARIABLE, WORKERS_VARIABLE
from recourse_lib.report.execute import Outcome, execute
from recourse_lib.report.kernels import end_processes
from recourse_lib.report.notebooks import Notebook
from recourse_lib.report.pace import in_words, seconds_left, usual_seconds

LANES = 2
POLL_SECONDS = 0.25
REPORT_SECONDS = 15  # between two writings of the scorecard
BAR = "{desc}: {n_fmt}/{total_fmt} tasks"


class _Running(NamedTuple):
    notebook: Notebook
    handoff: Handoff
    share: int  # of the workers
    started: float


def run_notebooks(
    notebooks: Sequence[Notebook],
    parameters: Mapping[str, Any],
    workers: int,
    scheduler: str | None,
    scratch: Path,
    so_far: Callable[[list[Outcome], str], None],
) -> list[Outcome]:
    """The outcomes in the order given. `so_far` gets those that there are, and the time left, as the run goes on.

    A notebook that measures time goes first, and runs `alone`. Then the longest, so that both lanes end together.
    """
    for name in ("papermill", "traitlets"):  # a failure is reported once, on the scorecard and at the end
        logging.getLogger(name).setLevel(logging.CRITICAL)
    usual = usual_seconds([notebook.name for notebook in notebooks], parameters["profile"])
    pending = sorted(notebooks, key=lambda notebook: (not notebook.alone, -usual[notebook.name]))
    running: dict[Future[Outcome], _Running] = {}
    finished: dict[Notebook, Outcome] = {}
    bar, reported = tqdm(bar_format=BAR, leave=False, disable=None, dynamic_ncols=True), (-1, -inf)

    def left() -> str:
        elapsed = {each.notebook.name: time.monotonic() - each.started for each in running.values()}
        spent = {notebook.name: outcome.seconds for notebook, outcome in finished.items()}
        return in_words(seconds_left(usual, spent, elapsed, min(LANES, workers)))

    with ThreadPoolExecutor(LANES) as threads, bar:
        try:
            while pending or running:
                while pending and len(running) < LANES and (free := workers - sum(r.share for r in running.values())):
                    notebook = pending.pop(0)
                    share = free if notebook.alone or running or not pending else -(-free // LANES)
                    handoff = Handoff(scratch / str(notebooks.index(notebook)))
                    handoff.folder.mkdir()
                    variables = {WORKERS_VARIABLE: str(share), SCHEDULER_VARIABLE: scheduler or ""}
                    future = threads.submit(execute, notebook, parameters, variables, handoff)
                    running[future] = _Running(notebook, handoff, share, time.monotonic())
                if len(finished) > reported[0] and time.monotonic() > reported[1] + REPORT_SECONDS:
                    so_far([finished[each] for each in notebooks if each in finished], left())
                    reported = len(finished), time.monotonic() if finished else -inf
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    finished[running.pop(future).notebook] = future.result()
                    line = f"[{len(finished):>2}/{len(notebooks)}] {_summary(future.result())}"
                    bar.write(line + f"; {left()}" * bool(pending or running), file=sys.stderr)
                counts = [each.handoff.progress() for each in running.values()] if not bar.disable else []
                bar.total, bar.n = (sum(each[name] for each in counts) for name in ("planned", "computed"))
                bar.set_description(", ".join([left(), *(each.notebook.name for each in running.values())]))
        finally:
            # A thread may be just about to start its kernel.
            while wait(running, POLL_SECONDS).not_done:
                end_processes(scratch)
            Store(store_folder()).sweep()
    return [finished[notebook] for notebook in notebooks]


def _summary(outcome: Outcome) -> str:
    tasks = outcome.handoff.progress()
    result = "FAILED" if outcome.error else f"{tasks['computed']} tasks computed, {tasks['reused']} reused"
    return f"{outcome.notebook.name:<36} {outcome.seconds:4.0f} s   {result}"
