import numpy as np
import pytest

from recourse_lib.papers.generators.wachter import Wachter
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.space import Space


def converse(cohort, policy, budget=10):
    """Everyone prefers a higher sum of features. Returns the dialogues, and the sums that each person saw."""
    starts = Wachter()(cohort.model, cohort.schema, cohort.people, 0)
    people = cohort.people[starts.found]
    talks = BatchDialogue(
        Space(cohort.model, cohort.schema), people, starts.points[starts.found], policy, budget, seed=0
    )
    seen = [set() for _ in people]
    while not talks.done:
        questions = talks.ask()
        for person, a, b in zip(questions.who, questions.a, questions.b, strict=True):
            seen[person] |= {a.sum(), b.sum()}
        talks.tell(questions, questions.b.sum(axis=1) > questions.a.sum(axis=1))
    return talks, seen


def test_keeping_two_ends_with_the_two_best_that_were_seen_within_the_budget(cohort):
    talks, seen = converse(cohort, "two best", 14)
    ladder = talks.policy
    for best, runner_up, own in zip(ladder.best, ladder.runner_up, seen, strict=True):
        assert np.allclose(sorted([best.sum(), runner_up.sum()]), sorted(own)[-2:])
    assert talks.asked.max() == 14


@pytest.mark.parametrize(
    ("policy", "on_the_boundary"),
    [("winner only", True), ("no bisection", False), ("random directions", True), ("random choice", True)],
)
def test_each_ablation_gives_accepted_advice_where_it_should(cohort, policy, on_the_boundary):
    talks, _ = converse(cohort, policy)
    scores = cohort.model.probability(talks.best)
    assert (scores >= 0.5).all() and np.allclose(scores, 0.5, atol=1e-3) == on_the_boundary
    assert talks.asked.any() != (policy == "random choice")
