"""From a table and a caller's options to the parts of a schema, with a record of all that was assumed."""

from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, check_mapping, check_name, check_names, check_positive, is_amount
from recourse_lib.base.schema import limits
from recourse_lib.base.schema.column import Column, check_range
from recourse_lib.base.schema.inference.codes import are_filled_counts, find_codes
from recourse_lib.base.schema.inference.dummies import Dummies, OneHot, owners
from recourse_lib.base.schema.inference.grids import find_grid
from recourse_lib.base.schema.inference.outliers import without_outliers
from recourse_lib.base.schema.inference.relations import Relations
from recourse_lib.base.schema.inference.summary import Assumption, some
from recourse_lib.base.schema.inference.traits import is_calendar_year, is_trait, one_way
from recourse_lib.base.schema.rules import Rule
from recourse_lib.base.schema.spread import spread

FLAGS = [("0", "1"), ("false", "true"), ("no", "yes")]
FINEST_STEP = 1e-12  # of a column's largest value; a float could not tell finer steps apart


class Inference:
    """Each method applies some options of `Schema.infer`. Unless it may `detect`, it goes by those alone."""

    def __init__(self, table: pd.DataFrame, detect: bool) -> None:
        if not isinstance(table, pd.DataFrame) or table.columns.empty:
            raise InputError("A schema is inferred from a DataFrame or an array, with the model's features as columns.")
        limits.check_size("The table", *table.shape)
        names = table.columns.tolist()
        if len(set(map(str, names))) < len(names) or not all(isinstance(name, str | Integral) for name in names):
            raise InputError(f"Column names must be different strings or whole numbers, and these are {names}.")
        if not isinstance(detect, bool | np.bool_):
            raise InputError(f"detect must be True or False, not {detect!r}.")
        self.table, self.detect, self.assumed, self.patterns = table, detect, list[Assumption](), list[str]()
        self.columns = {name: Column.infer(name, table[name]) for name in names}
        self.groups, self.rules, self.together = list[OneHot](), list[str](), list[tuple[Any, ...]]()
        self._related = list[set[Any]]()  # the columns of each of the caller's rules

    def _column(self, name: Any) -> Column:
        return self.columns[check_name("column", name, self.columns)]

    def _number(self, name: Any, role: str) -> Column:
        if (column := self._column(name)).levels or column.carried:
            raise InputError(f"{name!r} is {'a category' if column.levels else 'a date'}, so it cannot be in {role}.")
        return column

    def _set(self, column: Column, **fields: Any) -> None:
        self.columns[column.name] = replace(column, **fields)

    def _assume(self, kind: str, column: Column, words: str = "") -> None:
        self.assumed.append(Assumption(kind, (column.name,), f"{column.name} {words}".strip()))

    def _groups(self, role: str, given: Any, example: str) -> list[list[Any]]:
        listed = check_names(role, given)
        if any(isinstance(each, str | Integral) for each in listed):
            raise InputError(f"{role} is a list of groups, each a list of columns, as in {example}.")
        groups = [[self._column(name).name for name in check_names(f"A group of {role}", each)] for each in listed]
        if len(set(taken := [name for each in groups for name in each])) < len(taken):
            raise InputError(f"{max(taken, key=taken.count)!r} is in {role} twice.")
        return groups

    def join(self, together: Any) -> None:
        for names in self._groups("together", together, "[['age', 'tenure']]"):
            if len([self._number(name, "together") for name in names]) < 2:
                raise InputError(f"A group of together has two or more columns; not so {names}.")
            self.together.append(tuple(names))

    def freeze(self, frozen: Any, changeable: Any, directed: list[Any]) -> None:
        """A trait is frozen too, unless it is `changeable`, has a direction, or changes together with another."""
        frozen, changeable = check_names("frozen", frozen), check_names("changeable", changeable)
        freed = [self._column(name).name for name in changeable + directed]
        for column in map(self._column, frozen):
            if column.name in changeable:
                raise InputError(f"{column.name!r} is in both frozen and changeable.")
            self._set(column, frozen=True)
        for column in list(self.columns.values()):
            if column.carried and column.name not in frozen:
                self._assume("date", column)
            if not self.detect or column.frozen or column.name in freed:
                continue
            kind = "date" if is_calendar_year(column) else "trait" * is_trait(column, self.table[column.name])
            if kind and not any(column.name in names for names in self.together):
                self._set(column, frozen=True)
                self._assume(kind, column)
            elif (column := one_way(column)).direction:
                self._set(column)
                self._assume("rising" if column.direction > 0 else "falling", column)

    def read_numbers(self, codes: Any, ranges: Any, steps: Any) -> None:
        codes, ranges, steps = map(check_mapping, ("codes", "ranges", "steps"), (codes, ranges, steps))
        for role, mapping in [("codes", codes), ("ranges", ranges), ("steps", steps)]:
            for name in mapping:
                self._number(name, role)
        for name, column in self.columns.items():
            if not (column.levels or column.carried):
                ends = check_range(name, ranges[name]) if name in ranges else None
                column = self._real_values(column, codes, ends, has_step=name in steps)
                self.columns[name] = self._ranged(column, ends) if ends else column
        for name, step in steps.items():
            step, column = check_positive(f"The step of {name!r}", step), self.columns[name]
            if step < FINEST_STEP * max(abs(column.low), abs(column.high)):
                raise InputError(f"The step of {name!r}, {step:g}, is too small beside its values.")
            self._set(column, step=step)

    def _real_values(self, column: Column, given: Any, ends: Any, *, has_step: bool) -> Column:
        """Without its codes and outliers, and on its grid. A frozen column is never advised on."""
        name, looks = column.name, self.detect and not column.frozen
        if not (looks or name in given):
            return column
        numbers = self.table[name].dropna().to_numpy(float)
        if name in given:
            codes = _check_codes(name, given[name])
        elif codes := tuple(x for x in find_codes(numbers) if not (ends and ends[0] <= x <= ends[1])):
            self._assume("codes", column, "= " + ", ".join(f"{each:.15g}" for each in codes))
        if not len(real := numbers[~np.isin(numbers, codes)]):
            raise InputError(f"{name!r} holds nothing but its codes; make it a category.")
        usual = without_outliers(real) if looks else real
        column = replace(column.spanning(usual), codes=codes, soft=len(usual) < len(real))
        if column.soft:
            self._assume("range", column, f"from {column.low:,.7g} to {column.high:,.7g}")
        return self._on_its_grid(column, usual, has_step=has_step) if looks else column

    def _on_its_grid(self, column: Column, numbers: Floats, *, has_step: bool) -> Column:
        """A count stays whole, also if its gaps were filled with a mean."""
        is_count = are_filled_counts(numbers)
        if is_count:
            column, numbers = replace(column, decimals=0), numbers[numbers % 1 == 0]
        if not has_step:
            column = replace(column, grid=find_grid(numbers, column.decimals))
            if column.grid or is_count:
                self._assume("grid", column, f"by {column.stride or 1:g}")
        return column

    @staticmethod
    def _ranged(seen: Column, ends: tuple[float, float]) -> Column:
        low, high = ends
        low = seen.low if any(low <= code < seen.low for code in seen.codes) else low
        high = seen.high if any(seen.high < code <= high for code in seen.codes) else high
        if low > high:
            raise InputError(f"The range of {seen.name!r} holds nothing but codes.")
        # A unit costs the same whatever the range allows.
        weight = (high - low or 1) / (seen.high - seen.low or high - low or 1)
        return replace(seen, low=low, high=high, weight=weight, soft=False)

    def read_dummies(self, one_hot: Any) -> None:
        declared = self._groups("one_hot", one_hot, "[['job_cook', 'job_nurse']]")
        taken = [name for each in declared for name in each]
        dummies = Dummies(len(self.table))
        for name, column in self.columns.items():
            is_flag = _is_flag(column) if column.levels else column.whole and {column.low, column.high} <= {0, 1}
            if name in taken or (self.detect and is_flag and not column.carried):
                dummies.add(name, column.numbers(self.table[name]) if is_flag or not column.levels else np.full(1, 2.0))
        found = dummies.find(set(taken))
        self.groups = [*map(dummies.declared, declared), *found]
        for column in (self.columns[name] for name in owners(self.groups)):
            if not column.levels:
                open_ = column.low <= 0 and column.high >= 1
                self._set(
                    column, levels=(0, 1), frozen=column.frozen or not open_, weight=column.weight / column.span, step=0
                )
        for group in (each for each in found if not all(self.columns[name].frozen for name in each.names)):
            self.assumed.append(Assumption("dummies", group.names, some(group.names, 3)))

    def direct(self, increase_only: Any, decrease_only: Any) -> None:
        for role, direction, names in [("increase_only", 1, increase_only), ("decrease_only", -1, decrease_only)]:
            for column in map(self._column, check_names(role, names)):
                if column.levels and not column.ordered and not _is_flag(column):
                    raise InputError(f"{column.name!r} is a category without an order, so it cannot be in {role}.")
                if column.direction == -direction:
                    raise InputError(f"{column.name!r} is in both increase_only and decrease_only; freeze it instead.")
                self._set(column, direction=direction)

    def limit_changes(self, max_change: Any) -> None:
        for name, most in check_mapping("max_change", max_change).items():
            column = self._column(name) if self._column(name).ordered else self._number(name, "max_change")
            if not (is_amount(most) and most >= 0) and not (isinstance(most, float) and most == np.inf):
                raise InputError(f"The max_change of {name!r} must be a number of at least 0, not {most!r:.40}.")
            self._set(column, max_change=float(most) if is_amount(most) else None)
        for names in self.together:
            if frozen := [name for name in names if self.columns[name].frozen]:
                others = [name for name in names if name != frozen[0]]
                self.assumed.append(Assumption("held", names, f"{some(others)} with {frozen[0]}"))

    def price(self, costs: Any, percentiles: Any) -> None:
        if percentiles is not None:
            low, high = check_range("cost_percentiles", percentiles)
            if not 0 <= low < high <= 100 or high <= 1:
                raise InputError(f"cost_percentiles must rise within 0 to 100, as (5, 95) does, not {percentiles!r}.")
            for column in (each for each in self.columns.values() if not (each.levels or each.carried)):
                numbers = self.table[column.name].dropna().to_numpy(float)
                if width := spread(numbers[~np.isin(numbers, column.codes)], (low, high)):
                    self._set(column, weight=column.span / width)
        for name, cost in check_mapping("costs", costs).items():
            column = self._column(name)
            self._set(column, weight=column.weight * check_positive(f"The cost of {name!r}", cost))

    def read_rules(self, rules: Any) -> None:
        self.rules = check_names("rules", rules)
        if len(self.rules) > limits.RULES:
            raise InputError(f"There are {len(self.rules):,} rules, more than the limit of {limits.RULES}.")
        columns = list(self.columns.values())
        for rule in (Rule(text, columns) for text in self.rules):
            if rule.flaw:
                raise InputError(rule.flaw)
            self._related.append({columns[at].name for at in rule.columns})

    def read_relations(self, ranges: Any) -> None:
        if not self.detect:
            return
        relations = Relations(self.table, self.columns, [*self._related, *map(set, self.together)])
        relations.find(self.groups, never_derived={name for names in self.together for name in names})
        self.patterns, self.assumed = relations.rules, self.assumed + relations.assumed
        for name, (formula, decimals) in relations.formulas.items():
            is_soft = name not in (ranges or {})
            self._set(self.columns[name], formula=formula, decimals=decimals, step=0, grid=None, soft=is_soft)
        self.assumed = [each for each in self.assumed if each.kind != "grid" or each.names[0] not in relations.formulas]


def _is_flag(column: Column) -> bool:
    return column.levels == (0, 1) or tuple(str(level).lower() for level in column.levels) in FLAGS


def _check_codes(name: Any, codes: Any) -> tuple[float, ...]:
    listed = [codes] if isinstance(codes, Real) else check_names(f"The codes of {name!r}", codes)
    if not all(map(is_amount, listed)):
        raise InputError(f"The codes of {name!r} must be finite numbers, not {codes!r}.")
    return tuple(sorted(map(float, listed)))
