"""What `causal_recourse` returns."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

import pandas as pd

from recourse_lib.base.markup import as_written
from recourse_lib.toolkit.causal.cautious import CautiousProblem

SAME_CASE = (
    "This is about the same case: each person's known {0}, had they acted. "
    "Drop the column {0} to ask about a fresh attempt."
)


@dataclass(frozen=True, repr=False)
class Plan:
    """Advice for each person, on the index of the people that were passed in.

    actions: the value to give each feature, NaN where it is left alone.
    cost: Σ weight · |change|; 0 if the target is already met, NaN if no action was found.
    confidence: that of the action, or of doing nothing where there is none.
    status: optimal, found, already_met, impossible or not_found.
    error: the standard error of the confidence, where that is sampled, and otherwise 0.
    reason: why there is no advice, where the status does not say it all; otherwise empty.
    best: where no action meets the target, the highest confidence that one reaches; NaN if they are too many to try.
    note: if known outcomes were used, what the plan is then about.
    """

    actions: pd.DataFrame
    cost: pd.Series
    confidence: pd.Series
    status: pd.Series
    error: pd.Series
    reason: pd.Series
    best: pd.Series
    note: str
    _problem_of: Callable[[list[int]], CautiousProblem]  # by the people's positions

    def _table(self) -> pd.DataFrame:
        error, reason = ([each] if each.any() else [] for each in (self.error, self.reason))
        return pd.concat([self.actions, self.cost, self.confidence, *error, self.status, *reason], axis=1)

    def __repr__(self) -> str:
        table = self._table().to_string(na_rep="·", float_format="{:.3f}".format, max_rows=20)
        return f"{table}\n{self.note}".rstrip("\n")

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            table = self._table().to_html(na_rep="·", float_format="{:.3f}".format, max_rows=20)
        return as_written(table + f"<p>{escape(self.note)}</p>" * bool(self.note))
