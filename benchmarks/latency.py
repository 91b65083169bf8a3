"""The wait between an answer and the next question, and before the first, through the public Dialogue.

python -m benchmarks.latency
"""

import time
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from threadpoolctl import threadpool_limits

import recourse_lib as rl
from benchmarks.speed import seconds, show
from recourse_lib.studies.hare.cases import load_case

PEOPLE = 10


def forest(dataset: str) -> Any:
    data = rl.load_dataset(dataset)
    categories = [column.name for column in data.schema.columns if column.levels]
    steps: list[Any] = [make_column_transformer((OrdinalEncoder(), categories), remainder="passthrough")]
    model = make_pipeline(*steps[: bool(categories)], RandomForestClassifier(100, random_state=0))
    return model.fit(data.train[data.schema.names], data.train[data.target])


def waits(dataset: str, kind: str, model: Any, policy: str) -> dict[str, object]:
    _, schema, people = load_case(dataset)
    rng, first, between, no_recourse = np.random.default_rng(0), [], [], 0
    for _, person in people[model.predict_proba(people)[:, 1] <= 0.5][:PEOPLE].iterrows():
        started = time.perf_counter()
        try:
            talk = rl.Dialogue(model, person, schema, policy, budget=10)
        except ValueError:
            no_recourse += 1
            continue
        first.append(time.perf_counter() - started)
        while not talk.done:
            between.append(seconds(partial(answer, talk, talk.ask(), str(rng.choice(["a", "b"])))))
    median, high = 1000 * np.percentile(between, [50, 95])
    row = {"data set": dataset, "model": kind, "policy": policy, "no recourse": no_recourse, "answers": len(between)}
    return row | {"median ms": median, "95% ms": high, "first question ms": 1000 * np.median(first)}


def answer(talk: rl.Dialogue, question: Any, choice: str) -> None:
    talk.tell(question, choice)
    if not talk.done:
        talk.ask()


def main() -> None:
    threadpool_limits(1)
    rows = []
    for dataset in ("adult", "credit"):
        models = {"ann": load_case(dataset)[0], "forest": forest(dataset)}
        rows += [
            waits(dataset, kind, models[kind], policy) for kind, policy in product(models, ["bayesian", "multi-hare"])
        ]
    show(f"From an answer to the next question: {PEOPLE} people, random answers", rows)


if __name__ == "__main__":
    main()
