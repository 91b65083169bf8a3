"""The one import that a notebook needs besides `recourse_lib` itself. It serves the notebooks, and may change."""

from dataclasses import replace
from typing import Any

from IPython.core.getipython import get_ipython
from threadpoolctl import threadpool_limits

from recourse_lib.causal import Shift
from recourse_lib.causal.printed import printed_scm
from recourse_lib.generators.growing_spheres import Rays
from recourse_lib.generators.registry import GENERATORS
from recourse_lib.hare import metrics, tastes, users
from recourse_lib.hare.loop import BatchDialogue
from recourse_lib.hare.policies.registry import POLICIES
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
    checks_by,
    claim,
    half_width,
    hare_settings,
    icr_settings,
    intervals,
    measured,
    reported,
    start_run,
)
from recourse_lib.models.classifiers import fit_classifier
from recourse_lib.models.network import train_network
from recourse_lib.pear.destinations import Destinations, orders
from recourse_lib.pear.dialogue import Pear, graph_user
from recourse_lib.pear.exact import ExactPlanner
from recourse_lib.pear.posterior import Posterior
from recourse_lib.shipped.source import Source
from recourse_lib.show import hare_tables, icr_claims, icr_tables
from recourse_lib.show.comparison import comparison_panels, comparison_table
from recourse_lib.show.downloads import for_a_page, offer_downloads
from recourse_lib.show.editing import ParameterWatch, needs, print_notices, require, shorten_errors
from recourse_lib.show.explorers.advice import explore_advice
from recourse_lib.show.explorers.dialogue import explore_dialogue
from recourse_lib.show.explorers.results import explore_cells, explore_runs
from recourse_lib.show.hare import Plane, budget_curves, policy_panels
from recourse_lib.show.icr import headline_bars, method_panels
from recourse_lib.show.judging import announce, compare_numbers
from recourse_lib.show.pear import pear_table
from recourse_lib.show.people import person_with, split_outcome
from recourse_lib.show.picker import Picker
from recourse_lib.show.scm import draw_graph, equations, is_linear
from recourse_lib.show.sentences import listed, report_finding, say, span
from recourse_lib.show.theme import COLOURS, apply_theme
from recourse_lib.show.words import label, ours
from recourse_lib.studies import hare, icr, pear
from recourse_lib.studies.hare import Arm
from recourse_lib.studies.joint import joint_dialogues
from recourse_lib.studies.lending import retraining
from recourse_lib.studies.pear import PearArm


def begin(**parameters: Any) -> Run:
    """Check the notebook's parameters, load its plug-ins, and set the look of what follows."""
    names = shell.user_ns if (shell := get_ipython()) else {}

    source = Source()

    def start(given: dict[str, Any]) -> Run:
        run = start_run(given, names.get("In", ()), names.get("PAPERMILL_OUTPUT_PATH"))
        return replace(run, source=source)

    threadpool_limits(1)  # more threads change the last bits, which a search amplifies
    apply_theme()
    if shell:
        shorten_errors(shell)
        print_notices()
        ParameterWatch(shell, parameters, start, source.next_cell)
        if for_a_page():
            offer_downloads(shell)
    return start(parameters)
