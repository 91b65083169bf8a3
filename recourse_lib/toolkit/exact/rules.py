"""A schema's rules in a program. Each comparison gets a binary that is 1 just where it holds."""

import ast
from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np

from recourse_lib.base import Bools
from recourse_lib.base.schema import Lattice
from recourse_lib.base.schema.rules import Rule
from recourse_lib.toolkit.exact.partition import Encoding
from recourse_lib.toolkit.exact.program import ONE, ZERO, Program, Sum
from recourse_lib.toolkit.exact.reading import Inexpressible

MILLIONTHS = 1e6


def is_linear(rule: Rule, frozen: Bools) -> bool:
    def moves(node: ast.expr) -> bool:
        return not frozen[rule.columns_in(node)].all()

    def bends(node: ast.AST) -> bool:
        match node:
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                return moves(left) and moves(right)
            case ast.BinOp(op=ast.Div(), right=argument) | ast.Call(args=[argument]):
                return moves(argument)
        return False

    return not any(map(bends, ast.walk(rule.tree)))


def require_linear(rule: Rule, frozen: Bools) -> None:
    if not is_linear(rule, frozen):
        what = f"the rule {rule.text!r}, which multiplies, divides or takes the logarithm of a feature that may change"
        raise Inexpressible(what, "Write a ratio such as 'a / b <= 2' as 'a <= 2 * b', or leave out generator.")


class RuleWriter:
    """`encodings` are by feature, for those that can move. An inequality must hold by `slack` of its range."""

    def __init__(self, program: Program, lattice: Lattice, encodings: Mapping[int, Encoding], slack: float) -> None:
        self.program, self.lattice, self.encodings, self.slack = program, lattice, encodings, slack
        self._codes: dict[str, int] = {}

    def write(self, rule: Rule) -> None:
        """A rule does not bind a value that is unknown, and the person's own values are judged as the lattice does."""
        lattice, moving = self.lattice, [self.encodings[at] for at in rule.columns if at in self.encodings]
        unknown = [at for at in rule.columns if np.broadcast_to(lattice.unknown, len(lattice.own))[at]]
        if any(at not in self.encodings for at in unknown):
            return
        excuses = [ONE - self.encodings[at].changed for at in unknown]
        if not lattice.holds(rule, lattice.own[None])[0]:
            self.program.require(sum((encoding.changed for encoding in moving), ZERO), low=1)
        elif not rule.holds(lattice.own[None])[0]:
            excuses.append(ONE - self._any([encoding.changed for encoding in moving]))
        if moving:
            self.program.require(sum(excuses, self._truth(rule, rule.tree)), low=1)

    def _truth(self, rule: Rule, node: ast.expr) -> Sum:
        if (listed := self._listed(rule, node, bool)) is not None:
            return listed
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ONE - self._truth(rule, operand)
            case ast.BoolOp(op=kind, values=parts):
                return (self._any if isinstance(kind, ast.Or) else self._all)([self._truth(rule, x) for x in parts])
            case ast.Compare(left=left, ops=kinds, comparators=others):
                triples = zip([left, *others], kinds, others, strict=False)
                return self._all([self._compared(rule, *triple) for triple in triples])
        return ONE - self._is_zero(self._number(rule, node))

    def _compared(self, rule: Rule, left: ast.expr, kind: ast.cmpop, right: ast.expr) -> Sum:
        items, first = getattr(right, "elts", [right]), self._number(rule, left)
        differences = [first - self._number(rule, item) for item in items]
        if isinstance(kind, ast.Eq | ast.In | ast.NotEq | ast.NotIn):
            equal = self._any(list(map(self._is_zero, differences)))
            return equal if isinstance(kind, ast.Eq | ast.In) else ONE - equal
        at_most = self._not_positive(differences[0] * (1 if isinstance(kind, ast.LtE | ast.Gt) else -1), self.slack)
        return at_most if isinstance(kind, ast.LtE | ast.GtE) else ONE - at_most

    def _number(self, rule: Rule, node: ast.expr) -> Sum:
        if (listed := self._listed(rule, node, float)) is not None:
            return listed
        match node:
            case ast.Name():
                (at,) = rule.columns_in(node)
                return self.encodings[at].change + self.lattice.own[at]
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self._number(rule, operand) * -1
            case ast.BinOp(left=left, op=kind, right=right):
                a, b = self._number(rule, left), self._number(rule, right)
                if isinstance(kind, ast.Add | ast.Sub):
                    return a + b if isinstance(kind, ast.Add) else a - b
                if isinstance(kind, ast.Mult):
                    return b * a.constant if a.low == a.high else a * b.constant
                if not b.constant:
                    raise Inexpressible(f"the rule {rule.text!r}, which divides by a value that is 0 for someone")
                return a * (1 / b.constant)
        return self._truth(rule, node)

    def _listed(self, rule: Rule, node: ast.expr, kind: type) -> Sum | None:
        """A part in which at most one category moves is simply worked out for each of its levels."""
        moving, own = [at for at in rule.columns_in(node) if at in self.encodings], self.lattice.own
        if len(moving) > 1 or not self.lattice.nominal[moving].all():
            return None
        rows = np.tile(own, (len(self.encodings[moving[0]].partition.near) if moving else 1, 1))
        for at in moving:
            rows[:, at] = self.encodings[at].partition.near
        values = [self._coded(kind, each) for each in np.broadcast_to(rule.value(node, rows), len(rows)).tolist()]
        if not np.isfinite(values).all():
            raise Inexpressible(f"the rule {rule.text!r}, which divides by a value that is 0 for someone")
        return self.encodings[moving[0]].pick(values) if moving else Sum.of(values[0])

    def _coded(self, kind: type, value: Any) -> float:
        return self._codes.setdefault(value, len(self._codes)) if isinstance(value, str) else kind(value)

    def _not_positive(self, difference: Sum, slack: float = 0) -> Sum:
        size = max(abs(difference.low), abs(difference.high))
        if difference.high <= 1e-12 * size or difference.low > 1e-12 * size:
            return Sum.of(difference.high <= 1e-12 * size)
        holds, below, above = (
            self.program.variable(whole=True),
            slack * size,
            max(slack * size, self._least(difference) / 2),
        )
        self.program.require(difference + holds * (difference.high + below), high=difference.high)
        self.program.require(difference + holds * (above - difference.low), low=above)
        return holds

    def _least(self, difference: Sum) -> float:
        """No value of it lies between 0 and this. If that is 0, the program lets "above" include "equal"."""
        terms = np.append(difference.weights, difference.constant) * MILLIONTHS
        is_round = np.allclose(terms, terms.round(), rtol=1e-9, atol=0) and np.abs(terms).max() < 2**53
        if not (is_round and self.program.are_whole(difference.variables)):
            return 0
        return float(np.gcd.reduce(terms.round().astype(np.int64))) / MILLIONTHS

    def _is_zero(self, difference: Sum) -> Sum:
        return self._all([self._not_positive(difference), self._not_positive(difference * -1)])

    def _any(self, truths: list[Sum]) -> Sum:
        if len(truths) == 1:
            return truths[0]
        some = self.program.variable(whole=True)
        for each in truths:
            self.program.require(some - each, low=0)
        self.program.require(reduce(Sum.__sub__, truths, some), high=0)
        return some

    def _all(self, truths: list[Sum]) -> Sum:
        return ONE - self._any([ONE - each for each in truths])
