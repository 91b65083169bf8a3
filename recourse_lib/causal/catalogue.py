"""The SCMs of König, Freiesleben and Grosse-Wentrup (2023), and the one that the reproducibility study adds.

The equations are those of the authors' code. Only 7var-covid differs between the protocols.
"""

from collections.abc import Callable
from math import inf

from recourse_lib.causal.mechanisms import Additive, Linear, Logistic
from recourse_lib.causal.noise import Noise, bernoulli, categorical, gamma, gamma_poisson, normal, uniform
from recourse_lib.causal.scm import SCM, Lever, Node
from recourse_lib.core.errors import check_name
from recourse_lib.core.protocols import PROTOCOLS

REAL = Lever(step=0.1, low=-inf, high=inf, weight=1, whole=False)
BINARY = Lever(step=1, low=0, high=1, weight=1, whole=True)


def _root(name: str, noise: Noise, lever: Lever) -> Node:
    return Node(name, (), Additive(Linear(), noise), lever)


def _count(weight: float, high: float = inf) -> Lever:
    return Lever(step=1, low=0, high=high, weight=weight, whole=True)


X1 = _root("x1", normal(0, 1), REAL)
X2 = Node("x2", ("x1",), Additive(Linear(x1=1), normal(0, 1)), REAL)
Y_FROM_ALL_THREE = Node("y", ("x1", "x2", "x3"), Logistic(Linear(x1=1, x2=1, x3=1)), None)

CAUSAL = (
    X1,
    X2,
    Node("x3", ("x1", "x2"), Additive(Linear(x1=1, x2=1), normal(0, 0.1)), REAL),
    Y_FROM_ALL_THREE,
)

NONCAUSAL = (
    X1,
    X2,
    Node("y", ("x1", "x2"), Logistic(Linear(x1=1, x2=1)), None),
    Node("x3", ("x1", "x2", "y"), Additive(Linear(x1=1, x2=1, y=1), normal(0, 1)), REAL),
)

NONLINEAR = (
    X1,
    Node("x2", ("x1",), Additive(Linear(x1=1), bernoulli(0.6)), REAL),
    Node("x3", ("x1", "x2"), Additive(lambda x1, x2: -0.05 * x1 + 0.25 * x2**2, normal(0, 0.1)), REAL),
    Y_FROM_ALL_THREE,
)

SKILL = (
    _root("experience", gamma_poisson(8, 3), _count(weight=5)),
    _root("degree", categorical(0.4, 0.2, 0.3, 0.1), _count(weight=5, high=3)),
    Node(
        "y",
        ("experience", "degree"),
        Logistic(lambda experience, degree: 3 * experience + 4 * degree - 10),
        None,
    ),
    Node(
        "commits",
        ("experience", "y"),
        Additive(lambda experience, y: 10 * experience * (1 + 100 * y), gamma_poisson(40, 4)),
        _count(weight=0.0001),
    ),
    Node("languages", ("y",), Additive(Linear(y=1), gamma_poisson(2, 4)), _count(weight=0.01)),
    Node("stars", ("y",), Additive(Linear(y=10), gamma_poisson(5, 4)), _count(weight=0.1)),
)


def _covid(bmi_sd: float, appetite_loss: Node) -> tuple[Node, ...]:
    return (
        _root("density", gamma(4, 4 / 3), Lever(step=0.1, low=0, high=inf, weight=1, whole=False)),
        _root("flu_shot", bernoulli(0.39), BINARY),
        _root("covid_shots", categorical(0.24, 0.02, 0.15, 0.59), _count(weight=1, high=3)),
        _root("bmi", normal(0, bmi_sd), REAL),
        Node(
            "y",
            ("density", "flu_shot", "covid_shots", "bmi"),
            Logistic(
                lambda density, flu_shot, covid_shots, bmi: 3 - density + flu_shot + 2.5 * covid_shots - 0.2 * bmi**2
            ),
            None,
        ),
        appetite_loss,
        Node("fever", ("y",), Logistic(lambda y: 6 - 9 * y), BINARY),
        Node("fatigue", ("bmi", "y"), Logistic(lambda bmi, y: bmi**2 - 1 - 2 * y), BINARY),
    )


COVID = {
    # As published, appetite_loss ≥ 1 exactly when y = 1, so the label leaks.
    "published": _covid(0.1, Node("appetite_loss", ("y",), Additive(Linear(y=1), uniform()), REAL)),
    "corrected": _covid(1, Node("appetite_loss", ("y",), Logistic(Linear(y=-2)), BINARY)),
}

SCMS: dict[str, Callable[[str], tuple[Node, ...]]] = {
    "3var-causal": lambda protocol: CAUSAL,
    "3var-noncausal": lambda protocol: NONCAUSAL,
    "3var-causal-nonlinear": lambda protocol: NONLINEAR,
    "5var-skill": lambda protocol: SKILL,
    "7var-covid": lambda protocol: COVID[protocol],
}


def load_scm(name: str, protocol: str = "corrected") -> SCM:
    """One of the five SCMs, as the authors ran it ("published") or as they evidently meant it ("corrected")."""
    return SCM(name, SCMS[check_name("SCM", name, SCMS)](check_name("protocol", protocol, PROTOCOLS)))
