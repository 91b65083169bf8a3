"""Algorithmic recourse, as reproduced by the notebooks.

The names exported here keep working in later releases. The subpackages serve the notebooks and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from recourse_lib.advice.advise import advise as advise
    from recourse_lib.advice.dialogue import Dialogue as Dialogue
    from recourse_lib.causal.catalogue import load_scm as load_scm
    from recourse_lib.causal.declaring import Binary as Binary
    from recourse_lib.causal.declaring import Category as Category
    from recourse_lib.causal.declaring import Number as Number
    from recourse_lib.causal.declaring import declare_scm as declare_scm
    from recourse_lib.causal.fitting import fit_scm as fit_scm
    from recourse_lib.core.schema import Schema as Schema
    from recourse_lib.data.datasets import load_dataset as load_dataset
    from recourse_lib.icr.interface import acceptance_confidence as acceptance_confidence
    from recourse_lib.icr.interface import causal_recourse as causal_recourse
    from recourse_lib.icr.interface import improvement_confidence as improvement_confidence
    from recourse_lib.icr.interface import recourse_front as recourse_front
    from recourse_lib.show.front import plot_front as plot_front
    from recourse_lib.show.panel import Panel as Panel

# Each is imported when it is first used: the command line and every worker import this package, and need few of them.
_EXPORTS = {
    "advice.advise": ["advise"],
    "advice.dialogue": ["Dialogue"],
    "causal.catalogue": ["load_scm"],
    "causal.declaring": ["Binary", "Category", "Number", "declare_scm"],
    "causal.fitting": ["fit_scm"],
    "core.schema": ["Schema"],
    "data.datasets": ["load_dataset"],
    "icr.interface": ["acceptance_confidence", "causal_recourse", "improvement_confidence", "recourse_front"],
    "show.front": ["plot_front"],
    "show.panel": ["Panel"],
}
__all__ = sorted(name for names in _EXPORTS.values() for name in names)


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
