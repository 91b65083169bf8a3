"""Where the notebooks, the parameters and the results are, in a checkout and in an installed copy."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
INSTALLED = (PACKAGE / "_bundled").is_dir()
SOURCE = PACKAGE / "_bundled" if INSTALLED else PACKAGE.parent
NOTEBOOKS = SOURCE / "notebooks"
PARAMS = SOURCE / "params"
STORE_VARIABLE = "RECOURSE_STORE"
CALLER_VARIABLE = "RECOURSE_CALLER"
HANDOFF_VARIABLE = "RECOURSE_HANDOFF"  # set where a runner, and no person, watches a notebook


def callers_folder() -> Path:
    """Where a relative path in a parameter starts. The runner starts each notebook in the notebook's own folder."""
    return Path(os.environ.get(CALLER_VARIABLE) or Path.cwd())


def reports_folder() -> Path:
    """An installed copy writes below the current folder, never into the package."""
    return (Path.cwd() if INSTALLED else SOURCE) / "reports"


def store_folder() -> Path:
    return Path(os.environ.get(STORE_VARIABLE) or reports_folder() / "runs" / "store").absolute()
