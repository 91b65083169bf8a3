"""The kinds of fault that people report of recourse libraries, for every generator and for the dialogue."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import recourse_lib as rl
from recourse_lib.papers.generators.registry import GENERATORS

RNG = np.random.default_rng(0)
# Most cases share one table, since JAX compiles the training anew for each shape.
PLANE = pd.DataFrame({"a": RNG.uniform(0, 10, 400), "b": RNG.uniform(0, 10, 400)})
MIXED = pd.DataFrame(
    {
        "word": RNG.choice(["x", "yy", "zzz"], 400),
        "code": pd.Categorical(RNG.choice([10, 20, 30], 400)),
        "flag": RNG.random(400) < 0.5,
        "grade": pd.Categorical(RNG.choice(["low", "high"], 400), ["low", "high"], ordered=True),
        "count": RNG.integers(0, 9, 400) * 1.0,
        "small": RNG.integers(0, 100, 400).astype("int8"),
        "ratio": RNG.random(400).astype("float32"),
    }
)


class Formula:
    """Accepts where the margin is above zero. It counts the rows that it is asked about."""

    def __init__(self, margin, classes=(0, 1)):
        self.margin, self.classes_, self.rows = margin, np.array(classes), 0

    def predict_proba(self, table):
        self.rows += len(table)
        score = expit(np.asarray(self.margin(table), dtype=float))
        return np.column_stack([1 - score, score] if self.classes_[1] == 1 else [score, 1 - score])


SUM = Formula(lambda t: t["a"] + t["b"] - 12)


@pytest.fixture(params=[None, *GENERATORS, "callable", "dialogue"], ids=str)
def way(request):
    return request.param


@pytest.fixture
def answers(way):
    """Each person's status, and every row that they are shown: the advice, and in a dialogue each option too."""

    def careless(data, favourable):
        """A generator that ignores every constraint: it gives everyone the best row of the data."""

        def generator(model, people, schema):
            scores = model.predict_proba(data)[:, list(model.classes_).index(favourable)]
            return data.iloc[[scores.argmax()] * len(people)]

        return generator

    def run(model, people, schema, data=PLANE, favourable=1, threshold=0.5):
        people, options = pd.DataFrame(people), {"favourable": favourable, "threshold": threshold}
        if way != "dialogue":
            generator = careless(data, favourable) if way == "callable" else way
            advice = rl.advise(model, people, schema, generator=generator, data=data, **options)
            assert advice.targets.index.equals(people.index) and advice.status.index.equals(people.index)
            assert ((advice.reason != "") == advice.status.isin(["not_found", "impossible"])).all()
            statuses = advice.status.tolist()
            shown = [advice.targets.iloc[[i] * (status == "found")] for i, status in enumerate(statuses)]
        else:
            talks = [converse(model, people.iloc[[i]], schema, options) for i in range(len(people))]
            statuses, shown = map(list, zip(*talks, strict=True))
        for rows in filter(len, shown):
            assert (model.predict_proba(rows)[:, list(model.classes_).index(favourable)] > threshold).all()
        return statuses, shown

    return run


def converse(model, person, schema, options):
    try:
        talk = rl.Dialogue(model, person, schema, budget=2, **options)
    except ValueError as error:
        failure = "impossible" if "every" in str(error) else "not_found"
        return "already_accepted" if "already accepted" in str(error) else failure, person[:0]
    rows = []
    while not talk.done:
        rows += [talk.ask().a, talk.ask().b]
        talk.tell(talk.ask(), "b")
    return "found", pd.DataFrame([*rows, talk.best, talk.start]).astype(person[schema.names].dtypes).reset_index(
        drop=True
    )


def test_a_frozen_float_comes_back_bit_for_bit(answers):
    statuses, (rows,) = answers(SUM, {"a": [7.345678912345], "b": [1.0]}, rl.Schema.infer(PLANE, frozen=["a"]))
    assert statuses == ["found"] and (rows["a"] == 7.345678912345).all()


def test_the_strongest_predictor_stays_frozen(answers):
    model = Formula(lambda t: 5 * t["a"] + t["b"] - 30)
    statuses, shown = answers(model, {"a": [1.1, 5.1], "b": [1.0, 1.0]}, rl.Schema.infer(PLANE, frozen=["a"]))
    assert statuses == ["not_found", "found"] and (shown[1]["a"] == 5.1).all()


