"""Structural causal models: declaring them, sampling them, and reasoning about one person."""

from recourse_lib.papers.causal.abduction import Evidence, abduct
from recourse_lib.papers.causal.catalogue import load_scm
from recourse_lib.papers.causal.mechanisms import Additive, Linear, Logistic
from recourse_lib.papers.causal.sampling import sample_worlds
from recourse_lib.papers.causal.scm import SCM, Node, Values
from recourse_lib.papers.causal.shift import Shift
from recourse_lib.papers.causal.worlds import Intervals, Worlds, individual_worlds
