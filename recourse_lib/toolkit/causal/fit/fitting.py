"""`fit_scm`: from a table and a graph to an SCM."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from sklearn import config_context

from recourse_lib.base import InputError, check_mapping, check_names, stream
from recourse_lib.base.schema import Column, in_pandas, limits
from recourse_lib.papers.causal import SCM, Additive, Linear, Node, Values
from recourse_lib.papers.causal.noise import empirical
from recourse_lib.toolkit.causal.building import action_schema
from recourse_lib.toolkit.causal.fit.dummies import find_dummies, folded, nodes_of
from recourse_lib.toolkit.causal.fit.fitted import FittedSCM
from recourse_lib.toolkit.causal.fit.regression import DiscreteRegression, NumberRegression, Regression, is_discrete
from recourse_lib.toolkit.causal.fit.zeros import flag_of, is_often_zero
from recourse_lib.toolkit.causal.graphs import causal_order, read_graph

FEWEST_ROWS = 30
MOST_LEVELS = 100
CAUTIOUS_DRAWS = 512  # each of 20 fits needs them, and the fits differ by more than so many draws err


def fit_scm(
    table: pd.DataFrame,
    graph: Mapping[str, Iterable[str]] | Iterable[tuple[str, str]] | nx.DiGraph,
    target: str,
    *,
    favourable: Any = 1,
    frozen: Iterable[str] = (),
    increase_only: Iterable[str] = (),
    decrease_only: Iterable[str] = (),
    ranges: Mapping[str, tuple[float, float]] | None = None,
    costs: Mapping[str, float] | None = None,
    steps: Mapping[str, float] | None = None,
    changeable: Iterable[str] = (),
    cautious: bool = True,
) -> SCM:
    """Your own SCM for ICR (König, Freiesleben and Grosse-Wentrup, 2023), from a graph and a table.

    A number, or its logarithm, is an equation of its parents plus noise like its residuals. A discrete node is a
    logistic regression. Held-out rows choose each equation's form, among lines, logarithms, curves, products and
    ratios. Display the result in a notebook to see the equations, the effects, and a test of the graph.

    Parameters
    ----------
    table, graph : the rows; and each child's parents, (parent, child) edges, or a directed graph of networkx.
        Columns that the graph lacks are ignored.
    target, favourable : the outcome's column, and the good one of its two values.
    frozen, increase_only, decrease_only, ranges, costs, steps : as in `declare_scm`; ranges default to the table's.
    changeable : traits that advice may change after all. As in `Schema.infer`, those such as age are frozen.
    cautious : allow for the error of the fit. Every improvement confidence is the least among this fit and 19
        refits, and advice stays where the table has rows. It does not allow for a wrong graph. False gives the plain
        estimate.

    Returns
    -------
    SCM : as from `load_scm`.

    Examples
    --------
    >>> rl.fit_scm(rl.load_scm("3var-noncausal").sample(500), {"y": ["x1", "x2"], "x3": ["y"]}, "y").causes
    ['x1', 'x2']
    """
    if not isinstance(table := in_pandas(table), pd.DataFrame):
        raise InputError(f"table must be a DataFrame, not a {type(table).__name__}.")
    limits.check_size("The table", *table.shape)
    if not isinstance(cautious, bool | np.bool_):
        raise InputError(f"cautious must be True or False, not {cautious!r}.")
    dag = read_graph(graph, [name for name in table.columns if isinstance(name, str)])
    causal_order(dag.pred, target)  # only for its checks, which should name the columns as they were given
    if twice := [name for name in dag if list(table.columns).count(name) > 1]:
        raise InputError(f"The table has more than one column {twice[0]!r}.")
    outcome = _outcome(target, table[target], favourable)
    features = [name for name in table.columns if name in dag and name != target]

    dummies = find_dummies(table[features], dag)
    node_of = nodes_of(dummies)
    dag, table = nx.relabel_nodes(dag, node_of), folded(table[[*features, target]], dummies)
    variables = list(dict.fromkeys(node_of.get(name, name) for name in features))
    lists = {"frozen": frozen, "increase_only": increase_only, "decrease_only": decrease_only, "changeable": changeable}
    options = _by_node(node_of, lists, {"ranges": ranges, "costs": costs, "steps": steps})
    schema = action_schema(table[variables], bounded=True, **options)

    columns = {column.name: column for column in (*schema.columns, outcome)}
    rows = _shuffled({name: column.numbers(table[name]) for name, column in columns.items()})
    with config_context(assume_finite=True, skip_parameter_validation=True):  # the checks outlast many small fits
        fits = [fit for name in causal_order(dag.pred, target) for fit in _fit(name, (*dag.pred[name],), rows, columns)]
    amounts = {node.name: node.parents[-1] for node, fit in fits if isinstance(fit, NumberRegression) and fit.flag}
    flags = (Column(flag, frozen=True, levels=(False, True), dtype="bool", step=1) for flag in amounts.values())
    return FittedSCM(
        "your SCM",
        tuple(node for node, _ in fits),
        replace(schema, columns=(*schema.columns, *flags)),
        target,
        outcome,
        draws=CAUTIOUS_DRAWS if cautious else SCM.draws,
        cautious=bool(cautious),
        rows=rows,
        regressions={node.name: regression for node, regression in fits if regression},
        dummies=dummies,
        flags={flag: name for name, flag in amounts.items()},
        columns=tuple(features),
    )


def _outcome(target: str, values: pd.Series, favourable: Any) -> Column:
    column, outcomes = Column.infer(target, values), values.dropna().unique().tolist()
    if len(outcomes) != 2 or favourable not in outcomes:
        raise InputError(f"The target {target!r} must have two values, one of them {favourable!r}, not {outcomes[:5]}.")
    return replace(column, levels=tuple(sorted(outcomes, key=lambda each: each == favourable)))


def _by_node(node_of: Mapping[str, str], lists: dict[str, Any], mappings: dict[str, Any]) -> dict[str, Any]:
    """What is said of a dummy is said of its category. That has no direction or range, so such a limit freezes it."""
    options: dict[str, Any] = {role: list(check_names(role, names)) for role, names in lists.items()}
    options |= {role: dict(check_mapping(role, given)) for role, given in mappings.items()}
    for dummy, node in node_of.items():
        for role, given in options.items():
            if dummy not in given:
                continue
            value = given.pop(dummy) if role in mappings else given.remove(dummy)
            if role == "costs":
                given[node] = value
            elif role != "steps":
                options["changeable" if role == "changeable" else "frozen"].append(node)
    return options


def _shuffled(rows: Values) -> Values:
    """In a random order that does not depend on the table's own, so that the same rows give the same fit."""
    order = stream("rows").permutation(np.lexsort([rows[name] for name in sorted(rows)]))
    return {name: values[order] for name, values in rows.items()}


