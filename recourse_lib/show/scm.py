"""An SCM's equations, written from the object itself so that they cannot drift from the code."""

import re

from recourse_lib.papers.causal import SCM, Additive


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
