"""A picture of one person's trade-off."""

from typing import TYPE_CHECKING

import pandas as pd

from recourse_lib.base import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_front(front: pd.DataFrame, ax: "Axes | None" = None) -> "Axes":
    """Improvement (König et al., 2023) against cost, coloured by acceptance if the front has that.

    Parameters
    ----------
    front, ax : a table from `recourse_front`, and the axes to draw on, by default new ones.

    Returns
    -------
    Axes : those drawn on.

    Examples
    --------
    >>> axes = rl.plot_front(rl.recourse_front(rl.load_scm("3var-causal"), {"x1": 0, "x2": 0, "x3": 0}))
    """
    if not isinstance(front, pd.DataFrame) or not {"cost", "improvement"} <= set(front.columns):
        raise InputError("front must be a table from recourse_front, with the columns cost and improvement.")
    import matplotlib.pyplot as plt  # here, so that importing the package stays quick

    axes = ax or plt.figure(figsize=(6.5, 3.6)).gca()
    axes.step(front["cost"], front["improvement"].cummax(), where="post", color="#9aa5b1", linewidth=1)
    if "acceptance" in front:
        points = axes.scatter("cost", "improvement", c="acceptance", data=front, cmap="viridis", vmin=0, vmax=1)
        axes.figure.colorbar(points, ax=axes, label="acceptance confidence")
    else:
        axes.scatter(front["cost"], front["improvement"], color="#0072b2", zorder=3)
    axes.set(xlabel="cost", ylabel="improvement confidence", ylim=(-0.03, 1.03))
    return axes
