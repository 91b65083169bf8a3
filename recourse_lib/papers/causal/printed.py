"""The four SCMs as Figures 7 to 10 of the original paper print them, where that is not what its code has."""

from dataclasses import replace

from recourse_lib.base import check_name
from recourse_lib.papers.causal.equations import node
from recourse_lib.papers.causal.mechanisms import Formula, Linear
from recourse_lib.papers.causal.noise import gamma_poisson, normal
from recourse_lib.papers.causal.scm import SCM

# Figure 10's appetite loss and body mass are those of the corrected protocol.
PRINTED = {
    "3var-causal": [node("x3", Linear(x1=1, x2=1), normal(0, 1))],
    "3var-noncausal": [node("x3", Linear(x1=1, x2=1, y=1), normal(0, 0.1))],
    "5var-skill": [
        node("commits", Formula("10 * experience * (11 + 100 * degree)"), gamma_poisson(40, 4)),
        node("languages", Formula("0.5 + 0.49995 * y"), gamma_poisson(2, 4)),  # σ(10·y)
    ],
    "7var-covid": [node("fever", Formula("5 - 9 * y"))],
}


def as_printed(scm: SCM) -> SCM:
    printed = {each.name: each for each in PRINTED[check_name("SCM of the original paper", scm.name, PRINTED)]}
    return replace(scm, nodes=tuple(printed.get(each.name, each) for each in scm.nodes))
