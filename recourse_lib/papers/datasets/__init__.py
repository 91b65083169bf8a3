"""Adult, COMPAS and Give Me Some Credit, as the CARLA benchmark prepares them. See docs/data.md."""

import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Notice, check_name
from recourse_lib.base.schema import Schema
from recourse_lib.papers.datasets.everyday import CAPTIONS, CONSTRAINTS

SPLIT_SEED = 0  # the benchmark's split had no seed; this one was fixed before any result was seen
TRAIN_SHARE = 0.75


@dataclass(frozen=True)
class _Layout:
    """`numeric`, then `binary`, give the model's column order."""

    target: str
    numeric: tuple[str, ...]
    binary: tuple[str, ...]
    frozen: tuple[str, ...]


LAYOUTS = {
    "adult": _Layout(
        target="income",
        numeric=("age", "fnlwgt", "education-num", "capital-gain", "hours-per-week", "capital-loss"),
        binary=("marital-status", "native-country", "occupation", "race", "relationship", "sex", "workclass"),
        frozen=("age", "fnlwgt", "native-country", "race", "relationship", "sex"),
    ),
    "compas": _Layout(
        target="score",
        numeric=("age", "two_year_recid", "priors_count", "length_of_stay"),
        binary=("c_charge_degree", "race", "sex"),
        frozen=("age", "race", "sex"),
    ),
    "credit": _Layout(
        target="SeriousDlqin2yrs",
        numeric=(
            "RevolvingUtilizationOfUnsecuredLines",
            "age",
            "NumberOfTime30-59DaysPastDueNotWorse",
            "DebtRatio",
            "MonthlyIncome",
            "NumberOfOpenCreditLinesAndLoans",
            "NumberOfTimes90DaysLate",
            "NumberRealEstateLoansOrLines",
            "NumberOfTime60-89DaysPastDueNotWorse",
            "NumberOfDependents",
        ),
        binary=(),
        frozen=("age", "NumberOfDependents"),
    ),
}


@dataclass(frozen=True, repr=False)
class Dataset:
    """`train` and `test` hold the features in their own units, then the column `target`, where 1 is favourable."""

    train: pd.DataFrame
    test: pd.DataFrame
    target: str
    schema: Schema

    def __repr__(self) -> str:
        return f"<Dataset: {len(self.train):,} train and {len(self.test):,} test rows, target {self.target!r}>"


def load_dataset(name: str) -> Dataset:
    """A table of HARE (Kancheti et al., 2025), as the CARLA benchmark prepares it.

    Parameters
    ----------
    name : "adult", "compas" or "credit".

    Returns
    -------
    Dataset : `train`, `test`, `target`, and a `schema` with the whole table's ranges.

    Examples
    --------
    >>> len(rl.load_dataset("compas").train)
    4629
    """
    layout = LAYOUTS[check_name("data set", name, LAYOUTS)]
    table = pd.read_csv(Path(__file__).parent / "tables" / f"{name}.csv.gz")
    return split(table, layout.target, _schema(table, layout, {"detect": False}))


def split(table: pd.DataFrame, target: str, schema: Schema) -> Dataset:
    shuffled = table[[*schema.names, target]].iloc[np.random.default_rng(SPLIT_SEED).permutation(len(table))]
    training_rows = int(TRAIN_SHARE * len(table))
    return Dataset(shuffled.iloc[:training_rows], shuffled.iloc[training_rows:], target, schema)


def everyday_schema(name: str) -> Schema:
    """With constraints that a person would accept, where the paper's only freeze some features."""
    data = load_dataset(name)
    with warnings.catch_warnings(action="ignore", category=Notice):
        return _schema(pd.concat([data.train, data.test]), LAYOUTS[name], CONSTRAINTS[name])


def _schema(table: pd.DataFrame, layout: _Layout, options: dict[str, Any]) -> Schema:
    options = options | {"frozen": [*layout.frozen, *options.get("frozen", [])]}
    schema = Schema.infer(table[[*layout.numeric, *layout.binary]], **options)
    return replace(schema, columns=tuple(replace(each, caption=CAPTIONS.get(each.name)) for each in schema.columns))
