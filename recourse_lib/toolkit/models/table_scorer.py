"""The caller's model, asked about changed rows of the caller's people, in the dtypes of their own table."""

from contextlib import suppress
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from recourse_lib.base import Bools, Floats, InputError, Ints
from recourse_lib.base.models.adapter import MOST_REPEATED, Adapter
from recourse_lib.base.models.outputs import ModelError
from recourse_lib.base.schema import Column, Lattice, Schema, limits
from recourse_lib.toolkit.models.committee import Committee
from recourse_lib.toolkit.models.passages import courses
from recourse_lib.toolkit.models.range_adapter import RangeAdapter
from recourse_lib.toolkit.models.refusals import a_row_it_takes, by_halves, refused_levels

CELLS_A_CALL = 2_000_000
UNKNOWN_LEVEL = -1


def adapt(model: Any, schema: Schema, favourable: Any, threshold: float | None) -> tuple[Adapter, Schema]:
    """The model's adapter, and the schema with a category for each whole number that the model reads as a label."""
    if not isinstance(schema, Schema):
        raise InputError(f"schema must come from Schema.infer or a data set, not be a {type(schema).__name__}.")
    if not (models := list(model) if isinstance(model, list | tuple) else [model]):
        raise InputError("The list of models is empty.")
    if len(models) > limits.MODELS:
        raise InputError(f"The list has {len(models):,} models, more than the limit of {limits.MODELS}.")
    kind = RangeAdapter if isinstance(favourable, list | tuple) else Adapter
    members = [kind(each, schema.names, favourable, threshold, arrays=schema.from_array) for each in models]
    labels = [name for each in members for name in _declared_labels(each, schema)]
    return Committee(members) if len(members) > 1 else members[0], schema.labelling(labels)


def _declared_labels(adapter: Adapter, schema: Schema) -> list[Any]:
    candidates = [at for at, column in enumerate(schema.columns) if len(column.labels) > 1 and not column.frozen]
    if not candidates:
        return []
    rows = np.tile([(column.labels or column.ends)[0] * 1.0 for column in schema.columns], (2 * len(candidates), 1))
    for number, at in enumerate(candidates):
        rows[2 * number + 1, at] = schema.columns[at].labels[-1]
    _, are_labels = courses(adapter.model, adapter.given(schema.table(rows, typed=True)))
    return [schema.columns[at].name for at in np.compress(are_labels, candidates)]


