import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from sklearn.metrics import log_loss

from recourse_lib.papers.classifiers.network import Network, train_network
from recourse_lib.papers.classifiers.optimisers import Adam, RMSprop

rng = np.random.default_rng(0)
WIDTHS = (3, 4, 5, 2)
NETWORK = Network(WIDTHS, rng.normal(size=4 * 4 + 5 * 5 + 6 * 2) / 2)
ROWS, LABELS = rng.normal(size=(20, 3)), rng.integers(2, size=20).astype(float)


def test_the_probability_is_a_softmax_over_relu_layers():
    w1, b1, w2, b2, w3, b3 = np.split(NETWORK.parameters, np.cumsum([12, 4, 20, 5, 10]))
    w1, w2, w3 = w1.reshape(3, 4), w2.reshape(4, 5), w3.reshape(5, 2)
    logits = np.maximum(np.maximum(ROWS @ w1 + b1, 0) @ w2 + b2, 0) @ w3 + b3
    assert np.allclose(NETWORK.probability(ROWS), softmax(logits, axis=1)[:, 1])


def test_both_gradients_match_finite_differences():
    by_input = [approx_fprime(row, lambda each: -np.log(NETWORK.probability(each))) for row in ROWS]
    assert np.allclose(NETWORK.loss_gradient(ROWS), by_input, atol=1e-5)
    by_weight = approx_fprime(NETWORK.parameters, lambda p: log_loss(LABELS, Network(WIDTHS, p).probability(ROWS)))
    assert np.allclose(NETWORK.training_loss(ROWS, LABELS)[1], by_weight, atol=1e-5)


def test_training_recovers_a_logistic_law():
    rows = np.random.default_rng(1).normal(size=(20_000, 2))
    truth = expit(rows @ [1.5, -1] + 0.5)
    labels = (np.random.default_rng(2).random(len(rows)) < truth).astype(float)
    assert np.abs(train_network(rows, labels, (), np.random.default_rng(3)).probability(rows) - truth).mean() < 0.02


def test_the_optimisers_take_the_steps_worked_by_hand():
    adam, amsgrad = Adam((1,), 0.1), Adam((1,), 0.1, amsgrad=True)
    assert adam.step(np.array([4.0])) == amsgrad.step(np.array([4.0])) == pytest.approx(-0.1)
    mean = 0.36 / 0.19
    assert adam.step(np.zeros(1)) == pytest.approx(-0.1 * mean / np.sqrt(0.016 * 0.999 / 0.001999))
    assert amsgrad.step(np.zeros(1)) == pytest.approx(-0.1 * mean / np.sqrt(0.016 / 0.001999))
    assert RMSprop((1,), 0.002).step(np.array([4.0])) == pytest.approx(-0.02)
