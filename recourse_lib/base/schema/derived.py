"""A column that follows from others by a formula. Advice sets its inputs, and never the column itself."""

import ast
from collections.abc import Sequence
from graphlib import TopologicalSorter

import numpy as np

from recourse_lib.base import Bools, Floats
from recourse_lib.base.schema.column import Column
from recourse_lib.base.schema.rules import Rule


class Derived:
    """Column `at` of the `columns`. Its `rule` says that it agrees with its formula, up to its rounding."""

    def __init__(self, at: int, columns: Sequence[Column]) -> None:
        column = columns[at]
        self.at, self.decimals, half = at, column.decimals, 0.5001 * 10.0**-column.decimals
        self.rule = Rule(f"-{half} <= ({column.formula}) - `{column.name}` <= {half}", columns, inferred=True)
        (self._formula,) = (node.left for node in ast.iter_child_nodes(self.rule.tree) if isinstance(node, ast.BinOp))
        self.inputs = self.rule.columns_in(self._formula)

    def values(self, rows: Floats) -> Floats:
        """(n, d) → (n,). Not finite where the formula divides by 0."""
        return np.round(self.rule.value(self._formula, rows), self.decimals) + 0.0


def in_order(columns: Sequence[Column]) -> list[Derived]:
    """Each after those that it is computed from."""
    derived = {at: Derived(at, columns) for at, column in enumerate(columns) if column.formula}
    order = TopologicalSorter({at: each.inputs for at, each in derived.items()}).static_order()
    return [derived[at] for at in order if at in derived]


def derive(derived: Sequence[Derived], rows: Floats, own: Floats, unknown: Bools | bool) -> Floats:
    """The rows with each derived value computed anew where an input differs from `own`. A gap stays a gap."""
    if not derived:
        return rows
    flat = rows.reshape(-1, rows.shape[-1]).copy()
    own, unknown = np.broadcast_to(own, flat.shape), np.broadcast_to(unknown, flat.shape)
    for each in derived:
        follows = (flat[:, each.inputs] != own[:, each.inputs]).any(axis=1) & ~unknown[:, each.at]
        flat[:, each.at] = np.where(follows, each.values(flat), own[:, each.at])
    return flat.reshape(rows.shape)
