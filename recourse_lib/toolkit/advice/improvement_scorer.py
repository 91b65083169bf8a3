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
from recourse_lib.papers.icr.problem import Problem
from recourse_lib.toolkit.causal.inputs import check_scm, feature_matrix
from recourse_lib.toolkit.models.table_scorer import TableScorer

LIKELY = 0.5  # the acceptance confidence that an option must also exceed


class ImprovementScorer(TableScorer):
    """For one person. A row sets the features in which it differs from theirs, and the others follow their parents.

    Its score is the individual improvement confidence γ, which must be above `confidence`. The score is held at
    that level unless the model is also more likely than not to accept what follows.
    """

    def __init__(self, plain: TableScorer, schema: Schema, scm: SCM, confidence: float) -> None:
        check_scm(scm)
        for name in scm.features:
            check_name("column for the SCM's feature", name, schema.names)
        confidence = check_confidence("confidence", confidence)
        super().__init__(plain.adapter, schema, plain.people)
        self.threshold = confidence
        # Only causes of the outcome are acted on, and only as both the schema and the SCM allow.
        schema = schema.without_formulas(scm.features)  # the SCM says how those follow
        columns = tuple(c.within(scm.schema[c.name]) if c.name in scm.causes else c for c in schema.columns)
        others = {c.name for c in columns if c.name not in scm.causes and not c.formula}
        effects = {f"`{name}`" for name in scm.features if name not in scm.causes}  # a row does not say where they go
        patterns = tuple(text for text in schema.patterns if not any(name in text for name in effects))
        self.schema = replace(schema, columns=columns, patterns=patterns).freezing(others)
        self.plain, self.scm = plain, scm
        self._columns = np.array([schema.names.index(name) for name in scm.features])
        self._labelled = schema.is_category[self._columns] | scm.schema.is_category
        decisions = Classifier(plain.adapter, self._what_follows)
        decisions.threshold = np.nextafter(plain.threshold, 1)  # a caller's threshold is itself rejected
        features = feature_matrix(scm, plain.people, "person")
        self._problem = Problem(scm, features, METHODS["ind-icr"], decisions, [confidence], LIKELY)

    def _what_follows(self, rows: Floats) -> pd.DataFrame:
        """Rows of the SCM's features as the model takes them. Other columns stay as the person has them."""
        numbers = np.tile(self.own[0], (len(rows), 1))
        numbers[:, self._columns[~self._labelled]] = rows[:, ~self._labelled]
        numbers = self.schema.derive(numbers, self.own[0], self.unknown[0])
        table = self.plain.table(np.zeros(len(rows), dtype=np.int64), numbers)
        for at in np.flatnonzero(self._labelled):
            column = self.scm.schema.columns[at]
            moved, kind = pd.Series(column.values(rows[:, at], typed=True)), table[column.name].dtype
            table[column.name] = moved.astype(kind) if kind == "category" or kind == "object" else moved
        return table

    def confidences(self, row: Floats) -> dict[str, float]:
        who, do = np.zeros(1, dtype=np.int64), self._actions(row[None])
        kinds = {"improvement": self._problem.improvement, "acceptance": self._problem.acceptance}
        return {name: float(score(who, do).clip(0, 1)[0]) for name, score in kinds.items()}

    def _actions(self, rows: Floats) -> Floats:
        values = rows[:, self._columns]
        if self._labelled.any():
            values = feature_matrix(self.scm, self.schema.table(rows), "An option")
        return np.where((rows != self.own[0])[:, self._columns], values, np.nan)

    def _ask(self, who: Ints, rows: Floats) -> Floats:
        do = self._actions(rows)
        scores = self._problem.improvement(who, do, self._problem.targets)
        if len(hopeful := np.flatnonzero(scores > self.threshold)):
            accepted = self._problem.acceptance(who[hopeful], do[hopeful], np.array([LIKELY])) > LIKELY
            scores[hopeful[~accepted]] = self.threshold
        return scores

    def decisions(self, table: pd.DataFrame) -> Any:
        raise InputError("cruds learns from the model's decisions, and so cannot aim at improvement; choose another.")
