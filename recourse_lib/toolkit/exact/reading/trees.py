"""An ensemble of decision trees as flat arrays, whichever library grew it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from recourse_lib.base import Bools, Floats, Ints

CODES = 1 << 32  # more than any category has


@dataclass(frozen=True)
class Tree:
    """Arrays over the nodes, the root first. A leaf has no `left` child, which is −1.

    A node sends a value left if it is at most the `threshold`. One that has `codes` tests for those levels instead.
    """

    left: Any
    right: Any
    column: Any  # of the estimator's input
    threshold: Any
    missing_left: Any
    values: Floats  # (nodes, outputs): what a leaf adds
    codes: dict[int, Iterable[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Ensemble:
    trees: Sequence[Tree]
    single: bool = False  # it compares in single precision
    codes_left: bool = True  # where a node's codes go
    zero_is_missing: bool = False

    @cached_property
    def roots(self) -> Ints:
        return np.cumsum([0, *(len(tree.left) for tree in self.trees)])[:-1]

    def _joined(self, name: str, dtype: type) -> Any:
        return np.concatenate([np.empty(0, dtype), *(np.asarray(getattr(tree, name), dtype) for tree in self.trees)])

    @cached_property
    def children(self) -> Ints:
        """(2, nodes): left, then right; −1 at a leaf."""
        own = np.array([self._joined("left", int), self._joined("right", int)])
        return np.where(own[0] < 0, -1, own + np.repeat(self.roots, [len(tree.left) for tree in self.trees]))

    @cached_property
    def values(self) -> Floats:
        return np.concatenate([tree.values for tree in self.trees])

    @cached_property
    def _tests(self) -> tuple[Floats, Ints, Ints]:
        """The distinct tests (column, threshold, missing left, set of codes or 0); each node's; the sets' members."""
        sets, members = np.zeros(self.children.shape[1]), list[int]()
        for root, tree in zip(self.roots.tolist(), self.trees, strict=True):
            for node, codes in tree.codes.items():
                sets[root + node] = root + node + 1
                members += [(root + node + 1) * CODES + int(code) for code in codes]
        tests = np.column_stack(
            [*(self._joined(name, float) for name in ("column", "threshold", "missing_left")), sets]
        )
        tests[sets > 0, 1] = np.inf
        splits, of_node = self.children[0] >= 0, np.full(len(sets), -1)
        tests, inverse = np.unique(tests[splits], axis=0, return_inverse=True)
        of_node[splits] = inverse.ravel()  # NumPy 2.0.0 gives a column
        return tests, of_node, np.array(members, dtype=np.int64)

    @property
    def test_of(self) -> Ints:
        return self._tests[1]

    @property
    def columns(self) -> Ints:
        """Of each distinct test."""
        return self._tests[0][:, 0].astype(np.int64)

    @property
    def cuts(self) -> tuple[Ints, Floats]:
        """Every column and value at which some test turns: a value up to it goes one way, and a higher the other."""
        columns, thresholds = self.columns, self._tests[0][:, 1]
        for around_zero in (0, -np.finfo(np.float32).tiny) if self.zero_is_missing else ():
            used = np.unique(columns)
            columns, thresholds = np.append(columns, used), np.append(thresholds, np.full(len(used), around_zero))
        return columns, thresholds

    def as_compared(self, inputs: Floats) -> Floats:
        return inputs.astype(np.float32).astype(float) if self.single else inputs

    def goes_left(self, tests: Ints, values: Floats) -> Bools:
        """`values` (..., tests) are those of each test's column."""
        _, threshold, missing_left, sets = self._tests[0][tests].T
        left = (values := self.as_compared(values)) <= threshold
        if (coded := sets > 0).any():
            keys = sets[coded].astype(np.int64) * CODES + np.nan_to_num(values[..., coded]).astype(np.int64)
            left[..., coded] = np.isin(keys, self._tests[2]) == self.codes_left
        return np.where(np.isnan(values) | (self.zero_is_missing & (values == 0)), missing_left > 0, left)

    def outputs(self, inputs: Floats) -> Floats:
        """(rows, columns) → (rows, outputs)."""
        nodes, rows = np.tile(self.roots, len(inputs)), np.arange(len(inputs)).repeat(len(self.roots))
        while len(moving := np.flatnonzero(self.test_of[nodes] >= 0)):
            tests = self.test_of[nodes[moving]]
            left = self.goes_left(tests, inputs[rows[moving], self.columns[tests]])
            nodes[moving] = self.children[1 - left, nodes[moving]]
        return self.values[nodes].reshape(len(inputs), len(self.roots), -1).sum(axis=1)
