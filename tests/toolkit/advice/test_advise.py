import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import recourse_lib as rl
from recourse_lib.base.schema import limits
from recourse_lib.toolkit.search import SPARSITY


def linear(table, weights, bias):
    model = LogisticRegression().fit(table, np.arange(len(table)) % 2)
    model.coef_, model.intercept_ = np.array([weights], dtype=float), np.array([float(bias)])
    return model


@pytest.mark.parametrize("width", [2, 6, 60])
@pytest.mark.parametrize("seed", range(3))
def test_on_a_linear_model_the_cost_is_near_the_knapsack_optimum(seed, width):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(np.vstack([np.zeros(width), np.ones(width), rng.random((40, width))])).add_prefix("x")
    weights, prices = rng.normal(size=width), rng.uniform(0.5, 3, width)
    model = linear(table, weights, -weights.sum() / 2 - np.abs(weights).sum() / 5)
    people = table[2:][model.predict(table[2:]) == 0][:8]
    advice = rl.advise(model, people, rl.Schema.infer(table, costs=dict(zip(table.columns, prices, strict=True))))
    for person, needed, cost in zip(people.to_numpy(), -model.decision_function(people), advice.cost, strict=True):
        least, used = 0, 0
        for feature in np.argsort(-np.abs(weights) / prices):
            move = min(1 - person[feature] if weights[feature] > 0 else person[feature], needed / abs(weights[feature]))
            least, needed, used = (
                least + move * prices[feature],
                needed - move * abs(weights[feature]),
                used + (move > 1e-12),
            )
        assert least <= cost <= least * (1 + SPARSITY * used) + 0.01
    assert np.allclose(advice.cost, (advice.targets - people).abs() @ prices)


@pytest.mark.parametrize("seed", range(4))
def test_on_a_small_grid_with_a_rule_a_forest_gets_the_brute_force_answer(seed):
    rng = np.random.default_rng(seed)
    grid = pd.DataFrame(itertools.product(range(7), range(7), range(5)), columns=["part", "total", "other"])
    model = RandomForestClassifier(5, random_state=seed).fit(grid, rng.random(len(grid)) < 0.04)
    people = grid[~model.predict(grid)].sample(12, random_state=seed)
    schema = rl.Schema.infer(grid, increase_only="other", rules="part + 1 <= total")
    advice = rl.advise(model, people, schema, favourable=True)
    good = grid[model.predict(grid)].query("part + 1 <= total")
    for label, person in people.iterrows():
        moves = (good[good["other"] >= person["other"]] - person).abs() / [6, 6, 4]
        losses = moves.sum(axis=1) * (1 + SPARSITY * ((moves > 0).sum(axis=1) - 1))
        assert advice.status[label] == ("found" if len(moves) else "impossible")
        assert moves.empty or np.isclose(losses[(good == advice.targets.loc[label]).all(axis=1)].item(), losses.min())


def test_an_equality_and_a_rule_on_labels_are_kept_by_changing_a_second_feature():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"paid work": rng.integers(0, 6000, 300), "job": rng.choice(["none", "some"], 300)})
    table["free time"] = 9000 - table["paid work"]
    rules = ["`paid work` + `free time` == 9000", "job != 'none' or `paid work` < 1000"]
    model, person = linear(table[["paid work"]], [0.01], -40), {"paid work": 5, "job": "none", "free time": 8995}
    advice = rl.advise(model, person, rl.Schema.infer(table, rules=rules))
    assert advice.targets.iloc[0].tolist() == [4001, "some", 4999]


def test_a_level_that_the_schema_has_and_the_model_never_saw_is_not_advised():
    table = pd.DataFrame({"job": np.resize(list("wxyz"), 200), "score": np.linspace(0, 1, 200)})
    seen = table[table["job"] != "x"]
    model = make_pipeline(
        make_column_transformer((OneHotEncoder(), ["job"]), remainder="passthrough"), LogisticRegression()
    )
    advice = rl.advise(model.fit(seen, (seen["score"] > 0.5) * 1), table[:3], rl.Schema.infer(table))
    assert advice.status.tolist() == ["found", "not_found", "found"] and "refuses job = x" in advice.reason[1]


def test_the_one_helpful_level_among_thousands_is_found():
    class Lottery:
        def predict_proba(self, table):
            return np.where((table["zip"] == "z77").to_numpy()[:, None], [0.1, 0.9], [1, 0])

    table = pd.DataFrame({"zip": [f"z{n}" for n in range(5000)], "other": np.linspace(0, 1, 5000)})
    assert (
        rl.advise(Lottery(), table[:4], rl.Schema.infer(table, changeable=["zip"])).targets["zip"].tolist()
        == ["z77"] * 4
    )


def test_a_row_that_the_model_refuses_sinks_nobody_else():
    class Picky:
        def predict_proba(self, table):
            if (table["n"] == 0).any() or (table["job"] == "new").any():
                raise ValueError("no")
            return np.where((table["n"] > 6).to_numpy()[:, None], [0.1, 0.9], [0.9, 0.1])

    schema = rl.Schema.infer(pd.DataFrame({"n": [0, 9], "job": ["x", "y"]}))
    people = pd.DataFrame({"n": [1, 1, 0, 2], "job": ["z", "new", "x", "y"]})
    alone = [rl.advise(Picky(), people.iloc[[i]], schema).status.item() for i in range(4)]
    assert rl.advise(Picky(), people, schema).status.tolist() == alone == ["found", "not_found", "not_found", "found"]


