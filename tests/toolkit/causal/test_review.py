from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.special import expit

import recourse_lib as rl
from benchmarks.fitted_scms import graph_of, random_nodes
from recourse_lib.toolkit.causal.drawing import draw_graph, graph_size

pytestmark = pytest.mark.filterwarnings("ignore:Advice may change")
COURSE = {
    "study": rl.Number(0),
    "tutor": rl.Category({"none": 1, "private": 0}),
    "skill": rl.Number(lambda study: 2 * study),
    "y": rl.Binary(lambda skill, tutor: skill + 2 * (tutor == "private")),
}


def test_an_effects_interval_holds_the_simulated_truth_and_the_equation_its_weight():
    truth, rng = rl.declare_scm(COURSE, "y"), np.random.default_rng(0)
    fitted = rl.fit_scm(truth.sample(4000), graph_of(truth), "y")
    effect, noise = fitted.effects().set_index("cause").loc["study"], rng.normal(size=200_000)
    rest = noise + 2 * (rng.random(200_000) < expit(-1))
    real = (expit(2 * effect["to"] + rest) - expit(2 * effect["from"] + rest)).mean()
    assert real - 0.08 < effect["low"] < real < effect["high"] < real + 0.08
    equation = str(next(node for node in fitted.nodes if node.name == "skill").mechanism.equation)
    assert float(equation.split()[2]) == pytest.approx(2, abs=0.06) and "R² 0.8" in fitted._repr_html_()


def test_a_missing_arrow_is_contradicted_even_if_its_effect_is_a_hump():
    truth = rl.declare_scm(COURSE | {"mood": rl.Number(lambda study: study**2)}, "y")
    fitted = rl.fit_scm(truth.sample(1000), graph_of(truth) | {"mood": []}, "y")
    wrong = fitted.independences().query("contradicted")
    assert {"study", "mood"} in [set(pair) for pair in wrong[["one", "other"]].values] and "tutor" not in wrong.values
    assert "may be missing" in fitted._repr_html_()


def test_right_graphs_are_seldom_contradicted():
    worlds = [rl.declare_scm(random_nodes(number), "y") for number in range(12)]
    tests = [rl.fit_scm(each.sample(1000), graph_of(each), "y").independences() for each in worlds]
    assert sum(each["contradicted"].any() for each in tests) <= 2 and sum(each["p"].count() for each in tests) > 50


def test_long_names_do_not_cover_each_other_and_stay_text():
    names = ["Study hours", "Attendance rate", "Sleep a night", "<b>Tutor</b>", "Fee in $ or US$", "Previous grades"]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 6)), columns=names).assign(y=[0, 1] * 100)
    scm = rl.fit_scm(table, {"y": names}, "y")
    for size in (graph_size(scm), (4, 2.8)):
        draw_graph(scm, axes := (figure := Figure(size)).subplots())
        figure.draw_without_rendering()
        boxes = [text.get_bbox_patch().get_window_extent() for text in axes.texts if text.get_text()]
        assert len(boxes) == 7 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert "<b>Tutor" not in scm._repr_html_()


def test_a_plan_with_a_nullable_column_can_be_drawn():
    table = rl.declare_scm(COURSE, "y").sample(500).convert_dtypes()
    plan = rl.causal_recourse(
        rl.fit_scm(table, {"y": ["skill", "tutor"]}, "y"), table.query("y == 0")[:1], confidence=0.2
    )
    assert (
        plan.actions["tutor"].isna().all()
        and "At a cost of" in rl.plot_advice(plan, ax=Figure().subplots()).get_title()
    )


def test_a_plan_is_drawn_with_what_is_set_what_follows_and_what_each_change_adds():
    scm = rl.declare_scm(COURSE, "y", frozen="skill", ranges={"study": (-1, 1)})
    people = pd.DataFrame({"study": [0.0, 0], "tutor": "none", "skill": [-1.0, -9]}, ["near", "far"])
    plan = rl.causal_recourse(scm, people, confidence=0.95)
    texts = {text.get_text() for text in rl.plot_advice(plan, ax=Figure().subplots()).texts}
    adds = f"adds {expit(3) - expit(1):.2f}"  # either change lifts the log-odds by 2
    assert {f"study\n0 → 1\n{adds}", f"tutor\nnone → private\n{adds}", "skill\n-1 → 1", "y\n27% → 95%"} <= texts
    with pytest.raises(ValueError, match=r"far is impossible\. The best action"):
        rl.plot_advice(plan, "far")


def test_a_subpopulation_plan_is_drawn_for_similar_people_and_beside_holding():
    nodes = {"x": rl.Number(0), "m": rl.Number(lambda x: x), "y": rl.Binary(lambda m: 3 + m)}
    plan = rl.causal_recourse(rl.declare_scm(nodes, "y", frozen="m"), {"x": 0, "m": -3}, "sub-icr", confidence=0.95)
    texts = {text.get_text()[:11] for text in rl.plot_advice(plan, ax=Figure().subplots()).texts}
    assert {"x\n0 → 0.4\na", "y\n50% → 95%"} <= texts and any(each.startswith("m\n-3 → 0.") for each in texts)