def _fit(
    name: str, parents: tuple[str, ...], rows: Values, columns: dict[str, Column]
) -> list[tuple[Node, Regression | None]]:
    """The node, after a flag for it if it is often zero."""
    complete = ~np.isnan([rows[each] for each in (name, *parents)]).any(axis=0)
    if complete.sum() < FEWEST_ROWS:
        raise InputError(f"{name!r} and its parents have {complete.sum()} complete rows; {FEWEST_ROWS} are needed.")
    if len(columns[name].levels) > MOST_LEVELS:
        raise InputError(f"{name!r} has more than the limit of {MOST_LEVELS} levels for a node; merge some.")
    observed = rows[name][complete]
    if not parents or np.ptp(observed) == 0:
        return [(Node(name, parents, Additive(Linear(**dict.fromkeys(parents, 0)), empirical(observed))), None)]
    inputs, column = {each: rows[each][complete] for each in parents}, columns[name]
    fit: Regression
    if is_discrete(column, observed):
        fit = DiscreteRegression(observed, inputs, columns, ranked=column.ordered or not column.levels)
    elif is_often_zero(observed):
        some, flag = observed > 0, flag_of(name)
        whether = DiscreteRegression(some.astype(float), inputs, columns, ranked=True)
        amount = NumberRegression(observed[some], {each: own[some] for each, own in inputs.items()}, columns, flag)
        return [
            (Node(flag, parents, whether.mechanism()), whether),
            (Node(name, (*parents, flag), amount.mechanism()), amount),
        ]
    else:
        fit = NumberRegression(observed, inputs, columns)
    return [(Node(name, parents, fit.mechanism()), fit)]
