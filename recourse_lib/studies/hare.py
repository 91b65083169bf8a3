"""HARE's experiments as a notebook asks for them: axes in, a tidy table out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from recourse_lib.core.arrays import Floats
from recourse_lib.core.network import Network
from recourse_lib.core.protocols import PROTOCOLS
from recourse_lib.core.schema import Schema
from recourse_lib.generators.latent.kinds import LATENT
from recourse_lib.lab.claims import Check
from recourse_lib.lab.grid import compute_cell, compute_cells
from recourse_lib.lab.parameters import Run
from recourse_lib.lab.settings import Size, hare_settings, reported
from recourse_lib.studies.hare_cells import Arm, TrialCell
from recourse_lib.studies.hare_cohorts import Cohort, CohortCell, TastesCell
from recourse_lib.studies.hare_generator_cells import AutoencoderCell, StartCell

CELL = ["dataset", "classifier", "generator", "variant", "budget", "noise"]
EXAMPLE_CHOICES = 8


@dataclass(frozen=True)
class Example:
    """One rejected person, encoded, with Wachter's advice and a simulated user's tastes."""

    model: Network
    schema: Schema
    person: Floats
    start: Floats
    ideal: Floats
    weights: Floats


def cohort(run: Run, dataset: str, people: int) -> Cohort:
    """The ANN of the first repeat, and the people whom it rejects."""
    return compute_cell(CohortCell(dataset, "ann", run["seed"], people))


def example(run: Run, dataset: str) -> Example:
    """The first person of that cohort who has both a start and an ideal, under the corrected protocol."""
    cell = CohortCell(dataset, "ann", run["seed"], EXAMPLE_CHOICES)
    group, tastes, starts = map(
        compute_cell, [cell, TastesCell(cell, "corrected"), StartCell(cell, "corrected", "wachter")]
    )
    first = np.flatnonzero(tastes.has_ideal & starts.found)[0]
    rows = (group.people, starts.points, tastes.ideals, tastes.weights)
    return Example(group.model, group.schema, *(each[first] for each in rows))


def autoencoder_cell(run: Run, dataset: str, generator: str) -> AutoencoderCell:
    """One for each table, which all repeats share."""
    steps = run.profile.autoencoder_steps
    return AutoencoderCell(
        dataset, generator, run["seed"], min(steps, run.profile.cruds_steps) if generator == "cruds" else steps
    )


def start_cell(run: Run, group: CohortCell, protocol: str, generator: str) -> StartCell:
    """Only Growing Spheres and FACE differ between the protocols."""
    autoencoder = autoencoder_cell(run, group.dataset, generator) if generator in LATENT else None
    return StartCell(group, protocol if generator in ("gs", "face") else "corrected", generator, autoencoder)


def experiment(
    run: Run,
    *,
    user: str,
    datasets: Sequence[str],
    classifiers: Sequence[str],
    generators: Sequence[str],
    arms: Sequence[Arm],
    protocols: Sequence[str] = PROTOCOLS,
    distances: Sequence[str] = ("far",),
    size: Size | None = None,
) -> pd.DataFrame:
    """One row per combination of the axes and seed, with the mean of every metric over its simulated users."""
    cells, labels, size = [], [], size or run.profile.hare
    axes = product(protocols, datasets, classifiers, generators, arms, distances, run.seeds(size))
    for protocol, dataset, classifier, generator, arm, distance, seed in axes:
        group = CohortCell(dataset, classifier, seed, run.people(size))
        tastes, start = TastesCell(group, protocol, distance), start_cell(run, group, protocol, generator)
        cells.append(TrialCell(group, tastes, start, user, arm))
        row = (dataset, classifier, generator, arm.variant, arm.budget, str(arm.noise))
        labels.append((protocol, *row, arm.rounds, distance, seed))
    names = ["protocol", *CELL, "rounds", "distance", "seed"]
    return pd.DataFrame(labels, columns=names).join(pd.DataFrame(compute_cells(cells)))


def beside_the_paper(runs: pd.DataFrame, table: int) -> pd.DataFrame:
    """Every cell of one of the paper's tables, under each protocol: our mean and population sd, and the paper's."""
    paper = reported("hare_tables").query("table == @table").rename(columns={"mean": "paper", "std": "paper_std"})
    long = runs.melt(["protocol", *CELL, "success"], list(paper["metric"].unique()), "metric")
    groups = long.groupby(["protocol", *CELL, "metric"], sort=False)
    ours = groups.agg(mean=("value", "mean"), repeats=("value", "count"), success=("success", "mean"))
    cells = paper.merge(ours.assign(std=groups["value"].std(ddof=0)).reset_index(), on=[*CELL, "metric"])
    return cells[["table", *CELL, "metric", "mean", "std", "protocol", "repeats", "success", "paper", "paper_std"]]


def errors_against_paper(cells: pd.DataFrame) -> pd.DataFrame:
    """The cells of the published protocol, with their absolute `error` and whether it is `within` tolerance."""
    published = cells.query("protocol == 'published'")
    error = (published["mean"] - published["paper"]).abs()
    allowed = published["paper_std"].clip(lower=hare_settings().tolerances.cell_error)
    return published.assign(error=error, within=error <= allowed)


def accuracy_checks(cells: pd.DataFrame) -> list[Check]:
    errors, limits = errors_against_paper(cells), hare_settings().tolerances
    return [
        Check("mean error", errors["error"].mean(skipna=False), limits.mean_error),
        Check("cells in tolerance", errors["within"].mean(), limits.share_of_cells, at_least=True),
    ]


def describe_size(runs: pd.DataFrame) -> str:
    """The size of the experiment in words, with everyone whom the means leave out."""
    success = runs.groupby(["dataset", "classifier", "generator", "protocol"])["success"].mean()
    each = f"{seeds} seeds, each" if (seeds := runs["seed"].nunique()) > 1 else "One seed,"
    text = (
        f"{each} with a newly trained model and up to {runs['people'].max()} simulated "
        f"users. As in the paper, means leave out the users who have no starting advice or no ideal: "
        f"{1 - runs['success'].mean():.1%} of all"
    )
    if success.min() == 1:
        return f"{text}."
    dataset, _, generator, _ = success.idxmin()
    empty = (runs["success"] == 0).sum()
    note = f" In {empty} of {len(runs)} runs that is everyone." if empty else ""
    return f"{text}, and at most {1 - success.min():.0%} ({generator} on {dataset}).{note}"


def describe_errors(cells: pd.DataFrame) -> str:
    errors = errors_against_paper(cells)
    worst = errors.loc[errors["error"].idxmax()]
    arm = "base" if worst.variant == "base" else f"{worst.variant}, budget {worst.budget}, noise {worst.noise}"
    return (
        f"Under the published protocol the mean absolute error is {errors['error'].mean():.3f}, and "
        f"{errors['within'].sum()} of {len(errors)} cells are within {hare_settings().tolerances.cell_error:g} or the "
        f"paper's own sd. The largest miss is {worst.metric} on {worst.dataset} ({worst.classifier}, "
        f"{worst.generator}, {arm}): {worst['mean']:.2f} against {worst.paper:.2f} ± {worst.paper_std:.2f}."
    )


def mean_by_arm(cells: pd.DataFrame, metric: str, arm: list[str]) -> pd.DataFrame:
    """The mean of a metric over data sets and generators: the paper's, and ours under each protocol."""
    own = cells[cells["metric"] == metric]
    ours = own.pivot_table("mean", index=arm, columns="protocol")
    return ours.assign(paper=own.groupby(arm)["paper"].mean())[["paper", *PROTOCOLS]].rename_axis(columns=None)


def gain_over_base(runs: pd.DataFrame, metric: str, arm: str) -> pd.Series:
    """The base advice's metric minus that of the one arm that the query `arm` selects, for the same users."""
    paired = runs.set_index(["protocol", "dataset", "classifier", "generator", "seed"])
    base = paired.query("variant == 'base'")[metric]
    return base - paired.query(arm)[metric].reindex(base.index)
