"""Execute notebooks in place at their default, smoke, parameters, to renew the outputs that nbval compares.

python scripts/refresh_notebooks.py [NOTEBOOK…]
"""

import os
import sys
import tempfile

import nbformat
from nbclient import NotebookClient

from recourse_lib.core import write_atomically
from recourse_lib.lab import HANDOFF_VARIABLE
from recourse_lib.report.kernels import kernel_manager
from recourse_lib.report.notebooks import all_notebooks, select


def main() -> None:
    for notebook in select(all_notebooks(), sys.argv[1:]):
        content = nbformat.read(notebook.path, as_version=4)
        with tempfile.TemporaryDirectory() as handoff:
            environment = os.environ | {HANDOFF_VARIABLE: handoff}  # which keeps progress bars out of the outputs
            client = NotebookClient(content, kernel_name="python3", record_timing=False, coalesce_streams=True)
            client.kernel_manager_class = kernel_manager(environment, notebook.path.parent)
            client.execute()
        # A widget is dead without its kernel, so keep only the picture of it.
        content.metadata.pop("widgets", None)
        for output in (output for cell in content.cells for output in cell.get("outputs", [])):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        write_atomically(notebook.path, (nbformat.writes(content) + "\n").encode())
        print(notebook.name)


if __name__ == "__main__":
    main()
