"""`recourse reproduce`: check the request, run each notebook, and write the run's folder."""

import json
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from recourse_lib.core import InputError
from recourse_lib.core.places import NOTEBOOKS, reports_folder, store_folder
from recourse_lib.lab import check_parameters, hare_settings, icr_settings, load_profile
from recourse_lib.lab.settings import all_claims
from recourse_lib.lab.workers import check_cluster, default_workers
from recourse_lib.report.execute import Outcome
from recourse_lib.report.folder import (
    MANIFEST,
    SCORECARDS,
    check_destination,
    holds_a_complete_run,
    remove_run,
    replace_run,
)
from recourse_lib.report.lanes import run_notebooks
from recourse_lib.report.manifest import describe_run, describe_source
from recourse_lib.report.notebooks import all_notebooks, select

UNFINISHED = "unfinished"


def reproduce(
    wanted: Sequence[str],
    parameters: Mapping[str, Any],
    out: Path | None,
    workers: int | None,
    *,
    publish: bool = False,
    scheduler: str | None = None,
    root: Path = NOTEBOOKS,
) -> tuple[list[Outcome], Path]:
    """Returns how each notebook fared, and where the scorecard is. A failing notebook does not stop the others."""
    available, workers = all_notebooks(root), workers or default_workers()
    notebooks = select(available, wanted)
    declared = dict.fromkeys(["profile", *(name for notebook in notebooks for name in notebook.parameters)])
    parameters = check_parameters(parameters, declared)
    # A mistake in params/ should stop the run now, not fail every notebook in turn.
    load_profile(parameters["profile"]), icr_settings(), hare_settings(), all_claims()
    if publish and notebooks != available:
        raise InputError("--publish replaces all of reports/, so it needs every notebook; name none.")
    folders = [(out or reports_folder() / "runs" / parameters["profile"]).absolute()]
    folders += [reports_folder()] if publish else []
    check_destination(store_folder(), [])
    for folder in folders:
        check_destination(folder, [*SCORECARDS, MANIFEST, *(f"{notebook.name}.html" for notebook in notebooks)])
    if scheduler is not None:
        check_cluster(scheduler)

    # An earlier run stays whole until this one is complete.
    preview = folders[0] / UNFINISHED if holds_a_complete_run(folders[0]) else folders[0]
    started, source = time.perf_counter(), describe_source() | {"cluster": scheduler is not None}

    def files_of(outcomes: Sequence[Outcome], left: str = "") -> dict[str, str]:
        done = [outcome.notebook for outcome in outcomes]
        waiting = {"unfinished": [each.name for each in notebooks if each not in done], "left": left} if left else {}
        run = source | describe_run(outcomes, parameters, workers, time.perf_counter() - started) | waiting
        return _run_files(outcomes, run)

    def so_far(outcomes: list[Outcome], left: str) -> None:
        files = files_of(outcomes, left)
        if len(notebooks) > 1:
            replace_run(preview, files)
        if not outcomes:
            where = f" The scorecard so far: {preview / 'index.html'}" * (len(notebooks) > 1)
            tqdm.write(f"Started; {left} if nothing is stored yet.{where}", file=sys.stderr)

    with tempfile.TemporaryDirectory(prefix="recourse-") as scratch:
        outcomes = run_notebooks(notebooks, parameters, workers, scheduler, Path(scratch), so_far)
        files = files_of(outcomes)
    if any(outcome.error for outcome in outcomes):
        del folders[1:]
    for folder in folders:
        replace_run(folder, files)
    remove_run(folders[0] / UNFINISHED)
    return outcomes, folders[-1] / "index.html"


def _run_files(outcomes: Sequence[Outcome], run: dict[str, Any]) -> dict[str, str]:
    """The text of every file of the run, by its path in the run's folder."""
    # Here, so that these load while the first kernel starts.
    from recourse_lib.report.pages import render_page
    from recourse_lib.report.scorecard import render_scorecards

    parts: dict[str, list[pd.DataFrame]] = {}
    for outcome in outcomes:
        for name, table in ({} if outcome.error else outcome.handoff.tables()).items():
            parts.setdefault(f"tables/{name}.csv", []).append(table)
    files = {name: pd.concat(tables).drop_duplicates().to_csv(index=False) for name, tables in parts.items()}
    files |= render_scorecards(run, [*parts])
    entries: list[Any] = [None, *run["notebooks"], None]
    names = [outcome.notebook.name for outcome in outcomes]
    for outcome, previous, entry, following in zip(outcomes, entries, entries[1:], entries[2:], strict=False):
        neighbours = {"entry": entry, "previous": previous, "following": following}
        files[f"{entry['name']}.html"] = render_page(outcome.executed, entry["name"], names, run=run, **neighbours)
    return files | {MANIFEST: json.dumps(run | {"files": [*files, MANIFEST]}, indent=2, ensure_ascii=False) + "\n"}
