"""Execute notebooks in place at their default parameters, to renew the outputs that nbval compares.

python scripts/refresh_notebooks.py [NOTEBOOK…]
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import nbformat
from nbclient import NotebookClient

from recourse_lib.base import write_atomically
from recourse_lib.lab import HANDOFF_VARIABLE
from recourse_lib.lab.workers import WORKERS_VARIABLE, default_workers
from recourse_lib.report.kernels import kernel_manager
from recourse_lib.report.notebooks import Notebook, all_notebooks, select
from recourse_lib.show.downloads import keep_pictures


def refresh(notebook: Notebook) -> None:
    content = nbformat.read(notebook.path, as_version=4)
    with tempfile.TemporaryDirectory() as handoff:
        # A handoff keeps progress bars out of the outputs.
        environment = os.environ | {HANDOFF_VARIABLE: handoff, WORKERS_VARIABLE: "1"}
        options: dict[str, Any] = {"record_timing": False, "coalesce_streams": True, "shutdown_kernel": "immediate"}
        client = NotebookClient(content, kernel_name="python3", **options)
        client.kernel_manager_class = kernel_manager(environment, notebook.path.parent)
        client.execute()
    content.metadata.pop("widgets", None)
    keep_pictures(content)
    write_atomically(notebook.path, (nbformat.writes(content) + "\n").encode())
    print(notebook.name, flush=True)


def main() -> None:
    with ThreadPoolExecutor(default_workers()) as threads:
        started = [threads.submit(refresh, notebook) for notebook in select(all_notebooks(), sys.argv[1:])]
    for each in started:
        each.result()


if __name__ == "__main__":
    main()
