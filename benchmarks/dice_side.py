"""DiCE's half of `benchmarks.dice`. It runs in DiCE's own environment, and imports nothing of this project."""

import json
import pickle
import random
import signal
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import dice_ml
import numpy as np
import pandas as pd


def _give_up(*_: Any) -> None:
    raise TimeoutError


def main(folder: Path, method: str) -> None:
    warnings.simplefilter("ignore")
    task = json.loads((folder / "task.json").read_text())
    train, people = (pd.read_csv(folder / f"{name}.csv") for name in ("train", "people"))
    data = dice_ml.Data(dataframe=train, continuous_features=task["numbers"], outcome_name=task["target"])
    model = dice_ml.Model(model=pickle.loads((folder / "model.pickle").read_bytes()), backend="sklearn")
    explainer = dice_ml.Dice(data, model, method=method)
    # Only the genetic method takes a cost. These weights on its scaled features are ours; it weighs no diversity.
    ours = {"feature_weights": dict.fromkeys(people.columns, 1.0), "diversity_weight": 0.0}
    options = {"random_seed": 0} if method == "random" else ours
    signal.signal(signal.SIGALRM, _give_up)
    random.seed(0), np.random.seed(0)  # noqa: NPY002
    rows, timeouts, started = [], 0, time.perf_counter()
    for position in range(len(people)):
        person = people.iloc[[position]]
        signal.alarm(task["patience"])
        try:
            found = explainer.generate_counterfactuals(
                person, 1, desired_class=1, features_to_vary=task["movable"], permitted_range=task["ranges"], **options
            ).cf_examples_list[0]
            answers = found.final_cfs_df if found.final_cfs_df_sparse is None else found.final_cfs_df_sparse
            rows.append(answers[people.columns].iloc[:1].set_axis([position]))
        except TimeoutError:
            timeouts += 1
        except Exception as error:
            if "No counterfactuals found" not in str(error):
                raise
        finally:
            signal.alarm(0)
    result = {"seconds": time.perf_counter() - started, "timeouts": timeouts}
    pd.concat(rows or [people[:0]]).to_csv(folder / "answers.csv")
    (folder / "result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
