from functools import partial

import numpy as np
import pytest

from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.hare import metrics, users
from recourse_lib.papers.hare.policies.protocol import Questions


class OneQuestion:
    """Asks everyone to choose between 0 and `b`, once."""

    def __init__(self, people, b):
        self.asked, self.done = np.zeros(people, dtype=int), False
        self.best = np.zeros((people, 1))
        self.questions = Questions(np.arange(people), np.zeros((people, 1)), np.full((people, 1), b))

    def ask(self):
        return self.questions

    def tell(self, questions, prefers_b):
        self.prefers_b, self.done = prefers_b, True


@pytest.mark.parametrize(
    ("errors", "b", "chosen"),
    [
        (users.bernoulli_errors(0), 1, 0),
        (users.bernoulli_errors(0), 0, 1),  # the challenger wins ties
        (users.bernoulli_errors(0.2), 1, 0.2),
        (users.logistic_errors, 0.5, 1 / (1 + np.exp(3))),
        (users.logistic_errors, 0, 1 - 0.119),
    ],
)
def test_a_simulated_user_errs_at_the_stated_rate(errors, b, chosen):
    talk = OneQuestion(10_000, b)
    users.simulate(talk, users.IdealPoints(np.zeros((10_000, 1))), errors, np.linspace(0, 0.99999, 10_000)[:, None])
    assert talk.prefers_b.mean() == pytest.approx(chosen, abs=0.001)


def test_the_metrics_on_a_case_worked_by_hand(half_plane):
    schema = Schema((Column("a", False), Column("b", False), Column("age", True, 20, 70)))
    x, r, g = np.array([[0.1, 0.1, 0.5]]), np.array([[0.4, 0.5, 0.5]]), np.array([[0.4, 0.1, 0.5]])
    measures = partial(metrics.measures, half_plane([0, 1, 0], -0.45), schema)
    assert measures(x, r)["proximity"] == pytest.approx(0.5)
    assert metrics.ground_truth_proximity(r, g) == pytest.approx(0.4)
    assert metrics.ground_truth_direction(x, r, g) == pytest.approx(1 - 0.6)
    assert metrics.ground_truth_direction(x, r, 2 * x - r) == pytest.approx(2)
    assert measures(x, r)["sparsity"] == 2
    assert measures(x, r)["redundancy"] == 1
    assert measures(x, np.vstack([r, r + 0.02]))["violations"].tolist() == [0, 1]
    assert measures(x, np.vstack([r, r - 0.45]))["out_of_range"].tolist() == [False, True]
    assert users.LinearCosts(x, np.array([[1, 2, 5]])).dislike(np.array([0]), r) == pytest.approx(1.1)
