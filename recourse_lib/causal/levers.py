"""What a declared SCM and a fitted one share: the order of the nodes, and how each feature can be acted on."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.causal.scm import Lever
from recourse_lib.core.column import Column
from recourse_lib.core.errors import InputError, check_mapping, check_name, check_positive
from recourse_lib.core.schema import Schema

STEPS_PER_SD = 10


def causal_order(parents: Mapping[str, Iterable[str]], target: str) -> list[str]:
    """Parents before their children, and otherwise as they were given."""
    for name, own in parents.items():
        for parent in own:
            try:
                check_name("parent", parent, parents)
            except InputError as error:
                raise InputError(f"In the node {name!r}: {error}") from None
    if not list(parents[check_name("target", target, parents)]):
        raise InputError(f"The target {target!r} has no parent, so nothing could improve it.")
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        raise InputError(f"The graph has a cycle: {' → '.join(error.args[1])}.") from None


def make_levers(
    table: pd.DataFrame, *, bounded: bool, costs: Any, steps: Any, **constraints: Any
) -> tuple[Schema, dict[str, Lever]]:
    """A lever for each column of features. Unless `bounded`, only `ranges` limit a number.

    By default a step is about a tenth of a standard deviation, and a standard deviation costs about 1. So does a
    change of a category or of a 0-1 feature.
    """
    schema = Schema.infer(table, **constraints)
    given = {"costs": check_mapping("costs", costs), "steps": check_mapping("steps", steps)}
    for role, mapping in given.items():
        for name, value in mapping.items():
            check_positive(f"{role}[{check_name('feature', name, schema.names)!r}]", value)

    def lever(column: Column) -> Lever:
        name, rules = column.name, (column.frozen, column.direction)
        if column.levels:
            return Lever(1, 0, len(column.levels) - 1, given["costs"].get(name, 1), True, *rules, nominal=True)
        binary = bool(table[name].dropna().isin([0, 1]).all())
        spread = 1.0 if binary else float(table[name].std()) or 1.0
        step = float(
            given["steps"].get(name, max(10 ** np.round(np.log10(spread / STEPS_PER_SD)), column.decimals == 0))
        )
        limited = bounded or binary or name in (constraints.get("ranges") or {})
        low, high = (column.low, column.high) if limited else (-np.inf, np.inf)
        weight = given["costs"].get(name, float(f"{1 / spread:.2g}"))
        return Lever(step, low, high, weight, column.decimals == 0 and step % 1 == 0, *rules)

    return schema, {column.name: lever(column) for column in schema.columns}
