"""Advice on the credit table, and how much of it a lender's next model still accepts."""

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from recourse_lib.advice.advise import advise
from recourse_lib.constraints import Schema
from recourse_lib.core import check_name, stream
from recourse_lib.datasets import LAYOUTS, load_dataset
from recourse_lib.lab import Grid, Names, Results, Run, Task, experiment, side_by_side

ROWS, REFITS = 20_000, 10
MODELS = {
    "logistic": lambda seed: make_pipeline(StandardScaler(), LogisticRegression()),
    "forest": lambda seed: RandomForestClassifier(30, max_depth=5, random_state=seed),
}
COSTS = {"range": None, "percentiles": (5, 95)}
# Each arm's number of refits that must accept too, and its threshold.
ARMS = {"one model": (0, None), "10 refits": (REFITS, None), "score 0.55": (0, 0.55), "score 0.6": (0, 0.6)}


@dataclass(frozen=True)
class Lender:
    train: pd.DataFrame
    people: pd.DataFrame
    model: Any
    refits: list[Any]  # that advice may be aimed at
    judges: dict[str, list[Any]]  # fresh ones: on other resamples of the same rows, and on other rows


@dataclass(frozen=True)
class LenderTask(Task):
    model: str
    people: int
    seed: int

    def compute(self) -> Lender:
        data, rng = load_dataset("credit"), stream(self.seed, "lender")
        names, kind = data.schema.names, MODELS[check_name("model", self.model, MODELS)]
        train, others = np.split(rng.permutation(len(data.train)), [ROWS])

        def fit(rows: Any) -> Any:
            table = data.train.iloc[rows]
            return kind(int(rng.integers(2**31))).fit(table[names], table[data.target])

        model, resampled = fit(train), [fit(rng.choice(train, ROWS)) for _ in range(2 * REFITS)]
        new_rows = [fit(rng.choice(others, ROWS, replace=False)) for _ in range(REFITS)]
        test = data.test[names].iloc[rng.permutation(len(data.test))]
        people, judges = (
            test[model.predict(test) == 0][: self.people],
            {"eta_refit": resampled[REFITS:], "eta_new_rows": new_rows},
        )
        return Lender(data.train[names].iloc[train], people, model, resampled[:REFITS], judges)


@dataclass(frozen=True)
class RetrainingTask(Task):
    """The means are over those who were advised, and `advised` is their share."""

    lender: LenderTask
    scale: str
    arm: str

    def compute(self, lender: Lender) -> Results:
        refits, threshold = ARMS[check_name("arm", self.arm, ARMS)]
        percentiles, frozen = COSTS[check_name("scale", self.scale, COSTS)], LAYOUTS["credit"].frozen
        schema = Schema.infer(lender.train, frozen, cost_percentiles=percentiles, detect=False)
        advice = advise([lender.model, *lender.refits[:refits]], lender.people, schema, threshold=threshold)
        outcomes = {
            name: np.mean([each.predict(advice.targets) for each in own], axis=0) for name, own in lender.judges.items()
        }
        outcomes |= {
            "cost": advice.cost.to_numpy(),
            "changes": (advice.targets != lender.people).sum(axis=1).to_numpy(),
        }
        advised = (advice.status == "found").to_numpy()
        means = {name: float(values[advised].mean()) for name, values in outcomes.items()}
        rows = {"before": lender.people, "advice": advice.targets}
        per_person = partial(side_by_side, lender.people.index, outcomes | {"advised": advised}, **rows)
        return Results([means | {"advised": float(advised.mean()), "rejected": len(advised)}], per_person)


@experiment("model", "scale", "arm", "seed")
def retraining(run: Run, *, models: Names, scales: Names, arms: Names) -> Grid:
    """Each repeat draws its own training rows, refits and people."""
    size = run.profile.lending
    return {
        (model, scale, arm, seed): RetrainingTask(LenderTask(model, run.people(size), seed), scale, arm)
        for model, scale, arm, seed in product(models, scales, arms, run.seeds(size))
    }