def test_rounding_neither_breaks_a_rule_nor_makes_one_impossible():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"part": rng.uniform(0, 10, 30).astype("float32"), "total": rng.uniform(0, 12, 30)})
    model = linear(table[["part"]], [1], -9)
    assert (
        rl.advise(model, table[table["part"] < 9], rl.Schema.infer(table, rules="part <= total"))
        .targets.eval("part <= total")
        .all()
    )
    person = {"part": 2.345678, "total": 5.0}
    assert rl.advise(model, person, rl.Schema.infer(table, frozen="part")).targets["part"].item() == 2.345678
    table = pd.DataFrame({"a": [0.1] * 2, "b": 0.2, "t": 0.3, "z": [0, 9]})
    for rule, reason in [("a + b <= t", ""), ("a + b > 2 * t", "own row breaks 'a + b > 2 * t'")]:
        advice = rl.advise(linear(table[["z"]], [1], -4.5), table[:1], rl.Schema.infer(table, rules=rule))
        assert reason in advice.reason.item() and advice.status.item() == ("impossible" if reason else "found")


def test_huge_integers_nullable_columns_and_nobody():
    table = pd.DataFrame({"id": 2**60 + np.arange(50), "n": pd.array(range(50), dtype="Int64")})
    model, schema = linear(table[["n"]], [1], -30.5), rl.Schema.infer(table)
    advice = rl.advise(model, table[1:3], schema)
    assert advice.targets.equals(table[1:3].assign(n=pd.array([31, 31], dtype="Int64")))
    assert repr(rl.advise(model, table[:0], schema)) == "Nobody."


def test_the_table_shows_before_and_after_and_markup_stays_text(loan):
    model, person, schema = loan
    people = pd.DataFrame([person | {"job": "<b>temp</b>"}])
    only_the_job = schema.freezing(["hours_per_week", "savings", "debt ratio"])
    advice = rl.advise(model, people, only_the_job, threshold=model.predict_proba(people)[0, 0])
    page = advice._repr_html_()
    assert "<td>permanent work</td>" in page and "&lt;b&gt;temp&lt;/b&gt;" in page and "<b>" not in page
    assert "1 found." in repr(advice)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"generator": "cchave"}, "Did you mean 'cchvae'"),
        *(({"generator": name}, f"'{name}' learns from rows .* data") for name in ("face", "cchvae", "clue", "cruds")),
        ({"generator": "face", "data": pd.DataFrame({"x": [1]})}, "In data: The feature 'hours_per_week' is missing"),
        ({"generator": lambda *_: None}, "a row for each person"),
        ({"threshold": 50}, "Did you mean 0.5"),
        ({"favourable": "yes"}, "one of the model's classes"),
        ({"evaluations": 0}, "evaluations must be a whole number"),
    ],
)
def test_a_bad_option_is_named(loan, options, message):
    with pytest.raises(ValueError, match=message):
        rl.advise(*loan, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": ["hour <= 3"]}, "In the rule 'hour <= 3': Unknown column 'hour'. Did you mean 'hours'"),
        ({"rules": ["job == 'cok'"]}, "Unknown level 'cok'. Did you mean 'cook'"),
        ({"rules": ["job >= 'cook'"]}, "labels have no order"),
        ({"rules": ["hours + 1"]}, "must be true or false"),
        ({"rules": ["hours.real > 1"]}, "cannot be read"),
        ({"rules": ["hours = 1"]}, "cannot be read"),
        ({"rules": [len]}, "A rule is text"),
        ({"costs": {"hours": 0}}, "cost of 'hours' must be a positive number"),
        ({"costs": [1]}, "costs must be a mapping"),
    ],
)
def test_a_bad_rule_or_cost_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        rl.Schema.infer(pd.DataFrame({"hours": [1, 2], "job": ["cook", "clerk"]}), **options)


def test_a_generator_of_numbers_says_when_none_is_free(loan):
    model, person, schema = loan
    with pytest.raises(ValueError, match="wachter changes only numbers, and every number of the schema is frozen"):
        rl.advise(model, person, schema.freezing(set(schema.names) - {"job"}), generator="wachter")


@pytest.mark.parametrize(("limit", "message"), [("ROWS", "0 rows"), ("COLUMNS", "0 columns"), ("LEVELS", "0 levels")])
def test_a_table_beyond_a_limit_is_refused_before_the_model_is_asked(loan, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 0)
    monkeypatch.setattr(loan[0], "predict_proba", lambda table: 1 / 0)
    with pytest.raises(ValueError, match=f"limit of {message}"):
        rl.advise(*loan)


def test_no_export_loads_a_gradient_library():
    code = "import sys; from recourse_lib import *; sys.exit(bool({'jax', 'optax', 'torch'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_long_work_shows_its_progress(loan, monkeypatch, capsys):
    monkeypatch.setattr("recourse_lib.toolkit.advice.finding.QUIET", 0)
    monkeypatch.delenv("RECOURSE_HANDOFF")
    for count in (1, 100):
        rl.advise(loan[0], pd.DataFrame([loan[1]] * count), loan[2], evaluations=50)
        assert (f"/{count} " in capsys.readouterr().err) == (count == 100)
