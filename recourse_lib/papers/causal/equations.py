"""The SCMs of König, Freiesleben and Grosse-Wentrup (2023), and the one that the reproducibility study adds.

The equations are those of the authors' code. Only 7var-covid differs between the protocols.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.causal.mechanisms import Additive, Formula, Linear, Logistic
from recourse_lib.papers.causal.noise import Noise, bernoulli, categorical, gamma, gamma_poisson, normal, uniform
from recourse_lib.papers.causal.scm import SCM, Node


def node(name: str, equation: Formula | Linear, noise: Noise | None = None) -> Node:
    """Additive with a `noise`, and otherwise logistic."""
    return Node(name, equation.parents, Additive(equation, noise) if noise else Logistic(equation))


def _real(name: str, low: float = -inf) -> Column:
    return Column(name, False, low, inf).stepped(0.1, unit_cost=1)


def _count(name: str, high: float = 1, unit_cost: float = 1) -> Column:
    return Column(name, False, 0, high, decimals=0, dtype="int64").stepped(1, unit_cost)


def _scm(name: str, nodes: list[Node], columns: list[Column]) -> SCM:
    return SCM(name, tuple(nodes), Schema(tuple(columns)), smooth=True, strict=True, action_limit=5_000_000)


def _under_both_protocols(build: Callable[[], SCM]) -> Callable[[str], SCM]:
    """The very same SCM, so that the protocols share their tasks."""
    once = cache(build)
    return lambda protocol: once()


X1, X2 = node("x1", Linear(), normal(0, 1)), node("x2", Linear(x1=1), normal(0, 1))
Y_FROM_ALL_THREE = node("y", Linear(x1=1, x2=1, x3=1))
THREE_REALS = [_real("x1"), _real("x2"), _real("x3")]


@_under_both_protocols
def causal() -> SCM:
    return _scm("3var-causal", [X1, X2, node("x3", Linear(x1=1, x2=1), normal(0, 0.1)), Y_FROM_ALL_THREE], THREE_REALS)


@_under_both_protocols
def noncausal() -> SCM:
    y, x3 = node("y", Linear(x1=1, x2=1)), node("x3", Linear(x1=1, x2=1, y=1), normal(0, 1))
    return _scm("3var-noncausal", [X1, X2, y, x3], THREE_REALS)


@_under_both_protocols
def nonlinear() -> SCM:
    x2 = node("x2", Linear(x1=1), bernoulli(0.6))
    x3 = node("x3", Formula("-0.05 * x1 + 0.25 * x2**2"), normal(0, 0.1))
    return _scm("3var-causal-nonlinear", [X1, x2, x3, Y_FROM_ALL_THREE], THREE_REALS)


@_under_both_protocols
def skill() -> SCM:
    nodes = [
        node("experience", Linear(), gamma_poisson(8, 3)),
        node("degree", Linear(), categorical(0.4, 0.2, 0.3, 0.1)),
        node("y", Formula("3 * experience + 4 * degree - 10")),
        node("commits", Formula("10 * experience * (1 + 100 * y)"), gamma_poisson(40, 4)),
        node("languages", Linear(y=1), gamma_poisson(2, 4)),
        node("stars", Linear(y=10), gamma_poisson(5, 4)),
    ]
    effects = [_count("commits", inf, 0.0001), _count("languages", inf, 0.01), _count("stars", inf, 0.1)]
    return _scm("5var-skill", nodes, [_count("experience", inf, 5), _count("degree", 3, 5), *effects])


@cache
def covid(protocol: str) -> SCM:
    leaks = protocol == "published"  # there appetite_loss ≥ 1 exactly when y = 1
    nodes = [
        node("density", Linear(), gamma(4, 4 / 3)),
        node("flu_shot", Linear(), bernoulli(0.39)),
        node("covid_shots", Linear(), categorical(0.24, 0.02, 0.15, 0.59)),
        node("bmi", Linear(), normal(0, 0.1 if leaks else 1)),
        node("y", Formula("3 - density + flu_shot + 2.5 * covid_shots - 0.2 * bmi**2")),
        node("appetite_loss", Linear(y=1), uniform()) if leaks else node("appetite_loss", Linear(y=-2)),
        node("fever", Formula("6 - 9 * y")),
        node("fatigue", Formula("bmi**2 - 1 - 2 * y")),
    ]
    causes = [_real("density", 0), _count("flu_shot"), _count("covid_shots", 3), _real("bmi")]
    effects = [(_real if leaks else _count)("appetite_loss"), _count("fever"), _count("fatigue")]
    return _scm("7var-covid", nodes, causes + effects)
