"""A structural causal model (SCM) with one binary target."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats, InputError, check_whole, stream
from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.causal.mechanisms import Categorical, Logistic, Mechanism

MOST_BRANCHINGS = 8  # binary children, each of which can double the worlds that follow an action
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
    resampled: tuple["SCM", ...] = ()  # fits to resamples of the same table; an improvement must hold in all of them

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
    def features(self) -> list[str]:
        """The observed variables: every node but the target, in the order in which they were given."""
        return self.schema.names

    @property
    def causes(self) -> list[str]:
        """The features that are ancestors of the target."""
        return [name for name in self.features if name in self.ancestors[self.target]]

    @cached_property
    def has_few_worlds(self) -> bool:
        """Whether one person's counterfactual worlds can be listed."""
        kinds = [type(node.mechanism) for node in self.nodes]
        return Categorical not in kinds and kinds.count(Logistic) <= MOST_BRANCHINGS

    @cached_property
    def ancestors(self) -> dict[str, frozenset[str]]:
        found: dict[str, frozenset[str]] = {}
        for node in self.nodes:
            found[node.name] = frozenset(node.parents).union(*(found[parent] for parent in node.parents))
        return found

    def moves_a_feature(self, name: str) -> bool:
        """Whether any other feature descends from this node."""
        return any(name in self.ancestors[feature] for feature in self.features)

    def downstream(self, name: str, touched: Bools) -> Bools:
        """Whether the node descends from a touched feature. `touched` is (actions, features)."""
        columns = (touched[:, at] for at, feature in enumerate(self.features) if feature in self.ancestors[name])
        return reduce(np.logical_or, columns, np.zeros(len(touched), dtype=bool))

    def draw_noise(self, count: int, seed: int) -> Values:
        return {node.name: node.mechanism.draw_noise(count, stream(seed, node.name)) for node in self.nodes}

    def simulate(self, noise: Values, do: Floats | None = None) -> Values:
        """Every node's value for people with this noise. `do` is (people, features), NaN where left alone."""
        settings = {} if do is None else dict(zip(self.features, do.T, strict=True))
        values: Values = {}
        for node in self.nodes:
            natural = node.mechanism.value(node.level(values), noise[node.name])
            setting = settings.get(node.name, np.nan)
            values[node.name] = np.where(np.isnan(setting), natural, setting)
        return values

    def matrix(self, values: Values) -> Floats:
        """The features as a (people, features) array."""
        return np.stack([values[name] for name in self.features]).T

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
