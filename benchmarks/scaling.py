"""Time and memory for ten times the people, in each kind of search.

python -m benchmarks.scaling
"""

from collections.abc import Callable
from functools import partial

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import recourse_lib as rl
from benchmarks.measuring import peak_megabytes, seconds, show


def tenfold(name: str, work: Callable[[pd.DataFrame], object], people: pd.DataFrame, few: int) -> dict[str, object]:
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
    rows.append(
        tenfold("advise", partial(rl.advise, model, schema=data.schema), table[model.predict(table) == 0], 1000)
    )
    show("Ten times the people", rows)


if __name__ == "__main__":
    main()
