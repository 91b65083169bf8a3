import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl

pytestmark = pytest.mark.filterwarnings("ignore:Advice may change")
EDGES = [("study", "skill"), ("skill", "y")]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def with_outcome(table, log_odds, rng):
    return table.assign(y=(log_odds + rng.logistic(size=len(table)) > 0) * 1)


@pytest.fixture
def course(rng):
    table = pd.DataFrame({"study": rng.normal(8, 3, 800), "sleep": rng.normal(7, 1, 800)})
    table["skill"] = 0.5 * table["study"] + rng.normal(size=800)
    return with_outcome(table, table["skill"] - 4, rng)


def test_with_500_rows_few_people_fall_below_the_target_where_the_plain_estimate_fails_many():
    nodes = {"a": rl.Number(0), "b": rl.Number(0), "y": rl.Binary(lambda a, b: 2 * a + b)}
    truth, below = rl.declare_scm(nodes, "y"), {True: [], False: []}
    for seed in range(10):
        people = (table := truth.sample(500, seed)).query("y == 0")[:3]
        for cautious, missed in below.items():
            plan = rl.causal_recourse(
                rl.fit_scm(table, {"y": ["a", "b"]}, "y", cautious=cautious), people, confidence=0.9
            )
            advised = people.index[plan.cost > 0]
            missed += [rl.improvement_confidence(truth, people.loc[at], plan.actions.loc[at]) < 0.9 for at in advised]
    assert len(below[True]) >= 20 and np.mean(below[True]) <= 0.1 and np.mean(below[False]) > 0.25


def test_a_cause_whose_effect_is_noise_gets_no_advice_however_cheap(rng):
    table = pd.DataFrame({"walks": rng.normal(size=1000), "kg": rng.normal(75, 12, 1000)})
    table = with_outcome(table, 2 * table["walks"], rng)
    scm = rl.fit_scm(table, {"y": ["walks", "kg"]}, "y", costs={"kg": 0.001})
    plan = rl.causal_recourse(scm, table.query("y == 0")[:10], confidence=0.7)
    assert plan.actions["kg"].isna().all() and plan.actions["walks"].notna().sum() >= 8
    assert "may be noise" in scm._repr_html_()


def test_nobody_is_told_to_earn_less_when_repayment_rises_with_log_income(rng):
    table = pd.DataFrame({"income": rng.lognormal(10.5, 0.7, 3000).round(-2)})
    scm = rl.fit_scm(with_outcome(table, 1.5 * (np.log(table["income"]) - 10.2), rng), {"y": ["income"]}, "y")
    people = table.sort_values("income").iloc[[0, 1500, *range(-10, 0)]]
    for each in (people, people.assign(y=0)):
        change = rl.causal_recourse(scm, each, confidence=0.8).actions["income"] - people["income"]
        assert (change > 0).any() and not (change < 0).any()


@pytest.mark.parametrize("formula", ["loan / income", "loan * income / 1e9", "(loan - income / 3) / 1e4"])
def test_a_node_that_is_a_formula_follows_it(formula, rng):
    table = pd.DataFrame({"income": rng.lognormal(10.5, 0.7, 2000), "loan": rng.lognormal(9, 0.6, 2000)})
    table["burden"] = table.eval(formula).round(3)
    scm = rl.fit_scm(
        with_outcome(table, -3 * table["burden"], rng), {"burden": ["income", "loan"], "y": ["burden"]}, "y"
    )
    for at in range(5):
        wanted = table[at : at + 1].assign(income=90_000).eval(formula).item()
        follows = lambda rows, wanted=wanted: np.isclose(rows["burden"], wanted, atol=0.003)  # noqa: E731
        assert rl.acceptance_confidence(scm, follows, table.loc[at], {"income": 90_000}) == pytest.approx(1)


def test_a_treatment_that_helps_one_group_only(rng):
    table = pd.DataFrame({"group": rng.choice(["u", "v"], 12_000), "plan": rng.choice(["p", "q"], 12_000)})
    chance = np.where(table["plan"] == "q", 0.3, np.where(table["group"] == "u", 0.95, 0.35))
    scm = rl.fit_scm(table.assign(y=(rng.random(12_000) < chance) * 1), {"y": ["group", "plan"]}, "y")
    gammas = [rl.improvement_confidence(scm, {"group": group, "plan": "q"}, {"plan": "p"}) for group in "uv"]
    assert gammas == pytest.approx([0.95, 0.35], abs=0.05)


def test_an_effect_that_levels_off_is_not_promised_beyond_its_ceiling(rng):
    table = pd.DataFrame({"dose": rng.normal(size=5000)})
    scm = rl.fit_scm(with_outcome(table, 1.5 * np.tanh(2 * table["dose"]), rng), {"y": ["dose"]}, "y")
    plan = rl.causal_recourse(scm, {"dose": -1.0}, confidence=0.9)
    assert plan.status.item() == "impossible" and plan.best.item() == pytest.approx(expit(1.5), abs=0.05)


