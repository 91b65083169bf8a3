"""The manual's loan SCM and asia, against simulations that share no code with the library."""

import re

import numpy as np
import pytest
from scipy.special import expit

import recourse_lib as rl
from recourse_lib.base.places import PACKAGE

N = 1_000_000


def from_the_manual(name):
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE.parent / "docs/causal.md").read_text("utf-8"), re.DOTALL)
    (block,) = (each for each in blocks if f"{name} = rl.declare_scm" in each)
    assert len(block.splitlines()) < 20
    exec(block, names := {"rl": rl})
    return names[name]


def loans(u, gender, age, **do):
    education = do.get("education", expit(-1 + 0.5 * gender + expit(0.1 * age) + u[0]) - 0.5)
    amount = 1 - 0.01 * (age - 5) ** 2 + gender + u[1]
    duration = -1 + 0.1 * age + 2 * gender + amount + u[2]
    income = -4 + 0.1 * (age + 35) + 2 * gender + gender * education + u[3]
    savings = -4 + 1.5 * np.maximum(income, 0) + u[4]
    person = {"education": education, "amount": amount, "duration": duration, "income": income, "savings": savings}
    return person | {"gender": gender, "age": age}, expit(
        0.3 * (income + savings + income * savings - amount - duration)
    )


def test_the_loan_scm_carries_noise_through_its_transform():
    scm, noise = from_the_manual("loan"), [0.4, -1, 0.5, 0.3, 2]
    person, before = loans(noise, gender=1, age=-3.0)
    after, chance = loans(noise, gender=1, age=9.0)
    assert abs(chance - before) > 0.1 and rl.improvement_confidence(scm, person, {"age": 9}) == pytest.approx(chance)
    assert (
        rl.acceptance_confidence(scm, lambda t: np.isclose(t["education"], after["education"]), person, {"age": 9}) == 1
    )
    fresh = np.random.default_rng(0).normal(size=(5, N)) * [[0.5], [2], [3], [2], [5]]
    gamma = rl.improvement_confidence(scm, person, {"age": 9}, knowledge="subpopulation")
    assert gamma == pytest.approx(loans(fresh, gender=1, age=9.0)[1].mean(), abs=0.005)
    with pytest.raises(ValueError, match=r"cannot produce education = 0\.7"):
        rl.causal_recourse(scm, person | {"education": 0.7})


def asia(u, smoke=None):
    visit, smoke = u[0] < 0.01, u[1] < 0.5 if smoke is None else np.full(N, smoke)
    tub, lung = u[2] < np.where(visit, 0.05, 0.01), u[3] < np.where(smoke, 0.1, 0.01)
    bronc, either = u[4] < np.where(smoke, 0.6, 0.3), tub | lung
    well = u[6] < np.where(bronc, np.where(either, 0.1, 0.2), np.where(either, 0.3, 0.9))
    names = {"visit": visit, "smoke": smoke, "tub": tub, "lung": lung, "bronc": bronc, "either": either}
    return names | {"xray": u[5] < np.where(either, 0.98, 0.05), "well": well}


@pytest.mark.parametrize("known", [{}, {"well": 0}])
def test_asia_with_its_certain_node(known):
    scm, u = from_the_manual("asia"), np.random.default_rng(0).random((7, N))
    person = {"visit": 0, "smoke": 1, "tub": 0, "lung": 1, "bronc": 1, "either": 1, "xray": 1} | known
    before, after = asia(u), asia(u, smoke=0)["well"]
    alike = np.all([before[name] == value for name, value in person.items()], axis=0)
    assert rl.improvement_confidence(scm, person, {"smoke": 0}) == pytest.approx(after[alike].mean(), abs=0.01)
    gamma = rl.improvement_confidence(scm, person, {"smoke": 0}, knowledge="subpopulation")
    assert gamma == pytest.approx(after[~before["visit"] & ~before["tub"]].mean(), abs=0.005)
    with pytest.raises(ValueError, match="cannot produce either = 0"):
        rl.causal_recourse(scm, person | {"either": 0})


def test_a_categorys_table_may_rule_labels_out():
    nodes = {
        "town": rl.Category(probability={"old": 0.25, "new": 0.75}),
        "job": rl.Category(probability={"old": {"farm": 1}, "new": {"farm": 0.2, "shop": 0.8}}, given="town"),
        "y": rl.Binary(probability={"farm": 0, "shop": 1}, given=["job"]),
    }
    scm = rl.declare_scm(nodes, "y")
    assert (scm.sample(4000)["job"] == "shop").mean() == pytest.approx(0.6, abs=0.03)
    assert rl.improvement_confidence(scm, {"town": "old", "job": "farm"}, {"town": "new"}) == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("node", "message"),
    [
        (rl.Binary(probability={0: 0.5}, given="a"), "no probability for a = 1"),
        (rl.Binary(probability={(0, 1): 0.5}, given="a"), "a value for each of a"),
        (rl.Binary(probability={0: 0.5, 1: 0.2}), "needs given"),
        (rl.Binary(probability=30), "between 0 and 1"),
        (rl.Category(probability={"p": 0.5, "q": 0.2}), "add up to 1"),
        (rl.Binary(0, probability=0.5), "either an equation or a probability"),
        (rl.Number(lambda a: a, transform=np.round), "strictly rising or falling"),
        (rl.Number(lambda a: a, transform=np.square), "strictly rising or falling"),
    ],
)
def test_a_mistake_in_a_table_or_a_transform_is_named(node, message):
    with pytest.raises(ValueError, match=f"'b'.*{message}"):
        rl.declare_scm({"a": rl.Binary(0), "b": node, "y": rl.Binary(lambda a: a)}, "y")
