"""One person's causal advice, drawn on the graph."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from recourse_lib.base import Floats
from recourse_lib.base.schema import Column
from recourse_lib.papers.causal import sample_worlds
from recourse_lib.papers.causal.subpopulation import hold_unaffected
from recourse_lib.toolkit.causal.cautious import CautiousProblem, own_worlds
from recourse_lib.toolkit.causal.drawing import draw_graph, graph_size
from recourse_lib.toolkit.causal.inputs import action_settings
from recourse_lib.toolkit.causal.plan import Plan

KEY = (
    "A heavy border marks what is set. The other values are what follows for {}, on average.\n"
    "A change adds the confidence that would be lost {}."
)


def plot_plan(plan: Plan, position: int, ax: Axes | None) -> Axes:
    problem = plan._problem_of([position])
    scm, do = problem.scm, action_settings(problem.scm, plan.actions.iloc[position])
    notes = _notes(problem, do)
    width, height = graph_size(scm, notes)
    axes = ax or plt.figure(figsize=(max(width, 6.5), height + 1.1), layout="constrained").gca()
    draw_graph(scm, axes, notes, np.compress(~np.isnan(do[0]), scm.variables).tolist())
    is_shared = problem.method.knowledge == "subpopulation"
    words = ("similar people", "by holding that feature") if is_shared else ("this person", "without it")
    aim = f"{problem.method.objective} with a confidence of {plan.confidence.iloc[position]:.3f}"
    axes.set_title(f"At a cost of {plan.cost.iloc[position]:.3g}: {aim}", fontsize=11)
    axes.text(0.5, 0, KEY.format(*words), transform=axes.transAxes, ha="center", va="top", fontsize=8)
    return axes


def _notes(problem: CautiousProblem, do: Floats) -> dict[str, str]:
    """What stands under each node's name."""
    scm, alone = problem.scm, np.zeros(1, dtype=np.int64)
    if problem.method.knowledge == "subpopulation":
        # Any action redraws the noise below it, so a change is compared with holding, which does so too.
        worlds, instead = sample_worlds(scm, scm.nodes, hold_unaffected(scm, problem.people, do), 1024), problem.people
    else:
        worlds, instead = own_worlds(scm, list(scm.nodes), problem.evidence, alone, do, draws=1024), np.nan * do
    confidence, notes = problem.confidence_of(alone, do).item(), {}
    for at, column in enumerate(scm.schema.columns):
        notes[column.name] = _change(column, problem.people[0, at], worlds.values[column.name], worlds.weight)
        if not np.isnan(do[0, at]):
            without = np.where(np.arange(do.shape[1]) == at, instead, do)
            notes[column.name] += f"\nadds {confidence - problem.confidence_of(alone, without).item():.2f}"
    improves = confidence if problem.method.objective == "improvement" else worlds.values[scm.target] @ worlds.weight
    return notes | {scm.target: f"{problem.evidence.posterior.item():.0%} → {improves:.0%}"}


def _change(column: Column, before: float, after: Floats, weights: Floats) -> str:
    def words(number: float) -> str:
        if column.levels:
            return str(column.levels[round(number)])
        return np.format_float_positional(number, max(4, len(f"{abs(number):.0f}")), fractional=False, trim="-")

    if (after == before).all():
        return words(before)
    if not column.levels:
        return f"{words(before)} → {words(float(after @ weights))}"
    chances = pd.Series(weights).groupby(after).sum().drop(before, errors="ignore")
    return f"{words(before)} → {words(chances.idxmax())}" + f" ({chances.max():.0%})" * bool(chances.max() < 0.995)
