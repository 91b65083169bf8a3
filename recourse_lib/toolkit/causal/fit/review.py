"""A fitted SCM as a notebook displays it: the graph, the equations, the effects, and the test of the graph."""

from base64 import b64encode
from io import BytesIO

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from recourse_lib.base.markup import as_written
from recourse_lib.toolkit.causal.drawing import draw_graph, graph_size
from recourse_lib.toolkit.causal.fit.fitted import FittedSCM
from recourse_lib.toolkit.causal.fit.regression import NumberRegression

PAGE = """\
<img alt="The causal graph" style="max-width:100%" width="{width}" src="data:image/png;base64,{picture}">
<p><b>Equations</b>, with how well each predicts held-out rows. [x] is a weight for each label of x.</p>{equations}
<p><b>Effects</b> on the chance of the good outcome, if everyone's cause were set to one value and not the other.
The interval spans 20 plausible fits, and is made to err on the wide side. It assumes that the graph is right.</p>
{effects}
<p><b>The graph.</b> {verdict}
No test can show that an arrow points the right way, or that two nodes have no hidden common cause.</p>{contradicted}"""


def review(scm: FittedSCM) -> str:
    figure, picture = Figure(graph_size(scm)), BytesIO()
    draw_graph(scm, figure.add_axes((0, 0, 1, 1)))
    figure.savefig(picture, format="png", dpi=144)
    tested = scm.independences().dropna()
    wrong = tested.query("contradicted").drop(columns="contradicted")
    verdict = f"The table contradicts {len(wrong) or 'none'} of the {len(tested)} independences that it implies."
    verdict += " An arrow or a common cause may be missing between these pairs." * bool(len(wrong))
    page = PAGE.format(
        width=round(96 * figure.get_figwidth()),
        picture=b64encode(picture.getvalue()).decode(),
        equations=_html(_equations(scm)),
        effects=_html(_effects(scm)),
        verdict=verdict if len(tested) else "It implies no independence that the table could test.",
        contradicted=_html(wrong) if len(wrong) else "",
    )
    return as_written(page)


def _equations(scm: FittedSCM) -> pd.DataFrame:
    rows = []
    for node in (node for node in scm.nodes if node.name in scm.regressions):
        regression, equation = scm.regressions[node.name], node.mechanism.equation
        if not isinstance(regression, NumberRegression):
            text = f"log-odds = {equation}"
        elif (offset := regression.scale.offset) is None:
            text = f"{equation} + noise"
        else:
            text = f"exp({equation} + noise)" + f" − {offset:g}" * bool(offset)
        text += ", or else 0" * (node.name in scm.flags.values())
        rows.append((node.name, text, regression.quality, len(regression.observed)))
    return pd.DataFrame(rows, columns=["node", "equation", "held-out quality", "rows"])


def _effects(scm: FittedSCM) -> pd.DataFrame:
    table = scm.effects()
    interval = [f"{low:+.3f} to {high:+.3f}" for low, high in zip(table["low"], table["high"], strict=True)]
    note = np.where(table["low"] * table["high"] > 0, "", "may be noise")
    return table.iloc[:, :3].assign(effect=table["effect"].map("{:+.3f}".format), interval=interval, note=note)


def _html(table: pd.DataFrame) -> str:
    with pd.option_context("display.max_colwidth", None):
        return table.to_html(index=False, float_format="{:.4g}".format)
