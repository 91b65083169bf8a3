"""What `advise` returns, and its two tables: one to read, and one to hand over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, Ints
from recourse_lib.base.markup import as_written
from recourse_lib.base.schema import Schema
from recourse_lib.toolkit.advice.words import changed, changes_in_words, exact_row, shown, unused

PEOPLE_SHOWN = 20


@dataclass(frozen=True)
class Answers:
    """A row for each answer, cheapest first within a person. Someone without one has their own row."""

    who: Ints
    rows: pd.DataFrame
    cost: Floats
    score: Floats
    numbers: Floats  # the rows, as the schema has them
    own: Floats  # the same of each person

    @property
    def rank(self) -> Ints:
        return 1 + np.arange(len(self.who)) - np.searchsorted(self.who, self.who)


@dataclass(frozen=True, repr=False)
class Advice:
    """Everything is on the index of the people that were passed in, and is about each one's cheapest answer.

    targets: the schema's columns of each person's row, changed where advice was found.
    cost: of the change; 0 if the person is accepted already, NaN if there is no advice.
    status: found, already_accepted, impossible or not_found.
    reason: in words, why there is no advice; empty where there is some, or none is needed.
    bound: a proven lower bound on the cost. It is the cost if that is the optimum, and infinite if nothing works.
    """

    targets: pd.DataFrame
    cost: pd.Series
    status: pd.Series
    reason: pd.Series
    bound: pd.Series
    _before: pd.DataFrame = field(kw_only=True)
    _answers: Answers = field(kw_only=True)
    _schema: Schema = field(kw_only=True)

    def to_frame(self) -> pd.DataFrame:
        """A row for each answer, or for a person without one: person, rank, status, cost, score, changes, the features.

        `score` is the model's own output for the row. If a feature has one of those names, ours gains `advice_`.
        """
        answers, features = self._answers, self.targets.columns
        ours = {"person": self.targets.index.to_flat_index()[answers.who], "rank": answers.rank}
        ours |= {"status": self.status.to_numpy()[answers.who], "cost": answers.cost, "score": answers.score}
        ours |= {"changes": changes_in_words(self._before.iloc[answers.who], answers.rows)}
        return pd.DataFrame({unused(name, features): values for name, values in ours.items()}).join(answers.rows)

    def _before_and_after(self, answer: int) -> tuple[pd.Series, pd.Series]:
        return exact_row(self._before.iloc[[self._answers.who[answer]]]), exact_row(self._answers.rows.iloc[[answer]])

    def _table(self) -> pd.DataFrame:
        """A line for each change of the first few people."""
        lines: list[Sequence[Any]] = []
        answers, ranks = self._answers, self._answers.rank
        for answer, person in enumerate(answers.who[answers.who < PEOPLE_SHOWN].tolist()):
            before, after = self._before_and_after(answer)
            changes = [[name, shown(before[name]), shown(after[name])] for name in changed(before, after)]
            who = [str(self.targets.index[person]), self.status.iloc[person]] if ranks[answer] == 1 else ["", "or"]
            first = [*who, f"{answers.cost[answer]:.3g}" if changes else "", *(changes or [["", "", ""]])[0]]
            lines += [[*first, self.reason.iloc[person]], *(["", "", "", *change, ""] for change in changes[1:])]
        table = pd.DataFrame(lines, columns=["person", "status", "cost", "feature", "now", "advised", "reason"])
        return table if table["reason"].any() else table.drop(columns="reason")

    def _summary(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.status.value_counts().items()) or "Nobody"
        proven = int(((self.bound == self.cost) & (self.status == "found")).sum())
        counts += f"; {proven:,} proven cheapest" * bool(proven)
        return f"{counts}." + (f" The first {PEOPLE_SHOWN} are shown." if len(self.status) > PEOPLE_SHOWN else "")

    def __repr__(self) -> str:
        return f"{self._table().to_string(index=False)}\n{self._summary()}" if len(self.status) else self._summary()

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return as_written(f"{self._table().to_html(index=False)}<p>{self._summary()}</p>")
