"""Where a node's equation rests on data: at values of its parents that are like those of some rows."""

import numpy as np
from scipy.spatial import KDTree

from recourse_lib.base import Floats
from recourse_lib.papers.causal import Values
from recourse_lib.toolkit.causal.fit.regression import Regression

ROWS_A_NEIGHBOUR, NEIGHBOURS = 400, (3, 20)  # a few stray rows of a large table do not pin an equation down
NEAR = 0.5  # standard deviations, as the root mean square over the parents that are numbers
USUAL = 0.99  # of the table's own rows; where rows are sparse, whatever is as near as these counts as near


class Support:
    def __init__(self, regression: Regression) -> None:
        self._parents = regression.parents
        self._numbers = [name for name, own in self._parents.items() if not own.levels and own.distinct > 2]
        self._tree = KDTree(self._places(regression.inputs))
        self._rank = int(np.clip(self._tree.n // ROWS_A_NEIGHBOUR, *NEIGHBOURS))
        some = self._tree.data[:1000]
        self.limit = max(NEAR, np.quantile(self._tree.query(some, [self._rank + 1])[0], USUAL))

    def _places(self, values: Values) -> Floats:
        """Two rows that differ in a category are further apart than `NEAR`."""
        blocks = []
        for name, parent in self._parents.items():
            columns = parent.columns("levels" if parent.levels else "line", values[name])
            blocks.append(columns / np.sqrt(len(self._numbers)) if name in self._numbers else columns)
        return np.hstack(blocks)

    def distance(self, values: Values) -> Floats:
        """To the furthest of the neighbours that are needed."""
        return self._tree.query(self._places(values), [self._rank])[0][:, 0]
