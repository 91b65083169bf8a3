"""A reader's own SCM, from equations. An equation is a function whose arguments are named after its parents."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize.elementwise import bracket_root, find_root
from scipy.special import expit, logit, softmax

from recourse_lib.base import Floats, InputError, check_names, stream
from recourse_lib.papers.causal.mechanisms import Additive, Categorical, Linear, Logistic, Mechanism, Transformed
from recourse_lib.papers.causal.noise import CountNoise, Noise, bernoulli, categorical, from_random_variable, normal
from recourse_lib.papers.causal.scm import SCM, Node, Values
from recourse_lib.toolkit.causal.building import action_schema
from recourse_lib.toolkit.causal.graphs import causal_order

TRIAL_ROWS = 2000


@dataclass(frozen=True)
class Number:
    """A node X = equation(parents) + noise, as in ICR (König, Freiesleben and Grosse-Wentrup, 2023).

    Parameters
    ----------
    equation : a function whose arguments are named after the parents, or a constant.
    noise : a normal's standard deviation, or a distribution of `scipy.stats`.
    transform : if given, X = transform(equation(parents) + noise). It must be strictly rising or falling.

    Examples
    --------
    >>> skill = rl.Number(lambda practice: 0.4 * practice, noise=1)
    >>> import numpy as np
    >>> income = rl.Number(lambda skill: 9 + 0.2 * skill, noise=0.5, transform=np.exp)
    """

    equation: Any
    noise: Any = 1.0
    transform: Callable[[Floats], Floats] | None = None


@dataclass(frozen=True)
class Binary:
    """A node that is 0 or 1, like the outcome in ICR (König, Freiesleben and Grosse-Wentrup, 2023).

    Parameters
    ----------
    equation : a function of the parents, or a constant, that gives the log-odds of 1.
    probability : in place of the equation, the probability of 1, which may be 0 or 1. It is a constant, a function of
        the parents, or a table: a dict from the parents' values, as a tuple if there are several.
    given : the parents of a table.

    Examples
    --------
    >>> passes = rl.Binary(lambda skill: skill - 5)
    >>> cancer = rl.Binary(probability={0: 0.01, 1: 0.1}, given="smoke")
    """

    equation: Any = None
    _: KW_ONLY
    probability: Any = None
    given: str | Sequence[str] = ()


@dataclass(frozen=True)
class Category:
    """A node with labels, which ICR (König et al., 2023) lacks. An action moves it toward a neighbouring label.

    Parameters
    ----------
    equation : a function of the parents that gives a dict from each label to its log-odds, or such a dict.
    probability, given : as in `Binary`, with a dict from each label to its probability in place of each number.

    Examples
    --------
    >>> tutor = rl.Category({"none": 1, "group": 0, "private": -1})
    """

    equation: Any = None
    _: KW_ONLY
    probability: Any = None
    given: str | Sequence[str] = ()


def declare_scm(
    nodes: Mapping[str, Number | Binary | Category],
    target: str,
    *,
    frozen: Iterable[str] = (),
    increase_only: Iterable[str] = (),
    decrease_only: Iterable[str] = (),
    ranges: Mapping[str, tuple[float, float]] | None = None,
    costs: Mapping[str, float] | None = None,
    steps: Mapping[str, float] | None = None,
) -> SCM:
    """Your own SCM for ICR (König, Freiesleben and Grosse-Wentrup, 2023), from equations on NumPy arrays.

    Parameters
    ----------
    nodes : from each name to a `Number`, `Binary` or `Category`.
    target : the `Binary` node whose 1 is the good outcome.
    frozen, increase_only, decrease_only : what advice may set. A frozen feature still follows its parents.
    ranges, costs, steps : by feature, the bounds (low, high) on advice, the cost per unit, and the size of a step.

    Returns
    -------
    SCM : as from `load_scm`.

    Examples
    --------
    >>> rl.declare_scm({"hours": rl.Number(10, noise=2), "y": rl.Binary(lambda hours: hours - 10)}, "y").causes
    ['hours']
    """
    if not isinstance(nodes, Mapping):
        raise InputError(f"nodes must map each name to a Number, Binary or Category, not be a {type(nodes).__name__}.")
    parents = {name: _parents(name, kind) for name, kind in nodes.items()}
    order = causal_order(parents, target)
    if not isinstance(nodes[target], Binary):
        raise InputError(f"The target {target!r} must be Binary.")
    built: list[Node] = []
    labels: dict[str, np.ndarray] = {}
    trial: Values = {}
    for name in order:
        try:
            mechanism = _mechanism(name, nodes[name], labels, {each: trial[each] for each in parents[name]})
            built.append(Node(name, parents[name], mechanism))
            with np.errstate(all="ignore"):
                level = built[-1].level(trial)
            if np.isnan(level).any() or (isinstance(nodes[name], Number) and np.isinf(level).any()):
                raise InputError("its equation gives a value that is not finite.")
            if parents[name] and not _is_row_by_row(built[-1], trial, level):
                raise InputError("its equation must take each row on its own, with no mean of a column and no chance.")
            noise = mechanism.draw_noise(TRIAL_ROWS, stream("trial", name))
            trial[name] = mechanism.value(level, noise)
            if isinstance(mechanism, Transformed):
                _check_transform(mechanism, level + noise)
        except InputError as error:
            raise InputError(f"In the node {name!r}: {error}") from None
        except Exception as error:  # the caller's equation may raise anything
            cause = f"its equation must work on NumPy arrays, and raised {error!r}"
            raise InputError(f"In the node {name!r}: {cause}.") from error
    table = pd.DataFrame({n: _as_column(trial[n], nodes[n], labels.get(n)) for n in nodes if n != target})
    limits = {"frozen": frozen, "increase_only": increase_only, "decrease_only": decrease_only, "ranges": ranges}
    schema = action_schema(table, bounded=False, costs=costs, steps=steps, **limits)
    # The schema would sort labels, and drop those that the trial missed.
    columns = (replace(c, levels=tuple(labels[c.name])) if c.name in labels else c for c in schema.columns)
    return SCM("your SCM", tuple(built), replace(schema, columns=tuple(columns)), target)


def _parents(name: str, kind: Any) -> tuple[str, ...]:
    if not isinstance(kind, Number | Binary | Category):
        raise InputError(f"The node {name!r} must be a Number, Binary or Category, not a {type(kind).__name__}.")
    stated = kind.equation
    if not isinstance(kind, Number):
        if (kind.equation is None) == (kind.probability is None):
            raise InputError(f"The node {name!r} needs either an equation or a probability.")
        if given := tuple(check_names("given", kind.given)):
            if not isinstance(kind.probability, Mapping):
                raise InputError(f"The node {name!r} names its parents in given, so its probability must be a dict.")
            return given
        stated = kind.probability if kind.equation is None else kind.equation
    return tuple(inspect.signature(stated).parameters) if callable(stated) else ()


def _stated(kind: Any, parents: Mapping[str, np.ndarray]) -> Any:
    """What the node's equation gives. Probabilities become log-odds."""
    if kind.equation is not None:
        return kind.equation(**parents) if callable(kind.equation) else kind.equation
    if kind.given:
        chances = _looked_up(kind.probability, parents)
    else:
        chances = kind.probability(**parents) if callable(kind.probability) else kind.probability
    if isinstance(chances, Mapping) != isinstance(kind, Category):
        raise InputError("a Binary has one probability, and a Category a dict of them. A table needs given.")
    shares = list(chances.values()) if isinstance(kind, Category) else [chances, 1 - np.asarray(chances, dtype=float)]
    if not all(np.all(np.greater_equal(share, 0)) for share in shares) or not np.allclose(sum(shares), 1, atol=0.011):
        raise InputError("its probabilities must lie between 0 and 1, and those of a category add up to 1.")
    with np.errstate(divide="ignore"):
        if isinstance(kind, Category):
            return {label: np.log(share) for label, share in chances.items()}
        return logit(np.asarray(chances, dtype=float))


