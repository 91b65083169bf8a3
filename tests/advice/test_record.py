import json
from pathlib import Path

import pytest

import recourse_lib as rl
from recourse_lib.hare.policies import bayesian

# Each was written by the release that brought its version, and must open whole in every later one.
VERSION_1 = Path(__file__).parents[1] / "released" / "dialogue_version_1.json"
VERSION_2 = Path(__file__).parents[1] / "released" / "dialogue_version_2.json"


def test_a_version_1_file_opens_whole_even_if_the_policy_has_changed(loan, monkeypatch, tmp_path):
    monkeypatch.setattr(bayesian, "GUESSES", 7)
    talk = rl.Dialogue.load(VERSION_1, loan[0])
    assert [answer for _, answer in talk.history] == ["a", "b", "same"]
    assert talk.done and talk.schema.is_frozen.tolist() == [False, False, True, False, True]
    talk.save(tmp_path / "again.json")
    saved, again = (json.loads(path.read_text()) for path in (VERSION_1, tmp_path / "again.json"))
    columns = [column | {"weight": 1, "step": 0} for column in saved["schema"]["columns"]]
    saved |= {"version": 3, "schema": {"columns": columns, "rules": []}, "unknown": {}}
    saved["options"]["confidence"] = None
    assert again.pop("scores") == pytest.approx(saved.pop("scores")) and again == saved


def test_a_version_2_file_opens_whole_with_its_rule_its_cost_and_a_new_level(loan, tmp_path):
    talk = rl.Dialogue.load(VERSION_2, loan[0])
    assert talk.schema.rules == ("savings <= 40 * hours_per_week",) and talk.schema.columns[0].weight == 3
    assert talk.person["job"] == "pilot" and [answer for _, answer in talk.history] == ["b", "a"]
    talk.save(tmp_path / "again.json")
    saved, again = (json.loads(path.read_text()) for path in (VERSION_2, tmp_path / "again.json"))
    saved["version"], saved["schema"]["columns"] = 3, [each | {"step": 0} for each in saved["schema"]["columns"]]
    assert again.pop("scores") == pytest.approx(saved.pop("scores")) and again == saved


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(loan, tmp_path, encoding):
    (tmp_path / "talk.json").write_text(VERSION_1.read_text(), encoding=encoding, newline="\r\n")
    assert len(rl.Dialogue.load(tmp_path / "talk.json", loan[0]).history) == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: len(text) // 2], "truncated"),
        (lambda text: "", "truncated"),
        (lambda text: "[1]", "not a saved dialogue"),
        (lambda text: text.replace('"version": 1', '"version": 4'), "version 4, from a newer release"),
        (lambda text: text.replace('"events"', '"evens"'), "damaged"),
        (lambda text: text.replace('"person": [', '"person": [1,'), "damaged"),
        (lambda text: text.replace('"same"', '"both"'), "Unknown answer 'both'"),
    ],
)
def test_a_bad_file_is_named(loan, tmp_path, change, message):
    (tmp_path / "talk.json").write_text(change(VERSION_1.read_text()))
    with pytest.raises(ValueError, match=message):
        rl.Dialogue.load(tmp_path / "talk.json", loan[0])


def test_another_model_and_a_missing_file_are_named(loan, make_world, tmp_path):
    with pytest.raises(ValueError, match="Cannot read"):
        rl.Dialogue.load(tmp_path / "absent.json", loan[0])
    loan[0].bias += 0.05
    for model in (loan[0], make_world("3var-causal", "published", "logreg")[1]):
        with pytest.raises(ValueError, match="saved against another model"):
            rl.Dialogue.load(VERSION_1, model)


def test_a_failed_save_leaves_the_old_file(loan, tmp_path, monkeypatch):
    talk, path = rl.Dialogue(*loan), tmp_path / "talk.json"
    path.write_text("old")

    def fills_up(self, content):
        self.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fills_up)
    with pytest.raises(ValueError, match="No space left on device"):
        talk.save(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
