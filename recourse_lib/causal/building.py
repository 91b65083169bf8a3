"""What a declared SCM and a fitted one share: the order of the nodes, and how each feature can be acted on."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.constraints import Column, Schema
from recourse_lib.constraints.inference import Inference
from recourse_lib.core import InputError, Notice, blaming, check_mapping, check_name, check_positive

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
    schema = Schema.infer(table, **constraints, detect=False)
    if dates := [column.name for column in schema.columns if column.carried]:
        raise InputError(f"The column {dates[0]!r} holds dates; as a node, turn it into numbers.")
    if bounded:
        schema = _as_the_table_shows(table, schema, constraints.get("ranges"))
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


def _as_the_table_shows(table: pd.DataFrame, schema: Schema, ranges: Any) -> Schema:
    """Actions keep away from codes, and counts whole. A fit knows no codes or dummies, so the caller is warned."""
    found = Inference(table, detect=True)
    found.freeze([column.name for column in schema.columns if column.frozen])
    found.read_numbers(None, ranges, None)
    found.read_dummies(())
    notices = [
        f"{list(group.names)} seem to be one category, and advice may set several. "
        "Make them one column, as pd.from_dummies does."
        for group in found.groups
        if not all(schema[name].frozen for name in group.names)
    ]
    columns = list(schema.columns)
    for at, seen in enumerate(found.columns.values()):
        if seen.codes:
            notices.append(
                f"{seen.name!r} seems to use {list(seen.codes)} as codes. Advice keeps to its other values, "
                "but the fit takes them as numbers; make them gaps, or give its range."
            )
        if not seen.levels:
            columns[at] = replace(columns[at], low=seen.low, high=seen.high, decimals=seen.decimals)
    for notice in notices:
        warnings.warn(notice, Notice, stacklevel=4)
    return replace(schema, columns=tuple(columns))
