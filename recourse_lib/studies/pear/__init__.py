"""PEAR's own experiments, and PEAR beside HARE."""

from recourse_lib.studies.pear.appendix import beside_pear
from recourse_lib.studies.pear.populations import population
from recourse_lib.studies.pear.reproduction import pear_dialogues
