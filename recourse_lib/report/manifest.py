"""`manifest.json`: what was run, with which code, and how long it took."""

import json
import platform
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import distribution
from typing import Any

from recourse_lib.base.places import INSTALLED, SOURCE
from recourse_lib.lab.fingerprint import LIBRARIES, versions
from recourse_lib.report.execute import Outcome
from recourse_lib.report.folder import FORMAT_VERSION

CODE = ["recourse_lib", "notebooks", "params", ":!recourse_lib/shipped/results"]


def describe_run(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """What tells one run from another. Each page keeps that of the run that made it."""
    (commit, modified), now = _commit(), datetime.now(UTC)
    return {
        "profile": parameters["profile"],
        "parameters": {name: value for name, value in parameters.items() if name != "profile"},
        "commit": commit,
        "uncommitted_changes": modified,
        "date": now.date().isoformat(),
        "started": now.isoformat(timespec="milliseconds"),
    }


def describe_versions() -> dict[str, Any]:
    libraries = versions(("recourse-lib", *LIBRARIES, "papermill", "seaborn"))
    return {"version": FORMAT_VERSION, "versions": {"python": platform.python_version()} | libraries}


def describe_notebook(outcome: Outcome) -> dict[str, Any]:
    progress = outcome.handoff.progress()
    return {
        "name": outcome.notebook.name,
        "title": outcome.notebook.title,
        "status": "failed" if outcome.error else "ran",
        "error": outcome.error,
        "seconds": round(outcome.seconds, 1),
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
            for words in (["rev-parse", "HEAD"], ["status", "--porcelain", *CODE])
        )
        return commit, bool(changes)
    return None, False