def test_there_is_no_advice_to_go_where_the_table_has_no_rows(rng):
    """Only group u was ever treated, and only the plain estimate assumes that it would help v as much."""
    table = pd.DataFrame({"group": rng.choice(["u", "v"], 3000)})
    table["treated"] = (table["group"] == "u") & (rng.random(3000) < 0.5)
    table, people = with_outcome(table, 5 * table["treated"] - 1, rng), {"group": ["u", "v"], "treated": [False] * 2}
    for cautious, advised in [(True, [True, False]), (False, [True, True])]:
        scm = rl.fit_scm(table, {"y": ["group", "treated"]}, "y", frozen="group", cautious=cautious)
        assert (rl.causal_recourse(scm, people, confidence=0.8).cost > 0).tolist() == advised


def test_counts_and_amounts_keep_to_values_that_can_exist(rng):
    table = pd.DataFrame({"stress": rng.normal(size=2000)})
    table["cigarettes"] = np.maximum(0, 3 + 6 * table["stress"] + rng.normal(0, 5, 2000)).round().astype(int)
    table["spent"] = np.exp(table["stress"] + rng.normal(size=2000))
    graph = {"cigarettes": ["stress"], "spent": ["stress"], "y": ["cigarettes"]}
    scm = rl.fit_scm(with_outcome(table, -0.2 * table["cigarettes"], rng), graph, "y")
    sample = scm.sample(5000)
    assert sample["cigarettes"].min() == 0 and sample["cigarettes"].dtype.kind == "i" and sample["spent"].min() > 0
    exists = lambda rows: (rows[["cigarettes", "spent"]] >= 0).all(axis=1)  # noqa: E731
    assert rl.acceptance_confidence(scm, exists, {"stress": 2, "cigarettes": 1, "spent": 1}, {"stress": -3}) == 1


@pytest.mark.parametrize(("drop_first", "dtype"), [(False, bool), (True, int)])
def test_dummies_are_one_category_in_advice_samples_models_and_dialogues(drop_first, dtype, rng):
    job, hours = pd.Series(rng.choice(["cook", "nurse", "pilot"], 3000)), rng.normal(size=3000)
    dummies = pd.get_dummies(job, prefix="job", drop_first=drop_first, dtype=dtype)
    table = with_outcome(dummies.assign(hours=hours), hours + job.map({"cook": -1, "nurse": 1.5, "pilot": 3}), rng)
    scm, names = rl.fit_scm(table, {"y": [*dummies, "hours"]}, "y"), list(dummies)
    model, people = LogisticRegression().fit(table[scm.features], table["y"]), table.query("y == 0")[:12]
    for method in ("ind-icr", "ind-cr"):
        plan = rl.causal_recourse(scm, people, method, confidence=0.9, model=model)
        assert list(plan.actions) == scm.features and plan.actions["job_pilot"].eq(1).any()
        assert plan.actions[names].fillna(people[names] * 1).sum(axis=1).between(1 - drop_first, 1).all()
    assert scm.sample(500)[names].sum(axis=1).between(1 - drop_first, 1).all()
    person = people[~people["job_pilot"].astype(bool)].iloc[0]
    assert rl.improvement_confidence(scm, person, {"job_pilot": 1}) > 0.3
    talk = rl.Dialogue(model, person, rl.Schema.infer(table[scm.features]), scm=scm, confidence=0.8)
    assert talk.best[names].sum() <= 1 and talk.confidences(talk.best)["improvement"] > 0.8
    frozen = rl.fit_scm(table, {"y": [*names, "hours"]}, "y", frozen=["job_pilot"])
    assert rl.causal_recourse(frozen, people, confidence=0.6).actions[names].isna().all(axis=None)
    with pytest.raises(ValueError, match="are one category"):
        rl.causal_recourse(scm, people.assign(job_nurse=True, job_pilot=True).astype(table.dtypes))


def test_the_usual_forms_of_a_graph(course):
    directed, multi = nx.DiGraph(EDGES), nx.MultiDiGraph(EDGES * 2)
    for graph in (directed, directed.edges, directed.edges(data=True), multi, multi.edges, EDGES):
        assert rl.fit_scm(course, graph, "y").causes == ["study", "skill"]
    directed.add_node("sleep")
    assert "sleep" in rl.fit_scm(course, directed, "y").features
    for graph in (nx.Graph(EDGES), nx.Graph(EDGES).edges, nx.Graph(EDGES).edges(data=True), nx.MultiGraph(EDGES)):
        with pytest.raises(ValueError, match="undirected"):
            rl.fit_scm(course, graph, "y")


