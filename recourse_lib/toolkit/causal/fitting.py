"""A reader's own SCM, from a graph and a table: each node is regressed on its parents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from recourse_lib.base import Floats, InputError, check_name, check_names, stream
from recourse_lib.base.schema import Column, in_pandas, limits
from recourse_lib.papers.causal.mechanisms import Additive, Categorical, Linear, Logistic, Mechanism
from recourse_lib.papers.causal.noise import empirical
from recourse_lib.papers.causal.scm import SCM, Node, Values
from recourse_lib.toolkit.causal.building import action_schema, causal_order

FEWEST_ROWS = 30
FEW_VALUES = 5  # a whole number that takes no more is fitted as a category, and so keeps to them
MOST_LEVELS = 100
MOST_CURVED_INPUTS = 12
RESAMPLES = 19


def fit_scm(
    table: pd.DataFrame,
    graph: Mapping[str, Iterable[str]] | Iterable[tuple[str, str]],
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
    cautious: bool = False,
) -> SCM:
    """Your own SCM for ICR (König, Freiesleben and Grosse-Wentrup, 2023), from a graph and a table.

    A number is a linear or quadratic function of its parents, whichever has the lower BIC, plus noise like its
    residuals. A discrete node is a logistic regression of the same form.

    Parameters
    ----------
    table, graph : the rows, and each child's parents or a list of (parent, child) edges. Other columns are ignored.
    target, favourable : the outcome's column, and the good one of its two values.
    frozen, increase_only, decrease_only, ranges, costs, steps : as in `declare_scm`; ranges default to the table's.
    changeable : traits that advice may change after all. As in `Schema.infer`, those such as age are frozen.
    cautious : allow for the error of the fit. Every improvement confidence is then the least among this fit and 19
        fits to resampled rows, which is a lower 95% bound. It does not allow for a wrong graph or form of equation.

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
    parents = _parents(graph, [name for name in table.columns if isinstance(name, str)])
    order = causal_order(parents, target)
    if twice := [name for name in parents if list(table.columns).count(name) > 1]:
        raise InputError(f"The table has more than one column {twice[0]!r}.")
    outcome = Column.infer(target, table[target])
    outcomes = table[target].dropna().unique().tolist()
    if len(outcomes) != 2 or favourable not in outcomes:
        raise InputError(f"The target {target!r} must have two values, one of them {favourable!r}, not {outcomes[:5]}.")
    features = [name for name in table.columns if name in parents and name != target]
    given = {"frozen": frozen, "increase_only": increase_only, "decrease_only": decrease_only, "ranges": ranges}
    schema = action_schema(table[features], bounded=True, costs=costs, steps=steps, changeable=changeable, **given)
    outcome = replace(outcome, levels=tuple(sorted(outcomes, key=lambda each: each == favourable)))
    columns = {column.name: column for column in (*schema.columns, outcome)}
    values = {name: column.numbers(table[name]) for name, column in columns.items()}
    if not isinstance(cautious, bool | np.bool_):
        raise InputError(f"cautious must be True or False, not {cautious!r}.")
    fits = []
    for name in order:
        complete = ~np.isnan([values[each] for each in (name, *parents[name])]).any(axis=0)
        if complete.sum() < FEWEST_ROWS:
            raise InputError(f"{name!r} and its parents have {complete.sum()} complete rows; {FEWEST_ROWS} are needed.")
        if len(columns[name].levels) > MOST_LEVELS:
            raise InputError(f"{name!r} has more than the limit of {MOST_LEVELS} levels for a node; merge some.")
        inputs = {each: values[each][complete] for each in parents[name]}
        mechanisms = _fit(columns[name], values[name][complete], inputs, columns, RESAMPLES * bool(cautious))
        fits.append([Node(name, tuple(parents[name]), each) for each in mechanisms])
    first, *others = (SCM("your SCM", nodes, schema, target, outcome) for nodes in zip(*fits, strict=True))
    return replace(first, resampled=tuple(others))


def _parents(graph: Any, columns: list[str]) -> dict[str, list[str]]:
    role = "column in the graph"
    if isinstance(graph, Mapping):
        parents = {child: check_names(f"The parents of {child!r}", own) for child, own in graph.items()}
    else:
        parents = {}
        for edge in check_names("graph", getattr(graph, "edges", graph)):
            if isinstance(edge, str) or not isinstance(edge, Iterable) or len(pair := list(edge)) != 2:
                raise InputError(f"An edge of the graph is a pair (parent, child), not {edge!r}.")
            parents.setdefault(check_name(role, pair[1], columns), []).append(pair[0])
    names = dict.fromkeys(check_name(role, name, columns) for child, own in parents.items() for name in (*own, child))
    return {name: list(dict.fromkeys(parents.get(name, []))) for name in names}


