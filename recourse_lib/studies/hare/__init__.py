"""HARE's experiments, and those beyond it."""

from recourse_lib.studies.hare.cases import cohort, examples, load_case, load_dialogue
from recourse_lib.studies.hare.effects import beside_the_logs, gains, over_seeds
from recourse_lib.studies.hare.questions import policies
from recourse_lib.studies.hare.starts import generators, reconstruction_errors
from recourse_lib.studies.hare.trials import Arm, trials
