import ipywidgets
import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl
from recourse_lib.show import panel as module
from recourse_lib.show.cards import card
from recourse_lib.show.picker import Picker


def everything(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from everything(child)


def control(panel, description):
    return next(each for each in everything(panel) if getattr(each, "description", None) == description)


def press(panel, *buttons):
    for button in buttons:
        control(panel, button).click()


def text(panel):
    return " ".join(each.value for each in everything(panel) if isinstance(each, ipywidgets.HTML))


@pytest.fixture
def panel(loan, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "QUIET_SECONDS", 0)
    return rl.Panel(rl.Dialogue(*loan, budget=3), path=tmp_path / "talk.json")


def test_a_click_on_an_old_button_does_not_answer_the_next_question(panel):
    old = control(panel, "I prefer A")
    old.click(), old.click()
    assert len(panel.dialogue.history) == 1 and "old question" in text(panel)
    control(panel, "Stop now").click()
    old.click()
    assert len(panel.dialogue.history) == 1 and "has ended" in text(panel) and "Your advice" in text(panel)


def test_a_click_just_after_a_redraw_is_ignored(panel, monkeypatch):
    control(panel, "I prefer A").click()
    monkeypatch.setattr(module, "QUIET_SECONDS", 3600)
    control(panel, "I prefer A").click()
    assert len(panel.dialogue.history) == 1


def test_a_bad_file_and_a_failing_model_show_a_message_and_keep_the_answers(panel, tmp_path, monkeypatch):
    control(panel, "I prefer B").click()
    (tmp_path / "talk.json").write_text('{"format": ')
    control(panel, "Load").click()
    assert "truncated" in text(panel)
    monkeypatch.setattr(panel.dialogue.model, "predict_proba", lambda table: 1 / 0)
    control(panel, "I prefer A").click()
    assert "ZeroDivisionError" in text(panel) and len(panel.dialogue.history) == 1


def test_neither_save_nor_load_destroys_anything_unasked(panel, tmp_path):
    (tmp_path / "talk.json").write_text("someone else's")
    control(panel, "Save").click()
    assert "exists already" in text(panel) and (tmp_path / "talk.json").read_text() == "someone else's"
    control(panel, "Save").click()
    control(panel, "I prefer A").click()
    control(panel, "Load").click()
    assert len(panel.dialogue.history) == 0
    control(panel, "Undo").click()
    assert len(panel.dialogue.history) == 1


def test_a_card_is_in_plain_words_with_the_largest_change_first_and_text_stays_text(loan):
    talk = rl.Dialogue(*loan)
    shown = card(talk, pd.Series(loan[1] | {"hours_per_week": 46, "job": "<b>temp</b>"}), "Option A")
    assert 0 < shown.index("job: none → <b>&lt;b&gt;temp&lt;/b&gt;</b>") < shown.index("hours per week: 30 → <b>46</b>")
    assert "Unchanged: savings, debt ratio" in shown


def test_the_picker_explains_hopeless_and_accepted_people_and_keeps_each_ones_answers(loan, monkeypatch):
    monkeypatch.setattr(module, "QUIET_SECONDS", 0)
    model, person, schema = loan
    people = pd.DataFrame([person, person | {"hours_per_week": 69, "savings": 3000.0}])
    cases = {"loans": lambda: (model, schema, people), "stuck": lambda: (model, schema.freezing(schema.names), people)}
    picker = Picker(cases, budget=3, seed=0)
    control(picker, "I prefer A").click()
    control(picker, "Person").index = 1
    assert "already accepted" in text(picker)
    control(picker, "Data").value = "stuck"
    assert "No recourse was found" in text(picker)
    control(picker, "Data").value = "loans"
    assert "Question 2 of" in text(picker)


def test_another_persons_file_is_never_replaced_without_a_warning(panel, loan, tmp_path):
    other = rl.Panel(rl.Dialogue(*loan, participant="Q"), path=tmp_path / "talk.json")
    owner = lambda: rl.Dialogue.load(tmp_path / "talk.json", loan[0]).participant  # noqa: E731
    press(panel, "Save"), press(other, "Save", "I prefer A", "Save")
    assert owner() is None  # an answer came between the warning and the second press
    press(other, "Save"), press(panel, "Save")
    assert owner() == "Q" and "has changed since" in text(panel)
    press(other, "I prefer B", "Save"), press(panel, "Save")
    assert owner() == "Q"  # it changed again after the warning
    press(panel, "Save")
    assert owner() is None


def test_undo_brings_the_answers_back_after_two_loads(panel):
    press(panel, "Save", "I prefer A", "I prefer B", "Load", "Load", "Undo")
    assert [answer for _, answer in panel.dialogue.history] == ["a", "b"]


def test_an_empty_file_name_gets_a_plain_message(panel):
    control(panel, "File").value = " "
    for button in ["Save", "Load"]:
        press(panel, button)
        assert "Type the name of a file" in text(panel)


HOURS = pd.DataFrame({"hours": range(10)})


def test_the_boxes_follow_a_file_and_undo_brings_the_earlier_person_back(panel, loan, tmp_path):
    model, person, schema = loan
    work = (lambda rows: rows["hours"] >= 5, rl.Schema.infer(HOURS), HOURS[:4])
    picker = Picker({"loans": lambda: (model, schema, pd.DataFrame([person])), "work": lambda: work}, 3, 0)
    boxes = lambda: [control(picker, name).value for name in ["Data", "Person", "Policy"]]  # noqa: E731
    rl.Dialogue(work[0], HOURS.iloc[2], work[1], "hare").save(tmp_path / "work.json")
    control(picker, "File").value = str(tmp_path / "work.json")
    press(picker, "I prefer A", "Load")
    assert boxes() == ["work", 2, "hare"] and "There was nothing to ask" in text(picker)
    press(picker, "Undo")
    assert boxes() == ["loans", 0, "bayesian"] and "Question 2 of" in text(picker)


def test_values_are_short_names_distinct_and_dummies_one_feature():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"debt-ratio": rng.integers(0, 9, 99), "debt_ratio": (rng.random(99) * 5000).astype("f4")})
    table = table.join(pd.get_dummies(pd.Series(rng.choice(["cook", "nurse", "pilot"], 99)), "job"))
    table.loc[0, ["debt-ratio", "debt_ratio"]] = 0, np.float32(2517.9)
    schema = rl.Schema.infer(table, one_hot=[table.columns[2:]])
    talk = rl.Dialogue(lambda rows: rows["debt-ratio"] > 4, table[:1], schema, budget=np.int64(3), seed=np.int32(1))
    panel = rl.Panel(talk)
    assert [title for title, _ in control(panel, "Feature").options] == ["debt-ratio", "debt_ratio", "job"]
    assert "2517.9<" in text(panel)
