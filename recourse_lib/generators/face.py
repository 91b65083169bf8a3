"""FACE (Poyiadzi et al., 2020), as HARE's code runs it: a real row a few hops away in a neighbour graph."""

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from recourse_lib.core.arrays import Bools, Floats
from recourse_lib.core.classifiers import Decider
from recourse_lib.core.schema import Schema
from recourse_lib.generators.recourses import Recourses

NEIGHBOURS = 52  # the code's k = 53 counts the node itself
HOPS = 4


def face(model: Decider, schema: Schema, people: Floats, nodes: Floats, *, gate: int | None = None) -> Recourses:
    """The L1-nearest accepted node within four hops of each person. Edges are unweighted: no densities.

    Each node first takes the person's frozen values, so that the answer meets the constraints. A `gate` column
    selects the published behaviour instead: nodes stay as they are, an edge survives only if that column is 1 at
    both ends, and a person with no edge may go to any node.
    """
    recourses = Recourses.none(people)
    for index, reachable in enumerate(_reachable(people, nodes, gate)):
        person = people[index]
        candidates = schema.constrain(person, nodes[reachable]) if gate is None else nodes[reachable]
        if len(accepted := candidates[model.accepts(candidates)]):
            recourses.record(index, accepted[np.abs(accepted - person).sum(axis=1).argmin()])
    return recourses


def _reachable(people: Floats, nodes: Floats, gate: int | None) -> Bools:
    """(people, nodes). A person joins the graph of the nodes without displacing any of its edges."""
    count = min(NEIGHBOURS, len(nodes) - 1)
    distances, neighbours = NearestNeighbors(n_neighbors=count).fit(nodes).kneighbors()
    graph = csr_array(
        (
            np.ones(neighbours.size, dtype=np.float32),
            neighbours.ravel(),
            np.arange(0, neighbours.size + 1, count),
        ),
        shape=(len(nodes), len(nodes)),
    )
    graph = graph + graph.T
    apart = cdist(nodes, people)
    reached = (apart <= np.partition(apart, count - 1, axis=0)[count - 1]) | (apart < distances[:, -1:])
    open_ = np.ones_like(reached) if gate is None else np.outer(nodes[:, gate] == 1, people[:, gate] == 1)
    reached &= open_
    for _ in range(HOPS - 1):
        reached |= (graph @ reached.astype(np.float32) > 0) & open_
    return (reached | ~reached.any(axis=0)).T
