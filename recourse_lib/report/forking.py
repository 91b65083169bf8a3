"""Kernels as processes of `multiprocessing`. On Linux they are forked from one that has the libraries loaded."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

FORKS = sys.platform == "linux"  # macOS's system libraries do not survive a fork, and Windows has none
CONTEXT: Any = multiprocessing.get_context("forkserver" if FORKS else "spawn")


def warm_up() -> None:
    """Begin to load the libraries, and return at once."""
    if FORKS:
        from multiprocessing import forkserver

        CONTEXT.set_forkserver_preload(["recourse_lib.report.warm"])
        forkserver.ensure_running()


def run_kernel(arguments: Sequence[str], environment: Mapping[str, str], folder: Path, log: Path) -> None:
    if hasattr(os, "setsid"):
        os.setsid()  # Ctrl-C is for the runner
    os.environ.update(environment)
    os.chdir(folder)
    multiprocessing.set_start_method(None, force=True)  # as in any other kernel
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1), os.dup2(file.fileno(), 2)

    def end_with_the_runner() -> None:
        CONTEXT.parent_process().join()
        os._exit(1)

    threading.Thread(target=end_with_the_runner, daemon=True).start()
    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance([*arguments, "--HistoryManager.enabled=False"])
