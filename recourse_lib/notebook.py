"""The one import that a notebook needs besides `recourse_lib` itself. It serves the notebooks, and may change."""

from typing import Any

from IPython.core.getipython import get_ipython
from threadpoolctl import threadpool_limits

from recourse_lib.causal import Shift
from recourse_lib.causal.printed import printed_scm
from recourse_lib.generators.growing_spheres import Rays
from recourse_lib.generators.registry import GENERATORS
from recourse_lib.hare import metrics, users
from recourse_lib.hare.loop import BatchDialogue
from recourse_lib.hare.policies.belief import ERROR_RATE
from recourse_lib.hare.sampling import actionable_sampling, boundary_point_search
from recourse_lib.hare.space import Space
from recourse_lib.icr.solvers.front import hypervolume
from recourse_lib.icr.solvers.selection import select
from recourse_lib.lab import (
    Check,
    Choice,
    Claim,
    Interval,
    Run,
    alike,
    claim,
    half_width,
    hare_settings,
    icr_settings,
    intervals,
    reported,
    start_run,
)
from recourse_lib.models.classifiers import fit_classifier
from recourse_lib.models.network import train_network
from recourse_lib.pear.costs import GraphCosts
from recourse_lib.pear.planner import Planner
from recourse_lib.show import hare_tables, icr_claims, icr_tables
from recourse_lib.show.comparison import comparison_panels, comparison_table
from recourse_lib.show.hare import Plane, policy_panels
from recourse_lib.show.icr import method_panels
from recourse_lib.show.judging import announce, compare_numbers
from recourse_lib.show.picker import Picker
from recourse_lib.show.scm import draw_graph, equations, is_linear
from recourse_lib.show.sentences import listed, report_finding, say, span
from recourse_lib.show.theme import COLOURS, apply_theme, label
from recourse_lib.studies import hare, icr
from recourse_lib.studies.hare import Arm
from recourse_lib.studies.joint import joint_dialogues


def begin(**parameters: Any) -> Run:
    """Check the notebook's parameters, load its plug-ins, and set the look of what follows."""
    names = shell.user_ns if (shell := get_ipython()) else {}
    run = start_run(parameters, names.get("In", ()), names.get("PAPERMILL_OUTPUT_PATH"))
    threadpool_limits(1)  # more threads change the last bits, which a search amplifies
    apply_theme()
    return run
