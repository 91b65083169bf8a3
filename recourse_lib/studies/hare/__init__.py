"""HARE's experiments, and those beyond it."""

from recourse_lib.studies.hare.cases import cohort, example, load_case, load_dialogue
from recourse_lib.studies.hare.questions import policies
from recourse_lib.studies.hare.starts import fitted_generator, generators, reconstruction_errors
from recourse_lib.studies.hare.trials import Arm, trials
