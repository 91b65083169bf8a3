"""A structural causal model (SCM) with one binary target."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats, InputError, check_whole, stream
from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.causal.mechanisms import Additive, Logistic, Mechanism

MOST_WORLDS = 256  # after one action, if they are to be listed and not sampled
Values = dict[str, Floats]


@dataclass(frozen=True)
class Node:
    name: str
    parents: tuple[str, ...]
    mechanism: Mechanism

    def level(self, values: Mapping[str, Floats]) -> Any:
        """The equation's output at the parents' values."""
        return self.mechanism.equation(**{parent: values[parent] for parent in self.parents})


@dataclass(frozen=True, repr=False)
class SCM:
    """Nodes in causal order: parents come before their children.

    `schema` says how the features look in a table and how they can be acted on; `outcome` how the target looks.
    """

    name: str
    nodes: tuple[Node, ...]
    schema: Schema
    target: str = "y"
    outcome: Column | None = None
    smooth: bool = False  # its equations are known to be smooth, and few enough, for Gaussian quadrature
    strict: bool = False  # a value outside the schema cannot exist; otherwise the schema only limits advice
    action_limit: int = 100_000  # a person, before the exact solver gives up; an unbounded lattice would never end
    draws: int = 8192  # of worlds, for an improvement confidence that has no closed form

    def __post_init__(self) -> None:
        seen: set[str] = set()
        for node in self.nodes:
            if missing := [parent for parent in node.parents if parent not in seen]:
                raise InputError(f"Node {node.name!r} has the parent {missing[0]!r}, which no earlier node is.")
            seen.add(node.name)
        if not any(node.name == self.target and isinstance(node.mechanism, Logistic) for node in self.nodes):
            raise InputError(f"An SCM needs a logistic node named {self.target!r}.")

    def __repr__(self) -> str:
        return f"<SCM {self.name}: {', '.join(node.name for node in self.nodes)}>"

    @property
    def variables(self) -> list[str]:
        """Every node but the target, in the order in which they were given. Arrays have a column for each."""
        return self.schema.names

    @property
    def features(self) -> list[str]:
        """The columns of a table of people: its variables, unless a fit has joined dummies or split an amount."""
        return self.variables

    @property
    def causes(self) -> list[str]:
        """The features that are ancestors of the target."""
        return [name for name in self.variables if name in self.ancestors[self.target]]

    @cached_property
    def most_worlds(self) -> int:
        """How many counterfactual worlds one action can have: each discrete node may split them by its values."""
        return prod(len(node.mechanism.values) for node in self.nodes if not isinstance(node.mechanism, Additive))

    @property
    def has_few_worlds(self) -> bool:
        return self.most_worlds <= MOST_WORLDS

    @property
    def up_to_target(self) -> list[Node]:
        """The target's ancestors, and then the target."""
        return [node for node in self.nodes if node.name == self.target or node.name in self.ancestors[self.target]]

    @cached_property
    def ancestors(self) -> dict[str, frozenset[str]]:
        found: dict[str, frozenset[str]] = {}
        for node in self.nodes:
            found[node.name] = frozenset(node.parents).union(*(found[parent] for parent in node.parents))
        return found

    def moves_a_feature(self, name: str) -> bool:
        """Whether any other feature descends from this node."""
        return any(name in self.ancestors[feature] for feature in self.variables)

    def downstream(self, name: str, touched: Bools) -> Bools:
        """Whether the node descends from a touched feature. `touched` is (actions, features)."""
        columns = (touched[:, at] for at, feature in enumerate(self.variables) if feature in self.ancestors[name])
        return reduce(np.logical_or, columns, np.zeros(len(touched), dtype=bool))

    def draw_noise(self, count: int, seed: int) -> Values:
        return {node.name: node.mechanism.draw_noise(count, stream(seed, node.name)) for node in self.nodes}

    def simulate(self, noise: Values, do: Floats | None = None) -> Values:
        """Every node's value for people with this noise. `do` is (people, features), NaN where left alone."""
        settings = {} if do is None else dict(zip(self.variables, do.T, strict=True))
        values: Values = {}
        for node in self.nodes:
            natural = node.mechanism.value(node.level(values), noise[node.name])
            setting = settings.get(node.name, np.nan)
            values[node.name] = np.where(np.isnan(setting), natural, setting)
        return values

    def matrix(self, values: Values) -> Floats:
        """The features as a (people, features) array."""
        return np.stack([values[name] for name in self.variables]).T

    def table(self, rows: Floats, *, typed: bool) -> pd.DataFrame:
        """(people, features) with each category's labels. NaN stays missing. If `typed`, counts are integers."""
        table = self.schema.table(np.nan_to_num(rows), typed=typed)
        return table.mask(np.isnan(rows)) if np.isnan(rows).any() else table

    def sample(self, n: int, seed: int = 0) -> pd.DataFrame:
        """Draw `n` people: the features, then the target."""
        values = self.simulate(self.draw_noise(check_whole("n", n, 0), check_whole("seed", seed, 0)))
        rows, outcomes = self.matrix(values), values[self.target]
        table = self.table(np.where([c.whole for c in self.schema.columns], rows.round(), rows), typed=True)
        labels = self.outcome.values(outcomes, typed=True) if self.outcome else outcomes.astype(int)
        return pd.concat([table, pd.Series(labels, name=self.target)], axis=1)
