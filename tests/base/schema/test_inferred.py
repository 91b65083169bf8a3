"""What the default schema infers from a table, and what it must not."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import recourse_lib as rl

pytestmark = pytest.mark.filterwarnings("ignore:Advice may change")
SIZE = 800


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assumed(table, kind, **options):
    return [each.words for each in rl.Schema.infer(table, **options).assumed if each.kind == kind]


TRAITS = (
    "sex Gender RACE applicantAge age_group date_of_birth marital-status native_country is_female NumberOfDependents"
)
TRAITS += " Surname ZIPCode phone_number religion"
OTHERS = "mortgage wage average_balance usage page_views grace_period essex trace car_age plan_name phone_service town"


@pytest.mark.parametrize("name", [*TRAITS.split(), *OTHERS.split()])
def test_a_trait_is_frozen_by_its_name_and_nothing_else_is(name):
    assert rl.Schema.infer(pd.DataFrame({name: [1, 2, 3]}))[name].frozen == (name in TRAITS.split())


@pytest.mark.parametrize(
    ("labels", "is_trait"),
    [
        (["male single", "female divorced"], True),
        (["M", "F"], True),
        (["Black", "White"], True),
        (["white", "asian", "hispanic"], True),
        (["black", "white", "red"], False),
        (["single room", "double room"], False),
        ([f"name {n}" for n in range(300)], True),
        ([f"town {n % 150}" for n in range(900)], False),
    ],
)
def test_or_by_its_labels(labels, is_trait):
    assert rl.Schema.infer(pd.DataFrame({"v7": labels}))["v7"].frozen == is_trait


@pytest.mark.parametrize(
    ("options", "ages"),
    [({}, [40]), ({"changeable": ["age"]}, [29]), ({"increase_only": ["age"]}, [61]), ({"detect": False}, [29])],
)
def test_a_trait_can_be_freed(options, ages):
    schema = rl.Schema.infer(pd.DataFrame({"age": [20, 70]}), **options)
    advice = rl.advise(lambda x: ~x["age"].between(30, 60), {"age": 40}, schema)
    assert advice.targets["age"].tolist() == ages


def test_one_summary_says_what_may_change_and_impossible_names_what_it_rests_on(rng):
    table = pd.DataFrame({"sex": rng.choice([*"ab"], SIZE), "stars": rng.integers(2, 11, SIZE) / 2})
    with pytest.warns(UserWarning, match=r"(?s)Advice may change stars\..*: sex .*stars by 0\.5") as notices:
        schema = rl.Schema.infer(table)
    advice = rl.advise(lambda x: x["sex"] == "a", {"sex": "b", "stars": 3}, schema)
    assert len(notices) == 1 and advice.status.item() == "impossible"
    assert "inferred" in advice.reason.item() and "someone is: sex" in advice.reason.item()


def test_a_fit_freezes_traits_and_resists_outliers_too(rng):
    table = pd.DataFrame({"age": rng.integers(20, 70, SIZE), "pay": rng.normal(50, 10, SIZE)})
    table["y"] = (table["age"] / 5 + table["pay"] / 10 - 14 + rng.logistic(size=SIZE) > 0) * 1
    graph, person = {"y": ["age", "pay"]}, {"age": 40, "pay": 45}
    plain, freed = (rl.fit_scm(table, graph, "y", changeable=names) for names in ([], ["age"]))
    assert [rl.causal_recourse(scm, person, confidence=0.8).actions["age"].count() for scm in (plain, freed)] == [0, 1]
    dirty = rl.fit_scm(table.assign(pay=table["pay"].mask(table.index == 0, 1e5)), graph, "y")
    assert dirty.schema["pay"].high == plain.schema["pay"].high
    assert dirty.schema["pay"].weight == pytest.approx(plain.schema["pay"].weight, rel=0.05)


def test_the_past_is_not_taken_back_and_arrears_are_not_advised():
    table = pd.DataFrame({"YearsAtCompany": [0, 9, 5], "times_late": [0, 9, 5], "education": ["PhD", "none", "Master"]})
    person = table.iloc[2]
    for name, value in {"YearsAtCompany": 1, "times_late": 8, "education": "none"}.items():
        statuses = [
            rl.advise(lambda x, n=name, v=value: x[n] == v, person, rl.Schema.infer(table, **options)).status.item()
            for options in ({}, {"changeable": [name]})
        ]
        assert statuses == ["impossible", "found"]
    assert rl.advise(lambda x: x["education"] == "PhD", person, rl.Schema.infer(table)).status.item() == "found"


COLUMNS = {
    "uniform": lambda rng, n: rng.uniform(10, 90, n),
    "normal": lambda rng, n: rng.normal(0, 1, n),
    "skewed": lambda rng, n: rng.lognormal(8, 0.5, n).round(),
    "exponential": lambda rng, n: rng.exponential(3, n),
    "short count": lambda rng, n: rng.geometric(0.5, n) - 1 + 12 * (np.arange(n) == 1),
    "mostly zero": lambda rng, n: (rng.random(n) < 0.2) * rng.integers(1000, 9000, n),
}


@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.parametrize("size", [200, 5000])
def test_a_far_outlier_changes_no_cost_and_a_table_without_one_keeps_its_range(kind, size, rng):
    values = COLUMNS[kind](rng, size)
    clean = rl.Schema.infer(pd.DataFrame({"x": values}))["x"]
    assert clean.ends == (values.min(), values.max())
    for outlier in (values.max() + 3 * np.ptp(values), 1e9, values.min() - 50 * np.ptp(values)):
        table = pd.DataFrame({"x": np.append(values, outlier)})
        assert rl.Schema.infer(table)["x"].ends == clean.ends
        old = rl.Schema.infer(table, cost_percentiles=(0, 100))["x"]
        assert old.weight / old.span == pytest.approx(1 / np.ptp(table["x"]))


@pytest.mark.parametrize("generator", [None, "exact"])
def test_an_outlier_need_only_come_part_of_the_way_back(rng, generator):
    from sklearn.tree import DecisionTreeClassifier

    table = pd.DataFrame({"debt": np.append(rng.integers(0, 9000, SIZE), [200_000, 400_000])})
    model = DecisionTreeClassifier().fit(table, table["debt"] < 300_000)
    advice = rl.advise(model, table[-1:], schema := rl.Schema.infer(table), generator=generator, evaluations=200)
    assert advice.targets["debt"].item() == pytest.approx(300_000, rel=0.01)
    assert rl.Dialogue(model, table[-1:], schema).best["debt"] == 300_000


@pytest.mark.parametrize(("first", "spacing"), [(1, 0.5), (0, 0.25), (1000, 500), (36, 24), (0.05, 0.1)])
def test_advice_lies_on_the_tables_grid_also_for_someone_who_does_not(rng, first, spacing):
    table = pd.DataFrame({"x": (first + spacing * rng.integers(0, 9, SIZE)).round(2)})
    people = pd.DataFrame({"x": [first, first + 1.3 * spacing]})
    advice = rl.advise(lambda x: x["x"] > first + 4.2 * spacing, people, rl.Schema.infer(table))
    assert advice.targets["x"].tolist() == [round(first + 5 * spacing, 2)] * 2


def test_on_credit_property_loans_stay_within_open_loans_and_no_other_order_binds():
    data = rl.load_dataset("credit")
    expected = ["NumberRealEstateLoansOrLines ≤ NumberOfOpenCreditLinesAndLoans"]
    assert assumed(data.train[data.schema.names], "order") == expected


def test_an_inferred_order_binds_only_advice_that_touches_it_and_gives_way_to_a_rule(rng):
    whole = rng.integers(0, 25, SIZE)
    table = pd.DataFrame({"whole": whole, "part": rng.integers(0, whole + 1), "other": rng.integers(0, 9, SIZE)})

    def advised(model, person, **options):
        return rl.advise(model, np.array(person), rl.Schema.infer(table, **options)).targets.iloc[0].tolist()

    assert advised(lambda x: x["part"] > 9, [5, 2, 0]) == [10, 10, 0]
    assert advised(lambda x: x["other"] > 3, [5, 7, 0]) == [5, 7, 4]
    assert advised(lambda x: x["part"] > 9, [5, 2, 0], rules=["part <= whole + 3"]) == [7, 10, 0]


def test_nobody_is_told_to_have_started_work_as_a_child(rng):
    age = rng.integers(18, 60, SIZE)
    table = pd.DataFrame({"age": age, "experience": rng.integers(0, age - 17)})
    people = pd.DataFrame({"age": [28, 27], "experience": [2, 2]})
    advice = rl.advise(lambda x: x["experience"] >= 10, people, rl.Schema.infer(table))
    assert advice.status.tolist() == ["found", "impossible"]


def test_labels_that_never_meet_are_not_paired_unless_the_table_is_too_small_to_tell(rng):
    table = pd.DataFrame(
        {"team": rng.choice(["lab", "shop"], SIZE), "role": rng.choice(["clerk", "chemist", "boss"], SIZE)}
    )
    table = table[(table["team"] != "shop") | (table["role"] != "chemist")]
    person = {"team": "shop", "role": "clerk"}
    for rows, team in [(table, "lab"), (table[:30], "shop")]:
        advice = rl.advise(lambda x: x["role"] == "chemist", person, rl.Schema.infer(rows))
        assert advice.targets.iloc[0].tolist() == [team, "chemist"]


def test_a_band_follows_its_number(rng):
    table = pd.DataFrame({"score": rng.integers(300, 850, SIZE)})
    table["band"] = pd.cut(table["score"], [0, 579, 699, 850], labels=["poor", "fair", "good"]).astype(str)
    model = lambda x: expit(x["score"] / 500 + 3.0 * (x["band"] == "good") - 4)  # noqa: E731
    advised = rl.advise(model, {"score": 600, "band": "fair"}, rl.Schema.infer(table)).targets.iloc[0]
    assert advised.tolist() == [table["score"][table["band"] == "good"].min(), "good"]


@pytest.mark.parametrize("seed", range(30))
def test_unrelated_or_merely_correlated_columns_show_no_pattern(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.choice([12, 40, 150, 1500]))
    shared = rng.normal(size=size)
    columns = {f"{kind} {n}": draw(rng, size) for kind, draw in COLUMNS.items() for n in "ab"}
    columns |= {f"near {n}": (50 + 10 * shared + rng.normal(0, 2, size)).round(1) for n in "abc"}
    columns |= {f"label {n}": rng.choice([*"uvwxyz"], size, p=[0.6, 0.2, 0.1, 0.05, 0.04, 0.01]) for n in "abc"}
    columns |= {f"flag {n}": (rng.random(size) < 0.1) * 1 for n in "abc"}
    columns |= {"age": rng.integers(20, 70, size), "tenure": rng.poisson(4, size)}
    schema = rl.Schema.infer(pd.DataFrame(columns))
    assert not schema.patterns and not any(column.formula for column in schema.columns)
    assert {column.grid and column.grid[1] for column in schema.columns} <= {None, 0.1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"changeable": ["ag"]}, "Did you mean 'age'"),
        ({"changeable": ["age"], "frozen": ["age"]}, "both frozen and changeable"),
        ({"steps": {"x": 10**400}}, "step of 'x'"),
        ({"ranges": {"x": (-1e308, 1e308)}}, "range of 'x'"),
        ({"max_change": {"x": 10**400}}, "max_change of 'x'"),
        ({"rules": ["x < " + "9" * 400]}, "cannot be read"),
        ({"rules": ["x > 0"] * 201}, "limit of 200"),
        ({"rules": [f"x in {list(range(1001))}"]}, "limit of 1,000"),
        ({"table": pd.DataFrame(np.zeros((2, 1001)))}, "limit of 1,000 columns"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        rl.Schema.infer(**{"table": pd.DataFrame({"age": [1, 2], "x": [1, 2]})} | options)
