import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.papers.icr.methods import METHODS

CHAIN = {"a": rl.Number(0), "b": rl.Number(lambda a: 2 * a), "good": rl.Binary(lambda b: b)}
DISCRETE = {
    "a": rl.Number(0),
    "flag": rl.Binary(lambda a: a),
    "grade": rl.Category(lambda a: {"poor": 0, "fair": a, "fine": 2 * a}),
    "good": rl.Binary(lambda flag, grade: flag + 3 * (grade == "fine") - 1),
}
NONCAUSAL = {
    "x1": rl.Number(0),
    "x2": rl.Number(lambda x1: x1),
    "y": rl.Binary(lambda x1, x2: x1 + x2),
    "x3": rl.Number(lambda x1, x2, y: x1 + x2 + y),
}


class Spy:
    """A model that keeps every row that it is asked about."""

    def __init__(self, accepts=lambda table: table["a"] > 0):
        self.accepts, self.tables = accepts, []

    def predict_proba(self, table):
        self.tables.append(table)
        return np.column_stack([~self.accepts(table), self.accepts(table)]) * 1.0


@pytest.mark.parametrize("method", ["ind-cr", "sub-cr", "ind-icr", "sub-icr"])
def test_in_a_chain_the_advice_is_on_the_one_feature_that_can_be_acted_on(method):
    scm, model = rl.declare_scm(CHAIN, "good", frozen=["b"]), Spy(lambda table: table["b"] > 1.05)
    plan = rl.causal_recourse(scm, {"a": -1.0, "b": -2.0}, method, model=model, confidence=0.9)
    assert plan.actions["a"].item() > 0 and plan.actions["b"].isna().all() and plan.confidence.item() > 0.9
    assert (plan.status.item(), plan.error.item() > 0) == (("found", True) if "sub" in method else ("optimal", False))
    if method == "sub-cr":  # 2a + N(0, 1) > 1.05 with probability 0.9
        assert plan.actions["a"].item() == pytest.approx(np.ceil(10 * (1.05 + stats.norm.ppf(0.9)) / 2) / 10)


@pytest.mark.parametrize("fitted", [False, True])
@pytest.mark.parametrize("with_category", [False, True])
def test_discrete_children_keep_to_their_values_and_the_empty_action_gives_the_facts(fitted, with_category):
    nodes = (
        DISCRETE
        if with_category
        else {"a": rl.Number(0), "flag": DISCRETE["flag"], "good": rl.Binary(lambda flag: flag)}
    )
    scm = rl.declare_scm(nodes, "good")
    table = scm.sample(600, seed=1)
    scm = rl.fit_scm(table, {node.name: node.parents for node in scm.nodes}, "good") if fitted else scm
    for _, person in table[:5].iterrows():
        rl.acceptance_confidence(scm, model := Spy(), person, {})
        assert (pd.concat(model.tables) == person[scm.features]).all(axis=None)
        for action in (1e6, -1e6, 0.3):
            rl.acceptance_confidence(scm, model := Spy(), person, {"a": action})
            seen = pd.concat(model.tables)
            assert set(seen["flag"]) <= {0, 1} and (not with_category or set(seen["grade"]) <= {"poor", "fair", "fine"})


@pytest.mark.parametrize("action", [{"a": 1.5}, {"a": -0.5}, {"grade": "fine"}, {"a": 1, "flag": 0}])
def test_sampled_confidences_are_those_of_a_plain_simulation(action):
    scm, rng, n = rl.declare_scm(DISCRETE, "good"), np.random.default_rng(0), 600_000
    person, uniforms = {"a": 0.2, "flag": 0, "grade": "fair"}, rng.random((3, n))

    def world(a, flag=None, grade=None):
        flag = uniforms[0] <= expit(a) if flag is None else flag
        grade = np.searchsorted(softmax([0, a, 2 * a]).cumsum(), uniforms[1]) if grade is None else 2
        return flag, grade, uniforms[2] <= expit(flag + 3 * (grade == 2) - 1)

    flag, grade, _ = world(0.2)
    after = world(**{"a": 0.2} | action)[2]
    assert rl.improvement_confidence(scm, person, action) == pytest.approx(after[~flag & (grade == 1)].mean(), abs=0.01)
    if "a" in action:
        assert rl.improvement_confidence(scm, person, action, knowledge="subpopulation") == pytest.approx(
            after.mean(), abs=0.005
        )


