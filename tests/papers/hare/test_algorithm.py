import numpy as np
import pytest
from scipy.optimize import approx_fprime

from recourse_lib.base.schema import Column, Schema
from recourse_lib.papers.generators.wachter import Wachter
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.policies.registry import POLICIES
from recourse_lib.papers.hare.sampling import boundary_point_search, sampling_gradient
from recourse_lib.papers.hare.space import Space
from recourse_lib.papers.hare.users import IdealPoints, bernoulli_errors, simulate


def dialogues(cohort, policy, budget, who=slice(None), constrained=True):
    starts = Wachter()(cohort.model, cohort.schema, cohort.people, 0)
    people, points = cohort.people[starts.found][who], starts.points[starts.found][who]
    return BatchDialogue(Space(cohort.model, cohort.schema, constrained=constrained), people, points, policy, budget, 0)


@pytest.mark.parametrize("count", [1, 4])
def test_the_samplers_gradient_is_that_of_the_papers_loss(cohort, count):
    centre = cohort.people[:1]
    vectors = np.random.default_rng(0).normal(size=(1, count, centre.shape[1]))

    def loss(flat):
        units = flat.reshape(count, -1) / np.linalg.norm(flat.reshape(count, -1), axis=1, keepdims=True)
        crowding = [max((units[i] @ units[j] for j in range(count) if j != i), default=0) for i in range(count)]
        return np.mean(-np.log(cohort.model.probability(centre + units)) + 10 * np.array(crowding))

    assert np.allclose(
        sampling_gradient(cohort.model, centre, vectors).ravel(), approx_fprime(vectors.ravel(), loss), atol=1e-5
    )


def test_bisection_finds_where_a_line_meets_a_plane(half_plane):
    rng, model = np.random.default_rng(0), half_plane([1, 2, 3], -6)
    origins, ends = rng.random((50, 3)), 1 + 3 * rng.random((50, 3))
    share = (6 - origins @ model.weights) / ((ends - origins) @ model.weights)
    found = boundary_point_search(model, origins, ends)
    assert model.accepts(found).all()
    assert np.linalg.norm(found - (origins + share[:, None] * (ends - origins)), axis=1).max() <= 1e-6


@pytest.mark.parametrize(("policy", "budget"), [("multi-hare", 30), *((name, 7) for name in POLICIES)])
def test_whatever_the_answers_every_option_is_valid_and_the_budget_holds(cohort, policy, budget):
    talk, rng, schema = dialogues(cohort, policy, budget), np.random.default_rng(0), cohort.schema
    fixed = ~schema.is_free if "hare" in policy else schema.is_frozen
    while not talk.done:
        questions = talk.ask()
        for options in (questions.a, questions.b):
            assert cohort.model.accepts(options).all() and ((options >= 0) & (options <= 1)).all()
            assert np.array_equal(options[:, fixed], talk.people[questions.who][:, fixed])
            assert np.isin(options[:, schema.is_category], [0, 1]).all()
        talk.tell(questions, rng.random(len(questions.who)) < 0.5)
    assert (policy != "random choice") <= talk.asked.max() <= budget and cohort.model.accepts(talk.best).all()


def test_a_changed_category_stays_whole_only_when_constrained(half_plane):
    schema = Schema((Column("hours", False), Column("job", False, levels=("old", "new"))))
    person, start, model = np.array([[0.1, 0.0]]), np.array([[0.9, 1.0]]), half_plane([1, 1], -1.4)
    whole, mixed = (
        BatchDialogue(Space(model, schema, constrained=c), person, start, "hare", 3, 0) for c in (True, False)
    )
    assert np.allclose(whole.best, [[0.4, 1]], atol=1e-5)
    assert 0 < mixed.best[0, 1] < 1


@pytest.mark.parametrize("constrained", [True, False])
def test_a_person_gets_the_same_advice_alone_and_in_a_batch(cohort, constrained):
    results = []
    for who in (slice(None), slice(3, 4), slice(None, None, -1)):
        talk = dialogues(cohort, "multi-hare", 15, who, constrained)
        simulate(talk, IdealPoints(talk.people + 0.5), bernoulli_errors(0), np.zeros((len(talk.people), 15)))
        results.append(talk.best)
    assert np.allclose(results[1][0], results[0][3], atol=1e-5)
    assert np.allclose(results[2][::-1], results[0], atol=1e-5)


def test_an_old_question_and_a_finished_dialogue_are_refused(cohort):
    talk = dialogues(cohort, "hare", 8)
    first = talk.ask()
    talk.tell(first, np.zeros(len(first.who)))
    with pytest.raises(ValueError, match="answered already"):
        talk.tell(first, np.ones(len(first.who)))
    while not talk.done:
        talk.tell(talk.ask(), np.zeros(len(talk.ask().who)))
    with pytest.raises(ValueError, match="has ended"):
        talk.ask()
