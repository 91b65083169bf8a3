"""The only owner of what a person may change, and of what that costs."""

from recourse_lib.base.schema.column import Caption, Column
from recourse_lib.base.schema.lattice import Lattice
from recourse_lib.base.schema.people import Person, as_table, in_pandas
from recourse_lib.base.schema.repair import nearest_allowed, repair
from recourse_lib.base.schema.schema import Schema
