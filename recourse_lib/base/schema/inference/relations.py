"""All that a table shows about how its columns hang together, as formulas and rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, compress
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, stream
from recourse_lib.base.schema.column import Column
from recourse_lib.base.schema.inference import FEWEST_ROWS, evidence_needed, pairs, quoted
from recourse_lib.base.schema.inference.dummies import OneHot
from recourse_lib.base.schema.inference.formulas import Formulas
from recourse_lib.base.schema.inference.orders import broken_when_shuffled, find_orders
from recourse_lib.base.schema.inference.summary import Assumption
from recourse_lib.base.schema.inference.traits import ACCUMULATING, mentions

SAMPLED_ROWS = 2000
MOST_FOR_FORMULAS, MOST_CATEGORIES = 60, 100  # the first so many columns are looked at; the work grows steeply


@dataclass
class Relations:
    """Columns that share one of the `settled` sets are left to the caller's own rule."""

    table: pd.DataFrame
    columns: Mapping[Any, Column]
    settled: list[set[Any]]
    formulas: dict[Any, tuple[str, int]] = field(default_factory=dict)  # each expression, and its decimals
    rules: list[str] = field(default_factory=list)
    assumed: list[Assumption] = field(default_factory=list)

    def find(self, groups: Sequence[OneHot], never_derived: set[Any]) -> None:
        if len(self.table) < FEWEST_ROWS:
            return
        usable = [c for c in self.columns.values() if not c.carried and "`" not in f"{c.name}{c.levels}"]
        rows = stream("relations").permutation(len(self.table))[:SAMPLED_ROWS]
        sampled = {c.name: self._numbers(c.name, rows) for c in usable if not c.levels}
        sampled = {name: values for name, values in sampled.items() if pd.Series(values).nunique() > 1}
        names, sample = list(sampled), np.array(list(sampled.values())).reshape(-1, len(rows)).T
        flags = {name for name in names if self.columns[name].whole and self.columns[name].ends == (0, 1)}
        flags = {name for name in flags if self.table[name].dropna().isin([0, 1]).all()}
        self._find_formulas(names[:MOST_FOR_FORMULAS], sample[:, :MOST_FOR_FORMULAS], never_derived)

        dummies = {name for group in groups for name in group.names}
        categories = [[c] for c in usable if (c.levels or c.name in flags) and c.name not in dummies]
        categories += [[self.columns[name] for name in group.names] for group in groups if "`" not in f"{group}"]
        few = [each for each in categories if max(len(each), len(each[0].levels)) <= pairs.MOST_LEVELS]
        labels = [pairs.Labels.read(self.table, each) for each in few[:MOST_CATEGORIES]]
        self._find_pairs(labels)
        for each in labels:
            for name in compress(names, pairs.may_be_bands(each.codes[rows], sample)):
                self._find_bands(each, name, evidence_needed(len(labels) * len(names)))

        self._find_years_lived(names)
        for smaller, larger in find_orders(names, sample, self._numbers, self._matter):
            rule = f"{quoted(smaller)} <= {quoted(larger)}"
            self._add("order", (smaller, larger), rule, f"{smaller} ≤ {larger}")

    def _numbers(self, name: Any, rows: Any = slice(None)) -> Floats:
        """With NaN for its codes too."""
        numbers = self.columns[name].numbers(self.table[name].iloc[rows])
        return np.where(np.isin(numbers, self.columns[name].codes), np.nan, numbers)

    def _matter(self, *names: Any) -> bool:
        can_change = not all(self.columns[name].frozen for name in names)
        return can_change and not any(set(names) <= each for each in self.settled)

    def _add(self, kind: str, names: Sequence[Any], rule: str, words: str) -> None:
        """The rule says nothing of a row with a code, which is no amount."""
        coded = [f"{quoted(name)} in {list(self.columns[name].codes)}" for name in names if self.columns[name].codes]
        self.rules.append(" or ".join([rule, *coded]))
        self.assumed.append(Assumption(kind, tuple(names), words))
        self.settled.append(set(names))

    def _find_formulas(self, names: Sequence[Any], sample: Floats, never_derived: set[Any]) -> None:
        for formula in Formulas(names, sample, never_derived).find():
            involved = name, *_ = names[formula.at], *(names[at] for at in formula.inputs)
            if self._matter(*involved):
                self.formulas[name] = formula.expression, formula.decimals
                self.assumed.append(Assumption("formula", involved, f"{name} = {formula.expression.replace('`', '')}"))
        self.settled += [set(each.names) for each in self.assumed]

    def _find_years_lived(self, names: Sequence[Any]) -> None:
        """Nobody starts school or work younger than anyone in the table did."""
        for age in (name for name in names if mentions(name, "age") and self.columns[name].frozen):
            for years in (name for name in names if mentions(name, ACCUMULATING) and self._matter(name, age)):
                lived, served = self._numbers(age), self._numbers(years)
                gap = pd.Series(lived - served).min()
                if gap > 0 and broken_when_shuffled(served, lived - gap, evidence_needed(len(names))):
                    rule = f"{quoted(years)} <= {quoted(age)} - {float(gap)!r}"
                    self._add("order", (years, age), rule, f"{years} ≤ {age} − {gap:g}")

    def _find_pairs(self, labels: Sequence[pairs.Labels]) -> None:
        needed = evidence_needed(sum(len(each.levels) for each in labels) ** 2 // 2)
        for first, second in combinations(labels, 2):
            names = first.names + second.names
            if self._matter(*names) and (rule := pairs.never_together(first, second, needed)):
                self._add("pair", names, rule, f"{first.names[0]} with {second.names[0]}")

    def _find_bands(self, labels: pairs.Labels, name: Any, needed: float) -> None:
        names = [*labels.names, name]
        is_open = name not in labels.names and self._matter(*names)
        if is_open and (rule := pairs.in_bands(labels, name, self._numbers(name), needed)):
            self._add("pair", names, rule, f"{labels.names[0]} with {name}")
