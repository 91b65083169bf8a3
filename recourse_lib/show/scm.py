"""An SCM's graph and equations, drawn from the object itself so that they cannot drift from the code."""

import sympy
from matplotlib.axes import Axes

from recourse_lib.causal.mechanisms import Additive
from recourse_lib.causal.scm import SCM, Node

FILLS = {"cause": "#cfe6f5", "target": "#ffffff", "effect": "#fbe0c8"}


def symbolic(node: Node) -> sympy.Expr:
    """The node's equation, by calling it with symbols."""
    return sympy.sympify(node.level({parent: sympy.Symbol(parent) for parent in node.parents}))


def equations(scm: SCM) -> str:
    """A Markdown table with each node's equation, and what acting on it costs."""
    lines = [f"| {scm.name} | equation | step | cost per unit |", "|---|---|---|---|"]
    for node in scm.nodes:
        names = {sympy.Symbol(parent): rf"\text{{{parent.replace('_', ' ')}}}" for parent in node.parents}
        formula = sympy.latex(symbolic(node), symbol_names=names, mul_symbol="dot")
        if isinstance(node.mechanism, Additive):
            text = (f"${formula}$ + " if node.parents else "") + node.mechanism.noise.label
        else:
            text = rf"1 with probability $\sigma({formula})$"
        lever = f"{node.lever.step:g} | {node.lever.weight:g}" if node.lever else " | "
        lines.append(f"| `{node.name}` | {text} | {lever} |")
    return "\n".join(lines)


def draw_graph(scm: SCM, axes: Axes) -> None:
    """Causes are blue and effects of the target orange. A node sits one row below its lowest parent."""
    depth: dict[str, int] = {}
    for node in scm.nodes:
        depth[node.name] = 1 + max((depth[parent] for parent in node.parents), default=-1)
    rows = [[name for name in depth if depth[name] == level] for level in range(max(depth.values()) + 1)]
    # A chain zig-zags, so that its long arrows miss the nodes between.
    sway = (-0.1, 0.25, -0.25, 0.1) if all(len(row) == 1 for row in rows) else (0,)
    places = {
        name: ((index + 0.5) / len(row) + sway[level % len(sway)], 1 - (level + 0.5) / len(rows))
        for level, row in enumerate(rows)
        for index, name in enumerate(row)
    }
    boxes = {}
    for name, place in places.items():
        fill = FILLS["target" if name == scm.target else "cause" if name in scm.causes else "effect"]
        box = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": "#52606d"}
        boxes[name] = axes.text(*place, name, ha="center", va="center", bbox=box, fontsize=9).get_bbox_patch()
    for node in scm.nodes:
        for parent in node.parents:
            arrow = {"arrowstyle": "-|>", "color": "#52606d", "patchA": boxes[parent], "patchB": boxes[node.name]}
            axes.annotate("", places[node.name], places[parent], arrowprops=arrow)
    axes.set_title(scm.name)
    axes.set_axis_off()
