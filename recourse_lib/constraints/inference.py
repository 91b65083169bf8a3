"""From a table and a caller's options to the parts of a schema, with a notice of all that was inferred."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.constraints.codes import are_filled_counts, find_codes
from recourse_lib.constraints.column import Column, check_range
from recourse_lib.constraints.dummies import Dummies, OneHot, owners
from recourse_lib.constraints.pairs import Pairs
from recourse_lib.constraints.rules import Rule
from recourse_lib.constraints.spread import spread
from recourse_lib.core import InputError, check_mapping, check_name, check_names, check_positive

NAMES_SHOWN = 6
FLAGS = [("0", "1"), ("false", "true"), ("no", "yes")]
FINEST_STEP = 1e-12  # of a column's largest value; a float could not tell finer steps apart


class Inference:
    """Each method applies some options of `Schema.infer`. Unless it may `detect`, it goes by those alone."""

    def __init__(self, table: pd.DataFrame, detect: bool) -> None:
        if not isinstance(table, pd.DataFrame) or table.columns.empty:
            raise InputError("A schema is inferred from a DataFrame or an array, with the model's features as columns.")
        names = table.columns.tolist()
        if len(set(map(str, names))) < len(names) or not all(isinstance(name, str | Integral) for name in names):
            raise InputError(f"Column names must be different strings or whole numbers, and these are {names}.")
        if not isinstance(detect, bool | np.bool_):
            raise InputError(f"detect must be True or False, not {detect!r}.")
        self.table, self.detect, self.notices = table, detect, list[str]()
        self.columns = {name: Column.infer(name, table[name]) for name in names}
        self.groups, self.rules, self.together = list[OneHot](), list[str](), list[tuple[Any, ...]]()

    def _column(self, name: Any) -> Column:
        return self.columns[check_name("column", name, self.columns)]

    def _number(self, name: Any, role: str) -> Column:
        if (column := self._column(name)).levels or column.carried:
            raise InputError(f"{name!r} is {'a category' if column.levels else 'a date'}, so it cannot be in {role}.")
        return column

    def _set(self, column: Column, **fields: Any) -> None:
        self.columns[column.name] = replace(column, **fields)

    def _groups(self, role: str, given: Any, example: str) -> list[list[Any]]:
        listed = check_names(role, given)
        if any(isinstance(each, str | Integral) for each in listed):
            raise InputError(f"{role} is a list of groups, each a list of columns, as in {example}.")
        groups = [[self._column(name).name for name in check_names(f"A group of {role}", each)] for each in listed]
        if len(set(taken := [name for each in groups for name in each])) < len(taken):
            raise InputError(f"{max(taken, key=taken.count)!r} is in {role} twice.")
        return groups

    def freeze(self, frozen: Any) -> None:
        chosen = [self._column(name) for name in check_names("frozen", frozen)]
        for column in chosen:
            self._set(column, frozen=True)
        for name in (c.name for c in self.columns.values() if c.carried and c not in chosen):
            self.notices.append(f"{name!r} holds dates or durations, which are never changed. Put it in frozen.")

    def read_numbers(self, codes: Any, ranges: Any, steps: Any) -> None:
        codes, ranges, steps = map(check_mapping, ("codes", "ranges", "steps"), (codes, ranges, steps))
        for role, mapping in [("codes", codes), ("ranges", ranges), ("steps", steps)]:
            for name in mapping:
                self._number(name, role)
        for name, column in self.columns.items():
            if not (column.levels or column.carried):
                limits = check_range(name, ranges[name]) if name in ranges else None
                column = self._real_values(column, codes, limits, counts_open=name not in steps)
                self.columns[name] = self._ranged(column, limits) if limits else column
        for name, step in steps.items():
            step, column = check_positive(f"The step of {name!r}", step), self.columns[name]
            if step < FINEST_STEP * max(abs(column.low), abs(column.high)):
                raise InputError(f"The step of {name!r}, {step:g}, is too small beside its values.")
            self._set(column, step=step)

    def _real_values(self, column: Column, given: Any, limits: Any, *, counts_open: bool) -> Column:
        """Without its codes, and whole if only filled gaps are not. A frozen column is never advised on."""
        name, looks = column.name, self.detect and not column.frozen
        if not (looks or name in given):
            return column
        numbers = self.table[name].dropna().to_numpy(float)
        if name in given:
            codes = _check_codes(name, given[name])
        elif codes := tuple(x for x in find_codes(numbers) if not (limits and limits[0] <= x <= limits[1])):
            listed = ", ".join(f"{each:.15g}" for each in codes)
            settle = f"Confirm that with codes={{{name!r}: [{listed}]}}, or deny it with an empty list."
            self.notices.append(
                f"{name!r} seems to use {listed} as codes, so advice keeps to its other values. {settle}"
            )
        if not len(real := numbers[~np.isin(numbers, codes)]):
            raise InputError(f"{name!r} holds nothing but its codes; make it a category.")
        column = replace(column.spanning(real), codes=codes)
        if looks and are_filled_counts(real):
            settle = f"Confirm that with steps={{{name!r}: 1}}, or give a finer step."
            self.notices += [
                f"{name!r} seems to be a count with filled gaps, so advice is whole. {settle}"
            ] * counts_open
            return replace(column, decimals=0)
        return column

    @staticmethod
    def _ranged(seen: Column, limits: tuple[float, float]) -> Column:
        low, high = limits
        low = seen.low if any(low <= code < seen.low for code in seen.codes) else low
        high = seen.high if any(seen.high < code <= high for code in seen.codes) else high
        if low > high:
            raise InputError(f"The range of {seen.name!r} holds nothing but codes.")
        # A unit costs the same whatever the range allows.
        return replace(seen, low=low, high=high, weight=(high - low or 1) / (seen.high - seen.low or high - low or 1))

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
            how_many = "at most" if group.may_be_empty else "exactly"
            self.notices.append(
                f"{_some(group.names)} seem to be one category, so advice sets {how_many} one of them. "
                "Confirm that with one_hot, or deny it with detect=False."
            )

    def direct(self, increase_only: Any, decrease_only: Any) -> None:
        for role, direction, names in [("increase_only", 1, increase_only), ("decrease_only", -1, decrease_only)]:
            for column in map(self._column, check_names(role, names)):
                if column.levels and not column.ordered and not _is_flag(column):
                    raise InputError(f"{column.name!r} is a category without an order, so it cannot be in {role}.")
                if column.direction == -direction:
                    raise InputError(f"{column.name!r} is in both increase_only and decrease_only; freeze it instead.")
                self._set(column, direction=direction)

    def limit_changes(self, max_change: Any, together: Any) -> None:
        for name, most in check_mapping("max_change", max_change).items():
            column = self._column(name) if self._column(name).ordered else self._number(name, "max_change")
            if isinstance(most, bool) or not (isinstance(most, Real) and float(most) >= 0):
                raise InputError(f"The max_change of {name!r} must be a number of at least 0, not {most!r}.")
            self._set(column, max_change=float(most) if isfinite(most) else None)
        for names in self._groups("together", together, "[['age', 'tenure']]"):
            if len(columns := [self._number(name, "together") for name in names]) < 2:
                raise InputError(f"A group of together has two or more columns; not so {names}.")
            if frozen := [column.name for column in columns if column.frozen]:
                self.notices.append(f"{frozen[0]!r} is frozen, so none of {_some(names)} can change together with it.")
            self.together.append(tuple(names))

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
        columns, self.rules = list(self.columns.values()), check_names("rules", rules)
        given = [Rule(text, columns) for text in self.rules]
        if flaws := [rule.flaw for rule in given if rule.flaw]:
            raise InputError(flaws[0])
        if not self.detect:
            return
        pairs = Pairs(self.table, columns, owners(self.groups), [{columns[at].name for at in r.columns} for r in given])
        if tied := pairs.tied():
            self.rules += tied
            settle = "Confirm that by putting them in rules, or deny it with detect=False."
            self.notices.append(f"Some labels go together in every row, so advice keeps to {tied}. {settle}")
        if suggested := pairs.ruled_out():
            remedy = f"If they cannot, add them to rules: {suggested}"
            self.notices.append(f"Some labels never occur together in the table, but advice may pair them. {remedy}")


def _is_flag(column: Column) -> bool:
    return column.levels == (0, 1) or tuple(str(level).lower() for level in column.levels) in FLAGS


def _check_codes(name: Any, codes: Any) -> tuple[float, ...]:
    listed = [codes] if isinstance(codes, Real) else check_names(f"The codes of {name!r}", codes)
    if not all(isinstance(each, Real) and isfinite(each) for each in listed):
        raise InputError(f"The codes of {name!r} must be finite numbers, not {codes!r}.")
    return tuple(sorted(map(float, listed)))


def _some(names: Sequence[Any]) -> str:
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:NAMES_SHOWN])) + more