@pytest.mark.parametrize("method", METHODS)
def test_a_declared_copy_of_a_catalogue_scm_gives_its_costs(method, make_world):
    catalogue, model, people = make_world("3var-noncausal", "published", "logreg")
    copy = rl.declare_scm(NONCAUSAL, "y", costs=dict.fromkeys(catalogue.features, 1))
    ours, theirs = (
        rl.causal_recourse(scm, people[:4], method, model=model, confidence=0.8) for scm in (copy, catalogue)
    )
    assert np.allclose(ours.cost, theirs.cost, atol=0.101 if "sub" in method else 0)
    same = np.isclose(ours.actions, theirs.actions, equal_nan=True).all(axis=1)
    assert same.any() and ((ours.confidence - theirs.confidence).abs() <= 2 * ours.error + 1e-9)[same].all()


@pytest.mark.parametrize("method", ["ind-icr", "sub-icr"])
def test_advice_from_a_fitted_scm_truly_improves_as_often_as_that_of_the_true_one(method):
    truth = rl.load_scm("3var-noncausal")
    graph = [("x1", "x2"), ("x1", "y"), ("x2", "y"), ("x1", "x3"), ("x2", "x3"), ("y", "x3")]
    fitted, people = rl.fit_scm(truth.sample(5000, seed=0), graph, "y"), truth.sample(100, seed=1).query("x1 + x2 < 0")

    def true_rate(scm):
        actions = rl.causal_recourse(scm, people, method, confidence=0.85).actions
        return np.mean([rl.improvement_confidence(truth, people.loc[i], actions.loc[i]) for i in people.index])

    assert true_rate(fitted) == pytest.approx(true_rate(truth), abs=0.05)


def test_a_cautious_confidence_is_a_lower_bound_on_the_true_one_about_19_times_in_20():
    truth, person, graph = rl.declare_scm(CHAIN, "good"), {"a": 0, "b": 0}, {"b": ["a"], "good": ["b"]}

    def confidence(seed, cautious):
        fitted = rl.fit_scm(truth.sample(300, seed=seed), graph, "good", cautious=cautious)
        return rl.improvement_confidence(fitted, person, {"b": 2}, knowledge="subpopulation")

    plain, cautious = np.array([[confidence(seed, each) for seed in range(40)] for each in (False, True)])
    assert (cautious <= plain).all() and (cautious > expit(2)).sum() <= 5 and (plain > expit(2)).sum() >= 12
    with pytest.raises(ValueError, match="cautious must be True or False, not 'no'"):
        confidence(0, "no")


def test_a_fit_finds_a_curve_and_keeps_labels_gaps_and_odd_names():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"daily dose": rng.uniform(-3, 3, 4000), "ward": rng.choice(["N", "E", "S"], 4000)})
    odds = 3 - table["daily dose"] ** 2 + 3 * (table["ward"] == "S")
    table["result"] = np.where(rng.random(4000) < expit(odds), "cured", "ill")
    table.loc[:20, "daily dose"] = np.nan
    scm = rl.fit_scm(
        table, {"result": ["daily dose", "ward"]}, "result", favourable="cured", costs={"daily dose": 2}, cautious=False
    )
    person = {"daily dose": 2.0, "ward": "E"}
    gamma = rl.improvement_confidence(scm, person, {"daily dose": 1}, knowledge="subpopulation")
    plan = rl.causal_recourse(scm, person, confidence=0.8)
    assert gamma == pytest.approx(expit(2), abs=0.03) and set(scm.sample(50)["result"]) == {"cured", "ill"}
    assert plan.actions["ward"].item() == "S" and plan.cost.item() == 1


@pytest.mark.parametrize("solver", ["exact", "ga", "nsga-ii"])
def test_limits_hold_under_every_solver(solver):
    person = {"a": -1.0, "b": -2.0}
    for limits in (
        {"frozen": ["a", "b"]},
        {"frozen": "b", "decrease_only": "a"},
        {"frozen": "b", "ranges": {"a": (-2, 0)}},
    ):
        plan = rl.causal_recourse(rl.declare_scm(CHAIN, "good", **limits), person, solver=solver)
        assert plan.status.item() in ("impossible", "not_found") and plan.actions.isna().all(axis=None)