def test_the_same_rows_in_any_order_give_the_same_fit_which_can_be_pickled(course):
    fits = [rl.fit_scm(each, EDGES, "y") for each in (course, course[::-1])]
    fits.append(pickle.loads(pickle.dumps(fits[0])))
    assert np.ptp([rl.improvement_confidence(each, {"study": 5, "skill": 2}, {"study": 9}) for each in fits]) < 1e-12


def test_a_dialogue_that_a_release_saved_with_its_fit_opens_and_goes_on(tmp_path):
    rng, path = np.random.default_rng(2), Path(__file__).parents[2] / "released/fitted_scm_version_5.json"
    table = pd.DataFrame({"work": rng.lognormal(1.5, 0.4, 400).round(2), "sleep": rng.normal(7, 1, 400).round(2)})
    table["skill"] = (0.5 * table["work"] + rng.normal(size=400)).round(2)
    good = with_outcome(table, 1.5 * table["skill"] + table["sleep"] - 11, rng)["y"]

    def fit(outcomes):
        graph = {"skill": ["work"], "good": ["skill", "sleep"]}
        return LogisticRegression().fit(table, outcomes), rl.fit_scm(table.assign(good=outcomes), graph, "good")

    (model, scm), (other_model, other_scm) = fit(good), fit(1 - good)
    talk = rl.Dialogue.load(path, model, scm)
    assert talk.best.tolist() == pd.read_json(path, typ="series", precise_float=True)["best"] and len(talk.history) == 2
    talk.tell(talk.ask(), "a")
    talk.save(tmp_path / "again.json")
    assert len(rl.Dialogue.load(tmp_path / "again.json", model, scm).history) == 3
    for wrong in [(other_model, scm), (model, other_scm)]:
        with pytest.raises(ValueError, match="another model"):
            rl.Dialogue.load(path, *wrong)


def test_grades_given_as_text_are_ordered_as_the_table_shows_and_not_by_the_alphabet(rng):
    table = pd.DataFrame({"work": rng.normal(size=3000)})
    table["grade"] = np.digitize(1.5 * table["work"] + rng.logistic(size=3000), [-2, 0, 2])
    table, words = with_outcome(table, 2 * table["grade"] - 3, rng), ["poor", "fair", "good", "excellent"]
    gammas = []
    for each in (table, table.assign(grade=np.take(words, table["grade"]))):
        scm = rl.fit_scm(each, {"grade": ["work"], "y": ["grade"]}, "y", cautious=False)
        gammas.append([rl.improvement_confidence(scm, each.loc[at], {"work": 1}) for at in range(10)])
    assert np.allclose(*gammas, atol=0.02)


def test_a_debt_that_is_often_zero_vanishes_or_stays_as_it_does_in_truth(rng):
    table = pd.DataFrame({"spend": rng.normal(5, 1.5, 4000)})
    table["debt"] = (rng.random(4000) < expit(table["spend"] - 5)) * np.exp(rng.normal(7, 0.5, 4000))
    table = with_outcome(table, 3 - table["debt"] / 250, rng)
    scm = rl.fit_scm(table, {"debt": ["spend"], "y": ["debt"]}, "y", frozen="debt")
    people = table.query("debt > 0")[scm.features][:20]
    plan = rl.causal_recourse(scm, people, confidence=0.8)
    stays = expit(plan.actions["spend"] - 5) / expit(people["spend"] - 5)
    real = (stays * expit(3 - people["debt"] / 250) + (1 - stays) * expit(3)).dropna()
    assert len(real) >= 10 and real.between(0.8, 0.92).all() and list(plan.actions) == ["spend", "debt"]
    assert (scm.sample(4000)["debt"] == 0).mean() == pytest.approx(0.5, abs=0.03) and "or else 0" in scm._repr_html_()
    talk = rl.Dialogue(
        lambda t: t["spend"] < 5,
        people.loc[real.index[0]],
        rl.Schema.infer(table[scm.features]),
        scm=scm,
        confidence=0.8,
    )
    assert talk.confidences(talk.best)["improvement"] > 0.8


def test_a_new_dialogue_does_not_open_with_a_fit_under_which_its_advice_fails(rng, tmp_path):
    table = pd.DataFrame(rng.normal(size=(2000, 2)), columns=["a", "b"])
    scm, other = (
        rl.fit_scm(with_outcome(table, table.eval(each), rng), {"y": ["a", "b"]}, "y")
        for each in ("3 * a + b", "2 * b")
    )
    model = lambda rows: rows["a"] > 0  # noqa: E731
    rl.Dialogue(model, {"a": -1.0, "b": -1.0}, rl.Schema.infer(table), scm=scm, confidence=0.8).save(
        path := tmp_path / "talk.json"
    )
    with pytest.raises(ValueError, match=r"another model|the scm rejects"):
        rl.Dialogue.load(path, model, other)
