"""`rl.advise` beside DiCE, on Adult with all its levels: the same models, people, constraints and cost.

    python -m benchmarks.dice [--people N] [--patience SECONDS]

It installs dice-ml in a temporary environment, and downloads Adult's raw rows as `scripts/prepare_data.py` does.
"""

import argparse
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
import venv
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import recourse_lib as rl
from scripts.prepare_data import WHEELS, adult_with_all_levels, download

DICE = "dice-ml==0.12"
FROZEN = ["age", "native-country", "race", "relationship", "sex"]
RANGES = {"hours-per-week": (10, 80)}
MODELS = {
    "logistic regression": LogisticRegression(max_iter=1000),
    "forest": RandomForestClassifier(100, random_state=0),
    "boosted trees": HistGradientBoostingClassifier(random_state=0),
}


def install_dice(folder: Path) -> Path:
    """With this environment's scikit-learn, so that it can load the very same models. DiCE was written for pandas 2."""
    venv.create(folder, with_pip=True)
    same = [f"{name}=={version(name)}" for name in ("scikit-learn", "numpy")]
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "-q", DICE, "pandas<3", *same], check=True)
    return folder / "bin/python"


def measure(answers: pd.DataFrame, people: pd.DataFrame, model: Any, train: pd.DataFrame) -> dict[str, float]:
    """By plain pandas, for both tools. An answer is invalid if the model rejects it or it breaks a constraint."""
    before, numbers = people.loc[answers.index], train.select_dtypes("number")
    changed = answers != before
    low, high = numbers.min(), numbers.max()
    cost = ((answers[numbers.columns] - before[numbers.columns]).abs() / (high - low)).sum(axis=1)
    cost += changed.drop(columns=numbers.columns).sum(axis=1)
    valid = (model.predict(answers) == 1) & ~changed[FROZEN].any(axis=1) if len(answers) else np.zeros(0, dtype=bool)
    for name in numbers.columns:
        valid &= ~changed[name] | (
            answers[name].between(*RANGES.get(name, (low[name], high[name]))) & (answers[name] % 1 == 0)
        )
    medians = {"median cost": cost[valid].median(), "median changes": changed[valid].sum(axis=1).median()}
    return {"valid": valid.sum(), "invalid": (~valid).sum(), **medians}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--patience", type=int, default=10, help="seconds that DiCE gets for one person")
    options, rows = parser.parse_args(), []
    threadpool_limits(1)
    one_thread = os.environ | dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1") | {"TQDM_DISABLE": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        python = install_dice(folder / "environment")
        table = adult_with_all_levels(download(next(iter(WHEELS)), folder)).drop(columns="fnlwgt")
        table = table.sample(frac=1, random_state=0).reset_index(drop=True)
        train, test = table[: 3 * len(table) // 4], table[3 * len(table) // 4 :].drop(columns="income")
        features = train.drop(columns="income")
        numbers = list(features.select_dtypes("number").columns)
        task = {"numbers": numbers, "target": "income", "ranges": RANGES, "patience": options.patience}
        (folder / "task.json").write_text(json.dumps(task | {"movable": list(features.columns.drop(FROZEN))}))
        train.to_csv(folder / "train.csv", index=False)
        for name, classifier in MODELS.items():
            one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
            model = make_pipeline(make_column_transformer((StandardScaler(), numbers), remainder=one_hot), classifier)
            model.fit(features, train["income"])
            people = test[model.predict(test) == 0][: options.people].reset_index(drop=True)
            started = time.perf_counter()
            advice = rl.advise(model, people, rl.Schema.infer(features, frozen=FROZEN, ranges=RANGES))
            results = {"advise": (advice.targets[advice.status == "found"], {"seconds": time.perf_counter() - started})}
            people.to_csv(folder / "people.csv", index=False)
            (folder / "model.pickle").write_bytes(pickle.dumps(model))
            for method in ("random", "genetic"):
                command = [str(python), "-P", str(Path(__file__).with_name("dice_side.py")), scratch, method]
                subprocess.run(command, check=True, env=one_thread, stdout=subprocess.DEVNULL)
                answers = pd.read_csv(folder / "answers.csv", index_col=0)
                results[f"DiCE {method}"] = answers, json.loads((folder / "result.json").read_text())
            for tool, (answers, times) in results.items():
                rows.append({"model": name, "tool": tool, **measure(answers, people, model, features), **times})
                print(rows[-1], file=sys.stderr)
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.3f}".format, na_rep=""))


if __name__ == "__main__":
    main()