def test_someone_outside_a_range_pays_for_the_whole_way_into_it():
    nodes = {"a": rl.Number(0), "b": rl.Number(0), "y": rl.Binary(lambda a, b: a + b)}
    scm = rl.declare_scm(nodes, "y", frozen="b", ranges={"a": (5, 6)}, costs={"a": 1})
    plan = rl.causal_recourse(scm, {"a": -2, "b": 2}, confidence=0.6)
    assert (plan.actions["a"].item(), plan.cost.item()) == pytest.approx((5, 7))


def test_a_model_gets_the_tables_order_of_columns_and_must_share_its_labels():
    table = rl.declare_scm(
        {"b": rl.Number(0), "a": rl.Number(0), "y": rl.Binary(lambda a, b: 3 * a - 3 * b)}, "y"
    ).sample(500)
    model = LogisticRegression().fit(table[["b", "a"]].to_numpy(), table["y"])
    scm = rl.fit_scm(table, {"y": ["a", "b"]}, "y")
    assert rl.acceptance_confidence(scm, model, {"a": -1, "b": 0}, {}) == 0
    named = rl.fit_scm(table.replace({"y": {0: "no", 1: "yes"}}), {"y": ["a", "b"]}, "y", favourable="yes")
    with pytest.raises(ValueError, match="use the same labels"):
        rl.acceptance_confidence(named, model, {"a": -1, "b": 0}, {})


def test_many_features_and_many_binary_nodes_get_an_answer_that_is_not_called_optimal():
    rng, names = np.random.default_rng(0), [f"x{n}" for n in range(8)]
    table = pd.DataFrame(rng.normal(size=(3000, 8)), columns=names)
    table["y"] = (rng.random(3000) < expit(table.sum(axis=1))) * 1
    symptoms = {f"s{n}": (rng.random(3000) < expit(table["y"] - 0.5)) * 1 for n in range(10)}
    scm = rl.fit_scm(
        table := table.assign(**symptoms), {"y": names} | dict.fromkeys(symptoms, "y"), "y", cautious=False
    )
    model = LogisticRegression().fit(table[scm.features], table["y"])
    plan = rl.causal_recourse(scm, table[table[names].sum(axis=1) < -4][:1], "ind-icr", model=model)
    assert plan.status.item() == "found" and plan.confidence.item() > 0.95 and 0 < plan.error.item() < 0.003


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ({"a": rl.Number(lambda b: b)}, "cycle: . → . → ."),
        ({"b": rl.Number(lambda aa: aa)}, "In the node 'b': Unknown parent 'aa'. Did you mean 'a'"),
        ({"b": rl.Number(lambda a: 1 if a > 0 else 0)}, "In the node 'b': its equation must work on NumPy arrays"),
        ({"b": rl.Number(lambda a: np.log(a))}, "In the node 'b': .* not finite"),
        ({"b": rl.Number(0, noise=-1)}, "In the node 'b': noise must be"),
        ({"b": rl.Category(lambda a: a)}, "In the node 'b': .* a dict"),
        ({"b": 3}, "The node 'b' must be a Number"),
        ({"good": rl.Number(lambda b: b)}, "The target 'good' must be Binary"),
        ({"good": rl.Binary(0)}, "'good' has no parent"),
    ],
)
def test_a_mistake_in_a_declaration_names_its_node(nodes, message):
    with pytest.raises(ValueError, match=message):
        rl.declare_scm(CHAIN | nodes, "good")


def test_an_observation_that_cannot_happen_and_a_mistake_in_a_graph_are_named():
    scm = rl.declare_scm(CHAIN | {"b": rl.Number(lambda a: a, noise=stats.uniform())}, "good")
    with pytest.raises(ValueError, match="cannot produce b = 5"):
        rl.causal_recourse(scm, {"a": 0, "b": 5})
    with pytest.raises(ValueError, match=r"grade must be one of poor, fair, fine, not best"):
        rl.causal_recourse(rl.declare_scm(DISCRETE, "good"), {"a": 0, "flag": 1, "grade": "best"})
    for graph, options, message in [
        ({"good": ["bb"]}, {}, "Did you mean 'b'"),
        ({"good": ["b"], "b": ["good"]}, {}, "cycle"),
        ({"good": ["b"]}, {"favourable": "yes"}, "one of them 'yes'"),
        ({"good": ["b"]}, {"steps": {"b": 0}}, "must be a positive number"),
    ]:
        with pytest.raises(ValueError, match=message):
            rl.fit_scm(scm.sample(100), graph, "good", **options)
