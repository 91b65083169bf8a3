"""A scorer for advice that must improve the real outcome: a changed row is an action in a causal model."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import Floats, InputError, Ints, check_confidence, check_name
from recourse_lib.base.models.arrays import Classifier
from recourse_lib.base.schema import Schema
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.icr.methods import METHODS
from recourse_lib.toolkit.causal.cautious import CautiousProblem
from recourse_lib.toolkit.causal.fit.dummies import nodes_of
from recourse_lib.toolkit.causal.fit.fitted import dummies_of
from recourse_lib.toolkit.causal.inputs import check_scm, feature_matrix
from recourse_lib.toolkit.models.table_scorer import TableScorer

LIKELY = 0.5  # the acceptance confidence that an option must also exceed


class ImprovementScorer(TableScorer):
    """For one person. A row sets the features in which it differs from theirs, and the others follow their parents.

    Its score is the individual improvement confidence γ, which must be above `confidence`. The score is held at
    that level unless the model is also more likely than not to accept what follows.
    With `sound`, the action must be sound too.
    """

    def __init__(
        self, plain: TableScorer, schema: Schema, scm: SCM, confidence: float, outcome: int | None, sound: bool
    ) -> None:
        check_scm(scm)
        for name in scm.features:
            check_name("column for the SCM's feature", name, schema.names)
        confidence = check_confidence("confidence", confidence)
        super().__init__(plain.adapter, schema, plain.people)
        self.threshold = confidence
        # Only causes of the outcome are acted on, and only as both the schema and the SCM allow.
        schema = schema.without_formulas(scm.features)  # the SCM says how those follow
        node_of = nodes_of(dummies_of(scm))
        causes = {name: scm.schema[node] for name in scm.features if (node := node_of.get(name, name)) in scm.causes}
        columns = tuple(c.within(causes[c.name]) if c.name in causes else c for c in schema.columns)
        others = {c.name for c in columns if c.name not in causes and not c.formula}
        effects = {f"`{name}`" for name in scm.features if name not in causes}  # a row does not say where they go
        patterns = tuple(text for text in schema.patterns if not any(name in text for name in effects))
        self.schema = replace(schema, columns=columns, patterns=patterns).freezing(others)
        self.plain, self.scm, self._needs_soundness = plain, scm, sound
        # Numbers pass between the SCM's rows and the schema's as they are. Labels go through a table.
        numbers = [c.name for c in scm.schema.columns if not c.levels and not schema[c.name].levels]
        self._in_scm, self._in_schema = ([each.names.index(name) for name in numbers] for each in (scm.schema, schema))
        self._labelled = [name for name in scm.features if name not in numbers]
        self._is_column = np.isin(scm.variables, [*scm.features, *dummies_of(scm)])
        decisions = Classifier(plain.adapter, self._what_follows)
        decisions.threshold = np.nextafter(plain.threshold, 1)  # a caller's threshold is itself rejected
        features = feature_matrix(scm, plain.people, "person")
        known = np.array([outcome], dtype=float)
        self._problem = CautiousProblem(
            scm, features, METHODS["ind-icr"], decisions, [confidence], LIKELY, outcomes=known
        )

    def _what_follows(self, rows: Floats) -> pd.DataFrame:
        """Rows of the SCM's features as the model takes them. Other columns stay as the person has them."""
        numbers = np.tile(self.own[0], (len(rows), 1))
        numbers[:, self._in_schema] = rows[:, self._in_scm]
        numbers = self.schema.derive(numbers, self.own[0], self.unknown[0])
        table = self.plain.table(np.zeros(len(rows), dtype=np.int64), numbers)
        for name, moved in self.scm.table(rows, typed=True)[self._labelled].items() if self._labelled else ():
            kind = table[name].dtype
            table[name] = moved.astype(kind) if kind == "category" or kind == "object" else moved
        return table

    def confidences(self, row: Floats) -> dict[str, float]:
        who, do = np.zeros(1, dtype=np.int64), self._actions(row[None])
        kinds = {"improvement": self._problem.improvement, "acceptance": self._problem.acceptance}
        return {name: float(score(who, do).clip(0, 1)[0]) for name, score in kinds.items()}

    def _actions(self, rows: Floats) -> Floats:
        rows = np.vstack([self.own[0], rows])
        values = rows[:, self._in_schema]
        if len(self._in_scm) < len(self.scm.variables):
            values = feature_matrix(self.scm, self.schema.table(rows), "An option")
        return np.where((values != values[0]) & self._is_column, values, np.nan)[1:]

    def _ask(self, who: Ints, rows: Floats) -> Floats:
        do = self._actions(rows)
        scores = self._problem.improvement(who, do, self._problem.targets)
        if len(hopeful := np.flatnonzero(scores > self.threshold)):
            passes = self._problem.acceptance(who[hopeful], do[hopeful], np.array([LIKELY])) > LIKELY
            if self._needs_soundness:
                passes &= self._problem.is_sound(who[hopeful], do[hopeful], self._problem.targets)
            scores[hopeful[~passes]] = self.threshold
        return scores

    def decisions(self, table: pd.DataFrame) -> Any:
        raise InputError("cruds learns from the model's decisions, and so cannot aim at improvement; choose another.")
