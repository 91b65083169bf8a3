"""The caller's model, asked about changed rows of the caller's people, in the dtypes of their own table."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.core import limits
from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.classifiers import ask_model, class_column, model_inputs
from recourse_lib.core.column import Column
from recourse_lib.core.errors import InputError, check_confidence
from recourse_lib.core.lattice import Lattice
from recourse_lib.core.schema import Schema

CELLS_A_CALL = 2_000_000
UNKNOWN_LEVEL = -1


class Judge:
    """Rows are in the table's units, with each category as the number of its level. They pass above `threshold`.

    Where a person's value is `unknown` to the schema, `own` holds a stand-in, and the model gets the value itself.
    """

    def __init__(self, model: Any, schema: Schema, people: pd.DataFrame, favourable: Any, threshold: float) -> None:
        if not isinstance(schema, Schema):
            raise InputError(f"schema must come from Schema.infer or a data set, not be a {type(schema).__name__}.")
        limits.check_size("people", len(people), len(schema.columns))
        self.model, self.people, self.threshold = model, people, check_confidence("threshold", threshold)
        self.inputs, self._class = model_inputs(model, schema.names), class_column(model, favourable)
        # Changing what the model never reads, such as an id, is no advice.
        self.schema = schema.freezing(set(schema.names) - set(self.inputs) - schema.names_in_rules)
        for column in self.schema.columns:
            if len(column.levels) > limits.LEVELS and not column.frozen:
                raise InputError(f"{column.name!r} has more than the limit of {limits.LEVELS:,} levels; freeze it.")
        self.own = schema.numbers(people, strict=False)
        self.unknown = np.isnan(self.own)
        np.copyto(self.own, [UNKNOWN_LEVEL if c.levels else c.low for c in schema.columns], where=self.unknown)
        self._refused: dict[int, list[int]] = {}

    def lattice(self, person: int) -> Lattice:
        return self.schema.lattice(self.own[person], self.unknown[person])

    def complaints(self, person: int) -> list[str]:
        columns = (self.schema.columns[position] for position in np.flatnonzero(self.unknown[person]))
        return [column.complaint(self.people[column.name].iloc[person]) for column in columns]

    def table(self, who: Ints, rows: Floats) -> pd.DataFrame:
        """`rows[i]`, a row of person `who[i]`, as the model and the person get it."""
        table = self.schema.table(rows, typed=True)
        for position in np.flatnonzero(self.unknown[np.unique(who)].any(axis=0)):
            column = self.schema.columns[position]
            kept = self.unknown[who, position] & (rows[:, position] == self.own[who, position])
            table[column.name] = _blend(column, table[column.name], self.people[column.name].iloc[who], kept)
        return table

    def scores(self, who: Ints, rows: Floats) -> Floats:
        """NaN for a row with a level that the model refuses, as it does one that it never saw in training."""
        asked = np.ones(len(who), dtype=bool)
        for position, levels in self._refused.items():
            asked &= ~np.isin(rows[:, position], levels)
        scores = np.full(len(who), np.nan)
        try:
            for part in np.array_split(np.flatnonzero(asked), 1 + rows.size // CELLS_A_CALL):
                scores[part] = self._ask(who[part], rows[part]) if len(part) else []
        except ValueError:
            if self._refused or not self._find_refused_levels(who, rows):
                raise
            return self.scores(who, rows)
        return scores

    def decisions(self, table: pd.DataFrame) -> Bools:
        """Whether the model accepts each row of a whole table."""
        return self._probability(table) > self.threshold if len(table) else np.zeros(0, dtype=bool)

    def own_scores(self) -> tuple[Floats, dict[int, str]]:
        """Everyone's score as they are, and for those whom the model cannot score, the reason."""
        scores = np.full(len(self.own), np.nan)
        flawed = self.unknown.any(axis=1)
        scores[~flawed] = self.scores(np.flatnonzero(~flawed), self.own[~flawed])
        # People whose rows are flawed in one way are tried together, and apart from everyone else.
        ways = self.unknown[flawed] * (1 + self.people[self.schema.names][flawed].isna().to_numpy())
        groups: dict[bytes, list[int]] = {}
        for person, way in zip(np.flatnonzero(flawed).tolist(), ways, strict=True):
            groups.setdefault(way.tobytes(), []).append(person)
        for who in map(np.array, groups.values()):
            with suppress(Exception):  # the caller's model may raise anything
                scores[who] = self.scores(who, self.own[who])
        reasons = {}
        for person in np.flatnonzero(np.isnan(scores)).tolist():
            causes = self.complaints(person) or self._refused_values(person) or ["its score is not a number"]
            reasons[person] = f"The model cannot score this row: {'; '.join(causes)}."
        return scores, reasons

    def _ask(self, who: Ints, rows: Floats) -> Floats:
        return self._probability(self.table(who, rows))

    def _probability(self, table: pd.DataFrame) -> Floats:
        return ask_model(self.model, table[self.inputs])[:, self._class]

    def _takes(self, person: int, rows: Floats) -> bool:
        with suppress(ValueError):
            self._ask(np.full(len(rows), person), rows)
            return True
        return False

    def _find_refused_levels(self, who: Ints, rows: Floats) -> bool:
        """Try every level on one row that the model does take. Says whether any is refused."""
        trials = [(int(who[i]), rows[i]) for i in np.linspace(0, len(who) - 1, 5).astype(int)]
        counts = np.array([max(1, len(column.levels)) for column in self.schema.columns])
        trials += [(int(who[0]), np.where(self.schema.is_category, level % counts, rows[0])) for level in range(3)]
        if (taken := next(((p, row) for p, row in trials if self._takes(p, row[None])), None)) is None:
            return False

        def refused(position: int, levels: Ints) -> list[int]:
            varied = np.tile(taken[1], (len(levels), 1))
            varied[:, position] = levels
            if self._takes(taken[0], varied):
                return []
            halves = np.array_split(levels, 2)
            return levels.tolist() if len(levels) == 1 else refused(position, halves[0]) + refused(position, halves[1])

        categories = np.flatnonzero(self.schema.is_category & (counts <= limits.LEVELS)).tolist()
        found = {position: refused(position, np.arange(counts[position])) for position in categories}
        self._refused = {position: levels for position, levels in found.items() if levels}
        return bool(self._refused)

    def _refused_values(self, person: int) -> list[str]:
        pairs = ((self.schema.columns[at], int(self.own[person, at]), bad) for at, bad in self._refused.items())
        return [f"it refuses {column.name} = {column.levels[level]}" for column, level, bad in pairs if level in bad]


def _blend(column: Column, typed: pd.Series, raw: pd.Series, kept: Bools) -> pd.Series:
    """The raw values where they are `kept`, in the first dtype that changes none of them."""
    mixed = pd.Series(np.where(kept, raw.to_numpy(object), typed.to_numpy(object)), dtype=object)
    present = mixed.notna()
    if isinstance(typed.dtype, pd.CategoricalDtype):
        levels = dict.fromkeys([*typed.cat.categories, *mixed[kept & present]])
        return mixed.astype(pd.CategoricalDtype(list(levels), column.ordered))
    for kind in (typed.dtype, *([] if column.levels else [float])):
        with suppress(ValueError, TypeError, OverflowError):
            cast = (mixed if kind != np.dtype(float) else mixed.where(present, np.nan)).astype(kind)
            if cast.notna().equals(present) and (cast[present].to_numpy(object) == mixed[present].to_numpy()).all():
                return cast
    return mixed