def test_a_value_outside_its_range_stays_or_lands_inside(answers):
    model = Formula(lambda t: 0.1 * t["a"] + t["b"] - 7)
    statuses, (rows,) = answers(model, {"a": [2.0], "b": [1.0]}, rl.Schema.infer(PLANE, ranges={"a": (5, 6)}))
    assert statuses == ["found"] and ((rows["a"] == 2) | rows["a"].between(5, 6)).all()


def test_one_way_features_move_one_way(answers):
    model = Formula(lambda t: t["b"] - t["a"] - 2)
    statuses, (rows,) = answers(model, {"a": [4.0], "b": [3.0]}, rl.Schema.infer(PLANE, increase_only=["a"]))
    assert (rows["a"] >= 4).all() and set(statuses) <= {"found", "not_found"}


def test_nothing_frozen_works_and_everything_frozen_is_impossible(answers):
    person = {"a": [2.0], "b": [3.0]}
    assert answers(SUM, person, rl.Schema.infer(PLANE))[0] == ["found"]
    assert answers(SUM, person, rl.Schema.infer(PLANE, frozen=["a", "b"]))[0] == ["impossible"]


def test_a_rule_across_features_holds(answers, way):
    model, schema = Formula(lambda t: t["a"] - 6), rl.Schema.infer(PLANE, rules=["a <= b"])
    statuses, shown = answers(model, {"a": [1.0, 2.0], "b": [3.0, 9.0]}, schema)
    assert all((rows["a"] <= rows["b"]).all() for rows in shown)
    assert statuses == ["found", "found"] if way in (None, "dialogue") else "found" in statuses


def test_each_column_keeps_its_dtype_and_counts_stay_whole(answers, scorer):
    model = scorer(MIXED.astype({"code": str}), np.array([1, 0, 1, 1, 2, 1, 2]), 0)
    inner, model = model, Formula(None)
    model.margin = lambda table: strict(table) - 0.5

    def strict(table):
        assert table.dtypes.equals(MIXED.dtypes)
        return inner.predict_proba(table.astype({"code": str}))[:, 0]

    people = MIXED[strict(MIXED) < 0.3][:3]
    statuses, shown = answers(model, people, rl.Schema.infer(MIXED), MIXED)
    rows = pd.concat(shown)
    assert statuses == ["found"] * 3 and (rows["count"] % 1 == 0).all() and (rows["ratio"] % 1 > 0).any()


@pytest.mark.parametrize("useful", ["a", "b"])
def test_tiny_and_huge_columns_can_both_be_advised_on(answers, useful):
    units = pd.Series({"a": 1e-9, "b": 1e12})
    model, data = Formula(lambda t: t[useful] / units[useful] - 6), PLANE * units
    statuses, (rows,) = answers(model, data[(PLANE < 3).all(axis=1)][:1], rl.Schema.infer(data), data)
    assert statuses == ["found"] and (rows / units).stack().between(0, 10).all()


def test_order_of_columns_an_id_a_repeated_index_and_batch_mates_change_nothing(answers):
    people, schema = PLANE[PLANE.sum(axis=1) < 10][:3], rl.Schema.infer(PLANE)
    statuses, plain = answers(SUM, people, schema)
    messy = answers(SUM, people[["b", "a"]].assign(id=list("xyz")).set_axis([7, 7, 7]), schema)[1]
    backwards, alone = answers(SUM, people[::-1], schema)[1][::-1], answers(SUM, people[1:2], schema)[1]
    assert statuses == ["found"] * 3 and np.array_equal(alone[0], plain[1])
    assert np.array_equal(pd.concat(plain), pd.concat(messy)) and np.array_equal(pd.concat(plain), pd.concat(backwards))