def _looked_up(table: Mapping[Any, Any], parents: Mapping[str, np.ndarray]) -> Any:
    keys = [key if isinstance(key, tuple) else (key,) for key in table]
    if any(len(key) != len(parents) for key in keys):
        raise InputError(f"each key of its table needs a value for each of {', '.join(parents)}.")
    matches = np.array(
        [np.all([own == x for own, x in zip(parents.values(), key, strict=True)], axis=0) for key in keys]
    )
    if not (listed := matches.any(axis=0)).all():
        lacking = ", ".join(f"{name} = {own[listed.argmin()]}" for name, own in parents.items())
        raise InputError(f"its table has no probability for {lacking}.")
    rows, entries = matches.argmax(axis=0), list(table.values())
    if not isinstance(entries[0], Mapping):
        return np.take(entries, rows)
    labels = dict.fromkeys(label for entry in entries for label in entry)
    return {label: np.take([entry.get(label, 0) for entry in entries], rows) for label in labels}


def _inverse(transform: Callable[[Floats], Floats], centre: float, values: Floats) -> Floats:
    """−∞, which no noise gives, where the transform never takes the value."""

    def gap(inside: Floats, wanted: Floats) -> Floats:
        return transform(inside) - wanted

    with np.errstate(all="ignore"):
        start = centre - 1e-3 * (1 + abs(centre))
        root = find_root(gap, bracket_root(gap, start, centre, args=(values,), maxiter=100).bracket, args=(values,))
    return np.where(root.success, root.x, -np.inf)


