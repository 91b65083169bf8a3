"""A run deletes only what it wrote and is replacing, and works on a machine as people have it."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import recourse_lib as rl
from recourse_lib.report.reproduce import reproduce

PUBLISHES = """
import matplotlib.pyplot as plt, pandas as pd, statistics
from recourse_lib import notebook as nb
run = nb.begin(profile=profile)
run.publish("mine", pd.DataFrame({"label": ["NAME"], "x": [-1e-3 * statistics.mean([1])]}))
plt.plot([1, 2])
"""
SMOKE = {"profile": "smoke"}


@pytest.fixture
def root(tmp_path, write_notebook):
    write_notebook(tmp_path / "notebooks" / "a.ipynb", PUBLISHES.replace("NAME", "=1+1"))
    write_notebook(tmp_path / "notebooks" / "b.ipynb", PUBLISHES.replace("NAME", "plain"))
    return tmp_path / "notebooks"


def test_a_page_and_its_rows_stay_when_files_are_moved_away_or_its_notebook_is_gone(root, tmp_path):
    out = tmp_path / "out"
    reproduce(["a"], SMOKE, out, 1, root=root)
    (out / "a_files" / "mine.csv").unlink(), (root / "a.ipynb").unlink()
    for _ in range(2):
        reproduce(["b"], SMOKE, out, 1, root=root)
        assert (out / "a.html").exists() and (out / "a_files" / "figure-1.svg").exists()
        assert sorted((out / "tables" / "mine.csv").read_text().split()[1:]) == ["'=1+1,-0.001", "plain,-0.001"]


def test_someone_elses_manifest_is_no_earlier_run(root, tmp_path):
    (tmp_path / "survey.csv").write_text("mine")
    (tmp_path / "manifest.json").write_text(json.dumps({"version": 2, "files": ["manifest.json", "survey.csv"]}))
    with pytest.raises(ValueError, match=r"manifest\.json is not from an earlier run"):
        reproduce(["a"], SMOKE, tmp_path, 1, root=root)
    assert (tmp_path / "survey.csv").read_text() == "mine"


def test_a_run_of_version_1_is_moved_aside_whole(root, tmp_path, capsys):
    files = {"index.html": "old", "icr/claim.html": "old page", "tables/verdicts.csv": "old rows"}
    manifest = {"version": 1, "versions": {"papermill": "2"}, "notebooks": [], "files": [*files, "manifest.json"]}
    for name, text in (files := files | {"manifest.json": json.dumps(manifest)}).items():
        (tmp_path / "out" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "out" / name).write_text(text)
    reproduce(["a"], SMOKE, tmp_path / "out", 1, root=root)
    assert {name: (tmp_path / "out" / "earlier-run-1" / name).read_text() for name in files} == files
    assert "earlier-run-1" in capsys.readouterr().err and (tmp_path / "out" / "a.html").exists()


def test_a_full_disk_names_the_folder(root, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(ValueError, match=r"folder .*out: No space"):
        reproduce(["a"], SMOKE, tmp_path / "out", 1, root=root)


@pytest.mark.parametrize("temporary", ["t", "t" * 90])
@pytest.mark.runs_notebooks
def test_a_backend_a_long_temporary_path_and_a_script_in_the_current_folder_do_no_harm(root, tmp_path, temporary):
    (tmp_path / "cwd").mkdir()
    (tmp_path / "cwd" / "statistics.py").write_text("open('ran', 'w')")
    environment = os.environ | {"MPLBACKEND": "Agg"}
    if len(temporary) > 1:
        (tmp_path / temporary).mkdir()
        environment["TMPDIR"] = str(tmp_path / temporary)
    (tmp_path / "entry.py").write_text(
        "from pathlib import Path\nfrom recourse_lib.report.reproduce import reproduce\nif __name__ == '__main__':\n"
        f"    assert not reproduce(['a'], {SMOKE}, Path('out'), 1, root=Path({str(root)!r}))[0][0].error"
    )
    subprocess.run([sys.executable, tmp_path / "entry.py"], cwd=tmp_path / "cwd", env=environment, check=True)
    assert (tmp_path / "cwd/out/a_files/figure-1.svg").exists() and not (tmp_path / "cwd" / "ran").exists()


@pytest.mark.runs_notebooks
def test_under_papermills_cwd_the_tables_lie_beside_the_output(root, tmp_path):
    (tmp_path / "elsewhere").mkdir(), (tmp_path / "results").mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "RECOURSE_HANDOFF"}
    command = [sys.executable, "-m", "papermill", "--cwd", "elsewhere", root / "b.ipynb", "results/out.ipynb"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert pd.read_csv(tmp_path / "results/tables/out/mine.csv")["label"].tolist() == ["plain"]


def test_advice_works_where_neither_the_package_nor_the_home_folder_can_be_written(tmp_path):
    """Files stand where the caches' folders would be made, which stops root too."""
    ignored = shutil.ignore_patterns("__pycache__", "results", "tables")
    shutil.copytree(Path(rl.__file__).parent, tmp_path / "recourse_lib", ignore=ignored)
    for path in [tmp_path / "home", *(each.with_name("__pycache__") for each in tmp_path.rglob("__init__.py"))]:
        path.touch()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "XDG"))}
    environment |= {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path)}
    code = (
        "import pandas as pd, recourse_lib as rl; from recourse_lib.lab.secret import users_secret\n"
        "advice = rl.advise(lambda x: x.a > 3, {'a': 1}, rl.Schema.infer(pd.DataFrame({'a': [0, 9]})))\n"
        "print(advice.targets.a.item(), users_secret() == users_secret.__wrapped__())"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.stdout == "4 True\n", run.stderr
