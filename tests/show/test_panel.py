import ipywidgets
import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl
from recourse_lib.show import questions as module
from recourse_lib.show.cards import card
from recourse_lib.show.features import features
from recourse_lib.show.picker import Picker
from recourse_lib.studies.hare.cases import load_case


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


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers(panel):
    return [answer for _, answer in panel.dialogue.history]


def test_the_buttons_last_and_a_click_after_the_end_answers_nothing(panel):
    button = control(panel, "I prefer A")
    press(panel, "I prefer A", "Stop now")
    button.click()
    assert control(panel, "I prefer A") is button and answers(panel) == ["a"]
    assert "has ended" in text(panel) and "Your advice" in text(panel) and panel.dialogue.why in text(panel)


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


def test_neither_save_nor_load_destroys_anything(panel, tmp_path):
    (tmp_path / "talk.json").write_text("someone else's")
    press(panel, "Save", "Save")
    assert "talk-2.json" in text(panel) and (tmp_path / "talk.json").read_text() == "someone else's"
    control(panel, "File").value = str(tmp_path / "talk-2.json")
    press(panel, "I prefer A", "Load")
    assert answers(panel) == [] and not (tmp_path / "talk-3.json").exists()
    press(panel, "Undo")
    assert answers(panel) == ["a"]


def test_a_new_panel_offers_the_answers_back_but_only_for_the_same_person(panel, loan, tmp_path):
    press(panel, "I prefer A", "I prefer B")
    again = rl.Panel(rl.Dialogue(*loan, budget=3), path=tmp_path / "talk.json")
    other = rl.Panel(rl.Dialogue(*loan, budget=3, participant="Q"), path=tmp_path / "talk.json")
    assert "was kept" in text(again) and answers(again) == [] and "was kept" not in text(other)
    press(again, "Continue it")
    assert answers(again) == ["a", "b"] and again.dialogue.ask().a.equals(panel.dialogue.ask().a)
    assert "was kept" not in text(again) and len(list(tmp_path.glob(".*/*.json"))) == 1


def test_a_second_person_starts_again_and_both_files_are_kept(panel, tmp_path):
    press(panel, "I prefer A", "Save", "Start again")
    assert answers(panel) == [] and "was kept" in text(panel)
    press(panel, "I prefer B", "Save", "I prefer B", "Save")
    rows = rl.read_dialogues(tmp_path).dropna(subset="answer")
    assert rows.groupby("file")["answer"].agg(list).to_dict() == {"talk.json": ["a"], "talk-2.json": ["b", "b"]}
    # Nobody knows when the first person began to read; the second began with a click.
    assert rows.query("step == 1").set_index("file")["seconds"].isna().to_dict() == {
        "talk.json": True,
        "talk-2.json": False,
    }


def test_saving_needs_no_ending_no_folder_and_no_model(panel, tmp_path, monkeypatch):
    press(panel, "I prefer A")
    monkeypatch.setattr(panel.dialogue.model, "predict_proba", lambda table: 1 / 0)
    control(panel, "File").value = "study/participant three"
    press(panel, "I prefer B", "Save")
    assert "Saved to" in text(panel) and rl.read_dialogues("study")["answer"].dropna().tolist() == ["a"]


def test_after_a_load_and_an_answer_undo_stays_in_that_dialogue(panel):
    press(panel, "I prefer A", "Save", "I prefer A", "Load", "I prefer B", "Undo", "Undo")
    assert answers(panel) == []


def test_there_is_a_sign_while_it_works(panel):
    said = []
    panel._message.observe(lambda change: said.append(change.new), "value")
    press(panel, "I prefer A")
    assert "Working" in said[0] and said[-1] == ""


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
    assert [title for title, _ in control(panel, "Feature").options] == ["debt-ratio", "debt ratio", "job"]
    assert "2517.9<" in text(panel)


def test_numbers_are_short_yet_distinct_and_thousands_are_marked_alike():
    table = pd.DataFrame({"ratio": np.linspace(0, 2, 99), "pay": np.arange(99) * 211, "year": np.arange(1920, 2019)})
    ratio, pay, year = features(rl.Schema.infer(table, detect=False))
    before, after = (
        pd.Series([0.23092209537827701, 5190, 1999], table.columns),
        pd.Series([1.435, 13113, 2000], table.columns),
    )
    assert [each.change(before, after) for each in (ratio, pay, year)] == [
        ("0.2309", "1.435"),
        ("5,190", "13,113"),
        ("1999", "2000"),
    ]
    assert ratio.change(after.replace(1.435, 1.43501), after) == ("1.43501", "1.435")


def test_the_shipped_tables_offer_only_states_that_can_exist_and_leave_the_past_alone():
    past = ["NumberOfTime30-59DaysPastDueNotWorse", "NumberOfTime60-89DaysPastDueNotWorse", "NumberOfTimes90DaysLate"]
    can_exist = {
        "credit": lambda row, own: row[past].equals(own[past]) and row.iloc[7] <= row.iloc[5],
        "adult": lambda row, own: not (row["capital-gain"] and row["capital-loss"]),
    }
    for name, check in can_exist.items():
        (model, schema, people), shown = load_case(name), 0
        for _, person in people[:8].iterrows():
            try:
                talk = rl.Dialogue(model, person, schema, budget=4)
            except ValueError as error:
                assert "can no longer be changed" in str(error) and "NumberOf" not in str(error)
                continue
            while not talk.done:
                talk.tell(question := talk.ask(), "a")
                assert all(check(row, talk.person) for row in (question.a, question.b, talk.best))
                shown += 1
        assert shown > 4
    assert "nothing is left that they can change" in text(Picker({"compas": lambda: load_case("compas")}, 8, 0))


def test_a_draft_goes_with_its_panels_constraints_participant_and_file(panel, loan, tmp_path):
    def rerun(schema=loan[2], **options):
        return rl.Panel(rl.Dialogue(*loan[:2], schema, budget=3, **options), path=tmp_path / "talk.json")

    press(panel, "I prefer A", "Save")
    assert "was kept" not in text(rerun(loan[2].freezing(["job"])))
    press(rerun(), "Continue it", "I prefer B", "Save")
    assert rl.read_dialogues(tmp_path)["answer"].dropna().tolist() == ["a", "b"]
    press(second := rerun(participant="Q"), "Load", "I prefer A")
    assert "was kept" in text(rerun(participant="Q"))
    press(second, "Start again")
    assert second.dialogue.participant == "Q"


def test_undo_brings_back_the_newer_answers_that_a_load_displaced(panel, loan):
    model, person, schema = loan
    picker = Picker({"loans": lambda: (model, schema, pd.DataFrame([person, person | {"age": 34}]))}, 5, 0)
    press(picker, "I prefer A", "Save", "I prefer B")
    control(picker, "Person").index = 1
    press(picker, "Load", "Undo")
    assert answers(picker.panel) == ["a", "b"]
