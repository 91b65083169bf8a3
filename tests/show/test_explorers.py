import re
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import sem, t

import recourse_lib as rl
from recourse_lib.show.explorers.advice import NAMES, explore_advice
from recourse_lib.show.explorers.answers import answer_tree
from recourse_lib.show.explorers.dialogue import explore_dialogue
from recourse_lib.show.explorers.explorer import Control, Explorer
from recourse_lib.show.explorers.picture import View
from recourse_lib.show.explorers.results import explore_runs
from recourse_lib.studies.hare.cohorts import CohortTask


def texts(view):
    return [each.text for each in ElementTree.fromstring(view.still()).iter("{http://www.w3.org/2000/svg}text")]


def test_the_page_has_the_state_that_the_widget_shows_and_a_failure_is_shown():
    def draw(a, b):
        return View([], f"<{a / b}>")

    explorer = Explorer("test", draw, [Control("a", {"one": 1, "two": 2}), Control.sliding("b", [1, 4], 2)])
    page = explorer.states()
    assert [control["first"] for control in page["controls"]] == [0, 1]
    for state, chosen in zip(page["states"], product(["one", "two"], ["1", "2", "4"]), strict=True):
        for widget, words in zip(explorer.inputs, chosen, strict=True):
            widget.value = words
        assert page["pieces"][state[0]] in explorer.output.value
    assert "&lt;0.5&gt;" in explorer.output.value
    broken = Explorer("test", draw, [Control("a", {"one": 1}), Control("b", {"one": 1, "none": 0})])
    broken.inputs[1].value = "none"
    assert "ZeroDivisionError" in broken.output.value


@pytest.mark.parametrize(("costs", "lever", "gain"), [("the papers'", "x1", 4), ("x1 five times dearer", "x2", 2)])
def test_the_advice_and_what_follows_from_it_match_the_closed_form(make_world, costs, lever, gain):
    scm, model, _ = make_world("3var-causal", "published", "logreg")
    person, method = {"x1": -0.5, "x2": -1.0, "x3": -1.5}, list(NAMES)[3]
    view = explore_advice(scm, model, person).view(["number 1", method, "0.9", costs])
    move = np.floor((np.log(9) + 3) / gain * 10 + 1) / 10
    assert f"Set {lever} to {person[lever] + move:.1f}," in view.words
    assert {f"−1.5 → {-1.5 + move * gain / 2:.1f}", f"5% → {expit(-3 + gain * move):.0%}"} <= set(texts(view))


def test_forbidding_the_symptoms_ends_the_gaming(make_world):
    scm, model, _ = make_world("3var-noncausal", "published", "logreg")
    explorer = explore_advice(scm, model, {"x1": -0.5, "x2": -1.0, "x3": -1.2})
    free, forbidden = (
        explorer.view(["number 1", next(iter(NAMES)), "0.9", c]) for c in explorer.inputs[3].options[::2]
    )
    assert "only symptoms" in free.words and "x3 to" not in forbidden.words


def test_a_careful_user_ends_nearer_their_ideal_and_only_a_careless_one_errs():
    explorer = explore_dialogue(CohortTask("adult", "ann", seed=1, people=200).compute())
    for wish in explorer.inputs[0].options:
        careful, careless = ([explorer.view([wish, n, "15", str(q)]).words for q in range(16)] for n in ("0%", "40%"))
        errors = [float(re.search(r"direction is (\d\.\d+)", words)[1]) for words in careful]
        assert errors[-1] < errors[0] and "ends here" in careful[-1]
        assert "by mistake" in " ".join(careless) and "by mistake" not in " ".join(careful)


def test_a_slice_of_results_has_the_mean_over_repeats_and_its_interval():
    runs = pd.DataFrame(product("pq", ["<r>", "s"], range(4), range(3)), columns=["part", "row", "seed", "person"])
    runs = runs.assign(y=np.random.default_rng(0).random(len(runs)) + 2, kind="only")
    explorer = explore_runs(runs.query("part == 'p' or row == 's'"), ["y"], rows="row", series="kind", by=["part"])
    own = runs.query("part == 'q' and row == 's'").groupby("seed")["y"].mean()
    view = explorer.view(["q", "y"])
    assert f"{own.mean():.2f}" in texts(view) and "<r>" in texts(explorer.view(["p", "y"]))
    left, right = map(float, re.search(r'points="([\d.]+),\S+ ([\d.]+),\S+" stroke="#0072b2"', view.still()).groups())
    spread = t.ppf(0.975, 3) * sem(own)
    assert (right - left) / (right - 20.5) == pytest.approx(2 * spread / (own.mean() + spread), abs=0.002)


def test_each_node_of_the_tree_is_what_the_real_dialogue_shows_after_those_answers(loan):
    tree = answer_tree(rl.Dialogue(*loan, budget=3))
    leaves = [path for path, node in tree.items() if node["done"]]
    assert sum(0.5 ** len(path) for path in leaves) == 1 and len(leaves) > 2
    for path in leaves:
        talk = rl.Dialogue(*loan, budget=3)
        for answer in path:
            talk.tell(talk.ask(), answer)
        assert rl.Panel(talk)._repr_mimebundle_()["text/html"].endswith(tree[path]["html"])


def test_a_given_person_is_not_listed_twice(make_world):
    scm, model, _ = make_world("3var-causal", "published", "logreg")
    sample = scm.sample(200, seed=2)[scm.features]
    explorer = explore_advice(scm, model, sample[model.predict(sample) == 0].iloc[0].round(1))
    first, second = (texts(explorer.view([f"number {at}", next(iter(NAMES)), "0.9", "the papers'"])) for at in (1, 2))
    assert first != second


def test_the_slider_ends_with_the_dialogue():
    explorer = explore_dialogue(CohortTask("adult", "ann", seed=7, people=60).compute())
    for budget in ("5", "15"):
        explorer.inputs[2].value, slider = budget, explorer.inputs[3]
        slider.index = len(slider.options) - 2
        assert "ends here" not in explorer.shown.words
        slider.index += 1
        assert f"ends here, after {slider.value} of" in explorer.shown.words
