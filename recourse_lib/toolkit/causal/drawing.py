"""An SCM's graph, in layers from causes to effects."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from textwrap import fill
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from recourse_lib.base import Floats
from recourse_lib.papers.causal import SCM
from recourse_lib.toolkit.causal.graphs import graph_of

FILLS = {"cause": "#cfe6f5", "target": "#ffffff", "effect": "#fbe0c8"}
GREY, FAINT = "#52606d", "#9aa5b1"
LETTERS_A_LINE = 18
PASSAGE = 0.4  # the room that a passing arrow takes, beside a box's
POINTS = 9  # of the text, where there is room


def fill_of(scm: SCM, name: str) -> str:
    return FILLS["target" if name == scm.target else "cause" if name in scm.causes else "effect"]


def layout(scm: SCM) -> dict[Any, Floats]:
    """(layer, place in the layer) for each node, centred on place 0.

    An arrow that passes a layer takes a place there too, named (parent, child, layer), so that it crosses no box.
    """
    graph = graph_of(scm)
    depth = {name: layer for layer, names in enumerate(nx.topological_generations(graph)) for name in names}
    for name in graph:
        if not graph.pred[name] and graph.succ[name]:
            depth[name] = min(depth[child] for child in graph.succ[name]) - 1
    routed = nx.DiGraph()
    routed.add_nodes_from(graph)
    for parent, child in graph.edges:
        passed = {(parent, child, layer): layer for layer in range(depth[parent] + 1, depth[child])}
        nx.add_path(routed, [parent, *passed, child])
        depth |= passed
    layers = {layer: [name for name in routed if depth[name] == layer] for layer in sorted(set(depth.values()))}
    across: dict[Any, float] = {}
    for names in [*layers.values(), *reversed(layers.values()), *layers.values()]:
        # Each goes near its neighbours, so that few arrows cross.
        names.sort(key=lambda name: np.mean([across.get(each, 0) for each in nx.all_neighbors(routed, name)] or [0]))
        widths = np.array([1 if name in graph else PASSAGE for name in names])
        across |= dict(zip(names, widths.cumsum() - (widths + widths.sum()) / 2, strict=True))
    return {name: np.array([depth[name], across[name]]) for name in routed}


def _texts(scm: SCM, notes: Mapping[str, str]) -> dict[str, str]:
    lines = {node.name: [node.name, *notes.get(node.name, "").splitlines()] for node in scm.nodes}
    return {name: "\n".join(fill(line, LETTERS_A_LINE) for line in own) for name, own in lines.items()}


def graph_size(scm: SCM, notes: Mapping[str, str] | None = None) -> tuple[float, float]:
    """The width and height, in inches, at which its text has the full size."""
    layers, places = np.ptp(list(layout(scm).values()), axis=0) + 1
    texts = [text.splitlines() for text in _texts(scm, notes or {}).values()]
    letters, lines = max(len(line) for text in texts for line in text), max(map(len, texts))
    return layers * (0.55 + 0.075 * letters), places * (0.25 + 0.16 * lines)


def draw_graph(scm: SCM, axes: Axes, notes: Mapping[str, str] | None = None, acted: Collection[str] = ()) -> None:
    """Causes are blue, and other features orange. Those `acted` on get a heavy border, and lose their arrows."""
    places, boxes = layout(scm), dict[Any, Any]()
    room = np.array(axes.bbox.size) / axes.figure.dpi / graph_size(scm, notes)
    for name, text in _texts(scm, notes or {}).items():
        border = {"edgecolor": "black", "linewidth": 2.2} if name in acted else {"edgecolor": GREY}
        box = {"boxstyle": "round,pad=0.35", "facecolor": fill_of(scm, name), **border}
        look: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": POINTS * min(1, 1.1 * room.min())}
        boxes[name] = axes.text(places[name][0], places[name][1], text, bbox=box, parse_math=False, **look)
    for parent, child in graph_of(scm).edges:
        passed = (name for name in places if isinstance(name, tuple) and name[:2] == (parent, child))
        look = {"color": FAINT, "linestyle": ":"} if child in acted else {"color": GREY}
        for start, end in pairwise([parent, *passed, child]):
            # From the right of one box to the left of the next, where no other box can be.
            tail = {"textcoords": boxes[start], "xytext": (1, 0.5)} if start == parent else {"xytext": places[start]}
            tip = {"xycoords": boxes[end], "xy": (0, 0.5)} if end == child else {"xy": places[end]}
            gaps = {"shrinkA": 4 * (start == parent), "shrinkB": 4 * (end == child)}
            arrow = {"arrowstyle": "-|>" if end == child else "-", **gaps, **look}
            axes.annotate("", **({"textcoords": "data"} | tail | tip), arrowprops=arrow, zorder=1)
    (first, low), (last, high) = np.min(list(places.values()), axis=0), np.max(list(places.values()), axis=0)
    axes.set(xlim=(first - 0.5, last + 0.5), ylim=(high + 0.5, low - 0.5))
    axes.set_axis_off()
