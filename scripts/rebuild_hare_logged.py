"""Rebuild hare_logged.csv from the outputs that are saved in the notebook of HARE's authors.

    git clone https://github.com/rahulvigneswaran/HARE && git -C HARE checkout 6719b0e
    python scripts/rebuild_hare_logged.py HARE

The outputs have no headings. The axes below are the lists that each cell loops over; a mean and an sd alternate.
"""

import json
import re
import sys
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from recourse_lib.base.places import PARAMS

USUAL = {"dataset": "credit", "classifier": "ann", "generator": "face", "variant": "hare", "budget": 30, "noise": "0"}
USUAL |= {"gt_scale": "far", "user": "ideal_point"}
DATASETS, THREE, MAIN = ["adult", "compas", "credit"], ["wachter", "gs", "face"], ["GTP", "GTD"]
ALL = [*MAIN, "success", "constraint_violation", "redundancy", "proximity_sq_l2", "sparsity_l0"]
MODELS = {"classifier": ["ann", "linear"]}
CELLS: dict[int, dict[str, Any]] = {
    2: {"budget": [10, 70, 100, 150, 500], "dataset": ["adult", "compas", "heloc", "credit"], "metric": MAIN},
    6: {"generator": ["gs"], "variant": ["multi_hare_bisect_winner_only"], "dataset": DATASETS, "metric": ALL},
    8: {"generator": ["wachter"], "budget": range(1, 10), "dataset": DATASETS, "metric": MAIN},
    14: {"variant": ["multi_hare"], "noise": ["0.01", "0.05", "0.1", "0.2"], "dataset": DATASETS, "metric": MAIN},
    17: MODELS | {"generator": [*THREE, "cchvae", "clue", "cruds"], "variant": ["random_choice"], "metric": ALL},
    19: MODELS
    | {"generator": THREE, "variant": ["base", "hare", "multi_hare"], "user": ["linear_cost"]}
    | {"metric": ["proximity", "cost", "sparsity_l0"]},
}


def numbers(output: dict[str, Any]) -> list[float]:
    if "data" in output:
        return [float(each) for each in re.findall(r"<td>(.*?)</td>", "".join(output["data"]["text/html"]))]
    return [float(each) for each in re.findall(r"\d+\.\d*(?:e[-+]\d+)?", "".join(output["text"]))]


def main(clone: str) -> None:
    cells, rows = json.loads(Path(clone, "src", "results.ipynb").read_bytes())["cells"], []
    for at, axes in CELLS.items():
        values = numbers(cells[at]["outputs"][0])
        for labels, mean, std in zip(product(*axes.values()), values[::2], values[1::2], strict=True):
            rows.append(USUAL | dict(zip(axes, labels, strict=True)) | {"mean": mean, "std": std})
    table = pd.DataFrame(rows).query("dataset != 'heloc'")
    table = table.assign(budget=table["budget"].mask(table["variant"] == "base", 0))
    table.to_csv(PARAMS / "reported" / "hare_logged.csv", index=False, float_format="%.6f")


if __name__ == "__main__":
    main(*sys.argv[1:])