@pytest.mark.parametrize("tolerant", [True, False])
def test_a_missing_value_or_a_new_level_affects_only_its_own_person(answers, way, tolerant):
    table = PLANE.assign(job=np.resize(["x", "y", "z"], 400))
    encoder = OneHotEncoder(handle_unknown="ignore" if tolerant else "error", sparse_output=False)
    learner = HistGradientBoostingClassifier(max_iter=10, learning_rate=0.5) if tolerant else LogisticRegression()
    model = make_pipeline(make_column_transformer((encoder, ["job"]), remainder="passthrough"), learner)
    model.fit(table, (table["a"] > 6) * 1)
    people = pd.DataFrame({"a": [1.0, 2.0, 3.0], "b": [np.nan, 5.0, 5.0], "job": ["x", "pilot", "y"]})
    statuses, shown = answers(model, people, rl.Schema.infer(table), table)
    assert statuses == ["found" if tolerant else "not_found"] * 2 + ["found"] and shown[0]["b"].isna().all()
    assert np.array_equal(shown[2], answers(model, people[2:], rl.Schema.infer(table), table)[1][0])
    if not tolerant and way is None:
        first, second, _ = rl.advise(model, people, rl.Schema.infer(table)).reason
        assert "b is missing" in first and "not pilot" in second


def test_someone_who_cannot_be_helped_gets_a_status_within_the_limit(answers, way):
    model, schema = Formula(lambda t: t["a"] + t["b"] - 12), rl.Schema.infer(PLANE, frozen=["a"])
    assert answers(model, {"a": [8.0, 1.0, 7.0], "b": [1.0, 1.0, 2.0]}, schema)[0] == ["found", "not_found", "found"]
    if way not in ("dialogue", "callable", "cruds"):  # the last also has the model label the data
        model.rows = 0
        rl.advise(model, {"a": 1.0, "b": 1.0}, schema, generator=way, data=PLANE, evaluations=150)
        assert 2 < model.rows <= 2 + 150  # their own row is read for its status, and for `score`


def test_one_feasible_point_is_found_and_none_is_impossible_only_when_proven(answers, way):
    grid, person = (PLANE * 2).round(), {"a": [1.0], "b": [1.0]}
    needle = Formula(lambda t: np.where((t["a"] == 13) & (t["b"] == 7), 5, -5))
    searches = way in (None, "dialogue")
    assert answers(needle, person, rl.Schema.infer(grid), grid)[0][0] in ["found", "found" if searches else "not_found"]
    never = Formula(lambda t: 0 * t["a"] - 5)
    assert answers(never, person, rl.Schema.infer(grid), grid)[0] == ["impossible" if searches else "not_found"]
    assert answers(never, person, rl.Schema.infer(PLANE))[0] == ["not_found"]


@pytest.mark.parametrize("boundary", [4.4, 4.0])
def test_a_whole_number_passes_the_boundary_and_the_threshold_itself_is_rejected(answers, way, boundary):
    grid, model = (PLANE * 2).round(), Formula(lambda t: t["a"] - boundary)
    statuses, shown = answers(model, {"a": [1.0, 4.0], "b": [5.0, 5.0]}, rl.Schema.infer(grid), grid)
    values = pd.concat(shown)["a"]
    assert statuses == ["found"] * 2 and (values % 1 == 0).all() and values.min() >= 5
    assert way not in (None, "wachter", "dialogue") or (values == 5).all()


@pytest.mark.parametrize("threshold", [0.3, 0.7])
def test_the_threshold_and_a_favourable_label_in_the_first_column_are_honoured(answers, threshold):
    model, people = Formula(SUM.margin, ["approved", "denied"]), {"a": [2.0, 6.0, 9.0], "b": [2.0, 6.0, 9.0]}
    statuses, _ = answers(model, people, rl.Schema.infer(PLANE), favourable="approved", threshold=threshold)
    assert statuses == ["found", "found" if threshold > 0.5 else "already_accepted", "already_accepted"]


def test_two_very_different_people_each_get_advice_near_their_own_row(answers, way):
    people = pd.DataFrame({"a": [0.5, 9.5], "b": [9.5, 0.5]})
    statuses, shown = answers(SUM, people, rl.Schema.infer(PLANE))
    apart = np.abs(np.array([rows.iloc[-1] for rows in shown])[:, None] - people.to_numpy()).sum(axis=2)
    assert statuses == ["found"] * 2
    assert way == "callable" or (apart[0, 0] < apart[0, 1] and apart[1, 1] < apart[1, 0])
