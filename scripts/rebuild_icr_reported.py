"""Rebuild the ICR study's numbers from the runs that are stored in its repository.

    git clone https://github.com/zoetzikra/FACT-UvA-2024 study && git -C study checkout 44c7a29
    python scripts/rebuild_icr_reported.py study

It writes the study's rows of icr_figures.csv, and its training rows. icr_tables.csv is as printed, so that is only
checked: each stored run is put under the shift that its folder names, which shows how Table 4's headings are rotated.
"""

import json
import re
import sys
from pathlib import Path

import pandas as pd

from recourse_lib.base.places import PARAMS
from recourse_lib.lab import stored_table
from recourse_lib.studies.icr.misses import STUDY_ROWS

SCMS = {"3var-c": "3var-causal", "3var-nc": "3var-noncausal"}
CLASSIFIERS = {"MLP": "mlp", "SVC": "svm", "rf": "forest"}
METHODS = {
    "counterfactual-individualized": "ce",
    "acceptance-individualized": "ind-cr",
    "acceptance-subpopulation": "sub-cr",
    "improvement-individualized": "ind-icr",
    "improvement-subpopulation": "sub-icr",
}
METRICS = {"eta_obs_individualized": "eta_obs_ind", "eta_obs_refits_batch0_mean": "eta_refit"}
SHIFTS = {"mean0.0-var0.5": "spread", "mean0.5-var1.0": "mean", "mean0.5-var0.5": "both"}
LAST_DIGIT = 0.01  # some cells of Tables 9 and 10 are cut off, not rounded


def setup_of(run: Path) -> dict[str, object]:
    setup = json.loads((run / "problem_setup.json").read_bytes())
    classifier = CLASSIFIERS.get(setup["model_type"], setup["model_type"])
    return {"scm": setup["scm_name"], "classifier": classifier, "first_seed": setup["seed"]}


def mean_cost(folder: Path) -> float:
    advised = json.loads((folder / "stats.json").read_bytes())["recourse_recommended_ixs"]
    return pd.read_csv(folder / "costss.csv", index_col="ix").loc[advised, "intv_cost"].mean()


def figures(results: Path) -> pd.DataFrame:
    tables = []
    for path in sorted(
        [*results.glob("reproduction*/*/N*/result_raw.csv"), *results.glob("3var*/*/N*/result_raw.csv")]
    ):
        table, scm = pd.read_csv(path).rename(columns=METRICS), path.parents[1].name
        table = table[(folders := table["t_type"] + "-" + table["r_type"]).isin(METHODS)]
        folders = folders[table.index]
        # This file's own column of costs is out of step with its rows.
        table["cost"] = [
            mean_cost(path.parent / str(n) / own) for n, own in zip(table["iteration"], folders, strict=True)
        ]
        method = folders.map(METHODS)
        tables.append(
            table.assign(scm=SCMS.get(scm, scm), method=method, confidence=table["gamma"].mask(method == "ce"))
        )
    groups = pd.concat(tables).groupby(["scm", "method", "confidence"], dropna=False)
    means = groups[["gamma_obs", "eta_obs", *METRICS.values(), "cost"]].mean()
    spreads = {"cost_sd": groups["cost"].std(), "gamma_sd": groups["gamma_obs"].std(), "repeats": groups.size()}
    return means.assign(**spreads, source="study").round(3).reset_index()


def tables(results: Path) -> pd.DataFrame:
    rows = []
    for run in [*results.glob("classifier/*gam0.95*"), *results.glob("genetic/*/*gam0.95*")]:
        selection = {"nsga3": "nsga-iii"}.get(run.parent.name, "nsga-ii")
        numbers = (3, 7, 8) if run.parent.name == "classifier" else (5, 9, 10)
        for folder, method in METHODS.items():
            labels = setup_of(run) | {"method": method, "selection": selection}
            for path in run.glob(f"*/{folder}/stats.json"):
                stats = pd.Series(json.loads(path.read_bytes())).rename(METRICS)[["gamma_obs", "eta_obs", "eta_refit"]]
                rows += [labels | {"table": n, "shift": "", "stored": v} for n, v in zip(numbers, stats, strict=True)]
            for path in run.glob(f"*/robustness/*-{folder}-*/stats_shift.json") if 3 in numbers else ():
                if shift := SHIFTS.get(re.sub(r".*-x\d-", "", path.parent.name)):
                    rows.append(labels | {"table": 4, "shift": shift, "stored": json.loads(path.read_bytes())["inv"]})
    keys = ["table", "method", "classifier", "selection", "shift"]
    stored = pd.DataFrame(rows).groupby(keys, as_index=False)["stored"].mean()
    return stored_table("reported/icr_tables").fillna({"shift": ""}).merge(stored, "left", keys)


def training_rows(results: Path) -> pd.DataFrame:
    """Every classifier had the same ones."""
    parts: dict[tuple[object, int], pd.DataFrame] = {}
    for run in [*results.glob("classifier/*gam0.95*"), *results.glob("3var*/*/*gam0.95*")]:
        for path in run.glob("*/X_train.csv"):
            table = pd.read_csv(path, index_col=0).assign(y=pd.read_csv(path.with_name("y_train.csv"))["y"].astype(int))
            key = (setup := setup_of(run))["scm"], int(str(setup["first_seed"])) + int(path.parent.name)
            pd.testing.assert_frame_equal(parts.setdefault(key, table), table)
    return pd.concat(parts, names=["scm", "seed", "row"]).sort_index().droplevel("row")


def main(clone: str) -> int:
    results, old = Path(clone, "results"), stored_table("reported/icr_figures")
    rebuilt = pd.concat([old[old["source"] != "study"], figures(results)])
    rebuilt = rebuilt.sort_values(["scm", "method", "confidence", "source"])
    rebuilt.to_csv(PARAMS / "reported" / "icr_figures.csv", index=False)
    training_rows(results).to_csv(STUDY_ROWS, compression={"method": "gzip", "mtime": 0})
    cells = tables(results)
    apart = cells[~((cells["stored"] - cells["mean"]).abs() <= LAST_DIGIT)]
    print(f"{len(cells) - len(apart)} of {len(cells)} printed cells are the means of the stored runs, to {LAST_DIGIT}.")
    print(apart.to_string() * bool(len(apart)))
    return int(bool(len(apart)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
