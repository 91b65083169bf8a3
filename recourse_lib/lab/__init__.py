"""What every notebook stands on: parameters, plug-ins, tasks and their store, and verdicts."""

from recourse_lib.lab.experiments import Answer, Grid, Names, Request, Results, experiment, side_by_side
from recourse_lib.lab.handoff import HANDOFF_VARIABLE, Handoff
from recourse_lib.lab.intervals import Interval, error_bar, half_width, intervals
from recourse_lib.lab.numbers import Check
from recourse_lib.lab.parameters import Run, assigned_names, check_parameters, parse_value, start_run
from recourse_lib.lab.plugins import Choice
from recourse_lib.lab.scheduler import compute_task, compute_tasks, time_tasks
from recourse_lib.lab.settings import (
    Claim,
    ScmSettings,
    Size,
    claim,
    hare_settings,
    icr_settings,
    load_profile,
    stored_table,
)
from recourse_lib.lab.task import Task
from recourse_lib.lab.verdicts import Verdict
