import numpy as np
import pytest

from recourse_lib.papers.generators.wachter import Wachter
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.metrics import measures
from recourse_lib.papers.hare.policies import belief as beliefs
from recourse_lib.papers.hare.policies.belief import Belief, Guesses, terms_of
from recourse_lib.papers.hare.pool import find_pool
from recourse_lib.papers.hare.space import Space
from recourse_lib.papers.hare.user_kinds import KINDS, simulated_users

ROOM = np.array([[-1, -1], [1, 1]])


def taught(dislike, error=0.0, answers=60):
    rng = np.random.default_rng(0)
    belief = Belief(Guesses.draw(rng.uniform(-1, 1, (1000, 2)), ROOM, 1.0, rng))
    for pair in rng.uniform(-1, 1, (answers, 2, 2)):
        belief.hear(pair, "ab"[int((dislike(pair[1]) < dislike(pair[0])) != (rng.random() < error))])
    return belief


def linear(change):
    return np.abs(change) @ [1, 3]


def odd(change):
    return 2 + np.sin(5 * change[..., 0])


@pytest.mark.parametrize("answer", ["a", "b", "same"])
def test_one_answer_moves_a_slack_guess_as_sampling_its_residual_does(answer):
    rng = np.random.default_rng(1)
    belief, pair = Belief(Guesses.draw(rng.uniform(-1, 1, (8, 2)), ROOM, 1.0, rng)), np.array([[0.3, 0.1], [-0.1, 0.4]])
    slack, ratios = np.array([3, 7]), []
    forms = belief.guesses.forms(slack, pair)
    belief.hear(pair, answer)
    for guess, form, bent in zip(slack, forms, belief.dislikes(slack, pair), strict=True):
        covariance = belief.guesses.slack[guess] ** 2 * belief.guesses.kernel(pair, pair)
        gaps = rng.multivariate_normal(np.log(form), covariance, 400_000) @ [-1, 1]
        fits = {"a": gaps > 0, "b": gaps < 0, "same": np.abs(gaps) < beliefs.INDIFFERENCE}[answer]
        chances = np.where(fits, 1 - beliefs.ERROR_RATE, beliefs.ERROR_RATE)
        assert np.log(bent[1] / bent[0]) == pytest.approx(np.average(gaps, weights=chances), abs=0.01)
        ratios.append(belief.weights[guess] / belief.guesses.prior[guess] / chances.mean())
    assert ratios[0] == pytest.approx(ratios[1], rel=0.02)


def test_slack_takes_over_only_when_no_form_fits_and_then_predicts_better(monkeypatch):
    def slack_share(belief):
        return belief.weights @ (belief.guesses.slack > 0.1)

    def accuracy(belief):
        a, b = np.random.default_rng(2).uniform(-1, 1, (2, 500, 2))
        everyone = np.arange(len(belief.weights))
        votes = belief.weights @ (belief.dislikes(everyone, a) < belief.dislikes(everyone, b))
        return ((votes > 0.5) == (odd(a) < odd(b))).mean()

    assert slack_share(taught(linear)) < 0.1 and slack_share(bent := taught(odd, answers=150)) > 0.9
    monkeypatch.setattr(beliefs, "SLACKS", beliefs.SLACKS[:1])
    assert accuracy(bent) > accuracy(taught(odd, answers=150)) + 0.1


def test_it_learns_how_often_a_person_errs():
    careful, careless = (taught(linear, error, 150) for error in (0, 0.2))
    assert careful.weights @ careful.error_rates < 0.02 < 0.1 < careless.weights @ careless.error_rates < 0.3


def test_a_dialogue_is_the_same_after_others_have_used_its_space(cohort):
    starts = Wachter()(cohort.model, cohort.schema, cohort.people[:3], 0)
    people, points = cohort.people[:3][starts.found], starts.points[starts.found]

    def advice(space, sign, budget):
        talks = BatchDialogue(space, people, points, "bayesian", budget, seed=0)
        while not talks.done:
            talks.tell(asked := talks.ask(), sign * (asked.b - asked.a).sum(axis=1) > 0)
        return talks.best

    used = Space(cohort.model, cohort.schema)
    other, _ = advice(used, -1, 6), advice(used, 1, 2)
    assert (advice(used, 1, 6) == advice(Space(cohort.model, cohort.schema), 1, 6)).all()
    assert (other != advice(used, 1, 6)).any()


def test_no_sparse_option_holds_a_change_that_could_be_dropped(cohort):
    for person in cohort.people:
        sparse = find_pool(Space(cohort.model, cohort.schema), person, 0).sparse
        assert not measures(cohort.model, cohort.schema, np.tile(person, (len(sparse), 1)), sparse)["redundancy"].any()


def test_no_two_kinds_of_user_rank_options_alike():
    rng = np.random.default_rng(0)
    person, far, near, weights = rng.random((4, 1, 5))
    options = person + rng.uniform(-0.5, 0.5, (50, 5)) * (rng.random((50, 5)) < 0.7)
    users = (simulated_users(kind, person, far, near, weights, 0) for kind in KINDS)
    assert len({tuple(each.dislike(np.zeros(50, dtype=int), options).argsort()) for each in users}) == len(KINDS)


def test_each_form_and_its_favourite_are_those_of_the_plain_formula():
    rng = np.random.default_rng(3)
    guesses, changes = Guesses.draw(rng.uniform(-1, 1, (20, 2)), ROOM, 1.0, rng), rng.uniform(-1, 1, (30, 2))
    everyone, gaps = np.arange(len(guesses.prior)), guesses.weights[:, None] * (changes - guesses.centres[:, None])
    is_linear = everyone[:, None] >= len(everyone) - beliefs.COST_GUESSES
    expected = np.where(is_linear, np.abs(gaps).sum(axis=2), np.linalg.norm(gaps, axis=2))
    assert guesses.forms(everyone, changes) == pytest.approx(expected)
    assert (guesses.favourites(everyone, terms_of(changes)) == expected.argmin(axis=1)).all()


def test_it_finds_a_target_that_lies_off_the_boundary():
    rng, target = np.random.default_rng(4), np.array([0.6, -0.3])
    on_the_boundary = np.column_stack([np.full(200, 0.2), rng.uniform(-1, 1, 200)])
    belief = Belief(Guesses.draw(on_the_boundary, ROOM, 0.4, rng))
    for pair in rng.uniform(-1, 1, (80, 2, 2)):
        belief.hear(pair, "ab"[np.linalg.norm(pair - target, axis=1).argmin()])
    assert belief.weights @ belief.guesses.centres == pytest.approx(target, abs=0.12)
