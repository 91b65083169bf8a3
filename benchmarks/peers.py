"""`rl.advise` beside treecf, DiCE and NICE: the same models, people, constraints and cost, in one run on one thread.

    python -m benchmarks.peers [--people N] [--seconds S] [--out FILE]

It installs the peers in a temporary environment, and writes the rows that `notebooks/own_data/benchmark.ipynb` shows.
"""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

import recourse_lib as rl

ROOT = Path(__file__).resolve().parents[1]
PEERS = {"treecf": "treecf==0.3.2", "DiCE": "dice-ml==0.12", "NICE": "NICEx==0.2.3"}
TOOLS = ["advise", "exact", "treecf exact", "treecf genetic", "DiCE random", "DiCE genetic", "NICE"]
MOST_ROWS = 20_000
MODELS = {
    "logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "forest": RandomForestClassifier(30, max_depth=5, random_state=0),
    "XGBoost": XGBClassifier(n_estimators=100, max_depth=4, learning_rate=0.1, n_jobs=1),
    "LightGBM": LGBMClassifier(n_estimators=100, num_leaves=15, n_jobs=1, verbose=-1),
}


def install_peers(folder: Path) -> Path:
    """With this environment's libraries, so that they load the very same models. DiCE was written for pandas 2."""
    venv.create(folder, with_pip=True)
    pip = [str(folder / "bin/python"), "-m", "pip", "install", "-q"]
    same = [f"{name}=={version(name)}" for name in ("scikit-learn", "numpy", "lightgbm", "xgboost-cpu")]
    subprocess.run([*pip, *same, "pandas<3", "jsonschema", "raiutils", "tqdm"], check=True)
    # NICE asks for NumPy 1, which it does not need, and DiCE for a second build of XGBoost.
    subprocess.run([*pip, "--no-deps", *PEERS.values()], check=True)
    return folder / "bin/python"


def tables() -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame, pd.Series, list[str]]]:
    """Each one's name, training rows, test rows, training labels and frozen features. A category is 0 or 1."""
    for name in ("adult", "compas", "credit"):
        data = rl.load_dataset(name)
        train, test = (data.schema.numbers(each) for each in (data.train[:MOST_ROWS], data.test))
        train, test = (pd.DataFrame(each, columns=data.schema.names) for each in (train, test))
        yield name, train, test, data.train[data.target][:MOST_ROWS], list(train.columns[data.schema.is_frozen])
    features, labels = load_breast_cancer(return_X_y=True, as_frame=True)
    features.columns = features.columns.str.replace(" ", "_")
    train, test, labels, _ = train_test_split(features, labels, test_size=0.35, random_state=0)
    yield "cancer", train, test, labels, []


def judged(
    answers: list[Any], people: pd.DataFrame, model: Any, train: pd.DataFrame, steps: dict[str, float]
) -> pd.DataFrame:
    """By plain pandas, for every tool. A fraction among whole numbers is first rounded away from the person.

    `steps` has the features that may change. An answer between their steps is valid, and is marked as not `rounded`.
    """
    given, bound, proven = zip(*answers, strict=True)
    rows = pd.DataFrame(
        [row or own for row, own in zip(given, people.to_numpy().tolist(), strict=True)], columns=people.columns
    )
    moves, whole = rows - people, train.columns[(train % 1 == 0).all()]
    rows[whole] = people[whole] + np.sign(moves[whole]) * np.ceil(moves[whole].abs() - 1e-9)
    changed, low, high = rows != people, train.min(), train.max()
    in_range = (~changed | (rows.ge(low) & rows.le(high))).all(axis=1)
    valid = (model.predict(rows) == 1) & in_range & ~changed.drop(columns=list(steps)).any(axis=1)
    outcome = np.where([row is None for row in given], "none", np.where(valid, "valid", "invalid"))
    measures = {"cost": ((rows - people).abs() / (high - low)).sum(axis=1), "changes": changed.sum(axis=1)}
    in_steps = (rows / pd.Series(steps)).where(changed)
    marks = {"bound": bound, "proven": proven, "rounded": ~((in_steps - in_steps.round()).abs() > 1e-6).any(axis=1)}
    return pd.DataFrame(measures).where(valid, axis=0).assign(outcome=outcome, **marks)


def git(*words: str) -> bytes:
    return subprocess.run(["git", *words], cwd=ROOT, check=True, capture_output=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=5, help="that a tool gets for one person")
    parser.add_argument("--out", type=Path, default=ROOT / "params" / "measured" / "peers.csv")
    options, results = parser.parse_args(), []
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS", "TQDM_DISABLE"], "1")
    versions = {name: pin.partition("==")[2] for name, pin in PEERS.items()}
    commit = git("describe", "--always", "--dirty", "--abbrev=7").decode().strip()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        peers_python = install_peers(folder / "environment")
        for table, train, test, labels, frozen in tables():
            columns = rl.Schema.infer(train, frozen=frozen, detect=False).columns
            steps = {each.name: 10.0**-each.decimals for each in columns if not each.frozen}
            for kind, unfitted in MODELS.items():
                model = clone(unfitted).fit(train, labels)
                in_range = (test.ge(train.min()) & test.le(train.max())).all(axis=1)  # treecf has no other people
                people = test[(model.predict(test) == 0) & in_range][: options.people].reset_index(drop=True)
                case = {"model": model, "labels": labels.tolist(), "frozen": frozen, "steps": steps}
                (folder / "case.pickle").write_bytes(pickle.dumps(case | {"seconds": options.seconds}))
                train.to_csv(folder / "train.csv", index=False), people.to_csv(folder / "people.csv", index=False)
                for tool in (each for each in TOOLS if kind != "logistic" or not each.startswith("treecf")):
                    maker = tool.split()[0]
                    source = {"PYTHONPATH": str(ROOT)}
                    python = peers_python if maker in PEERS else sys.executable
                    command = [str(python), "-P", str(Path(__file__).with_name("peers_side.py")), scratch, tool]
                    subprocess.run(command, check=True, env=os.environ | threads | source, stdout=subprocess.DEVNULL)
                    answers, seconds = pickle.loads((folder / "answers.pickle").read_bytes())
                    names = {"table": table, "model": kind, "tool": tool, "version": versions.get(maker, commit)}
                    rows = pd.DataFrame(names | {"person": people.index}).join(
                        judged(answers, people, model, train, steps)
                    )
                    results.append(rows.assign(seconds=seconds / len(people), limit=options.seconds))
                    print(table, kind, tool, f"{rows['cost'].count()} valid, {seconds:.1f} s", file=sys.stderr)
    options.out.parent.mkdir(exist_ok=True)
    pd.concat(results).to_csv(options.out, index=False, float_format="%.7g")


if __name__ == "__main__":
    main()
