"""Running one notebook through papermill, in a process of its own that leaves nothing behind."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import psutil
import yaml
from tqdm import tqdm

from recourse_lib.lab.grid import WORKERS_VARIABLE
from recourse_lib.lab.handoff import HANDOFF_VARIABLE, Handoff
from recourse_lib.lab.places import STORE_VARIABLE, store_folder
from recourse_lib.lab.store import Store
from recourse_lib.report.notebooks import Notebook

POLL_SECONDS = 0.25
GRACE_SECONDS = 2


@dataclass(frozen=True)
class Outcome:
    notebook: Notebook
    executed: nbformat.NotebookNode  # as far as it got
    handoff: Handoff
    seconds: float
    error: str | None


def execute(notebook: Notebook, parameters: Mapping[str, Any], workers: int, scratch: Path) -> Outcome:
    """Run the notebook with those of the parameters that it declares. `scratch` is a new folder for its files."""
    scratch.mkdir(parents=True)
    handoff, output, log = Handoff(scratch), scratch / "executed.ipynb", scratch / "papermill.log"
    own = {name: value for name, value in parameters.items() if name in notebook.parameters}
    command = [sys.executable, "-m", "papermill", str(notebook.path), str(output), "--kernel", "python3"]
    command += ["--cwd", str(notebook.path.parent), "--no-progress-bar", "--no-request-save-on-cell-execute"]
    command += ["--parameters_yaml", yaml.safe_dump(own)]
    environment = os.environ | {
        HANDOFF_VARIABLE: str(scratch),
        STORE_VARIABLE: str(store_folder()),
        WORKERS_VARIABLE: str(workers),
        "JUPYTER_PREFER_ENV_PATH": "1",  # this environment's kernel, not one of the user's
    }
    started = time.perf_counter()
    try:
        with log.open("wb") as messages:
            # Its own session, so that Ctrl-C comes here alone: papermill would record it as success.
            process = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=messages,
                stderr=messages,
                start_new_session=True,
            )
        _wait(process, handoff, notebook.name)
    finally:
        _end_processes(scratch)
        Store(store_folder()).sweep()
    executed = nbformat.read(output, as_version=4) if output.exists() else nbformat.v4.new_notebook()
    error = _error(executed, log) if process.returncode else None
    return Outcome(notebook, executed, handoff, time.perf_counter() - started, error)


def _wait(process: subprocess.Popen[bytes], handoff: Handoff, name: str) -> None:
    with tqdm(desc=name, unit=" cells", leave=False, disable=None, dynamic_ncols=True) as bar:
        while process.poll() is None:
            time.sleep(POLL_SECONDS)
            progress = handoff.progress()
            bar.total, bar.n = progress["planned"], progress["computed"]
            bar.refresh()


def _error(executed: nbformat.NotebookNode, log: Path) -> str:
    for cell in executed.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                return " ".join(f"{output.ename}: {output.evalue}".split()).removesuffix(":")
    return (log.read_text(errors="replace").strip().splitlines() or ["papermill was killed"])[-1]


def _end_processes(scratch: Path) -> None:
    """End papermill, its kernel and their workers. They are known by the scratch folder in their environment,
    which still holds when a crash has orphaned them."""
    while own := [each for each in psutil.process_iter() if _handoff_of(each) == str(scratch)]:
        for process in own:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        while any(map(_handoff_of, own)) and time.monotonic() < deadline:
            time.sleep(0.05)
        for process in own:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _handoff_of(process: psutil.Process) -> str | None:
    try:
        return process.environ().get(HANDOFF_VARIABLE)
    except (psutil.Error, OSError):
        return None
