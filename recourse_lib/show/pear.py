"""PEAR's results in the layout of its authors' tables."""

import pandas as pd

METHODS = {"noiseless": "pear_nl", "logistic": "pear_l", "none": "fare"}
COLUMNS = ["table", "model", "data", "quantile", "method", "files", "validity", "cost", "cost_sd", "length", "planner"]


def pear_table(runs: pd.DataFrame) -> pd.DataFrame:
    """From one row per seed and arm. `files` counts the seeds, and `cost_sd` is that within a person."""
    rivals, wrong = runs.query("missing == 0"), runs.query("answers == 'logistic'")
    rivals = rivals.assign(table="rivals", method=rivals["answers"].map(METHODS))
    rows = pd.concat([rivals, wrong.assign(table="wrong graph", method=wrong["missing"].astype(float).astype(str))])
    rows = rows.assign(model="nn", data=rows["dataset"].replace("credit", "givemecredit"), quantile=1.0)
    # Weighted by validity, so that each person who has a plan counts once.
    weighted = rows.assign(**{name: rows[name] * rows["validity"] for name in ("cost", "length")})
    groups = weighted.groupby([*COLUMNS[:5], "planner"])
    table = groups[["cost", "length"]].sum().div(groups["validity"].sum(), axis=0)
    table = table.assign(files=groups.size(), validity=groups["validity"].mean())
    return table.assign(cost_sd=groups["cost_variance"].mean() ** 0.5).reset_index()[COLUMNS]
