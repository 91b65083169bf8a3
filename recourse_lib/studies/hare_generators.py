"""The six generators as a notebook asks for them: their autoencoders, their own answers, and the authors' logs."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.hare import metrics
from recourse_lib.lab.grid import compute_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.lab.settings import reported
from recourse_lib.studies.hare import CELL, autoencoder_cell, start_cell
from recourse_lib.studies.hare_cohorts import CohortCell, encoded

METRICS = ["GTP", "GTD", "proximity", "sparsity", "redundancy", "violations", "success"]
LOGGED_NAMES = {"proximity_sq_l2": "squared_proximity", "sparsity_l0": "sparsity", "constraint_violation": "violations"}


def reconstruction_errors(run: Run, *, datasets: Sequence[str], generators: Sequence[str]) -> pd.DataFrame:
    """On held-out rows, for each column that an autoencoder varies: its squared error over that of the column mean."""
    pairs, rows = list(product(datasets, generators)), []
    for (dataset, name), trained in zip(pairs, compute_cells([autoencoder_cell(run, *p) for p in pairs]), strict=True):
        data = encoded(dataset)
        guesses = trained.reconstruct(data.test, data.test_labels), data.train.mean(axis=0)
        ours, means = (((each - data.test) ** 2).mean(axis=0) for each in guesses)
        varied = np.unique(trained.autoencoder.varied.column)
        rows += [(dataset, name, data.schema.names[column], ours[column] / means[column]) for column in varied]
    return pd.DataFrame(rows, columns=["dataset", "generator", "column", "error"])


def generator_experiment(run: Run, *, datasets: Sequence[str], generators: Sequence[str]) -> pd.DataFrame:
    """The ANN under the corrected protocol: one row per data set, generator and seed.

    Means are over the people who get an answer. `distinct` is the share of different answers among those.
    """
    size, rows = run.profile.hare_generators, []
    axes = list(product(datasets, generators, run.seeds(size)))
    groups = [CohortCell(dataset, "ann", seed, run.people(size)) for dataset, _, seed in axes]
    starts = compute_cells(
        [start_cell(run, group, "corrected", each[1]) for group, each in zip(groups, axes, strict=True)]
    )
    for labels, cohort, start in zip(axes, compute_cells(groups), starts, strict=True):
        people, points = cohort.people[start.found], start.points[start.found]
        each = {
            "proximity": metrics.proximity(people, points),
            "sparsity": metrics.sparsity(people, points),
            "redundancy": metrics.redundancy(cohort.model, people, points),
            "violations": metrics.constraint_violations(cohort.schema, people, points),
            "distinct": ~pd.DataFrame(points[:, ~cohort.schema.is_frozen].round(3)).duplicated(),
        }
        means = {name: np.mean(values) if len(people) else np.nan for name, values in each.items()}
        whole = {
            "success": start.found.mean(),
            "ms": 1000 * start.seconds / len(start.found),
            "people": len(start.found),
        }
        rows.append(dict(zip(["dataset", "generator", "seed"], labels, strict=True)) | whole | means)
    return pd.DataFrame(rows)


def tabulate(runs: pd.DataFrame) -> pd.DataFrame:
    """One row per cell, kind of user, protocol and metric: the mean and the population sd over the seeds.

    `success` is the share of people for whom the generator found a start. The other metrics leave the rest out.
    """
    axes = [*CELL, "protocol", "distance"]
    long = runs.assign(success=runs["found"]).melt([*axes, "found"], METRICS, "metric")
    groups = long.groupby([*axes, "metric"], sort=False)
    cells = groups.agg(mean=("value", "mean"), repeats=("value", "count"), success=("found", "mean"))
    cells = cells.assign(std=groups["value"].std(ddof=0)).reset_index()
    return cells[[*CELL, "metric", "mean", "std", "protocol", "distance", "repeats", "success"]]


def beside_the_logs(runs: pd.DataFrame) -> pd.DataFrame:
    """Our cells in the published protocol that the authors' logs have too, with their mean as `logged`."""
    logs = reported("hare_logged").query("user == 'ideal_point'").astype({"noise": str})
    logs = logs.replace({"metric": LOGGED_NAMES, "variant": {"multi_hare_bisect_winner_only": "winner_only"}})
    long = runs.query("protocol == 'published' and distance == 'far' and rounds == 0").assign(success=runs["found"])
    long = long.melt(CELL, [*METRICS, "squared_proximity"], "metric")
    ours = long.groupby([*CELL, "metric"], sort=False, as_index=False).agg(ours=("value", "mean"))
    theirs = logs.drop_duplicates([*CELL, "metric"]).replace({"noise": {"0.0": "0"}})
    return ours.merge(theirs[[*CELL, "metric", "mean", "std"]].rename(columns={"mean": "logged", "std": "logged_std"}))
