"""One tool's half of `benchmarks.peers`. It runs in that tool's environment, and takes and gives plain arrays."""

import pickle
import random
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

# For each person: their row or None, a proven bound on the cost, and whether the tool says that nothing is cheaper.
Answers = Iterator[tuple[Any, float, bool]]


def ours(case: Any, **options: Any) -> Answers:
    import recourse_lib as rl

    schema = rl.Schema.infer(case.train, frozen=case.frozen, detect=False)
    advice = rl.advise(case.model, case.people, schema, **options)
    for row, cost, bound in zip(advice.targets.to_numpy(float), advice.cost.fillna(np.inf), advice.bound, strict=True):
        yield row if cost < np.inf else None, bound, bound == cost


def ours_exact(case: Any) -> Answers:
    return ours(case, generator="exact", seconds=case.seconds)


def _treecf(case: Any) -> tuple[Any, Any]:
    import treecf

    low, high = case.train.min(), case.train.max()
    limits = [treecf.Freeze(x) if x in case.frozen else treecf.Range(x, low[x], high[x]) for x in case.train]
    steps = {name: "integer" if step == 1 else treecf.Grid(step) for name, step in case.steps.items()}
    explainer = treecf.Explainer(case.model, constraints=limits, normalizers=dict(high - low), value_policy=steps)
    is_forest = type(case.model).__name__.startswith("RandomForest")
    return explainer, treecf.Target.raw(op=">=", value=0.5 * is_forest + 1e-6)


def treecf_exact(case: Any) -> Answers:
    explainer, target = _treecf(case)
    for person in case.people.to_numpy(float):
        found = explainer.explain(person, target, "exact", case.seconds, seed=0, node_budget=10**12)
        yield getattr(found, "x_cf", None), 0, found.proof in ("optimal", "certified")


def treecf_genetic(case: Any) -> Answers:
    explainer, target = _treecf(case)
    return (
        (each.x_cf, 0, False) for each in explainer.explain_batch(case.people.to_numpy(float), target, seed=0).records
    )


def _give_up(*_: Any) -> None:
    raise TimeoutError


def dice(case: Any, method: str) -> Answers:
    import dice_ml

    table = case.train.assign(outcome=case.labels)
    data = dice_ml.Data(dataframe=table, continuous_features=list(case.train), outcome_name="outcome")
    explainer = dice_ml.Dice(data, dice_ml.Model(model=_OnNumbers(case.model), backend="sklearn"), method=method)
    # Only the genetic method takes a cost. These weights on its scaled features are ours; it weighs no diversity.
    cost = {"feature_weights": dict.fromkeys(case.train, 1.0), "diversity_weight": 0.0}
    options = {"features_to_vary": list(case.train.columns.drop(case.frozen)), "desired_class": 1}
    options |= {"random_seed": 0} if method == "random" else cost
    signal.signal(signal.SIGALRM, _give_up)
    random.seed(0), np.random.seed(0)  # noqa: NPY002
    for position in range(len(case.people)):
        row = None
        signal.setitimer(signal.ITIMER_REAL, case.seconds, 0.1)
        try:
            (found,) = explainer.generate_counterfactuals(case.people.iloc[[position]], 1, **options).cf_examples_list
            answers = found.final_cfs_df if found.final_cfs_df_sparse is None else found.final_cfs_df_sparse
            row = next(iter(answers[case.train.columns].to_numpy(float)), None)
        except TimeoutError:
            pass
        except Exception as error:
            # The second is how the genetic method fails when its population has shrunk to one row.
            if not str(error).startswith(("No counterfactuals found", "empty range for randrange")):
                raise
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        own = case.people.iloc[position].to_numpy(float)
        # It passes unchanged values through single precision.
        yield None if row is None else np.where(np.isclose(row, own, rtol=1e-6, atol=0), own, row), 0, False


class _OnNumbers:
    """DiCE hands over columns of objects, which XGBoost and LightGBM refuse."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def predict_proba(self, table: pd.DataFrame) -> Any:
        return self.model.predict_proba(table.astype(float))


def nice(case: Any) -> Answers:
    """It knows no constraints. Each person's frozen values are put into its real rows, which has that effect."""
    from nice import NICE

    def predict(rows: Any) -> Any:
        return case.model.predict_proba(pd.DataFrame(rows, columns=case.train.columns))

    for _, person in case.people.iterrows():
        rows, answer = case.train.assign(**person[case.frozen]).to_numpy(float), None
        with suppress(ValueError):  # none of those rows is accepted
            explainer = NICE(predict, rows, cat_feat=[], optimization="proximity", justified_cf=False)
            (answer,) = explainer.explain(person.to_numpy(float)[None])
        yield answer, 0, False


TOOLS: dict[str, Callable[[Any], Answers]] = {
    "advise": ours,
    "exact": ours_exact,
    "treecf exact": treecf_exact,
    "treecf genetic": treecf_genetic,
    "DiCE random": partial(dice, method="random"),
    "DiCE genetic": partial(dice, method="genetic"),
    "NICE": nice,
}


def main(folder: Path, tool: str) -> None:
    """Imports and compiling are not timed: the tool first answers for one person."""
    warnings.simplefilter("ignore")
    case = SimpleNamespace(**pickle.loads((folder / "case.pickle").read_bytes()))
    case.train, case.people = (
        pd.read_csv(folder / f"{x}.csv", float_precision="round_trip") for x in ("train", "people")
    )
    list(TOOLS[tool](SimpleNamespace(**vars(case) | {"people": case.people[:1], "seconds": 0.5})))
    started = time.perf_counter()
    answers = [
        (None if row is None else list(map(float, row)), float(bound), bool(proven))
        for row, bound, proven in TOOLS[tool](case)
    ]
    (folder / "answers.pickle").write_bytes(pickle.dumps((answers, time.perf_counter() - started)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