class TableScorer:
    """Rows are in the table's units, with each category as the number of its level. They pass above `threshold`.

    Where a person's value is `unknown` to the schema, `own` holds a stand-in, and the model gets the value itself.
    """

    def __init__(self, adapter: Adapter, schema: Schema, people: pd.DataFrame) -> None:
        limits.check_size("people", len(people), len(schema.columns))
        self.adapter, self.people, self.threshold = adapter, people, adapter.threshold
        # Changing what the model never reads, such as an id, is no advice.
        self.schema = schema.freezing(set(schema.names) - set(adapter.inputs) - schema.linked_names)
        for column in self.schema.columns:
            if np.isinf(column.ends).any():
                raise InputError(f"{column.name!r} has no range; make the schema from a table, with Schema.infer.")
            if len(column.levels) > limits.LEVELS and not column.frozen:
                raise InputError(f"{column.name!r} has more than the limit of {limits.LEVELS:,} levels; freeze it.")
        self.own = schema.numbers(people, strict=False)
        self.unknown = np.isnan(self.own)
        self._any_unknown = bool(self.unknown.any())
        self.schema = self.schema.holding(self.own)
        np.copyto(self.own, [UNKNOWN_LEVEL if c.levels else c.low for c in schema.columns], where=self.unknown)
        self._carried = {c.name: c.carry(people[c.name]) for c in schema.columns if c.carried}
        self._refused: dict[int, list[int]] | None = None

    def lattice(self, person: int) -> Lattice:
        return self.schema.lattice(self.own[person], self.unknown[person])

    def refined(self) -> Self:
        fine = copy(self)
        fine.schema = self.schema.refined()
        return fine

    def without_formulas(self) -> Self:
        """Its model gets each derived value as a row has it."""
        loose = copy(self)
        loose.schema = self.schema.without_formulas(self.schema.names[each.at] for each in self.schema.derived)
        return loose

    def judged_by(self, adapter: Adapter) -> Self:
        other = copy(self)
        other.adapter = adapter
        return other

    def starts(self, lattice: Lattice) -> Floats:
        """Rows that a search does well to try first."""
        return lattice.own[None][:0]

    def complaints(self, person: int) -> list[str]:
        return [self.schema.columns[at].complaint(value) for at, value in self._unknown_values(person)]

    def table(self, who: Ints, rows: Floats) -> pd.DataFrame:
        """`rows[i]`, a row of person `who[i]`, as the model and the person get it."""
        table = self.schema.table(rows, typed=True)
        for name, values in self._carried.items():
            table[name] = pd.Series(values.take(who), dtype=values.dtype)
        for position in np.flatnonzero(self.unknown[who].any(axis=0)) if self._any_unknown else ():
            column = self.schema.columns[position]
            kept = self.unknown[who, position] & (rows[:, position] == self.own[who, position])
            table[column.name] = _blend(column, table[column.name], self.people[column.name].iloc[who], kept)
        return table

    def scores(self, who: Ints, rows: Floats) -> Floats:
        """NaN for a row that the model refuses. If it seems to refuse everything, its error is passed on."""
        asked = np.ones(len(who), dtype=bool)
        if self.schema.derived:
            rows = self.schema.derive(rows, self.own[who], self.unknown[who])
            asked &= np.isfinite(rows).all(axis=1)
        for position, levels in (self._refused or {}).items():
            asked &= ~np.isin(rows[:, position], levels)
        scores = np.full(len(who), np.nan)
        chosen, at_once = np.flatnonzero(asked), max(1, CELLS_A_CALL // rows.shape[1])
        for part in (chosen[start : start + at_once] for start in range(0, len(chosen), at_once)):
            try:
                scores[part] = self._ask(who[part], rows.take(part, axis=0))
            except ValueError as error:
                if isinstance(error, InputError):
                    raise
                taken = a_row_it_takes(self._ask, self.schema, who[part], rows[part], self.unknown[who[part[0]]])
                if taken is None:
                    raise
                if self._refused is None:
                    self._refused = refused_levels(self._ask, self.schema, *taken)
                    return self.scores(who, rows)
                scores[part] = by_halves(self._ask, who[part], rows[part])
        return scores

    def takes(self, person: int, rows: Floats) -> Bools:
        """Whether the model can score each of these rows of a person."""
        return np.isfinite(self.scores(np.full(len(rows), person), rows))

    def readings(self, who: Ints, rows: Floats) -> Floats:
        """The model's own outputs, for rows that it takes."""
        parts = np.array_split(np.arange(len(who)), 1 + rows.size // CELLS_A_CALL)
        tables = (self.table(who[part], rows[part]) for part in parts if len(part))
        return np.concatenate([np.empty(0), *map(self.adapter.readings, tables)])

    def confirms(self, who: Ints, rows: Floats) -> Bools:
        """Whether the constraints allow each row, and the model itself accepts it."""
        pairs = zip(map(self.lattice, who.tolist()), rows, strict=True)
        allowed = np.array([lattice.allows(row[None])[0] for lattice, row in pairs], dtype=bool)
        with self.adapter.directly():
            return allowed & (self.scores(who, rows) > self.threshold)

    def require_steady(self, who: Ints, rows: Floats) -> None:
        self.adapter.require_steady(self.table(who[:MOST_REPEATED], rows[:MOST_REPEATED]))

    def decisions(self, table: pd.DataFrame) -> Bools:
        """Whether the model accepts each row of a whole table."""
        return self.adapter(table) > self.threshold if len(table) else np.zeros(0, dtype=bool)

    def own_scores(self) -> tuple[Floats, dict[int, str]]:
        """Everyone's score as they are, and for those whom the model cannot score, the reason."""
        scores = np.full(len(self.own), np.nan)
        flawed = self.unknown.any(axis=1)
        # People whose rows have the same flaws are tried together, and apart from everyone else.
        groups: dict[str, list[int]] = {}
        for person in np.flatnonzero(flawed).tolist():
            groups.setdefault(repr(self._unknown_values(person)), []).append(person)
        with self.adapter.directly():
            scores[~flawed] = self.scores(np.flatnonzero(~flawed), self.own[~flawed])
            for who in map(np.array, groups.values()):
                try:
                    scores[who] = self.scores(who, self.own[who])
                except Exception as error:  # the caller's model may raise anything
                    if isinstance(error, ModelError):
                        raise
        reasons = {}
        for person in np.flatnonzero(np.isnan(scores)).tolist():
            causes = "; ".join(self.complaints(person) or self._refused_values(person))
            reasons[person] = f"The model cannot score this row: {causes or 'it raises an error'}."
        return scores, reasons

    def _ask(self, who: Ints, rows: Floats) -> Floats:
        return self.adapter(self.table(who, rows), self._any_unknown and np.asarray(self.unknown[who].any(axis=1)))

    def _unknown_values(self, person: int) -> list[tuple[int, Any]]:
        positions = np.flatnonzero(self.unknown[person]).tolist()
        return [(at, self.people[self.schema.columns[at].name].iloc[person]) for at in positions]

    def _refused_values(self, person: int) -> list[str]:
        pairs = ((self.schema.columns[at], int(self.own[person, at]), bad) for at, bad in (self._refused or {}).items())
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
