"""`manifest.json`: what was run, with which code, and how long it took."""

import json
import platform
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import distribution
from typing import Any

from recourse_lib.core.places import INSTALLED, SOURCE
from recourse_lib.lab.fingerprint import LIBRARIES, versions
from recourse_lib.report.execute import Outcome

FORMAT_VERSION = 2


def describe_source() -> dict[str, Any]:
    commit, modified = _commit()
    packages = ("recourse-lib", *LIBRARIES, "papermill", "seaborn")
    libraries = {"python": platform.python_version()} | versions(packages)
    return {"version": FORMAT_VERSION, "commit": commit, "uncommitted_changes": modified, "versions": libraries}


def describe_run(
    outcomes: Sequence[Outcome], parameters: Mapping[str, Any], workers: int, seconds: float
) -> dict[str, Any]:
    return {
        "profile": parameters["profile"],
        "parameters": {name: value for name, value in parameters.items() if name != "profile"},
        "date": datetime.now(UTC).date().isoformat(),
        "workers": workers,
        "total_seconds": round(seconds, 1),  # less than the sum of the next, since notebooks run side by side
        "seconds": {outcome.notebook.name: round(outcome.seconds, 1) for outcome in outcomes},
        "notebooks": [_describe_notebook(outcome) for outcome in outcomes],
    }


def _describe_notebook(outcome: Outcome) -> dict[str, Any]:
    progress = outcome.handoff.progress()
    return {
        "name": outcome.notebook.name,
        "title": outcome.notebook.title,
        "status": "failed" if outcome.error else "ran",
        "error": outcome.error,
        "cells_computed": progress["computed"],
        "cells_reused": progress["reused"],
        **{log: [] if outcome.error else outcome.handoff.read(log) for log in ("verdicts", "numbers", "findings")},
    }


def _commit() -> tuple[str | None, bool]:
    """The commit, if it can be known, and whether the source differs from it."""
    if INSTALLED:
        origin = json.loads(distribution("recourse-lib").read_text("direct_url.json") or "{}")
        return origin.get("vcs_info", {}).get("commit_id"), False
    with suppress(OSError, subprocess.CalledProcessError):
        commit, changes = (
            subprocess.run(["git", *words], cwd=SOURCE, capture_output=True, text=True, check=True).stdout.strip()
            for words in (["rev-parse", "HEAD"], ["status", "--porcelain", "recourse_lib", "notebooks", "params"])
        )
        return commit, bool(changes)
    return None, False
