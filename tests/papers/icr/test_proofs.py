"""`optimal` and `impossible` against brute force, and the causal functions on what people really bring."""

import io
from itertools import product

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

import recourse_lib as rl
from recourse_lib.toolkit.causal.drawing import draw_graph


def logistic(weights, bias, names):
    model = LogisticRegression().fit(pd.DataFrame(np.eye(2, len(names)), columns=names), [0, 1])
    model.coef_, model.intercept_ = np.array([weights], float), np.array([bias], float)
    return model


def chain(slope=-3, weights=(2, 1), **options):
    nodes = {"hours": rl.Number(0, noise=1), "score": rl.Number(lambda hours: slope * hours, noise=1)}
    nodes["y"] = rl.Binary(lambda hours, score: weights[0] * hours + weights[1] * score)
    return rl.declare_scm(nodes, target="y", **{"steps": {"hours": 1, "score": 1}} | options)


@pytest.mark.parametrize("seed", range(60))
def test_the_exact_solver_agrees_with_brute_force_inside_and_outside_the_ranges(seed, opaque):
    rng, names = np.random.default_rng(seed), ["hours", "score"]
    slope, weights, bias, costs = rng.normal(0, 2), rng.normal(0, 1.5, 2), rng.normal(-1, 2), rng.uniform(0.3, 3, 2)
    ranges, ways = np.sort(rng.integers(-4, 5, (2, 2))) + np.array([0, 1]), rng.integers(-1, 2, 2)
    options = {"ranges": dict(zip(names, ranges.tolist(), strict=True)), "costs": dict(zip(names, costs, strict=True))}
    for role, way in [("increase_only", 1), ("decrease_only", -1)]:
        options[role] = [name for name, own in zip(names, ways, strict=True) if own == way]
    scm, model = chain(slope, weights, **options), logistic(weights, bias, names)
    people = pd.DataFrame(rng.integers(-6, 7, (6, 2)), columns=names, dtype=float)
    for method, given in [("ce", model), ("ind-cr", model), ("ind-cr", opaque(model)), ("ind-icr", None)]:
        plan = rl.causal_recourse(scm, people, method, confidence=0.8, model=given)
        for own, status, cost in zip(people.to_numpy(), plan.status, plan.cost, strict=True):
            axes = (
                [None, *(x for x in range(low, high + 1) if x != now and (x - now) * way >= 0)]
                for now, (low, high), way in zip(own, ranges, ways, strict=True)
            )
            paid = []
            for action in product(*axes):
                hours = own[0] if action[0] is None else action[0]
                score = own[1] + slope * (hours - own[0]) * (method != "ce") if action[1] is None else action[1]
                margin = weights @ [hours, score]
                slopes = [weights[0] + slope * weights[1] * (action[1] is None), weights[1]]
                harms = any(x is not None and (x - now) * s < 0 for x, now, s in zip(action, own, slopes, strict=True))
                if expit(margin) > 0.8 and not harms if method == "ind-icr" else margin + bias > 0:
                    paid.append(
                        sum(c * abs(x - now) for x, now, c in zip(action, own, costs, strict=True) if x is not None)
                    )
            if paid:
                assert status == ("optimal" if min(paid) else "already_met") and cost == pytest.approx(min(paid))
            else:
                assert status == "impossible"


def test_a_step_against_the_model_may_bring_a_feature_into_its_range():
    scm = chain(increase_only=["hours"], ranges={"hours": (-3, 3), "score": (-3, 1)})
    plan = rl.causal_recourse(scm, {"hours": 0, "score": 3}, "ind-cr", model=logistic([2, 1], -4, scm.features))
    assert plan.status.item() == "optimal" and plan.actions.iloc[0].tolist() == [2, 1]


def test_the_end_of_a_range_between_two_steps_is_tried():
    scm = chain(0, ranges={"hours": (0, 2.6)}, frozen=["score"])
    plan = rl.causal_recourse(scm, {"hours": 0, "score": 0}, "ce", model=logistic([1, 0], -2.4, scm.features))
    assert plan.status.item() == "found" and plan.actions["hours"].item() == 2.6


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("method", ["ce", "ind-cr"])
@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        RandomForestClassifier(5, max_depth=4, random_state=0),
        AdaBoostClassifier(n_estimators=6, random_state=0),
        MLPClassifier(5, learning_rate_init=0.05, max_iter=40, random_state=0),
    ],
    ids=lambda model: type(model).__name__,
)
def test_each_fast_path_gives_the_generic_answer(model, method, opaque):
    scm = chain(0.7, ranges={"hours": (-2, 2), "score": (-2, 1)}, steps={"hours": 0.25, "score": 0.25})
    rows = scm.sample(400, seed=1)
    model, people = model.fit(rows[scm.features], rows["y"]), 1.5 * rows[scm.features][:25]
    fast, generic = (rl.causal_recourse(scm, people, method, model=each) for each in (model, opaque(model)))
    assert fast.status.equals(generic.status) and np.allclose(fast.cost, generic.cost, equal_nan=True)
    assert (fast.status == "optimal").any()


def test_an_equation_that_mixes_rows_is_refused_by_name():
    nodes = {"a": rl.Number(0, noise=1), "b": rl.Number(lambda a: a - a.mean(), noise=1), "y": rl.Binary(lambda b: b)}
    with pytest.raises(ValueError, match=r"'b'.*row"):
        rl.declare_scm(nodes, target="y")


def test_a_gap_stops_one_person_and_columns_outside_the_graph_stay():
    scm, model = chain(0), logistic([1, 0, 1], -2.5, ["hours", "score", "age"])
    people = pd.DataFrame({"hours": [0, np.nan, 0], "score": 0.0, "age": [0, 0, 2]})
    plan = rl.causal_recourse(scm, people, "ce", model=model)
    assert plan.status.tolist() == ["optimal", "not_found", "optimal"] and "hours" in plan.reason[1]
    assert plan.actions["hours"].dropna().tolist() == [3, 1]


def test_scipys_newer_distributions_are_noise():
    scm = rl.declare_scm({"a": rl.Number(1, noise=stats.Normal(sigma=2)), "y": rl.Binary(lambda a: a)}, target="y")
    assert scm.sample(4000)["a"].std() == pytest.approx(2, rel=0.05)
    assert rl.causal_recourse(scm, {"a": 0}, "sub-icr").confidence.item() > 0.95


def test_odd_tables_are_named_and_odd_names_stay_text():
    rows = chain().sample(300)
    with pytest.raises(ValueError, match="'y'"):
        rl.fit_scm(pd.concat([rows, rows["y"]], axis=1), {"y": ["hours"]}, target="y")
    with pytest.raises(ValueError, match="recourse_front"):
        rl.plot_front(rows)
    name = "loan_$ / income_$"
    figure = Figure()
    draw_graph(rl.fit_scm(rows.rename(columns={"hours": name}), {"y": [name]}, target="y"), figure.subplots())
    figure.savefig(io.BytesIO())
    assert name in [text.get_text().replace("\n", " ") for text in figure.axes[0].texts]
