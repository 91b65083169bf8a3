"""A picture of one person's options."""

from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from recourse_lib.base import InputError
from recourse_lib.show.features import features
from recourse_lib.toolkit.advice.result import Advice
from recourse_lib.toolkit.advice.words import changed
from recourse_lib.toolkit.causal.plan import Plan

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LETTERS_A_LINE = 60


def plot_advice(advice: Advice | Plan, person: Any = None, ax: "Axes | None" = None) -> "Axes":
    """One person's options, as a set of diverse counterfactuals (Mothilal et al., 2020): each change and what it costs.

    Parameters
    ----------
    advice : from `advise`; or a plan from `causal_recourse`, which is drawn on the causal graph.
    person : a label of the people's index; by default the first person who has advice.
    ax : the axes to draw on, by default new ones.

    Returns
    -------
    Axes : those drawn on.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> axes = rl.plot_advice(rl.advise(model, {"hours": 1}, rl.Schema.infer(X)))
    """
    if isinstance(advice, Plan):
        from recourse_lib.show.plan import plot_plan  # here, since it loads Matplotlib

        return plot_plan(advice, _position(advice, person), ax)
    if not isinstance(advice, Advice):
        raise InputError(f"advice must come from advise or causal_recourse, not be a {type(advice).__name__}.")
    lines = _lines(advice, _position(advice, person))
    import matplotlib.pyplot as plt  # here, so that importing the package stays quick

    heights = np.array([1 + 0.6 * words.count("\n") + 0.5 * (start is None) for words, start, _ in lines])
    axes = ax or plt.figure(figsize=(7.5, 0.7 + 0.27 * heights.sum()), layout="constrained").gca()
    places = heights.cumsum() - [0.5 + 0.3 * words.count("\n") for words, _, _ in lines]
    for place, (_, start, cost) in zip(places, lines, strict=True):
        look = {"height": 0.7, "color": "#0072b2"} if start is None else {"height": 0.45, "color": "#9fcbe6"}
        axes.barh(place, cost, left=start or 0, linewidth=0, **look)  # type: ignore[arg-type]
    axes.set_yticks(places, [words for words, _, _ in lines], parse_math=False)
    for label, (_, start, _) in zip(axes.get_yticklabels(), lines, strict=True):
        label.set_fontweight("bold" if start is None else "normal")
    axes.set(xlabel="cost", ylim=(heights.sum(), 0))
    axes.tick_params(axis="y", length=0)
    axes.grid(False, axis="y")
    return axes


def _position(advice: Advice | Plan, person: Any) -> int:
    labels, found = advice.status.index, advice.status.isin(["found", "optimal"]).to_numpy()
    places = np.flatnonzero(found if person is None else [label == person for label in labels])
    if person is not None and len(places) != 1:
        raise InputError(f"The index of the people has {person} {len(places)} times; it must have it once.")
    if not len(places) or not found[places[0]]:
        why = "" if person is None else f" {person} is {advice.status.iloc[places[0]]}. {advice.reason.iloc[places[0]]}"
        raise InputError(f"There is no advice to draw.{why}".strip())
    return int(places[0])


def _lines(advice: Advice, position: int) -> list[tuple[str, float | None, float]]:
    """Words, where the bar starts, and its length. An option's heading has no start."""
    schema, answers, lines = advice._schema, advice._answers, list[tuple[str, float | None, float]]()
    for rank, answer in enumerate(np.flatnonzero(answers.who == position).tolist(), 1):
        before, after = advice._before_and_after(answer)
        lattice, names, changes = schema.lattice(answers.own[position]), changed(before, after), []
        for each in (each for each in features(schema) if each.is_among(names)):
            only_this = np.where(
                [column in each.columns for column in schema.columns], answers.numbers[answer], lattice.own
            )
            changes.append((f"{each.title}: {' → '.join(each.change(before, after))}", float(lattice.cost(only_this))))
        lines.append((f"Option {rank}, at a cost of {answers.cost[answer]:.3g}", None, answers.cost[answer]))
        start = 0.0
        for words, cost in sorted(changes, key=lambda change: -change[1]):
            lines.append((fill(words, LETTERS_A_LINE), start, cost))
            start += cost
    return lines
