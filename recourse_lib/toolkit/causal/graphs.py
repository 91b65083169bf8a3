"""A causal graph in the forms that people have it, as one directed acyclic graph of networkx."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

import networkx as nx

from recourse_lib.base import InputError, blaming, check_name, check_names
from recourse_lib.papers.causal import SCM

UNDIRECTED = "The graph is undirected, so it does not say which of two nodes is the cause. Use a networkx.DiGraph."


def read_graph(given: Any, columns: list[str]) -> nx.DiGraph:
    """From a graph of networkx, its `edges`, each child's parents, or (parent, child) pairs."""
    is_graph = isinstance(given, nx.Graph)
    edges = given.edges if is_graph else given
    if isinstance(edges, nx.reportviews.EdgeView | nx.reportviews.MultiEdgeView | nx.reportviews.EdgeDataView):
        raise InputError(UNDIRECTED)
    if isinstance(edges, nx.reportviews.OutEdgeView | nx.reportviews.OutEdgeDataView):
        nodes, pairs = list(given) if is_graph else [], [edge[:2] for edge in edges]
    elif isinstance(given, Mapping):
        parents = {child: check_names(f"The parents of {child!r}", own) for child, own in given.items()}
        nodes, pairs = list(parents), [(parent, child) for child, own in parents.items() for parent in own]
    else:
        nodes, pairs = [], [_pair(edge) for edge in check_names("graph", getattr(given, "edges", given))]
    for name in [*nodes, *(name for pair in pairs for name in pair)]:
        check_name("column in the graph", name, columns)
    graph = nx.DiGraph(pairs)
    graph.add_nodes_from(nodes)
    return graph


def _pair(edge: Any) -> tuple[Any, ...]:
    if isinstance(edge, str) or not isinstance(edge, Iterable) or len(pair := tuple(edge)) != 2:
        raise InputError(f"An edge of the graph is a pair (parent, child), not {edge!r}.")
    return pair


def graph_of(scm: SCM) -> nx.DiGraph:
    graph = nx.DiGraph()
    graph.add_nodes_from(node.name for node in scm.nodes)
    graph.add_edges_from((parent, node.name) for node in scm.nodes for parent in node.parents)
    return graph


def causal_order(parents: Mapping[str, Iterable[str]], target: str) -> list[str]:
    """Parents before their children, and otherwise as they were given."""
    for name, own in parents.items():
        for parent in own:
            with blaming(f"In the node {name!r}"):
                check_name("parent", parent, parents)
    if not list(parents[check_name("target", target, parents)]):
        raise InputError(f"The target {target!r} has no parent, so nothing could improve it.")
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        raise InputError(f"The graph has a cycle: {' → '.join(error.args[1])}.") from None
