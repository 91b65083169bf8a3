"""Does advice from `fit_scm` keep its promise? Random SCMs are sampled and fitted, and then judge the advice.

python -m benchmarks.fitted_scms [--first 2000] [--scms 50] [--plain]

The fit was developed on the SCMs numbered below 100 and from 1,000 to 1,049, so judge it on others.
"""

import argparse
import inspect
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import recourse_lib as rl
from recourse_lib.base import Floats
from recourse_lib.papers.causal import SCM

TARGET, PEOPLE, SIZES = 0.9, 5, (500, 5000)
SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "straight": lambda z: z,
    "saturating": np.tanh,
    "diminishing": lambda z: np.arcsinh(2 * z),
    "capped": lambda z: np.minimum(z, 1),
}


@dataclass
class RandomEquation:
    """A sum of one shape of each parent, and perhaps a product of two. It has mean 0 and this `spread`."""

    trial: pd.DataFrame  # of the parents
    spread: float
    rng: np.random.Generator

    def __post_init__(self) -> None:
        names, rng = list(self.trial), self.rng
        self.__signature__ = inspect.Signature([inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY) for n in names])
        self.shapes = {name: SHAPES[rng.choice(list(SHAPES))] for name in names}
        self.weights = {name: rng.uniform(0.3, 1) * rng.choice([-1, 1, 1]) for name in names}
        self.labels = {name: dict(zip("abc", rng.normal(size=3), strict=True)) for name in names}
        self.pair: Any = rng.choice(names, 2, replace=False) if len(names) > 1 and rng.random() < 0.6 else ()
        self.moments = self.trial.select_dtypes("number").agg(["mean", "std"]).to_dict("list")
        level = self._sum({name: own.to_numpy() for name, own in self.trial.items()})
        self.mean, self.sd = level.mean(), level.std()

    def _sum(self, parents: dict[str, Any]) -> Floats:
        parts: dict[str, Any] = {}
        for name, own in parents.items():
            if name in self.moments:
                parts[name] = self.shapes[name]((own - self.moments[name][0]) / self.moments[name][1])
            else:
                parts[name] = sum(weight * (own == label) for label, weight in self.labels[name].items())
        product = 0.5 * parts[self.pair[0]] * parts[self.pair[1]] if len(self.pair) else 0
        return np.sum([self.weights[name] * part for name, part in parts.items()], axis=0) + product

    def __call__(self, **parents: Any) -> Floats:
        return self.spread * (self._sum(parents) - self.mean) / self.sd


def random_nodes(number: int, features: int | None = None) -> dict[str, Any]:
    """Three to seven features, of which two to four are parents of y. Some are skewed amounts, some are discrete."""
    rng = np.random.default_rng(number)
    nodes: dict[str, Any] = {}

    def equation(parents: int, spread: float) -> RandomEquation:
        trial = rl.declare_scm(nodes | {"y": rl.Binary(lambda x0: x0 * 0)}, "y").sample(2000)
        return RandomEquation(trial[rng.choice(list(nodes), min(parents, len(nodes)), replace=False)], spread, rng)

    for at in range(features or rng.integers(3, 8)):
        kind = rng.choice(
            ["number", "amount", "binary", "category"], p=[0.4, 0.4, 0.1, 0.1] if at else [0.5, 0.5, 0, 0]
        )
        is_root = at < 2 or kind == "category" or rng.random() < 0.3
        level: Any = 0 if is_root else equation(int(rng.integers(1, 4)), {"amount": 0.45, "binary": 1.5}.get(kind, 1))
        nodes[f"x{at}"] = {
            "number": rl.Number(level, noise=1 if is_root else 0.7),
            "amount": rl.Number(level, noise=0.6 if is_root else 0.35, transform=np.exp),
            "binary": rl.Binary(level),
            "category": rl.Category({"a": 0.5, "b": 0, "c": -0.5}),
        }[kind]
    return nodes | {"y": rl.Binary(equation(int(rng.integers(2, 5)), rng.uniform(1.5, 3)))}


def graph_of(scm: SCM) -> dict[str, tuple[str, ...]]:
    return {node.name: node.parents for node in scm.nodes}


def trial(number: int, rows: int, cautious: bool) -> pd.DataFrame:
    """People whose outcome was bad are advised twice: on the same case, and on a fresh attempt."""
    warnings.simplefilter("ignore")
    nodes = random_nodes(number)
    world = rl.declare_scm(nodes, "y")
    table = world.sample(rows, seed=number)
    frozen = [node.name for node in world.nodes if node.parents and node.name != "y"][::2]
    fitted = rl.fit_scm(table, graph_of(world), "y", frozen=frozen, cautious=cautious)
    numbers = [column for column in fitted.schema.columns if not column.levels]
    truth = rl.declare_scm(
        nodes,
        "y",
        frozen=frozen,
        ranges={c.name: (table[c.name].min(), table[c.name].max()) for c in numbers},
        costs={c.name: c.weight / c.span for c in numbers},
        steps={c.name: c.step for c in numbers},
    )
    unlucky, parts = world.sample(500, seed=number + 10**6).query("y == 0")[:PEOPLE], []
    for question, people in {"same case": unlucky, "fresh attempt": unlucky.drop(columns="y")}.items():
        plan, optimum = (rl.causal_recourse(scm, people, confidence=TARGET) for scm in (fitted, truth))
        advised, helpable = (each.status.isin(["optimal", "found"]) for each in (plan, optimum))
        real = [rl.improvement_confidence(truth, people.loc[at], plan.actions.loc[at]) for at in people.index]
        columns = {"advised": advised, "helpable": helpable, "real": real, "dearer": plan.cost / optimum.cost}
        parts.append(pd.DataFrame(columns).assign(scm=number, rows=rows, question=question))
    return pd.concat(parts)


def summary(people: pd.DataFrame) -> pd.Series:
    advised, helpable = people.query("advised"), people.query("helpable")
    below = advised["real"] <= TARGET
    return pd.Series(
        {
            "advised": len(advised),
            "below target": below.mean(),
            "SCMs with any below": advised.loc[below, "scm"].nunique(),
            "worst": advised["real"].min(),
            "helpable who get advice": helpable["advised"].mean(),
            "median cost / optimum": helpable.query("advised")["dearer"].median(),
        }
    )


def timings(first: int) -> pd.DataFrame:
    """Seconds for a default fit of 10 nodes to 5,000 rows, and for one person's advice."""
    warnings.simplefilter("ignore")
    seconds = []
    for number in range(first, first + 10):
        world = rl.declare_scm(random_nodes(number, features=9), "y")
        table, began = world.sample(5000), time.process_time()
        fitted = rl.fit_scm(table, graph_of(world), "y")
        fit, began = time.process_time() - began, time.process_time()
        rl.causal_recourse(fitted, table.query("y == 0")[:1], confidence=TARGET)
        seconds.append({"fit": fit, "advice": time.process_time() - began})
    return pd.DataFrame(seconds).agg(["median", "max"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=2000)
    parser.add_argument("--scms", type=int, default=50)
    parser.add_argument("--plain", action="store_true", help="the control: cautious=False")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.scms)
    trials = (delayed(trial)(number, rows, not options.plain) for number in numbers for rows in SIZES)
    people = pd.concat(Parallel(n_jobs=-1)(trials))
    print(people.groupby(["rows", "question"]).apply(summary).round(3).to_string())
    print(timings(options.first).round(1).to_string())


if __name__ == "__main__":
    main()
