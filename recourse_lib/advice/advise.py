"""`advise`: for each person whom a model rejects, a small change that it would accept."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.finding import EVALUATIONS, Finder
from recourse_lib.advice.words import PLAIN_MARKUP, changed, exact_row, shown
from recourse_lib.constraints import Person, Schema, as_table
from recourse_lib.models.table_scorer import TableScorer, adapt

PEOPLE_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Advice:
    """Everything is on the index of the people that were passed in.

    targets: the schema's columns of each person's row, changed where advice was found.
    cost: of the change; 0 if the person is accepted already, NaN if there is no advice.
    status: found, already_accepted, impossible or not_found.
    reason: in words, why there is no advice; empty where there is some, or none is needed.
    """

    targets: pd.DataFrame
    cost: pd.Series
    status: pd.Series
    reason: pd.Series
    _before: pd.DataFrame = field(kw_only=True)

    def _table(self) -> pd.DataFrame:
        """A line for each change of the first few people."""
        lines = []
        for position, label in enumerate(self.targets.index[:PEOPLE_SHOWN]):
            before, after = (exact_row(table.iloc[[position]]) for table in (self._before, self.targets))
            changes = [[name, shown(before[name]), shown(after[name])] for name in changed(before, after)]
            cost = f"{self.cost.iloc[position]:.3g}" if changes else ""
            first = [str(label), self.status.iloc[position], cost, *(changes or [["", "", ""]])[0]]
            lines += [[*first, self.reason.iloc[position]], *(["", "", "", *change, ""] for change in changes[1:])]
        table = pd.DataFrame(lines, columns=["person", "status", "cost", "feature", "now", "advised", "reason"])
        return table if table["reason"].any() else table.drop(columns="reason")

    def _summary(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.status.value_counts().items()) or "Nobody"
        return f"{counts}." + (f" The first {PEOPLE_SHOWN} are shown." if len(self.status) > PEOPLE_SHOWN else "")

    def __repr__(self) -> str:
        return f"{self._table().to_string(index=False)}\n{self._summary()}" if len(self.status) else self._summary()

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return f'<div class="{PLAIN_MARKUP}">{self._table().to_html(index=False)}<p>{self._summary()}</p></div>'


def advise(
    model: Any,
    people: pd.DataFrame | Person,
    schema: Schema,
    favourable: Any = 1,
    threshold: float | None = None,
    generator: str | Callable[..., Any] | None = None,
    data: pd.DataFrame | None = None,
    seed: int = 0,
    *,
    evaluations: int = EVALUATIONS,
) -> Advice:
    """For each rejected person, a small change that the model accepts (Wachter, Mittelstadt and Russell, 2017).

    Parameters
    ----------
    model, people, schema : a classifier or a function, a DataFrame or one row, and what they may change.
    favourable : the class that people want. A row is accepted if the model predicts it.
    threshold : if given, a row is accepted if its probability of that class is above this instead.
    generator : None looks for the cheapest change of few features. Or a built-in name, such as "wachter", "gs", "face",
        "cchvae", "clue" or "cruds"; or a function (model, people, schema) that returns a row for each person.
    data, seed, evaluations : rows for a generator to learn from, the seed, and the most rows scored for a person.

    Returns
    -------
    Advice : `targets`, `cost`, `status` and `reason`, on the index of the people.

    Examples
    --------
    >>> model = LogisticRegression().fit(X := pd.DataFrame({"hours": range(10)}), X["hours"] >= 5)
    >>> rl.advise(model, {"hours": 1}, rl.Schema.infer(X)).targets["hours"].item()
    5
    """
    finder, (adapter, schema) = Finder(generator, data, seed, evaluations), adapt(model, schema, favourable, threshold)
    scorer, threshold = TableScorer(adapter, schema, table := as_table(people, schema.names)), adapter.threshold
    scores, unscored = scorer.own_scores()
    rows, cost = scorer.own.copy(), np.where(scores > threshold, 0, np.nan)
    status = np.where(scores > threshold, "already_accepted", "not_found").astype(object)
    reason = np.full(len(table), "", dtype=object)
    reason[list(unscored)] = list(unscored.values())
    for person, row, complete in finder.find(scorer, np.flatnonzero(scores <= threshold), scores):
        if row is None:
            status[person], reason[person] = explain_failure(scorer, person, finder, complete=complete)
        else:
            rows[person], cost[person], status[person] = row, scorer.lattice(person).cost(row), "found"
    judged = np.flatnonzero(np.isin(status, ["already_accepted", "impossible"]))
    scorer.require_steady(judged, rows[judged])
    before, targets = (scorer.table(np.arange(len(table)), each).set_axis(table.index) for each in (scorer.own, rows))
    columns = {"cost": cost, "status": status, "reason": reason}
    return Advice(targets, *(pd.Series(each, table.index, name=name) for name, each in columns.items()), _before=before)


def explain_failure(scorer: TableScorer, person: int, finder: Finder, *, complete: bool) -> tuple[str, str]:
    """The status and the reason. Trying every row is a proof only if no value lies between those that were tried."""
    schema, lattice = scorer.schema, scorer.lattice(person)
    if schema.is_frozen.all():
        return "impossible", "Nothing may change: every feature that the model reads is frozen."
    broken = "".join(f"; the person's own row breaks {rule!r}" for rule in lattice.broken_rules())
    lowest, highest = schema.reach(lattice.own)
    has_room = (lowest < highest) | ((lowest == highest) & (lowest != lattice.own))
    continuous = np.array([not (column.whole or column.step) for column in schema.columns]) & has_room
    if complete and not ((continuous | lattice.unknown) & schema.is_free).any():
        return "impossible", f"The model rejects every row that the constraints allow{broken}."
    searcher = finder.generator if isinstance(finder.generator, str) else "the search"
    flaws = "".join(f"; {complaint}" for complaint in scorer.complaints(person))
    searched = f"by {searcher} within {finder.evaluations:,} evaluations"
    return "not_found", f"No accepted row was found {searched}{flaws}{broken}."