def _check_transform(mechanism: Transformed, inside: Floats) -> None:
    """Abduction must get a person's noise back. A few values may be lost where floats saturate."""
    recovered = np.isclose(mechanism.inverse(mechanism.transform(inside)), inside, rtol=1e-6, atol=1e-6 * inside.std())
    if recovered.mean() < 0.99:
        raise InputError("its transform must be strictly rising or falling, or a person's noise cannot be recovered.")


def _is_row_by_row(node: Node, trial: Values, level: Floats) -> bool:
    """Whether a few rows, in another order or alone, get what they got among all."""
    slack = 1e-9 * np.abs(level).max(where=np.isfinite(level), initial=0)
    parts = [slice(50, 0, -1), *(slice(row, row + 1) for row in range(3))]
    with np.errstate(all="ignore"):
        again = [node.level({name: trial[name][rows] for name in node.parents}) for rows in parts]
    return all(np.allclose(each, level[rows], rtol=0, atol=slack) for each, rows in zip(again, parts, strict=True))


def _as_column(values: Floats, kind: Any, labels: np.ndarray | None) -> pd.Series:
    """The trial's values as a reader's table would hold them, with every label, or both 0 and 1, among them."""
    if labels is not None:
        column = pd.Series(np.resize(labels, len(values)).tolist())
        return column.astype("category") if column.dtype.kind in "if" else column
    if isinstance(kind, Binary):
        return pd.Series(np.arange(len(values)) % 2)
    return pd.Series(values if (values % 1).any() else values.astype(int))


def _mechanism(name: str, kind: Any, labels: dict[str, np.ndarray], trial: Values) -> Mechanism:
    """Also notes a category's labels. A discrete node without parents is additive noise, as in the catalogue."""

    def given(parents: Mapping[str, Floats]) -> Any:
        named = {each: labels[each][own.astype(int)] if each in labels else own for each, own in parents.items()}
        return _stated(kind, named)

    def filled(parts: Sequence[Any], parents: Mapping[str, Floats]) -> Floats:
        count = len(next(iter(parents.values()))) if parents else 1
        return np.stack([np.broadcast_to(np.asarray(part, dtype=float), count) for part in parts], axis=-1)

    def level(**parents: Floats) -> Floats:
        return filled([given(parents)], parents)[:, 0]

    if isinstance(kind, Number):
        noise = _noise(kind.noise)
        if kind.transform is None:
            return Additive(level, noise)
        centre = float(np.median(level(**trial)) + noise.distribution.ppf(0.5))
        return Transformed(level, noise, kind.transform, partial(_inverse, kind.transform, centre))
    if isinstance(kind, Binary):
        return Logistic(level) if trial else Additive(Linear(), bernoulli(float(expit(level()[0]))))
    with np.errstate(all="ignore"):
        first = given(trial)
    if not isinstance(first, Mapping) or len(first) < 2:
        raise InputError("its equation must give a dict from two or more labels to their log-odds.")
    labels[name] = np.array(list(first), dtype=object)

    def log_odds(**parents: Floats) -> Floats:
        return filled(list(given(parents).values()), parents)

    if not trial:
        return Additive(Linear(), categorical(*softmax(log_odds()[0])))
    return Categorical(log_odds, np.arange(len(first), dtype=float))


def _noise(noise: Any) -> Noise:
    if hasattr(noise, "icdf") and hasattr(noise, "sample"):
        return from_random_variable(noise)
    if hasattr(noise, "ppf"):
        return (CountNoise if hasattr(noise, "logpmf") else Noise)("your distribution", noise)
    if isinstance(noise, bool) or not isinstance(noise, Real) or not 0 <= float(noise) < np.inf:
        raise InputError(f"noise must be a standard deviation, or a distribution of scipy.stats, not {noise!r}.")
    return normal(0, float(noise)) if noise else categorical(1)
