import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl
from recourse_lib.papers.hare.policies.registry import POLICIES
from recourse_lib.toolkit.dialogue import last_word

TABLE = pd.DataFrame([(hours, has) for hours in range(11) for has in ("no", "yes")], columns=["hours", "guarantor"])
EITHER = (
    lambda rows: ((rows["hours"] >= 2) | (rows["guarantor"] == "yes")) * 1,
    {"hours": 0, "guarantor": "no"},
    rl.Schema.infer(TABLE),
)


def choosing_the_guarantor():
    talk = rl.Dialogue(*EITHER)
    while not talk.done:
        talk.tell(question := talk.ask(), "a" if question.a["guarantor"] == "yes" else "b")
    return talk


def test_the_advice_is_what_was_chosen_until_a_freeze_leaves_only_what_was_refused(tmp_path):
    talk = choosing_the_guarantor()
    assert talk.best.tolist() == [0, "yes"] and talk.why == last_word.CHOSEN
    talk.save(tmp_path / "talk.json")
    assert rl.Dialogue.load(tmp_path / "talk.json", EITHER[0]).why == talk.why
    talk.freeze("guarantor")
    assert talk.best.tolist() == [2, "no"] and talk.why == last_word.LAST_LEFT


@pytest.mark.parametrize("policy", list(POLICIES))
@pytest.mark.parametrize("seed", range(3))
def test_under_any_policy_the_advice_is_never_what_a_person_turned_down(loan, policy, seed):
    """Each person ranks options by a fixed wavy function, which no policy expects. The first answers at random."""
    talk, rng = rl.Dialogue(*loan, policy, seed=seed, budget=10), np.random.default_rng(seed)
    tastes, refused, chosen = rng.normal(0, 4, 5), [], []

    def change(row):
        own, other = (talk.schema.encode(each.to_frame().T)[0] for each in (talk.person, row))
        return talk.schema.changes(own, other)

    def apart(a, b):
        return 2 * np.abs(change(a) - change(b)).sum() / (np.abs(change(a)).sum() + np.abs(change(b)).sum())

    while not talk.done:
        question = talk.ask()
        a, b = (np.sin(tastes @ change(option)) if seed else rng.random() for option in (question.a, question.b))
        talk.tell(question, "a" if a < b else "b")
        winner, loser = (question.a, question.b) if a < b else (question.b, question.a)
        chosen.append(winner), refused.append(loser)
        if talk.why == last_word.CONTRADICTED:
            assert all(any(apart(each, other) < 0.03 for other in refused) for each in chosen)
        else:
            least = 0.015 if talk.why == last_word.CHOSEN else 0.15
            assert min(apart(talk.best, each) for each in refused) > least
            assert talk.why != last_word.CHOSEN or min(apart(talk.best, each) for each in chosen) < 0.03


def test_a_tournaments_winner_stands_on_either_side_and_the_file_says_which(loan, tmp_path):
    holds_a = []
    for number in range(8):
        talk = rl.Dialogue(*loan, "multi-hare", budget=15, participant=f"P{number}")
        most = talk.left
        while not talk.done:
            question = talk.ask()
            holds_a.append(talk.history and question.a.equals(talk.best))
            talk.tell(question, "a" if question.a["savings"] < question.b["savings"] else "b")
            assert talk.left < most
            most = talk.left
        talk.save(tmp_path / f"{number}.json")
        talk.undo()
        again = rl.Dialogue.load(tmp_path / f"{number}.json", loan[0])
        again.undo()
        assert again.ask().a.equals(talk.ask().a) and again.ask().a.equals(question.a)
    rows = rl.read_dialogues(tmp_path).query("event == 'answered'")
    assert 0.3 < rows["swapped"].mean() < 0.7 and 0.15 < np.mean([bool(each) for each in holds_a]) < 0.7
    assert rows["best.savings"].nunique() == 1  # the sides change nothing else


def test_a_dialogue_describes_itself_without_an_address():
    assert repr(choosing_the_guarantor()) == repr(choosing_the_guarantor()) and "1 answered" in repr(
        choosing_the_guarantor()
    )
