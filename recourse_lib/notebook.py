"""The names that the notebooks share, as `nb.NAME`. They serve the notebooks, and may change between releases."""

from dataclasses import replace
from typing import Any

from IPython.core.getipython import get_ipython
from threadpoolctl import threadpool_limits

from recourse_lib.base import check_name
from recourse_lib.lab import Check, Run, claim, error_bar, intervals, start_run, stored_table
from recourse_lib.lab.repeated import repeated
from recourse_lib.papers.causal import Shift
from recourse_lib.papers.classifiers.catalogue import fit_classifier
from recourse_lib.papers.classifiers.network import train_network
from recourse_lib.papers.generators.registry import GENERATORS
from recourse_lib.papers.hare.policies.registry import POLICIES
from recourse_lib.papers.hare.policies.tournament import sample_round
from recourse_lib.papers.hare.sampling import actionable_sampling, boundary_point_search
from recourse_lib.papers.icr.solvers.selection import select
from recourse_lib.papers.pear.destinations import Destinations
from recourse_lib.papers.pear.dialogue import Pear
from recourse_lib.papers.pear.exact import ExactPlanner
from recourse_lib.papers.pear.posterior import Posterior
from recourse_lib.shipped.source import Source
from recourse_lib.show.downloads import for_a_page, offer_downloads
from recourse_lib.show.editing import ParameterWatch, needs, print_notices, require, shorten_errors
from recourse_lib.show.explorers.advice import explore_advice
from recourse_lib.show.explorers.dialogue import explore_dialogue
from recourse_lib.show.explorers.results import explore_runs
from recourse_lib.show.hare import Plane, policy_panels
from recourse_lib.show.hare_tables import HareTable
from recourse_lib.show.icr import method_panels
from recourse_lib.show.icr_figures import IcrFigures
from recourse_lib.show.icr_tables import IcrTable
from recourse_lib.show.judging import announce, compare_numbers
from recourse_lib.show.picker import Picker
from recourse_lib.show.scm import equations
from recourse_lib.show.sentences import listed, report_finding, say, span
from recourse_lib.show.sizes import describe, describe_gaps
from recourse_lib.show.theme import COLOURS, apply_theme
from recourse_lib.show.words import label
from recourse_lib.studies import hare, icr, pear
from recourse_lib.studies.hare import Arm
from recourse_lib.toolkit.causal.drawing import draw_graph
from recourse_lib.toolkit.dialogue.context import NoAdvice


def built_in(name: str) -> Any:
    """The class of one of the library's generators or policies."""
    check_name("generator or policy", name, [*GENERATORS, *POLICIES])
    return (GENERATORS if name in GENERATORS else POLICIES).load(name)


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
