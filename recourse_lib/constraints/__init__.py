"""The only owner of what a person may change, and of what that costs."""

from recourse_lib.constraints.column import Caption, Column
from recourse_lib.constraints.lattice import Lattice
from recourse_lib.constraints.people import Person, as_table, in_pandas
from recourse_lib.constraints.repair import nearest_allowed, repair
from recourse_lib.constraints.schema import Schema
