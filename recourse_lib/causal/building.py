"""What a declared SCM and a fitted one share: the order of the nodes, and how each feature can be acted on."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.constraints import Column, Schema
from recourse_lib.core import InputError, blaming, check_mapping, check_name, check_positive

STEPS_PER_SD = 10


def causal_order(parents: Mapping[str, Iterable[str]], target: str) -> list[str]:
    """Parents before their children, and otherwise as they were given."""
    for name, own in parents.items():
        for parent in own:
            with blaming(f"In the node {name!r}"):
                check_name("parent", parent, parents)
    if not list(parents[check_name("target", target, parents)]):
        raise InputError(f"The target {target!r} has no parent, so nothing could improve it.")
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        raise InputError(f"The graph has a cycle: {' → '.join(error.args[1])}.") from None


def action_schema(table: pd.DataFrame, *, bounded: bool, costs: Any, steps: Any, **constraints: Any) -> Schema:
    """How each column of features can be acted on. Unless `bounded`, only `ranges` limit a number.

    By default a step is about a tenth of a standard deviation, and a standard deviation costs about 1. So does a
    change of a category or of a 0-1 feature.
    """
    schema = Schema.infer(table, **constraints)
    costs, steps = check_mapping("costs", costs), check_mapping("steps", steps)
    for role, mapping in [("costs", costs), ("steps", steps)]:
        for name, value in mapping.items():
            check_positive(f"{role}[{schema[name].name!r}]", value)

    def stepped(column: Column) -> Column:
        if column.levels:
            return column.stepped(1, costs.get(column.name, 1))
        binary = bool(table[name := column.name].dropna().isin([0, 1]).all())
        spread = 1.0 if binary else float(table[name].std()) or 1.0
        if not (bounded or binary or name in (constraints.get("ranges") or {})):
            column = replace(column, low=-np.inf, high=np.inf)
        usual_step = max(10 ** np.round(np.log10(spread / STEPS_PER_SD)), column.decimals == 0)
        return column.stepped(float(steps.get(name, usual_step)), costs.get(name, float(f"{1 / spread:.2g}")))

    return Schema(tuple(map(stepped, schema.columns)))
