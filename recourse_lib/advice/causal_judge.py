"""A judge for advice that must improve the real outcome: a changed row is an action in a causal model."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.advice.judge import Judge
from recourse_lib.causal.scm import SCM
from recourse_lib.core.arrays import Bools, Floats, Ints
from recourse_lib.core.classifiers import Classifier
from recourse_lib.core.column import Column
from recourse_lib.core.errors import InputError, check_confidence, check_name
from recourse_lib.core.schema import Schema
from recourse_lib.icr.inputs import check_scm, feature_matrix
from recourse_lib.icr.methods import METHODS
from recourse_lib.icr.problem import Problem

LIKELY = 0.5  # the acceptance confidence that an option must also exceed


class _Decisions(Classifier):
    """The plain judge's decisions about rows of the SCM's features. Other columns stay as the person has them."""

    def __init__(self, plain: Judge, scm: SCM) -> None:
        self.plain, self.scm, self.features = plain, scm, scm.features

    def accepts(self, rows: Floats) -> Bools:
        table = self.plain.table(np.zeros(len(rows), dtype=np.int64), np.tile(self.plain.own[0], (len(rows), 1)))
        moved = self.scm.table(rows, typed=True)
        for name in self.features:
            table[name] = moved[name].astype(table[name].dtype) if table[name].dtype == "category" else moved[name]
        return self.plain.decisions(table)


class CausalJudge(Judge):
    """For one person. A row sets the features in which it differs from theirs, and the others follow their parents.

    Its score is the individual improvement confidence γ, which must be above `confidence`. The score is held at
    that level unless the model is also more likely than not to accept what follows.
    """

    def __init__(self, plain: Judge, schema: Schema, scm: SCM, confidence: float) -> None:
        check_scm(scm)
        for name in scm.features:
            check_name("column for the SCM's feature", name, schema.names)
        vars(self).update(vars(plain))
        self.threshold, self.scm = check_confidence("confidence", confidence), scm
        self.schema = Schema(tuple(_as_a_lever(column, scm) for column in schema.columns), schema.rules)
        features = feature_matrix(scm, plain.people, "person")
        self._problem = Problem(scm, features, METHODS["ind-icr"], _Decisions(plain, scm), [confidence], LIKELY)

    def confidences(self, row: Floats) -> dict[str, float]:
        who, do = np.zeros(1, dtype=np.int64), self._actions(row[None])
        kinds = {"improvement": self._problem.improvement, "acceptance": self._problem.acceptance}
        return {name: float(score(who, do).clip(0, 1)[0]) for name, score in kinds.items()}

    def _actions(self, rows: Floats) -> Floats:
        columns = [self.schema.names.index(name) for name in self.scm.features]
        values = rows[:, columns]
        if self.schema.is_category[columns].any() or self.scm.has_labels:
            values = feature_matrix(self.scm, self.schema.table(rows), "An option")
        return np.where((rows != self.own[0])[:, columns], values, np.nan)

    def _ask(self, who: Ints, rows: Floats) -> Floats:
        do = self._actions(rows)
        scores = self._problem.improvement(who, do, self._problem.targets)
        if len(hopeful := np.flatnonzero(scores > self.threshold)):
            accepted = self._problem.acceptance(who[hopeful], do[hopeful], np.array([LIKELY])) > LIKELY
            scores[hopeful[~accepted]] = self.threshold
        return scores

    def decisions(self, table: pd.DataFrame) -> Any:
        raise InputError("cruds learns from the model's decisions, and so cannot aim at improvement; choose another.")


def _as_a_lever(column: Column, scm: SCM) -> Column:
    """Only causes of the outcome are acted on, and only as both the schema and the SCM allow."""
    if column.name not in scm.causes:
        return replace(column, frozen=True)
    lever = scm.levers[column.name]
    low, high = max(column.low, lever.low), min(column.high, lever.high)
    stuck = lever.frozen or column.direction * lever.direction < 0 or low > high
    if stuck or column.levels:
        return replace(column, frozen=column.frozen or stuck)
    decimals = 0 if lever.whole else column.decimals
    return replace(column, low=low, high=high, decimals=decimals, direction=column.direction or lever.direction)
