"""An SCM that remembers how it was fitted: how uncertain it is, and where it has data."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import pandas as pd
from sklearn import config_context

from recourse_lib.base import Floats, stream
from recourse_lib.papers.causal import SCM, Node, Values
from recourse_lib.toolkit.causal.fit import checks
from recourse_lib.toolkit.causal.fit.dummies import Dummies, folded
from recourse_lib.toolkit.causal.fit.regression import Regression
from recourse_lib.toolkit.causal.fit.support import Support

REFITS = 19  # with the best estimate they make 20


@dataclass(frozen=True, repr=False, eq=False)
class FittedSCM(SCM):
    """Its `nodes` are the best estimate. If `cautious`, an improvement must hold in every one of the `refits` too."""

    cautious: bool = True
    rows: Values = field(default_factory=dict)  # the table, with NaN for a gap
    regressions: dict[str, Regression] = field(default_factory=dict)  # of each node that has parents and varies
    dummies: dict[str, Dummies] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)  # nodes that no table has: whether this amount is above zero
    columns: tuple[str, ...] = ()

    @property
    def features(self) -> list[str]:
        return list(self.columns)

    @cached_property
    def refits(self) -> list[SCM]:
        def refitted(node: Node, number: int) -> Node:
            bears_on_target = node.name in self.ancestors[self.target] or self.target in (node.name, *node.parents)
            regression = self.regressions.get(node.name) if bears_on_target else None
            return replace(node, mechanism=regression.mechanism(stream(number, node.name))) if regression else node

        with config_context(assume_finite=True, skip_parameter_validation=True):
            nodes = [tuple(refitted(node, number) for node in self.nodes) for number in range(REFITS)]
        return [replace(self, nodes=each, cautious=False) for each in nodes]

    @cached_property
    def supports(self) -> dict[str, Support]:
        """For the equations that lead to the target."""
        names = (node.name for node in self.up_to_target if node.name not in self.flags.values())
        return {name: Support(self.regressions[name]) for name in names if name in self.regressions}

    effects = checks.effects
    independences = checks.independences

    def with_variables(self, table: pd.DataFrame) -> pd.DataFrame:
        """A table of its features, with a column for each variable that is none of them."""
        flags = {flag: self.schema[amount].numbers(table[amount]) > 0 for flag, amount in self.flags.items()}
        return folded(table, self.dummies).assign(**flags)

    def table(self, rows: Floats, *, typed: bool) -> pd.DataFrame:
        table = super().table(rows, typed=typed)
        spread = [group.spread(table[name], typed=typed) for name, group in self.dummies.items()]
        return pd.concat([table, *spread], axis=1)[self.features] if spread or self.flags else table

    def __getstate__(self) -> dict[str, Any]:
        """Without what has been cached, so that its digest as a plug-in is the same before and after use."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _repr_html_(self) -> str:
        from recourse_lib.toolkit.causal.fit.review import review  # here, since it loads Matplotlib

        return review(self)


def dummies_of(scm: SCM) -> dict[str, Dummies]:
    return scm.dummies if isinstance(scm, FittedSCM) else {}
