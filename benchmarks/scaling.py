"""Time and memory for ten times the people, columns or nodes.

python -m benchmarks.scaling
"""

import inspect
import resource
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import recourse_lib as rl
from benchmarks.measuring import peak_megabytes, seconds, show


def tenfold(name: str, work: Callable[[pd.DataFrame], object], people: pd.DataFrame, few: int) -> dict[str, object]:
    work(people[:1])  # so that nothing is left to compile
    jobs = [partial(work, people[:count]) for count in (few, 10 * few)]
    (short, long), (light, heavy) = map(seconds, jobs), map(peak_megabytes, jobs)
    sizes = {"search": name, "people": f"{few:,} and {len(people[: 10 * few]):,}"}
    return sizes | {
        "s": short,
        "then s": long,
        "times": long / short,
        "MB": light,
        "then MB": heavy,
        "fold": heavy / light,
    }


def exact_with(columns: int) -> Callable[[], object]:
    """Twenty people, and a logistic regression on so many normal columns."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(2000, columns))).add_prefix("x").round(2)
    model = LogisticRegression().fit(table, table @ rng.normal(size=columns) / columns**0.5 > rng.logistic(size=2000))
    people, schema = table[model.predict(table) == 0][:20], rl.Schema.infer(table, detect=False)
    return partial(rl.advise, model, people, schema, generator="exact")


def icr_with(nodes: int) -> Callable[[], object]:
    """Five people, and an outcome with so many normal causes."""
    names = [f"x{at}" for at in range(nodes)]

    def log_odds(**causes: float) -> float:
        return 0.3 * sum(causes.values()) - 1

    parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
    log_odds.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    scm = rl.declare_scm({name: rl.Number(0, noise=1) for name in names} | {"y": rl.Binary(log_odds)}, "y")
    return partial(rl.causal_recourse, scm, scm.sample(5)[names] / nodes)


def wider(name: str, work: Callable[[int], Callable[[], object]], few: int) -> dict[str, object]:
    work(few)()  # so that nothing is left to compile
    short, long = (seconds(work(count)) for count in (few, 10 * few))
    return {"search": name, "size": f"{few} and {10 * few}", "s": short, "then s": long, "times": long / short}


def main() -> None:
    threadpool_limits(1)
    scm = rl.load_scm("3var-noncausal")
    unlucky = scm.sample(10_000).query("y == 0")
    rows = [tenfold(name, partial(rl.causal_recourse, scm, solver=name), unlucky, 200) for name in ("ga", "exact")]

    data = rl.load_dataset("adult")
    table = data.train[data.schema.names]
    encoder = make_column_transformer(
        (StandardScaler(), list(table.select_dtypes("number"))), remainder=OneHotEncoder()
    )
    model = make_pipeline(encoder, LogisticRegression()).fit(table, data.train[data.target])
    rejected = table[model.predict(table) == 0].sample(100_000, replace=True, random_state=0, ignore_index=True)
    _, short, long = (seconds(partial(rl.advise, model, rejected[:count], data.schema)) for count in (10, 10**4, 10**5))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    show("Ten times the people", rows)
    show("advise, for 10,000 and 100,000", [{"s": short, "then s": long, "times": long / short, "process MB": peak}])
    show("Ten times the columns or nodes", [wider("exact", exact_with, 20), wider("ind-icr", icr_with, 20)])


if __name__ == "__main__":
    main()
