"""A rule across features, such as "part <= total". It is text, so it can be saved, and it is never executed."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats, InputError, check_name
from recourse_lib.base.schema import limits
from recourse_lib.base.schema.column import Column

LONG_LIST = 20  # from which its items are looked up, and so compared exactly
MOST_TABULATED = 10_000  # combinations of labels for which a rule is worked out once


def _equal(left: Any, right: Any) -> Any:
    """Numbers may differ by rounding, so that 0.1 + 0.2 == 0.3."""
    if all(np.asarray(side).dtype.kind == "f" for side in (left, right)):
        return np.isclose(left, right, rtol=1e-12, atol=0)
    return left == right


def _is_in(values: Any, items: list[Any]) -> Any:
    if len(items) < LONG_LIST or any(np.ndim(each) for each in items):
        return reduce(np.logical_or, (_equal(values, each) for each in items))
    return pd.Index(np.ravel(values)).isin(items).reshape(np.shape(values))


OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: np.divide,
    ast.USub: operator.neg,
    ast.Not: np.logical_not,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: np.logical_not(_equal(left, right)),
    ast.In: _is_in,
    ast.NotIn: lambda left, right: np.logical_not(_is_in(left, right)),
}
LENIENT = OPERATORS | {
    ast.LtE: lambda left, right: (left <= right) | _equal(left, right),
    ast.GtE: lambda left, right: (left >= right) | _equal(left, right),
}
ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
LISTS = ast.List | ast.Tuple
GRAMMAR = "comparisons, + - * /, log(…), and, or, not and in, with `backticks` around a name that has spaces or signs"
TOO_LONG = f"it has more than the limit of {limits.RULE_TERMS} operations; split it, or use `in` with a list."


class Rule:
    """It reads rows of numbers of these `columns`; a category is the number of its level.

    `flaw` says why it cannot mean what its author did, if so. A saved dialogue may hold such a rule, and still opens.
    A rule that was `inferred` from a table binds only a row that changes one of its columns.
    """

    def __init__(self, text: str, columns: Sequence[Column], *, inferred: bool = False) -> None:
        if not isinstance(text, str):
            raise InputError(f"A rule is text such as 'part <= total', not a {type(text).__name__}.")
        self.text, names, brief = text, [str(column.name) for column in columns], text[:80] + "…" * (len(text) > 80)
        quoted = {f"_quoted_{number}": name for number, name in enumerate(re.findall("`([^`]*)`", text))}
        aliases, self.inferred, self._width = iter(quoted), inferred, len(columns)
        try:
            self.tree = ast.parse(re.sub("`[^`]*`", lambda _: next(aliases), text.strip()), mode="eval").body
            used = _names_in(self.tree)
            self._places = {each: names.index(check_name("column", quoted.get(each, each), names)) for each in used}
            self._named = {each: columns[at] for each, at in self._places.items()}
            self._labels = {each: _labels(column) for each, column in self._named.items()}
            self.columns = sorted(set(self._places.values()))
            flaws = list(self._resolve())
            is_condition = np.asarray(self.value(self.tree, np.zeros((1, len(names))))).dtype == bool
        except InputError as error:
            raise InputError(f"In the rule {brief!r}: {error}") from None
        except (RecursionError, MemoryError):
            raise InputError(f"In the rule {brief!r}: {TOO_LONG}") from None
        except (SyntaxError, TypeError, KeyError, ValueError, ArithmeticError):
            raise InputError(f"The rule {brief!r} cannot be read. A rule may use {GRAMMAR}.") from None
        if not (is_condition and used):
            raise InputError(f"The rule {brief!r} must be true or false of a row, as 'part <= total' is.")
        self.flaw = f"In the rule {brief!r}: {flaws[0]}" if flaws else ""

    def holds(self, rows: Floats, *, leniently: bool = False) -> Bools:
        """(n, d) → (n,). A rule says nothing of a row in which one of its values is NaN."""
        unknown = np.isnan(rows[:, self.columns]).any(axis=1)
        if self._truth_table is not None:
            return unknown | self._truth_table[*np.nan_to_num(rows[:, self.columns]).astype(int).T]
        operators = LENIENT if leniently else OPERATORS
        return unknown | np.asarray(self.value(self.tree, np.nan_to_num(rows), operators), dtype=bool)

    @cached_property
    def _truth_table(self) -> Bools | None:
        """For a rule on a few labels alone: whether it holds, by the number of each."""
        sizes = {self._places[name]: len(column.levels) for name, column in self._named.items()}
        if not 0 < prod(shape := [sizes[at] for at in self.columns]) <= MOST_TABULATED:
            return None
        rows = np.zeros((prod(shape), self._width))
        rows[:, self.columns] = np.indices(shape).reshape(len(shape), -1).T
        return np.asarray(self.value(self.tree, rows), dtype=bool).reshape(shape)

    def turning_points(self, rows: Floats, column: int, step: float) -> Floats:
        """(n, comparisons): the column's value at which the sides of each comparison meet, if they are linear in it."""
        moved = rows.copy()
        moved[:, column] += step
        points = [rows[:, column]]
        for left, right in self._comparisons():
            if not any(isinstance(side, LISTS) or self._is_label(side) for side in (left, right)):
                with np.errstate(all="ignore"):
                    here, there = (1.0 * self.value(left, at) - self.value(right, at) for at in (rows, moved))
                    points.append(rows[:, column] + step * np.asarray(here, float) / np.asarray(here - there, float))
        return np.where(np.isfinite(points), points, points[0]).T

    def columns_in(self, node: ast.expr) -> list[int]:
        return sorted({self._places[name] for name in _names_in(node)})

    def _comparisons(self) -> list[tuple[ast.expr, ast.expr]]:
        chains = ([node.left, *node.comparators] for node in ast.walk(self.tree) if isinstance(node, ast.Compare))
        return [pair for chain in chains for pair in pairwise(chain)]

    def _is_label(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and len(self._labels[node.id]) > 0

    def _resolve(self) -> Iterator[str]:
        """Make each constant the level that it names. Yields each flaw that makes the rule trivial."""
        nodes = list(ast.walk(self.tree))
        if sum(isinstance(node, ast.Compare | ast.BinOp) for node in nodes) > limits.RULE_TERMS:
            yield TOO_LONG
        if sum(len(node.elts) for node in nodes if isinstance(node, LISTS)) > limits.RULE_ITEMS:
            yield f"its lists have more than the limit of {limits.RULE_ITEMS:,} items."
        yield from (
            f"{column.name} holds dates, which a rule cannot use." for column in self._named.values() if column.carried
        )
        for node in nodes:
            truths = [node.operand] if isinstance(node, ast.UnaryOp) else getattr(node, "values", [])
            yield from (
                f"{self._shown(each)} is text, and so neither true nor false." for each in truths if self._is_text(each)
            )
            if isinstance(node, ast.Compare):
                yield from self._resolve_chain(node)

    def _resolve_chain(self, chain: ast.Compare) -> Iterator[str]:
        sides = [chain.left, *chain.comparators]
        if any(isinstance(kind, ORDERINGS) for kind in chain.ops) and any(map(self._has_text_levels, sides)):
            chain.left, *chain.comparators = self._ranks(sides)
            return
        for at, kind in enumerate(chain.ops):
            left, right = sides[at : at + 2]
            if isinstance(kind, ast.In | ast.NotIn) and not isinstance(right, LISTS):
                # To Python, ('boss') is a string and no tuple.
                right = chain.comparators[at] = ast.List([right])
                if self._is_label(right.elts[0]):
                    yield "`in` takes a list, as in job in ['cook', 'clerk']."
            elif isinstance(left, LISTS) or (isinstance(right, LISTS) and not isinstance(kind, ast.In | ast.NotIn)):
                yield "a list goes after `in` or `not in`."
            for item in right.elts if isinstance(right, LISTS) else [right]:
                for pair in ((left, item), (item, left)):
                    yield from self._match(*pair, isinstance(kind, ORDERINGS))
                if self._is_text(left) != self._is_text(item):
                    yield f"{self._shown(left)} and {self._shown(item)} are never equal: only one is text."

    def _match(self, name: ast.expr, constant: ast.expr, in_order: bool) -> Iterator[str]:
        """'3' names the level 3, and 3 the level '3'. Letter case counts only where two levels differ by it."""
        if not (isinstance(name, ast.Name) and self._is_label(name) and isinstance(constant, ast.Constant)):
            return
        labels, wanted = self._labels[name.id].tolist(), constant.value
        alike = [each for each in labels if each == wanted]
        alike = alike or [each for each in labels if str(each).lower() == str(wanted).lower()]
        if len(alike) == 1:
            constant.value = alike[0]
        elif isinstance(wanted, str):
            check_name("level", wanted, map(str, labels))
        elif not in_order:
            yield f"{wanted!r} is no level of {self._shown(name)}."

    def _ranks(self, sides: list[ast.expr]) -> list[ast.expr]:
        """The sides of an ordering of labels, as the numbers of their levels."""
        names = [side for side in sides if isinstance(side, ast.Name)]
        column = self._named[names[0].id]
        if not all(self._named[each.id].ordered and self._named[each.id].levels == column.levels for each in names):
            raise InputError("labels have no order; list them, as in job in ['cook', 'clerk'], or order the category.")
        ranks: list[ast.expr] = []
        for side in sides:
            if isinstance(side, ast.Name):
                ranks.append(ast.Name(alias := f"rank of {side.id}"))
                self._places[alias], self._labels[alias] = self._places[side.id], np.empty(0)
            else:
                labels = list(map(str, column.levels))
                ranks.append(ast.Constant(labels.index(check_name("level", str(ast.literal_eval(side)), labels))))
        return ranks

    def _has_text_levels(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and any(isinstance(each, str) for each in self._labels[node.id])

    def _is_text(self, node: ast.expr) -> bool:
        return self._has_text_levels(node) or (isinstance(node, ast.Constant) and isinstance(node.value, str))

    def _shown(self, node: ast.expr) -> str:
        return str(self._named[node.id].name) if isinstance(node, ast.Name) else ast.unparse(node)

    def value(self, node: ast.expr, rows: Floats, operators: dict[type, Callable[..., Any]] = OPERATORS) -> Any:
        """Of a part of the `tree`, for each row."""
        match node:
            case ast.Constant(value=int() | float() as number):
                return np.float64(number)
            case ast.Constant(value=str() as label):
                return label
            case ast.Name(id=name):
                values = rows[:, self._places[name]]
                return self._labels[name][values.astype(int)] if self._is_label(node) else values
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [self.value(item, rows, operators) for item in items]
            case ast.UnaryOp(op=kind, operand=operand):
                return operators[type(kind)](self.value(operand, rows, operators))
            case ast.BinOp(left=left, op=kind, right=right):
                with np.errstate(all="ignore"):
                    return operators[type(kind)](
                        *(np.asarray(self.value(x, rows, operators), float) for x in (left, right))
                    )
            case ast.Call(func=ast.Name(id="log"), args=[argument], keywords=[]):
                with np.errstate(all="ignore"):
                    return np.log(np.asarray(self.value(argument, rows, operators), float))
            case ast.BoolOp(op=kind, values=parts):
                return reduce(
                    operators[type(kind)], (np.asarray(self.value(part, rows, operators), bool) for part in parts)
                )
            case ast.Compare(left=left, ops=kinds, comparators=others):
                sides = [self.value(side, rows, operators) for side in (left, *others)]
                return reduce(np.logical_and, (operators[type(k)](*sides[i : i + 2]) for i, k in enumerate(kinds)))
        raise SyntaxError


def _names_in(tree: ast.expr) -> set[str]:
    """Those of columns, and not of functions."""
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in called}


def _labels(column: Column) -> np.ndarray:
    """A rule names an interval by its text, such as '(0, 10]'."""
    return np.array([each if isinstance(each, int | float) else str(each) for each in column.levels], dtype=object)
