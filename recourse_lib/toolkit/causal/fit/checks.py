"""What a fit says of each cause, and whether the table agrees with the graph."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

import networkx as nx
import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import Ridge

from recourse_lib.base import Floats
from recourse_lib.papers.causal import SCM, sample_worlds
from recourse_lib.toolkit.causal.fit.forms import Form, options, terms_of
from recourse_lib.toolkit.causal.fit.terms import Parent, design
from recourse_lib.toolkit.causal.graphs import graph_of

if TYPE_CHECKING:
    from recourse_lib.toolkit.causal.fit.fitted import FittedSCM

COMMONEST = 6  # labels of a category that are compared or tested
FALSE_ALARM = 0.05  # the chance, at most, that a right graph is contradicted anywhere
MOST_ROWS, FEWEST_ROWS = 5000, 50
DETERMINED = 0.02  # a variable with less of its variance left, given the others, is a formula of them


def _commonest(values: Floats) -> Floats:
    seen, counts = np.unique(values, return_counts=True)
    return seen[np.argsort(-counts, kind="stable")[:COMMONEST]]


def effects(scm: FittedSCM) -> pd.DataFrame:
    """P(good | do(cause = to)) − P(good | do(cause = from)) over everyone, and its range over the 20 fits.

    A number goes from its lower quartile to its upper one, and a category from its commonest label to each other.
    """
    rows = []
    for name in (each for each in scm.causes if each not in scm.flags):
        column, seen = scm.schema[name], scm.rows[name][~np.isnan(scm.rows[name])]
        quartiles = np.quantile(seen, [0.25, 0.75], method="nearest")
        values = _commonest(seen) if column.levels else quartiles if np.ptp(quartiles) else np.unique(seen)[[0, -1]]
        do = np.where(np.isin(scm.variables, [name]), values[:, None], np.nan)
        chances = np.array([_chance_of_good(fit, do) for fit in (scm, *scm.refits)])
        first, *others = column.values(values, typed=True)
        for label, gains in zip(others, (chances[:, 1:] - chances[:, :1]).T, strict=True):
            rows.append((name, first, label, gains[0], gains.min(), gains.max()))
    return pd.DataFrame(rows, columns=["cause", "from", "to", "effect", "low", "high"], dtype=object).infer_objects()


def _chance_of_good(scm: SCM, do: Floats) -> Floats:
    worlds = sample_worlds(scm, scm.up_to_target, do, 2048)
    return worlds.total(worlds.values[scm.target], len(do))


def independences(scm: FittedSCM) -> pd.DataFrame:
    """For each pair of nodes without an arrow: a set that d-separates them, and a test of that independence.

    `p` is NaN where nothing could be tested. `contradicted` allows for the number of tests, as Bonferroni does.
    """
    graph, rows = graph_of(scm), []
    graph.remove_nodes_from(scm.flags)
    for earlier, later in combinations(graph, 2):
        if not graph.has_edge(earlier, later):
            given = sorted(nx.find_minimal_d_separator(graph, earlier, later, restricted=set(graph.pred[later])))
            rows.append((earlier, later, ", ".join(given), _p_value(scm, earlier, later, given)))
    table = pd.DataFrame(rows, columns=["one", "other", "given", "p"]).astype({"p": float}).sort_values("p")
    return table.assign(contradicted=table["p"] * table["p"].count() < FALSE_ALARM).reset_index(drop=True)


def _p_value(scm: FittedSCM, one: str, other: str, given: list[str]) -> float:
    """The generalised covariance measure (Shah and Peters, 2020), on ranks and their squares.

    Both nodes are regressed on those given. If they are independent, the residuals' products have mean zero.
    """
    names = [one, other, *given]
    complete = np.flatnonzero(~np.isnan([scm.rows[name] for name in names]).any(axis=0))[:MOST_ROWS]
    if len(complete) < FEWEST_ROWS:
        return np.nan
    levels = {name: 0 if name == scm.target else len(scm.schema[name].levels) for name in names}
    values = {name: scm.rows[name][complete] for name in names}
    values |= {name: stats.rankdata(values[name]) / len(complete) - 0.5 for name in names if not levels[name]}
    parents = {name: Parent(values[name], levels[name]) for name in given}
    richest = {choice: own[-1] for choice, own in options(parents, ratios=False).items()}
    inputs = np.hstack([np.zeros((len(complete), 1)), *design(parents, terms_of(richest, parents), values)])
    if inputs.shape[1] > len(complete) / 10:
        simpler: Form = {choice: option for choice, option in richest.items() if len(choice) == 1}
        inputs = np.hstack([inputs[:, :1], *design(parents, terms_of(simpler, parents), values)])

    def residuals(name: str) -> Floats:
        own = values[name][:, None]
        columns = (own == _commonest(own)) * 1.0 if levels[name] else np.hstack([own, own**2])
        left = columns - Ridge(1e-6).fit(inputs, columns).predict(inputs).reshape(columns.shape)
        is_formula = left[:, 0].var() <= DETERMINED * columns[:, 0].var()
        return left[:, :0] if is_formula else left / left.std(axis=0).clip(1e-6)

    products = np.einsum("ij,ik->ijk", residuals(one), residuals(other)).reshape(len(complete), -1)
    if not products.size or inputs.shape[1] > len(complete) / 2:
        return np.nan
    # The score test: how much of a column of ones the products explain.
    weights, _, rank, _ = np.linalg.lstsq(products, np.ones(len(complete)), rcond=1e-4)
    return float(stats.chi2.sf((products @ weights).sum() * (1 - inputs.shape[1] / len(complete)), rank))
