"""The confidences against plain simulation, which shares only the SCM's forward equations with them."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.papers.causal import Additive, abduct
from recourse_lib.papers.icr.confidence import improvement
from recourse_lib.papers.icr.confidence.estimates import SMOOTH_STAGES
from recourse_lib.papers.icr.confidence.improvement import post_recourse_probability

DRAWS = 60_000


def random_action(scm, person, rng):
    """One cause, and sometimes another feature."""
    names = {rng.choice(scm.causes), *rng.choice(scm.features, rng.integers(2))}
    moved = {name: person[name] + rng.integers(-1, 4) * (1 if scm.schema[name].whole else 0.5) for name in names}
    return {name: float(np.clip(value, scm.schema[name].low, scm.schema[name].high)) for name, value in moved.items()}


def outcomes(scm, model, noise, settings):
    do = np.tile([settings.get(name, np.nan) for name in scm.features], (DRAWS, 1))
    after = pd.DataFrame(scm.simulate(noise, do))
    return after["y"].to_numpy(), model.predict(after[scm.features]) == 1


def noise_given(scm, person):
    """Likelihood weighting: noise that produces this very person, and each draw's weight."""
    noise, values, weight = scm.draw_noise(DRAWS, seed=5), {}, np.ones(DRAWS)
    for node in scm.nodes:
        level = node.level(values) + np.zeros(DRAWS)
        if isinstance(node.mechanism, Additive):
            noise[node.name] = person[node.name] - level
            law = node.mechanism.noise.distribution
            weight *= law.pmf(noise[node.name].round(6)) if hasattr(law, "pmf") else law.pdf(noise[node.name])
        values[node.name] = node.mechanism.value(level, noise[node.name])
        if node.name != "y":
            weight *= np.isclose(values[node.name], person[node.name])
    return noise, weight / weight.sum()


def assert_matches(exact, simulated, draws):
    assert abs(exact - simulated) <= 4.5 * np.sqrt(max(exact * (1 - exact), 1 / draws) / draws) + 0.001


def test_individual_confidences(world):
    scm, model, rejected = world
    rng = np.random.default_rng(1)
    for _, person in pd.concat([rejected[:3], scm.sample(1, seed=2)])[scm.features].iterrows():
        action, (noise, weight) = random_action(scm, person, rng), noise_given(scm, person)
        improves, accepted = outcomes(scm, model, noise, action)
        effective = 1 / (weight**2).sum()
        assert_matches(rl.improvement_confidence(scm, person, action), weight @ improves, effective)
        assert_matches(rl.acceptance_confidence(scm, model, person, action), weight @ accepted, effective)


def test_subpopulation_confidences(world, opaque):
    scm, model, rejected = world
    rng = np.random.default_rng(2)
    for _, person in rejected[:4].iterrows():
        action = random_action(scm, person, rng)
        affected = set(action)
        for node in scm.nodes:
            affected |= {node.name} if affected & set(node.parents) else set()
        kept = {name: person[name] for name in scm.features if name not in affected}
        improves, accepted = outcomes(scm, model, scm.draw_noise(DRAWS, seed=6), kept | action)
        assert_matches(
            rl.improvement_confidence(scm, person, action, knowledge="subpopulation"), improves.mean(), DRAWS
        )
        for each in (model, opaque(model)):
            eta = rl.acceptance_confidence(scm, each, person, action, knowledge="subpopulation")
            assert_matches(eta, accepted.mean(), DRAWS)


@pytest.mark.parametrize("weights", [[1, 1, 0], [1, 1, 0.02], [0.5, -2, 1], [0, 1, -1], [1, 0, 0]])
def test_the_closed_form_agrees_with_quadrature_for_awkward_weights(weights, opaque):
    scm, model = rl.load_scm("3var-noncausal"), LogisticRegression()
    model.coef_, model.intercept_, model.classes_ = np.array([weights], float), np.array([-0.3]), np.array([0, 1])
    model.feature_names_in_ = np.array(scm.features, dtype=object)
    person = {"x1": -0.5, "x2": -1, "x3": -1}
    for action in ({"x1": 0.4}, {"x2": 0.5}, {"x1": 0.1, "x3": 0.2}):
        closed, summed = (
            rl.acceptance_confidence(scm, each, person, action, knowledge="subpopulation")
            for each in (model, opaque(model))
        )
        assert closed == pytest.approx(summed, abs=0.002)


def test_the_post_recourse_predictor_is_calibrated(world):
    scm = world[0]
    noise = scm.draw_noise(20_000, seed=8)
    before = scm.matrix(scm.simulate(noise))
    do = np.full_like(before, np.nan)
    do[:, 0] = before[:, 0] + 1
    do[::2, -1] = 1  # hides a symptom from half of them
    after = scm.simulate(noise, do)
    predicted = post_recourse_probability(scm, abduct(scm, before), do, scm.matrix(after))
    for _, group in pd.DataFrame({"p": predicted, "y": after["y"]}).groupby(predicted.round(1)):
        assert_matches(group["p"].mean(), group["y"].mean(), len(group))
    assert np.mean((predicted - after["y"]) ** 2) < after["y"].var()  # a constant would be calibrated too


def test_the_rough_rule_for_improvement_errs_by_far_less_than_its_margin_of_doubt(world):
    scm, rng = world[0], np.random.default_rng(0)
    people = scm.sample(2000, 3)[scm.features].to_numpy(float)
    do = np.where(rng.random(people.shape) < 0.3, rng.permutation(people), np.nan)
    gamma = partial(improvement.subpopulation, scm, abduct(scm, people), np.arange(2000), do)
    assert np.abs(gamma(targets=np.array([9.0])) - gamma()).max() < SMOOTH_STAGES[0][1] / 2
