"""Advice is a row that could exist, and `impossible` is what brute force says."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import recourse_lib as rl

SIZE = 600


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def offers(model, table, schema):
    """Rows from `advise`, from a generator that knows no schema, and from a dialogue."""
    people = table[model(table) < 0.5][:25]
    advice = [rl.advise(model, people, schema), rl.advise(model, people[:5], schema, generator="face", data=table)]
    found = advice[0].status == "found"
    assert found.sum() > 10
    rows = [each.targets[each.status == "found"] for each in advice]
    talk = rl.Dialogue(model, people[found][:1], schema, budget=3)
    while not talk.done:
        rows.append(pd.DataFrame([talk.ask().a, talk.ask().b]))
        talk.tell(talk.ask(), "b")
    return pd.concat(rows)


@pytest.mark.parametrize(("kind", "drop_first"), [(bool, False), (int, False), (float, True)])
def test_dummies_keep_one_level(rng, kind, drop_first):
    raw = pd.DataFrame({"job": rng.choice(["aide", "cook", "nurse", "pilot"], SIZE), "hours": rng.random(SIZE)})
    table = pd.get_dummies(raw, dtype=kind, drop_first=drop_first)
    with pytest.warns(UserWarning, match="One category each"):
        schema = rl.Schema.infer(table)
    rows = offers(lambda x: expit(2.0 * x["job_nurse"] + 2.0 * x["job_pilot"] + x["hours"] - 2.3), table, schema)
    assert rows.filter(like="job_").sum(axis=1).isin([0, 1] if drop_first else [1]).all()


def test_nothing_is_advised_between_the_codes_and_the_real_values(rng):
    inquiries = np.where(rng.random(SIZE) < 0.1, rng.choice([-7, -8, -9], SIZE), rng.poisson(2, SIZE))
    days = np.where(rng.random(SIZE) < 0.7, 999, rng.integers(0, 22, SIZE))
    table = pd.DataFrame({"inquiries": inquiries, "days": days, "pay": rng.random(SIZE)})
    with pytest.warns(UserWarning, match="inquiries = -9, -8, -7; days = 999"):
        schema = rl.Schema.infer(table)
    assert schema == rl.Schema.infer(table, codes={"inquiries": [-7, -8, -9], "days": [999]}, detect=False)
    rows = offers(lambda x: expit(x["pay"] - x["inquiries"] / 3 - x["days"] / 700), table, schema)
    assert not rows["inquiries"].between(-6, -1).any() and not rows["days"].between(22, 998).any()


def test_a_count_with_filled_gaps_stays_whole_and_steps_count_from_the_person(rng):
    cards = pd.Series(rng.poisson(5, SIZE)).mask(rng.random(SIZE) < 0.03)
    table = pd.DataFrame({"cards": cards.fillna(cards.mean()), "pay": rng.integers(10, 40, SIZE) * 100 + 7})
    with pytest.warns(UserWarning, match="cards by 1"):
        schema = rl.Schema.infer(table, steps={"pay": 100})
    rows = offers(lambda x: expit(x["pay"] / 1000 - x["cards"] + 1), table, schema)
    assert ((rows["cards"] % 1 == 0) | (rows["cards"] == cards.mean())).all() and (rows["pay"] % 100 == 7).all()


def test_labels_that_go_together_stay_together(rng):
    internet = rng.choice(["DSL", "Fibre", "No"], SIZE)
    backup = np.where(internet == "No", "No internet service", rng.choice(["Yes", "No"], SIZE))
    table = pd.DataFrame({"internet": internet, "backup": backup, "months": rng.integers(1, 70, SIZE)})
    with pytest.warns(UserWarning, match="internet with backup"):
        schema = rl.Schema.infer(table)
    rows = offers(lambda x: expit(3 * (x["internet"] == "No") + x["months"] / 30 - 2.1), table, schema)
    assert (rows["internet"] == "No").any()
    assert ((rows["internet"] == "No") == (rows["backup"] == "No internet service")).all()


def test_an_ordered_category_can_be_one_way(rng):
    grade = pd.Categorical(rng.choice(["low", "mid", "high"], SIZE), ["low", "mid", "high"], ordered=True)
    table = pd.DataFrame({"grade": grade})
    advice = rl.advise(lambda x: x["grade"] == "mid", table[:20], rl.Schema.infer(table, increase_only=["grade"]))
    expected = {"low": "found", "mid": "already_accepted", "high": "impossible"}
    assert advice.status.tolist() == [expected[each] for each in grade[:20]]


def test_plain_columns_get_no_notice(rng, recwarn):
    columns = {"pay": rng.lognormal(8, 1, SIZE), "cars": rng.poisson(1, SIZE), "balance": rng.integers(-9, 9, SIZE)}
    columns |= {"owner": rng.random(SIZE) < 0.3, "urban": rng.integers(2, size=SIZE), "job": rng.choice([*"abc"], SIZE)}
    rl.Schema.infer(pd.DataFrame(columns | {"gain": (rng.random(SIZE) < 0.1) * rng.integers(3000, 9000, SIZE)}))
    assert not recwarn.list


LABELS = pd.DataFrame(
    {"job": ["boss", "cook", "aide"], "grade": pd.Categorical([3, 1, 2]), "owner": [True, False, False]}
)


@pytest.mark.parametrize(
    ("rule", "column", "wanted", "status"),
    [
        ("job not in ('boss')", "job", "boss", "impossible"),
        ("job in ('boss')", "job", "boss", "found"),
        ("grade != '3'", "grade", 3, "impossible"),
        ("owner != 'True'", "owner", True, "impossible"),
    ],
)
def test_a_rule_as_people_write_it_binds(rule, column, wanted, status):
    advice = rl.advise(lambda x: x[column] == wanted, LABELS.iloc[1], rl.Schema.infer(LABELS, rules=[rule]))
    assert advice.status.item() == status


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": ["job != 'bos'"]}, "bos"),
        ({"rules": [" + ".join(["pay"] * 5000) + " > 0"]}, "limit"),
        ({"one_hot": ["owner", "job"]}, "a list of groups"),
        ({"codes": {"job": [1]}}, "is a category"),
        ({"steps": {"pay": 0}}, "step of 'pay'"),
        ({"increase_only": ["job"]}, "without an order"),
        ({"table": LABELS.assign(tags=[[1], [2], [3]])}, "'tags' holds list"),
    ],
)
def test_a_mistaken_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        rl.Schema.infer(**{"table": LABELS.assign(pay=[1, 2, 3])} | options)


@pytest.mark.parametrize("seed", range(40))
def test_impossible_is_what_brute_force_says_inside_and_outside_the_ranges(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(0, 8, (40, 3)), columns=[*"abc"])
    ranges = {name: sorted(rng.integers(0, 8, 2).tolist()) for name in "abc"}
    ways, steps = dict(zip("abc", rng.integers(-1, 2, 3), strict=True)), {"a": int(rng.integers(1, 4))}
    one_way = [[name for name in ways if ways[name] == way] for way in (1, -1)]
    schema = rl.Schema.infer(table, (), *one_way, ranges, steps=steps, rules=["a + b <= 10"], detect=False)
    accepted = rng.random((8, 8, 8)) < rng.choice([0.02, 0.1, 0.3])
    advice = rl.advise(lambda x: accepted[tuple(x.to_numpy().T)], table[:12], schema)
    for own, status, target in zip(table[:12].to_numpy(), advice.status, advice.targets.to_numpy(), strict=True):
        axes = (
            {
                now,
                *(
                    x
                    for x in range(low, high + 1)
                    if (x - now) * ways[name] > 0 or not ways[name]
                    if (x - now) % steps.get(name, 1) == 0
                ),
            }
            for now, (name, (low, high)) in zip(own, ranges.items(), strict=True)
        )
        good = [row for row in product(*axes) if accepted[row] and row[0] + row[1] <= 10]
        assert status == ("already_accepted" if accepted[tuple(own)] else "found" if good else "impossible")
        assert status != "found" or tuple(target) in good
