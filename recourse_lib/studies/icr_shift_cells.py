"""Data shifts: a second model is fitted after one feature's noise has changed. Does it honour the advice?"""

from dataclasses import dataclass, replace

import pandas as pd

from recourse_lib.causal.mechanisms import Additive
from recourse_lib.causal.noise import normal
from recourse_lib.causal.scm import SCM
from recourse_lib.core.errors import check_name
from recourse_lib.core.known_models import as_classifier
from recourse_lib.core.protocols import PROTOCOLS
from recourse_lib.core.seeds import derive_seed
from recourse_lib.lab.cell import Cell
from recourse_lib.studies.icr_cells import AdviceCell, Followed, Population, PopulationCell, means_over_advised
from recourse_lib.studies.icr_models import fit_classifier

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
        check_name("feature", self.feature, scm.features)
        nodes = (
            replace(node, mechanism=Additive(node.mechanism.equation, normal(self.mean, self.sd)))
            if node.name == self.feature
            else node
            for node in scm.nodes
        )
        return SCM(scm.name, tuple(nodes))


@dataclass(frozen=True)
class ShiftedCell(Cell):
    """New rows from the shifted SCM. The model stays the first one, and the people are new rows that it rejects."""

    base: PopulationCell
    shift: Shift

    def compute(self, base: Population) -> Population:
        scm = self.shift.applied(base.scm)
        # The same draws for every shift, so that shifts are compared on like rows.
        noise = scm.draw_noise(self.base.observations, derive_seed(base.seed, scm.name, "shifted"))
        values = scm.simulate(noise)
        labels = values[scm.target]
        if self.shift.recentred:
            # With y's own noise, so a label changes only if the recentring changes it. Effects of y keep the old one.
            target = next(node for node in scm.nodes if node.name == scm.target)
            logit = target.level(values)
            labels = target.mechanism.value(logit - logit.mean(), noise[scm.target])
        return base.with_rows(scm.matrix(values), labels, noise, self.base.people)


@dataclass(frozen=True)
class InvalidityCell(Cell):
    """For each method, the share of advised people whom a model of the shifted rows rejects afterwards."""

    shifted: ShiftedCell
    advice: tuple[AdviceCell, ...]

    def compute(self, shifted: Population, *advice: Followed) -> pd.DataFrame:
        second = fit_classifier(
            shifted.classifier, shifted.train, shifted.train_labels, derive_seed(shifted.seed, "second")
        )
        judge = as_classifier(second, shifted.scm.features)
        tables = [
            means_over_advised(cell, followed, invalidity=~judge.accepts(followed.after))
            for cell, followed in zip(self.advice, advice, strict=True)
        ]
        return pd.concat(tables).assign(collapses=second.collapses_)
