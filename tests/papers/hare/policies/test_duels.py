from itertools import permutations

import numpy as np
import pytest

from recourse_lib.papers.generators.wachter import Wachter
from recourse_lib.papers.hare.loop import BatchDialogue
from recourse_lib.papers.hare.policies.duels import InterleavedFilter, Knockout, SingleComparisons
from recourse_lib.papers.hare.space import Space

KINDS = [SingleComparisons, Knockout, InterleavedFilter]


def winner(kind, costs, is_wrong):
    selection, answer = kind.select(len(costs)), None
    try:
        for number in range(10_000):
            _, a, b = selection.send(answer)
            answer = (costs[b] < costs[a]) != is_wrong(number)
    except StopIteration as end:
        return costs[end.value]


@pytest.mark.parametrize("kind", KINDS)
def test_without_mistakes_the_best_wins_from_any_place(kind):
    assert {winner(kind, costs, lambda _: False) for n in range(1, 7) for costs in permutations(range(n))} == {0}


def test_knockout_outlasts_any_one_mistake_and_single_comparisons_do_not():
    def winners(kind):
        return {winner(kind, costs, at.__eq__) for costs in permutations(range(5)) for at in range(12)}

    assert winners(Knockout) == {0} != winners(SingleComparisons)


@pytest.mark.parametrize("kind", KINDS[1:])
def test_a_duel_is_won_as_often_as_the_gamblers_ruin_says(kind):
    rng = np.random.default_rng(0)
    wins = [winner(kind, (1, 0), lambda _: rng.random() < 0.2) == 0 for _ in range(4000)]
    assert np.mean(wins) == pytest.approx(0.8**2 / (0.8**2 + 0.2**2), abs=0.012)


@pytest.mark.parametrize("kind", KINDS)
def test_everyone_is_asked_the_whole_budget(kind, cohort):
    starts = Wachter()(cohort.model, cohort.schema, cohort.people, 0)
    people, points = cohort.people[starts.found], starts.points[starts.found]
    talks = BatchDialogue(Space(cohort.model, cohort.schema), people, points, kind, 17, seed=0)
    while not talks.done:
        talks.tell(asked := talks.ask(), asked.b.sum(axis=1) > asked.a.sum(axis=1))
    assert (talks.asked == 17).all() and cohort.model.accepts(talks.best).all()
