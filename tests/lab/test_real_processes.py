"""Whole runs of one small notebook and a plug-in, with real workers, a real cluster on 127.0.0.1, and real kills."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from recourse_lib.base.places import STORE_VARIABLE
from recourse_lib.lab.workers import work
from recourse_lib.studies.hare.cohorts import CohortTask

EXPERIMENT = """
from recourse_lib.lab import start_run
from recourse_lib.studies import hare, icr

run = start_run({"profile": profile, "seed": 1, "confidences": [0.8], "scms": ["3var-causal", "mine.py:loans"]})
arms = [hare.Arm("multi-hare", budget) for budget in (5, 10, 15, 20)]
runs = hare.trials(run, users=["far ideal"], datasets=["compas"], classifiers=["ann"], generators=["gs"], arms=arms)
run.publish("hare", runs)
solvers = ["ga", "nsga-iii"]
runs = icr.claims(run, scms=run["scms"], methods=["ind-cr"], solvers=solvers, protocols=["published"])
run.publish("icr", runs)
"""
RUNNER = """
import sys
from pathlib import Path
from recourse_lib.report.reproduce import reproduce
root, out, workers, scheduler = sys.argv[1:]
outcomes, _ = reproduce([], {"profile": "smoke"}, Path(out), int(workers), scheduler=scheduler or None, root=Path(root))
sys.exit(outcomes[0].error)
"""
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def spawn():
    started = []

    def popen(*words, **options):
        started.append(psutil.Popen([sys.executable, *map(str, words)], **options))
        return started[-1]

    yield popen
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


@pytest.fixture
def start(tmp_path, write_notebook, spawn):
    write_notebook(tmp_path / "notebooks" / "small.ipynb", EXPERIMENT)
    shutil.copy(Path(__file__).parent / "plugins" / "mine.py", tmp_path)
    shutil.copy(Path(__file__).parent / "plugins" / "beside.py", tmp_path)

    def run(name, workers=1, scheduler="", store="store"):
        environment = os.environ | {STORE_VARIABLE: str(tmp_path / store)}
        return spawn(
            "-c", RUNNER, tmp_path / "notebooks", tmp_path / name, workers, scheduler, env=environment, cwd=tmp_path
        )

    return run


def finish(process, folder):
    """The run's tables, and how many tasks it computed."""
    assert process.wait(timeout=300) == 0
    computed = json.loads((folder / "manifest.json").read_text())["notebooks"][0]["cells_computed"]
    return {path.name: path.read_text() for path in (folder / "tables").iterdir()}, computed


@pytest.fixture
def plain(start, tmp_path, done={}):  # noqa: B006
    """What one worker gives, undisturbed. It is run once."""
    if not done:
        done["run"] = finish(start("plain", store="plain store"), tmp_path / "plain")
    return done["run"]


def entries(store):
    return [path for path in store.glob("*") if not path.suffix]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != "zombie"
    return False


def until(condition, process):
    deadline = time.monotonic() + 200
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.runs_notebooks
def test_a_killed_run_leaves_no_worker_and_goes_on_from_its_finished_tasks(start, plain, tmp_path):
    run, store = start("out", workers=2), tmp_path / "store"
    until(lambda: len(entries(store)) >= 8, run)
    family = run.children(recursive=True)
    run.kill()
    deadline = time.monotonic() + 60
    while any(map(is_alive, family)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    finished = len(entries(store))
    latest = max(entries(store), key=lambda path: path.stat().st_mtime_ns)
    latest.write_bytes(latest.read_bytes()[:-5])
    assert len(family) >= 3 and finished < plain[1]
    assert finish(start("out", workers=2), tmp_path / "out") == (plain[0], plain[1] - finished + 1)
    assert len(list(store.iterdir())) == plain[1]


@pytest.mark.runs_notebooks
def test_two_runs_at_once_share_the_work_and_agree(start, plain, tmp_path):
    runs = {name: start(name) for name in ("one", "two")}
    (first, by_first), (second, by_second) = (finish(run, tmp_path / name) for name, run in runs.items())
    assert first == second == plain[0] and by_first + by_second == plain[1]


@pytest.mark.runs_notebooks
def test_a_killed_local_worker_is_replaced(start, plain, tmp_path):
    run = start("out", workers=2)
    until(lambda: len(entries(tmp_path / "store")) >= 8, run)
    next(each for each in run.children(recursive=True) if "LokyProcess" in " ".join(each.cmdline())).kill()
    assert len(entries(tmp_path / "store")) < plain[1]
    assert finish(run, tmp_path / "out") == plain


@pytest.mark.runs_notebooks
def test_a_lost_scheduler_is_named(start, spawn, tmp_path):
    notice = tmp_path / "scheduler.json"
    scheduler = spawn("-m", "dask", "scheduler", "--port", 0, "--scheduler-file", notice, *LOCAL)
    until(lambda: notice.exists() and notice.read_text().rstrip().endswith("}"), scheduler)
    run = start("out", scheduler=(address := json.loads(notice.read_text())["address"]))
    until(lambda: list((tmp_path / "store").glob("*.claim")), run)
    scheduler.kill()
    assert run.wait(timeout=200) == 1
    assert f"Lost the Dask scheduler at {address}" in (tmp_path / "out" / "README.md").read_text()


@pytest.mark.runs_notebooks
def test_a_cluster_gives_the_same_tables_though_a_worker_is_killed(start, plain, spawn, tmp_path):
    notice = tmp_path / "scheduler.json"
    scheduler = spawn("-m", "dask", "scheduler", "--port", 0, "--scheduler-file", notice, *LOCAL)
    until(lambda: notice.exists() and notice.read_text().rstrip().endswith("}"), scheduler)
    address = json.loads(notice.read_text())["address"]
    # The workers are pointed at a store that they must never need.
    apart = os.environ | {STORE_VARIABLE: str(tmp_path / "not shared")}
    words = ["-m", "dask", "worker", address, "--no-nanny", "--nthreads", 2, *LOCAL]
    doomed, run = spawn(*words, env=apart), start("out", scheduler=address)
    until(lambda: len(entries(tmp_path / "store")) >= 8, run)
    doomed.kill()
    assert len(entries(tmp_path / "store")) < plain[1]
    spawn(*words, env=apart)
    assert finish(run, tmp_path / "out") == plain and not (tmp_path / "not shared").exists()


@pytest.mark.runs_notebooks
def test_an_unreachable_scheduler_is_named(tmp_path):
    with socket.socket() as ours:  # bound, so that nobody else has the port, and not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        command = [sys.executable, "-m", "recourse_lib.cli", "reproduce", "--scheduler", address, "--out", tmp_path]
        result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2 and result.stderr.count("\n") == 1
    assert f"Cannot reach a Dask scheduler at {address}" in result.stderr


def test_a_worker_with_other_code_computes_nothing():
    with pytest.raises(ValueError, match="other code, data or library versions"):
        work(CohortTask("compas", "ann", 1, 2), "the key that other code would give", [])
