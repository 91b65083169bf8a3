"""Whether a model and an SCM are those with which a dialogue was saved."""

from dataclasses import replace

import numpy as np

from recourse_lib.base.models.adapter import SCORE_TOLERANCE
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.causal.mechanisms import Categorical
from recourse_lib.toolkit.causal.fit.fitted import FittedSCM
from recourse_lib.toolkit.dialogue.context import Context
from recourse_lib.toolkit.dialogue.record import Record

ALIKE = 0.25  # the most by which two fits to one table typically differ in a confidence


def is_estimated(scm: SCM | None, record: Record) -> bool:
    """Whether the same SCM may now give other confidences: a fit may, and categories were sampled before version 6."""
    has_category = scm is not None and any(isinstance(node.mechanism, Categorical) for node in scm.nodes)
    return isinstance(scm, FittedSCM) or (has_category and record.model_scores is None)


def slack(scm: SCM | None, record: Record) -> float:
    """By how much saved advice may now fall short. Fits from before version 6 could be far off, and it still stands."""
    if not is_estimated(scm, record):
        return SCORE_TOLERANCE
    return np.inf if record.model_scores is None else ALIKE


def readings(scm: SCM | None, record: Record) -> list[SCM | None]:
    """What the file may have been held with. Before version 6, a fit was not cautious unless that was asked for."""
    is_open = isinstance(scm, FittedSCM) and scm.cautious and not record.options.sound
    return [replace(scm, cautious=False), scm] if is_open else [scm]  # type: ignore[type-var]


def distance(record: Record, context: Context) -> float:
    return np.abs(record.scores - np.sum(context.signature(np.array(record.probes)), axis=0)).sum()


def disagreement(record: Record, context: Context) -> float:
    """The largest gap between a saved score and today's. Estimated confidences need only be alike."""
    scores, confidences = context.signature(np.array(record.probes))
    saved = record.scores - scores
    if not is_estimated(context.scm, record):
        return np.abs(saved - confidences).max()
    model = np.abs(saved - saved.clip(0, 1) if record.model_scores is None else scores - record.model_scores).max()
    typical = np.median(np.abs(saved - confidences))
    return max(model, typical * (typical > ALIKE))
