"""FACE (Poyiadzi et al., 2020): a real row that a path through a neighbour graph leads to."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from recourse_lib.base import Bools, Floats, InputError, Ints
from recourse_lib.base.models import Scorer
from recourse_lib.base.schema import Schema
from recourse_lib.papers.generators.features import Features
from recourse_lib.papers.generators.protocol import Counterfactuals, Generator

NEIGHBOURS = 52  # the code's k = 53 counts the node itself
HOPS = 4


class Graph:
    """The undirected nearest-neighbour graph of `nodes`. A person joins it without displacing any of its edges."""

    def __init__(self, schema: Schema, nodes: Floats) -> None:
        if len(nodes) < 2:
            raise InputError(f"face needs at least two complete rows of data, and has {len(nodes)}.")
        self.nodes, self.count = nodes, min(NEIGHBOURS, len(nodes) - 1)
        self._unordered = schema.is_unordered
        self._levels = Features.of(schema, nodes, self._unordered)
        self._places = self._place(nodes)
        self._distances, self._neighbours = NearestNeighbors(n_neighbors=self.count).fit(self._places).kneighbors()

    def _place(self, rows: Floats) -> Floats:
        """Coordinates in which any two levels of a category are 1 apart."""
        return np.hstack([rows[:, ~self._unordered], self._levels.inputs(rows) / np.sqrt(2)])

    def _edges(self, weights: Floats) -> sparse.csr_array:
        starts = np.arange(0, self._neighbours.size + 1, self.count)
        directed = sparse.csr_array((weights.ravel(), self._neighbours.ravel(), starts), shape=(len(self.nodes),) * 2)
        return directed.maximum(directed.T)

    @cached_property
    def _hops(self) -> sparse.csr_array:
        return self._edges(np.ones(self._distances.shape, dtype=np.float32))

    def _joins(self, people: Floats) -> tuple[Floats, Bools]:
        """(nodes, people): their distance, and whether they share an edge."""
        apart = cdist(self._places, self._place(people))
        last = np.partition(apart, self.count - 1, axis=0)[self.count - 1]
        return apart, (apart <= last) | (apart < self._distances[:, -1:])

    def reachable(self, people: Floats, gate: int | None = None) -> Bools:
        """(people, nodes): within four hops. A person with no edge reaches every node."""
        reached = self._joins(people)[1]
        open_ = np.ones_like(reached) if gate is None else np.outer(self.nodes[:, gate] == 1, people[:, gate] == 1)
        reached &= open_
        for _ in range(HOPS - 1):
            reached |= (self._hops @ reached.astype(np.float32) > 0) & open_
        return (reached | ~reached.any(axis=0)).T

    def path_lengths(self, people: Floats) -> Floats:
        """(people, nodes): the shortest path when an edge weighs its length times 1 − log(density).

        The paper takes a kernel density at the edge's middle. This takes the mean of the logarithms at its ends,
        each from a Gaussian kernel over that node's neighbours.
        """
        width = max(float(np.median(self._distances)), 1e-9)
        thinness = 1 - np.log(np.exp(-((self._distances / width) ** 2) / 2).mean(axis=1).clip(1e-12))
        # A sparse matrix takes a weight of zero for no edge, and two rows can be equal.
        edges = self._edges((self._distances + 1e-9) * (thinness[:, None] + thinness[self._neighbours]) / 2)
        apart, joined = self._joins(people)
        leaving = sparse.csr_array(((apart + 1e-9) * thinness[:, None] * joined).T)
        whole = sparse.vstack([edges, leaving], format="csr")
        whole.resize((whole.shape[0],) * 2)
        return dijkstra(whole, indices=len(self.nodes) + np.arange(len(people)))[:, : len(self.nodes)]


@dataclass(frozen=True)
class Face(Generator):
    """As HARE's code runs it: the L1-nearest accepted node within four hops. Edges are unweighted: no densities.

    Each node first takes the person's frozen values, so that the answer meets the constraints. A `gate` column
    selects the published behaviour instead: nodes stay as they are, and an edge survives only if that column is 1
    at both ends.
    """

    ROWS = 5_000

    gate: int | None = None
    graph: Any = None

    def fit(self, schema: Schema, rows: Floats, labels: Floats, seed: int) -> Self:
        return replace(self, graph=Graph(schema, rows))

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        answers, graph, gate = Counterfactuals.none(people), self.graph, self.gate
        for index, (person, reachable) in enumerate(zip(people, graph.reachable(people, gate), strict=True)):
            nodes = graph.nodes[reachable]
            answers.record_nearest(index, model, schema, schema.constrain(person, nodes) if gate is None else nodes)
        return answers


@dataclass(frozen=True)
class DensityFace(Face):
    """As its paper has it: the accepted node at the end of the shortest density-weighted path."""

    def __call__(self, model: Scorer, schema: Schema, people: Floats, seed: int) -> Counterfactuals:
        answers, graph = Counterfactuals.none(people), self.graph
        for index, (person, lengths) in enumerate(zip(people, graph.path_lengths(people), strict=True)):
            order: Ints = np.argsort(lengths.round(9), kind="stable")[: np.isfinite(lengths).sum()]
            nodes = schema.constrain(person, graph.nodes[order])
            if len(accepted := nodes[model.accepts(nodes)]):
                answers.record(index, accepted[0])
        return answers
