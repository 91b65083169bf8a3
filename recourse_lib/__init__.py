"""Algorithmic recourse, as reproduced by the notebooks.

The names exported here keep working in later releases. The subpackages serve the notebooks and may change.
"""

from typing import TYPE_CHECKING, Any

from recourse_lib.advice.dialogue import Dialogue
from recourse_lib.causal.catalogue import load_scm
from recourse_lib.core.schema import Schema
from recourse_lib.data.datasets import load_dataset
from recourse_lib.icr.interface import acceptance_confidence, causal_recourse, improvement_confidence, recourse_front
from recourse_lib.show.front import plot_front

if TYPE_CHECKING:
    from recourse_lib.show.panel import Panel

__all__ = [
    "Dialogue",
    "Panel",
    "Schema",
    "acceptance_confidence",
    "causal_recourse",
    "improvement_confidence",
    "load_dataset",
    "load_scm",
    "plot_front",
    "recourse_front",
]


def __getattr__(name: str) -> Any:
    # ipywidgets is slow to import, and every worker imports this package.
    if name == "Panel":
        from recourse_lib.show.panel import Panel

        return Panel
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
