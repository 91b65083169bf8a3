"""The default search: a cheap, sparse, accepted row of a lattice, from scores alone.

It sweeps each feature alone, combines the best moves as if their gains added up, and sweeps again from the most
promising rows, where it meets their interactions. At the end it takes back all that is not needed.

One person's search is a coroutine that yields rows and is sent their scores. `run_searches` joins the rows of many
people into each call of the model, so nobody's result depends on the others.
"""

from recourse_lib.toolkit.search.driver import run_searches
from recourse_lib.toolkit.search.stages import Search
from recourse_lib.toolkit.search.trials import SPARSITY
