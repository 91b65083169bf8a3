import numpy as np
import pytest
from scipy.special import expit

import recourse_lib as rl
from recourse_lib.papers.causal import SCM
from recourse_lib.papers.causal.equations import X1, X2

ROWS = 100_000


@pytest.mark.parametrize(
    ("name", "protocol", "noise", "mean", "variance"),
    [
        ("3var-causal", "published", "x3 - x1 - x2", 0, 0.01),
        ("3var-noncausal", "published", "x3 - x1 - x2 - y", 0, 1),
        ("3var-causal-nonlinear", "published", "x2 - x1", 0.6, 0.24),
        ("3var-causal-nonlinear", "published", "x3 + 0.05 * x1 - 0.25 * x2**2", 0, 0.01),
        ("5var-skill", "published", "experience", 3, 3 + 9 / 8),
        ("5var-skill", "published", "degree", 1.1, 1.09),
        ("5var-skill", "published", "commits - 10 * experience * (1 + 100 * y)", 4, 4 + 16 / 40),
        ("5var-skill", "published", "languages - y", 4, 4 + 16 / 2),
        ("5var-skill", "published", "stars - 10 * y", 4, 4 + 16 / 5),
        ("7var-covid", "published", "density", 3, 2.25),
        ("7var-covid", "published", "flu_shot", 0.39, 0.39 * 0.61),
        ("7var-covid", "published", "covid_shots", 2.09, 5.93 - 2.09**2),
        ("7var-covid", "published", "appetite_loss - y", 0.5, 1 / 12),
        ("7var-covid", "published", "bmi", 0, 0.01),
        ("7var-covid", "corrected", "bmi", 0, 1),
    ],
)
def test_noises_have_the_moments_of_their_distributions(name, protocol, noise, mean, variance):
    drawn = rl.load_scm(name, protocol).sample(ROWS, seed=1).eval(noise)
    assert drawn.mean() == pytest.approx(mean, abs=4 * np.sqrt(variance / ROWS))
    assert drawn.var() == pytest.approx(variance, rel=0.04)


def test_the_corrected_symptoms_follow_their_equations():
    people = rl.load_scm("7var-covid").sample(ROWS, seed=1)
    expected = people.assign(
        appetite_loss=expit(-2 * people.y),
        fever=expit(6 - 9 * people.y),
        fatigue=expit(people.bmi**2 - 1 - 2 * people.y),
    )
    assert np.allclose(people.groupby("y").mean(), expected.groupby("y").mean(), atol=0.015)


def test_a_sample_has_the_features_then_y_and_repeats_with_its_seed():
    scm = rl.load_scm("5var-skill")
    assert list(scm.sample(5)) == ["experience", "degree", "commits", "languages", "stars", "y"]
    assert scm.sample(5, seed=3).equals(scm.sample(5, seed=3))
    assert not scm.sample(5, seed=3).equals(scm.sample(5, seed=4))


def test_bad_names_and_bad_graphs_are_named():
    with pytest.raises(ValueError, match="Did you mean '7var-covid'"):
        rl.load_scm("7var-covd")
    with pytest.raises(ValueError, match="Did you mean 'published'"):
        rl.load_scm("7var-covid", "publishd")
    with pytest.raises(ValueError, match="'x2' has the parent 'x1'"):
        SCM("backwards", (X2, X1), rl.load_scm("3var-causal").schema)
