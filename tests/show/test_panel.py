import ipywidgets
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
