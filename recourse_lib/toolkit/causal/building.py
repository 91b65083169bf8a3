"""How each feature of a declared or a fitted SCM can be acted on."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import InputError, Notice, check_mapping, check_positive
from recourse_lib.base.schema import Column, Schema
from recourse_lib.base.schema.inference.options import Inference
from recourse_lib.base.schema.inference.outliers import without_outliers
from recourse_lib.base.schema.inference.summary import summary

STEPS_PER_SD = 10


def action_schema(
    table: pd.DataFrame, *, bounded: bool, costs: Any, steps: Any, changeable: Any = (), **constraints: Any
) -> Schema:
    """How each column of features can be acted on. Unless `bounded`, only `ranges` limit a number.

    By default a step is about a tenth of a standard deviation, and a standard deviation costs about 1. So does a
    change of a category or of a 0-1 feature.
    """
    schema = Schema.infer(table, **constraints, detect=False)
    if dates := [column.name for column in schema.columns if column.carried]:
        raise InputError(f"The column {dates[0]!r} holds dates; as a node, turn it into numbers.")
    grids: dict[str, float] = {}
    if bounded:
        schema, grids = _as_the_table_shows(table, schema, changeable, constraints.get("ranges"))
    costs, steps = check_mapping("costs", costs), check_mapping("steps", steps)
    for role, mapping in [("costs", costs), ("steps", steps)]:
        for name, value in mapping.items():
            check_positive(f"{role}[{schema[name].name!r}]", value)

    def stepped(column: Column) -> Column:
        if column.levels:
            return column.stepped(1, costs.get(column.name, 1))
        binary = bool(table[name := column.name].dropna().isin([0, 1]).all())
        usual = table[name].dropna().to_numpy(float)
        spread = 1.0 if binary else float(pd.Series(without_outliers(usual) if bounded else usual).std()) or 1.0
        if not (bounded or binary or name in (constraints.get("ranges") or {})):
            column = replace(column, low=-np.inf, high=np.inf)
        usual_step = max(10.0 ** round(np.log10(spread / STEPS_PER_SD)), float(column.decimals == 0))
        if spacing := grids.get(name):
            usual_step = spacing * max(1, round(usual_step / spacing))
        return column.stepped(float(steps.get(name, usual_step)), costs.get(name, float(f"{1 / spread:.2g}")))

    return Schema(tuple(map(stepped, schema.columns)), assumed=schema.assumed)


def _as_the_table_shows(
    table: pd.DataFrame, schema: Schema, changeable: Any, ranges: Any
) -> tuple[Schema, dict[str, float]]:
    """Actions leave traits alone, and keep away from codes and outliers. Also the spacing of each number's grid."""
    found = Inference(table, detect=True)
    frozen, directed = ([c.name for c in schema.columns if getattr(c, role)] for role in ("frozen", "direction"))
    found.freeze(frozen, changeable, directed)
    found.read_numbers(None, ranges, None)
    assumed, columns = tuple(found.assumed), []
    for given, seen in zip(schema.columns, found.columns.values(), strict=True):
        column = replace(given, low=seen.low, high=seen.high, decimals=seen.decimals)
        columns.append(replace(column, frozen=seen.frozen, direction=given.direction or seen.direction))
    schema = replace(schema, columns=tuple(columns), assumed=assumed)
    notices = [summary(schema.changeable, assumed)] if assumed else []
    notices += [
        f"The fit takes the codes of {each.names[0]!r} as numbers; make them gaps, or give its range."
        for each in assumed
        if each.kind == "codes"
    ]
    if notices:
        warnings.warn("\n".join(notices), Notice, stacklevel=4)
    return schema, {column.name: column.stride for column in found.columns.values()}