@dataclass(frozen=True)
class _Design:
    """A regression's inputs: each number standardised, each category one-hot, and if `curved` their products."""

    scales: dict[str, tuple[float, float]]
    levels: dict[str, int]
    curved: bool

    def __call__(self, parents: Mapping[str, Floats]) -> Floats:
        inputs = [(parents[name] - mean) / spread for name, (mean, spread) in self.scales.items()]
        inputs += [(parents[name] == level) * 1.0 for name, count in self.levels.items() for level in range(1, count)]
        products = [inputs[i] * each for i in range(len(self.scales)) for each in inputs[i:]] if self.curved else []
        return np.stack([np.ones(len(next(iter(parents.values())))), *inputs, *products]).T


@dataclass(frozen=True)
class _Regression:
    design: _Design
    weights: Floats

    def __call__(self, /, **parents: Floats) -> Floats:
        # Not a matrix product, whose last bits depend on the batch: an undisturbed node must come back exactly.
        return sum(np.multiply.outer(*pair) for pair in zip(self.design(parents).T, self.weights, strict=True))  # type: ignore[return-value]


def _fit(
    column: Column, observed: Floats, parents: Values, columns: Mapping[str, Column], resamples: int
) -> list[Mechanism]:
    """The node's fit, then those of the same form to resampled rows."""
    seen, firsts, codes = np.unique(observed, return_index=True, return_inverse=True)
    if not parents or len(seen) == 1:
        return [Additive(Linear(**dict.fromkeys(parents, 0)), empirical(observed))] * (1 + resamples)
    levels = {name: len(columns[name].levels) for name in parents if columns[name].levels}
    scales = {name: (own.mean(), own.std() or 1.0) for name, own in parents.items() if name not in levels}
    designs = [_Design(scales, levels, curved=False)]
    if scales and designs[0](parents).shape[1] <= MOST_CURVED_INPUTS:
        designs.append(_Design(scales, levels, curved=True))
    discrete = bool(column.levels) or (column.decimals == 0 and len(seen) <= FEW_VALUES)
    regress: Any
    regress, response = (_logistic, codes) if discrete else (_linear, observed)
    fits = [regress(design(parents), response) for design in designs]
    best = int(np.argmin([weights.size * np.log(len(observed)) - 2 * fit for weights, fit in fits]))
    design, rng = designs[best], stream(0, "resamples", column.name)

    def mechanism(weights: Floats, rows: Any) -> Mechanism:
        equation = _Regression(design, weights)
        if not discrete:
            return Additive(equation, empirical((observed - equation(**parents))[rows]))
        return Logistic(_Regression(design, weights[:, 1])) if seen.tolist() == [0, 1] else Categorical(equation, seen)

    mechanisms, inputs = [mechanism(fits[best][0], slice(None))], design(parents)
    for _ in range(resamples):
        rows = rng.integers(len(observed), size=len(observed))
        if discrete:  # a value that a resample lacks could not be explained
            rows = np.append(rows, firsts[np.bincount(codes[rows], minlength=len(seen)) == 0])
        mechanisms.append(mechanism(regress(inputs[rows], response[rows])[0], rows))
    return mechanisms


def _linear(inputs: Floats, observed: Floats) -> tuple[Floats, float]:
    """The weights, and the log-likelihood up to a constant."""
    weights = np.linalg.lstsq(inputs, observed)[0].astype(float)
    variance = max(np.var(observed - inputs @ weights), 1e-18 * np.var(observed))
    return weights, -len(observed) / 2 * float(np.log(variance))


def _logistic(inputs: Floats, codes: np.ndarray) -> tuple[Floats, float]:
    """(inputs, values) weights, and the log-likelihood. A weak penalty keeps them finite if the values separate."""
    # Heavy rows weaken the penalty in every scikit-learn; its own option is C in some, and alpha in others.
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    fitted = model.fit(inputs, codes, sample_weight=np.full(len(codes), 100.0)).coef_.T
    weights = fitted if fitted.shape[1] > 1 else np.column_stack([0 * fitted, fitted])
    return weights, float(log_softmax(inputs @ weights, axis=1)[np.arange(len(codes)), codes].sum())
