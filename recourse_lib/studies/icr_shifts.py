"""The shift experiments as a notebook asks for them."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import pandas as pd

from recourse_lib.causal.catalogue import load_scm
from recourse_lib.core.errors import check_name
from recourse_lib.lab.parameters import Run
from recourse_lib.studies.icr import Setting, collect
from recourse_lib.studies.icr_shift_cells import InvalidityCell, Shift, ShiftedCell
from recourse_lib.studies.icr_tables import CONFIDENCE


def shift_experiment(
    run: Run,
    *,
    scms: Sequence[str],
    classifiers: Sequence[str],
    methods: Sequence[str],
    shifts: Sequence[str],
    protocols: Sequence[str],
) -> pd.DataFrame:
    """Table 4: one row per SCM, classifier, shift, shifted feature, method, protocol and seed.

    As published, the advice is for rejected people of the shifted rows; corrected, for the original ones.
    """
    cells = {}
    for protocol, scm, classifier, name in product(protocols, scms, classifiers, shifts):
        for feature, setting in product(load_scm(scm).features, Setting.reduced(run, scm, classifier)):
            shifted = ShiftedCell(setting.population, Shift.named(name, feature, protocol))
            advice = setting.advice(methods, ["ga"], [CONFIDENCE], shifted if protocol == "published" else None)
            cells[scm, classifier, name, feature, protocol, setting.seed] = InvalidityCell(shifted, advice)
    return collect(cells, ["scm", "classifier", "shift", "feature", "protocol", "seed"])


def shift_size_experiment(
    run: Run, *, sizes: Mapping[tuple[str, str], Sequence[float]], methods: Sequence[str]
) -> pd.DataFrame:
    """The corrected protocol with logistic regression. `sizes` moves the noise of each (SCM, feature)."""
    cells = {}
    for (scm, feature), own in sizes.items():
        mechanisms: dict[str, Any] = {node.name: node.mechanism for node in load_scm(scm).nodes}
        _, sd = mechanisms[check_name("feature", feature, load_scm(scm).features)].noise.moments
        for size, setting in product(own, Setting.reduced(run, scm, "logreg", run.profile.icr_explanations)):
            shifted = ShiftedCell(setting.population, Shift(feature, size, round(sd, 12), recentred=False))
            advice = setting.advice(methods, ["ga"], [CONFIDENCE])
            cells[scm, size, feature, setting.seed] = InvalidityCell(shifted, advice)
    return collect(cells, ["scm", "size", "feature", "seed"])
