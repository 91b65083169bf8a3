from dataclasses import replace

import numpy as np
import pytest

from recourse_lib.generators.wachter import wachter
from recourse_lib.hare.dialogue import Dialogues
from recourse_lib.hare.space import Space
from recourse_lib.hare.tournament import RandomChoice, Schedule
from recourse_lib.hare.two_best import TwoBest


def converse(cohort, policy):
    """Everyone prefers a higher sum of features. Returns the dialogues, and the sums that each person saw."""
    starts = wachter(cohort.model, cohort.schema, cohort.people)
    people = cohort.people[starts.found]
    talks = Dialogues(Space(cohort.model, cohort.schema), people, starts.points[starts.found], policy, seed=0)
    seen = [set() for _ in people]
    while not talks.done:
        questions = talks.ask()
        for person, a, b in zip(questions.who, questions.a, questions.b, strict=True):
            seen[person] |= {a.sum(), b.sum()}
        talks.tell(questions, questions.b.sum(axis=1) > questions.a.sum(axis=1))
    return talks, seen


def test_keeping_two_ends_with_the_two_best_that_were_seen_within_the_budget(cohort):
    talks, seen = converse(cohort, TwoBest(14))
    ladder = talks._interviewer
    for best, runner_up, own in zip(ladder.best, ladder.runner_up, seen, strict=True):
        assert np.allclose(sorted([best.sum(), runner_up.sum()]), sorted(own)[-2:])
    assert talks.asked.max() == 14


@pytest.mark.parametrize(
    ("policy", "on_the_boundary"),
    [
        (replace(Schedule(2, 5), bisect="winner"), True),
        (replace(Schedule(2, 5), bisect="none"), False),
        (replace(Schedule(2, 5), optimise=False), True),
        (RandomChoice(10), True),
    ],
)
def test_each_ablation_gives_accepted_advice_where_it_should(cohort, policy, on_the_boundary):
    talks, _ = converse(cohort, policy)
    scores = cohort.model.probability(talks.best)
    assert (scores >= 0.5).all() and np.allclose(scores, 0.5, atol=1e-3) == on_the_boundary
    assert talks.asked.any() != isinstance(policy, RandomChoice)
