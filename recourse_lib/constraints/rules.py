"""A rule across features, such as "part <= total". It is text, so it can be saved, and it is never executed."""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from recourse_lib.core import Bools, Floats, InputError, check_name


def _equal(left: Any, right: Any) -> Any:
    """Numbers may differ by rounding, so that 0.1 + 0.2 == 0.3."""
    if all(np.asarray(side).dtype.kind == "f" for side in (left, right)):
        return np.isclose(left, right, rtol=1e-12, atol=0)
    return left == right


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
    ast.In: lambda left, right: reduce(np.logical_or, (_equal(left, each) for each in right)),
    ast.NotIn: lambda left, right: np.logical_not(OPERATORS[ast.In](left, right)),
}
LENIENT = OPERATORS | {
    ast.LtE: lambda left, right: (left <= right) | _equal(left, right),
    ast.GtE: lambda left, right: (left >= right) | _equal(left, right),
}
ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
GRAMMAR = "comparisons, + - * /, and, or, not and in, with `backticks` around a name that has spaces or signs"


class Rule:
    """It reads rows of numbers whose columns are the keys of `levels`; a category is the number of its level."""

    def __init__(self, text: str, levels: Mapping[str, Sequence[Any]]) -> None:
        if not isinstance(text, str):
            raise InputError(f"A rule is text such as 'part <= total', not a {type(text).__name__}.")
        self.text, names = text, list(levels)
        quoted = {f"_quoted_{number}": name for number, name in enumerate(re.findall("`([^`]*)`", text))}
        aliases = iter(quoted)
        try:
            self._tree = ast.parse(re.sub("`[^`]*`", lambda _: next(aliases), text.strip()), mode="eval").body
            used = {node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)}
            self._places = {each: names.index(check_name("column", quoted.get(each, each), names)) for each in used}
            self._labels = {each: np.array(levels[names[at]], dtype=object) for each, at in self._places.items()}
            self.columns = sorted(set(self._places.values()))
            is_condition = np.asarray(self._value(self._tree, np.zeros((1, len(names))))).dtype == bool
            self._check_labels()
        except InputError as error:
            raise InputError(f"In the rule {text!r}: {error}") from None
        except (SyntaxError, TypeError, KeyError, ValueError, ZeroDivisionError):
            raise InputError(f"The rule {text!r} cannot be read. A rule may use {GRAMMAR}.") from None
        if not (is_condition and used):
            raise InputError(f"The rule {text!r} must be true or false of a row, as 'part <= total' is.")

    def holds(self, rows: Floats, *, leniently: bool = False) -> Bools:
        """(n, d) → (n,). A rule says nothing of a row in which one of its values is NaN."""
        unknown = np.isnan(rows[:, self.columns]).any(axis=1)
        return unknown | np.asarray(
            self._value(self._tree, np.nan_to_num(rows), LENIENT if leniently else OPERATORS), dtype=bool
        )

    def turning_points(self, rows: Floats, column: int, step: float) -> Floats:
        """(n, comparisons): the column's value at which the sides of each comparison meet, if they are linear in it."""
        moved = rows.copy()
        moved[:, column] += step
        points = [rows[:, column]]
        for left, right in self._comparisons():
            if not any(isinstance(side, ast.List | ast.Tuple) or self._is_label(side) for side in (left, right)):
                here, there = (np.subtract(self._value(left, at), self._value(right, at)) for at in (rows, moved))
                with np.errstate(all="ignore"):
                    points.append(rows[:, column] + step * np.asarray(here, float) / np.asarray(here - there, float))
        return np.where(np.isfinite(points), points, points[0]).T

    def _comparisons(self) -> list[tuple[ast.expr, ast.expr]]:
        chains = ([node.left, *node.comparators] for node in ast.walk(self._tree) if isinstance(node, ast.Compare))
        return [pair for chain in chains for pair in pairwise(chain)]

    def _is_label(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and len(self._labels[node.id]) > 0

    def _check_labels(self) -> None:
        """A misspelt level would make the rule silently true, or silently false. So would alphabetical order."""
        for chain in (node for node in ast.walk(self._tree) if isinstance(node, ast.Compare)):
            named = (side for side in (chain.left, *chain.comparators) if isinstance(side, ast.Name))
            is_text = any(isinstance(level, str) for side in named for level in self._labels[side.id])
            if is_text and any(isinstance(kind, ORDERINGS) for kind in chain.ops):
                raise InputError("labels have no order; list them, as in job in ['cook', 'clerk'].")
        for pair in self._comparisons():
            for name, other in (pair, pair[::-1]):
                if isinstance(name, ast.Name) and self._is_label(name):
                    for node in ast.walk(other):
                        if isinstance(node, ast.Constant) and isinstance(node.value, str):
                            check_name("level", node.value, map(str, self._labels[name.id]))

    def _value(self, node: ast.expr, rows: Floats, operators: dict[type, Callable[..., Any]] = OPERATORS) -> Any:
        match node:
            case ast.Constant(value=int() | float() as number):
                return np.float64(number)
            case ast.Constant(value=str() as label):
                return label
            case ast.Name(id=name):
                values = rows[:, self._places[name]]
                return self._labels[name][values.astype(int)] if self._is_label(node) else values
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [self._value(item, rows, operators) for item in items]
            case ast.UnaryOp(op=kind, operand=operand):
                return operators[type(kind)](self._value(operand, rows, operators))
            case ast.BinOp(left=left, op=kind, right=right):
                with np.errstate(all="ignore"):
                    return operators[type(kind)](
                        *(np.asarray(self._value(x, rows, operators), float) for x in (left, right))
                    )
            case ast.BoolOp(op=kind, values=parts):
                return reduce(
                    operators[type(kind)], (np.asarray(self._value(part, rows, operators), bool) for part in parts)
                )
            case ast.Compare(left=left, ops=kinds, comparators=others):
                sides = [self._value(side, rows, operators) for side in (left, *others)]
                return reduce(np.logical_and, (operators[type(k)](*sides[i : i + 2]) for i, k in enumerate(kinds)))
        raise SyntaxError
