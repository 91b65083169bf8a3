"""A data shift: one feature's noise changes."""

from dataclasses import dataclass, replace

from recourse_lib.base import PROTOCOLS, Floats, check_name
from recourse_lib.papers.causal.mechanisms import Additive
from recourse_lib.papers.causal.noise import normal
from recourse_lib.papers.causal.scm import SCM, Values

# The mean and sd of the shifted noise. Appendix D halves the variance; the study's code halves the sd.
SHIFTS: dict[str, dict[str, tuple[float, float]]] = {
    "spread": {"published": (0, 0.5), "corrected": (0, 0.5**0.5)},
    "mean": {"published": (0.5, 1), "corrected": (0.5, 1)},
    "both": {"published": (0.5, 0.5), "corrected": (0.5, 0.5**0.5)},
}


@dataclass(frozen=True)
class Shift:
    """`feature`'s noise becomes normal. `recentred` redraws the labels so that half are 1, as the study's code does."""

    feature: str
    mean: float
    sd: float
    recentred: bool

    @classmethod
    def named(cls, name: str, feature: str, protocol: str) -> "Shift":
        mean, sd = SHIFTS[check_name("shift", name, SHIFTS)][check_name("protocol", protocol, PROTOCOLS)]
        return cls(feature, mean, sd, recentred=protocol == "published")

    def applied(self, scm: SCM) -> SCM:
        check_name("feature", self.feature, scm.variables)
        noise = normal(self.mean, self.sd)
        nodes = {node.name: node for node in scm.nodes}
        nodes[self.feature] = replace(own := nodes[self.feature], mechanism=Additive(own.mechanism.equation, noise))
        return replace(scm, nodes=tuple(nodes.values()))

    def labels(self, scm: SCM, values: Values, noise: Values) -> Floats:
        """Recentring keeps y's own noise, so it changes a label only where it must. Effects of y keep the old one."""
        target = next(node for node in scm.nodes if node.name == scm.target)
        logit = target.level(values)
        return target.mechanism.value(logit - logit.mean() * self.recentred, noise[scm.target])
