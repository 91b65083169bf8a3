"""A derived column follows its inputs, in both searches, in the dialogue and in its file."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import recourse_lib as rl

pytestmark = pytest.mark.filterwarnings("ignore:Advice may change")
FORMULAS = {
    "sum": lambda t: t.a + t.b,
    "difference": lambda t: t.a - t.b,
    "mean": lambda t: ((t.a + t.b + t.c) / 3).round(1),
    "units": lambda t: 12 * t.a,
    "fahrenheit": lambda t: (1.8 * t.a + 32).round(1),
    "ratio": lambda t: (t.a / t.b).round(2),
    "percent": lambda t: (100 * t.a / t.b).round(1),
    "unrounded ratio": lambda t: t.a / t.b,
    "body mass": lambda t: (t.a / (t.b / 100) ** 2).round(1),
    "product": lambda t: t.a * t.b,
    "square": lambda t: t.a**2,
    "logarithm": lambda t: np.log(t.a).round(3),
}
GRID = pd.DataFrame(product(range(5, 30), range(10, 30), range(1, 7)), columns=[*"abc"])


def with_formula(table, name):
    return table.assign(total=FORMULAS[name](table))


def world(name, kind, seed=0):
    rng = np.random.default_rng(seed)
    table = with_formula(GRID.sample(600, random_state=seed), name)
    merit = ((table - table.mean()) / table.std()) @ [0.3, -0.3, 0.5, 1.5] + rng.logistic(size=600) / 2
    model = RandomForestClassifier(8, max_depth=4, random_state=0) if kind == "trees" else LogisticRegression()
    model = make_pipeline(StandardScaler(), model).fit(table, merit > 0.8)
    return table, model, table[~model.predict(table)][:5]


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("order", ["last", "first"])
def test_it_is_found_though_some_rows_break_it_or_have_gaps(name, order):
    rng = np.random.default_rng(1)
    table = with_formula(pd.DataFrame(rng.integers(20, 200, (900, 5)), columns=[*"abcde"]), name).astype(float)
    table.loc[:8, "total"] = table["total"][20:29].to_numpy()
    table.loc[30:60, "a"] = table.loc[50:200, "d"] = np.nan
    schema = rl.Schema.infer(table if order == "last" else table[table.columns[::-1]])
    assert [column.name for column in schema.columns if column.formula] == ["total"]
    advised = rl.advise(lambda x: (x["a"] > 190) & (x["b"] < 30), table[:12], schema).targets
    assert (moved := advised["a"] != table["a"][:12]).sum() > 5
    assert np.allclose(advised["total"][moved], FORMULAS[name](advised)[moved], rtol=1e-5)


@pytest.mark.parametrize("name", ["sum", "units", "ratio", "product"])
@pytest.mark.parametrize("kind", ["linear", "trees"])
@pytest.mark.parametrize("options", [{}, {"frozen": ["total"]}, {"max_features": 1}, {"frozen": ["b"]}])
def test_answers_and_bounds_agree_with_brute_force(name, kind, options):
    table, model, people = world(name, kind)
    schema, every = rl.Schema.infer(table, **options), with_formula(GRID, name)
    every = every[model.predict(every) & every["total"].between(table["total"].min(), table["total"].max())]
    quick = rl.advise(model, people, schema)
    exact = rl.advise(model, people, schema, generator="exact", evaluations=12)
    for label, person in people.iterrows():
        moves = (every - person).abs()
        moves = moves[(moves[options.get("frozen", [])] == 0).all(axis=1)][[*"abc"]]
        costs = (moves / [24, 19, 5]).sum(axis=1)[(moves > 0).sum(axis=1) <= options.get("max_features", 3)]
        least = costs.min() if len(costs) else np.inf
        for advice in (quick, exact):
            assert advice.bound[label] <= least + 1e-9
            if advice.status[label] == "found":
                (row,) = every.index[(every == advice.targets.loc[label]).all(axis=1)]
                assert advice.cost[label] == pytest.approx(costs[row])
        assert (quick.status[label] == "found") == (least < np.inf)
        if name in ("sum", "units") or options == {"frozen": ["b"]}:
            assert exact.bound[label] == pytest.approx(least, rel=1e-4)
    assert exact.bound.max() > 0


@pytest.mark.parametrize("policy", ["bayesian", "multi-hare"])
def test_it_holds_in_every_option_of_a_dialogue_and_in_its_file(policy, tmp_path):
    table, model, people = world("ratio", "linear")
    talk = rl.Dialogue(model, people[:1], rl.Schema.infer(table), policy, budget=10)
    talk.tell(talk.ask(), "b"), talk.save(path := tmp_path / "talk.json")
    again = rl.Dialogue.load(path, model)
    assert again.schema == talk.schema and repr(again.schema) == repr(talk.schema) and again.best.equals(talk.best)
    while not again.done:
        again.tell(again.ask(), "b")
    shown = pd.DataFrame([again.start, again.best, *(row for each, _ in again.history for row in (each.a, each.b))])
    assert shown["total"].nunique() > 1 and shown["total"].equals(FORMULAS["ratio"](shown))
    saved = rl.read_dialogues(tmp_path).iloc[0]
    assert saved["best.total"] == round(saved["best.a"] / saved["best.b"], 2)
    (content := json.loads(path.read_text()))["best"][3] -= 0.1
    path.write_text(json.dumps(content))
    with pytest.raises(ValueError, match="does not compute total"):
        rl.Dialogue.load(path, model)


def test_freezing_it_in_a_dialogue_holds_it_still():
    table = with_formula(GRID, "sum")
    talk = rl.Dialogue(lambda x: x["a"] + 2 * x["c"] > 22, table.loc[660], rl.Schema.infer(table))
    talk.tell(talk.ask(), "a"), talk.freeze("total")
    rows = pd.DataFrame([talk.best, talk.ask().a, talk.ask().b])
    assert (rows["total"] == table["total"][660]).all() and (rows["a"] + rows["b"] == rows["total"]).all()


def test_an_input_stays_if_a_gap_keeps_the_formula_from_being_worked_out():
    table = with_formula(GRID, "ratio")
    people = pd.DataFrame({"a": 10, "b": [np.nan, 20], "c": 1, "total": [0.5, np.nan]})
    advice = rl.advise(lambda x: x["a"] > 20, people, rl.Schema.infer(table))
    assert advice.targets["a"].tolist() == [10, 21] and advice.targets["total"].isna().tolist() == [False, True]
