"""Algorithmic recourse, as reproduced by the notebooks.

The names exported here keep working in later releases. The subpackages serve the notebooks and may change.
"""

from recourse_lib.causal.catalogue import load_scm
from recourse_lib.data.datasets import load_dataset
from recourse_lib.icr.interface import acceptance_confidence, causal_recourse, improvement_confidence, recourse_front
from recourse_lib.show.front import plot_front

__all__ = [
    "acceptance_confidence",
    "causal_recourse",
    "improvement_confidence",
    "load_dataset",
    "load_scm",
    "plot_front",
    "recourse_front",
]
