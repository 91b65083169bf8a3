"""An SCM's graph and equations, drawn from the object itself so that they cannot drift from the code."""

import re

from matplotlib.axes import Axes

from recourse_lib.papers.causal import SCM, Additive

FILLS = {"cause": "#cfe6f5", "target": "#ffffff", "effect": "#fbe0c8"}


def equations(scm: SCM) -> str:
    """For a built-in SCM, a Markdown table with each node's equation, and what acting on it costs."""
    lines = [f"| {scm.name} | equation | step | cost per unit |", "|---|---|---|---|"]
    for node in scm.nodes:
        formula = re.sub(r"[a-z]\w*", r"\\text{\g<0>}", str(node.mechanism.equation)).replace("_", " ")
        formula = formula.replace("**", "^").replace("*", r"\cdot")
        if isinstance(node.mechanism, Additive):
            text = (f"${formula}$ + " if node.parents else "") + node.mechanism.noise.label
        else:
            text = rf"1 with probability $\sigma({formula})$"
        column = None if node.name == scm.target else scm.schema[node.name]
        acting = f"{column.step:g} | {column.weight / column.span:g}" if column else " | "
        lines.append(f"| `{node.name}` | {text} | {acting} |")
    return "\n".join(lines)


def fill_of(scm: SCM, name: str) -> str:
    return FILLS["target" if name == scm.target else "cause" if name in scm.causes else "effect"]


def layout(scm: SCM) -> dict[str, tuple[float, float]]:
    """Each node's place in the unit square, one row below its lowest parent."""
    depth: dict[str, int] = {}
    for node in scm.nodes:
        depth[node.name] = 1 + max((depth[parent] for parent in node.parents), default=-1)
    rows = [[name for name in depth if depth[name] == level] for level in range(max(depth.values()) + 1)]
    # A chain zig-zags, so that its long arrows miss the nodes between.
    sway = (-0.1, 0.25, -0.25, 0.1) if all(len(row) == 1 for row in rows) else (0,)
    return {
        name: ((index + 0.5) / len(row) + sway[level % len(sway)], 1 - (level + 0.5) / len(rows))
        for level, row in enumerate(rows)
        for index, name in enumerate(row)
    }


def draw_graph(scm: SCM, axes: Axes) -> None:
    """Causes are blue and effects of the target orange."""
    boxes, places = {}, layout(scm)
    for name, place in places.items():
        box = {"boxstyle": "round,pad=0.35", "facecolor": fill_of(scm, name), "edgecolor": "#52606d"}
        boxes[name] = axes.text(
            *place, name, ha="center", va="center", bbox=box, fontsize=9, parse_math=False
        ).get_bbox_patch()
    for node in scm.nodes:
        for parent in node.parents:
            arrow = {"arrowstyle": "-|>", "color": "#52606d", "patchA": boxes[parent], "patchB": boxes[node.name]}
            axes.annotate("", places[node.name], places[parent], arrowprops=arrow)
    axes.set_title(scm.name)
    axes.set_axis_off()
