"""A category that a table holds as dummies is one node of a fitted SCM, and dummies again in every table."""

from collections.abc import Mapping
from dataclasses import dataclass
from os.path import commonprefix

import networkx as nx
import numpy as np
import pandas as pd

from recourse_lib.base import InputError
from recourse_lib.base.schema import Column
from recourse_lib.base.schema.inference.options import Inference

NONE = "none of them"


@dataclass(frozen=True)
class Dummies:
    """The node's labels are the names of its `columns`."""

    columns: tuple[Column, ...]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def label(self, table: pd.DataFrame) -> pd.Series:
        """Missing where any of the dummies is."""
        ones = np.column_stack([column.numbers(table[column.name]) for column in self.columns])
        if (ones.sum(axis=1) > 1).any() or not np.isin(np.nan_to_num(ones), [0, 1]).all():
            raise InputError(f"{', '.join(self.names)} are one category, so at most one is 1 and the others are 0.")
        labels = np.where(ones.any(axis=1), np.take(self.names, ones.argmax(axis=1)), NONE)
        return pd.Series(labels, table.index).mask(np.isnan(ones).any(axis=1))

    def spread(self, labels: pd.Series, *, typed: bool) -> pd.DataFrame:
        ones = {c.name: c.values(labels.isin([c.name]).to_numpy(float), typed=typed) for c in self.columns}
        table = pd.DataFrame(ones, labels.index)
        return table.mask(labels.isna(), axis=0) if labels.isna().any() else table


def find_dummies(table: pd.DataFrame, graph: nx.DiGraph) -> dict[str, Dummies]:
    """By the name of their node. Columns that the graph calls cause and effect stay apart."""
    found, groups = Inference(table, detect=True), {}
    columns = dict(found.columns)
    found.read_dummies(())
    for names in (group.names for group in found.groups):
        if not any(nx.descendants(graph, name) & set(names) for name in names):
            stem = commonprefix(names).rstrip("_=.: [-")  # noqa: RUF071 (they are not paths)
            is_free = len(stem) > 1 and stem not in graph and stem not in groups
            groups[stem if is_free else "/".join(names)] = Dummies(tuple(columns[name] for name in names))
    return groups


def nodes_of(groups: Mapping[str, Dummies]) -> dict[str, str]:
    """From each dummy to its category's node."""
    return {dummy: name for name, group in groups.items() for dummy in group.names}


def folded(table: pd.DataFrame, groups: Mapping[str, Dummies]) -> pd.DataFrame:
    """With a column for each category."""
    return table.assign(**{name: group.label(table) for name, group in groups.items()})
