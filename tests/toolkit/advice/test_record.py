import json
import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import recourse_lib as rl
from recourse_lib.papers.hare.policies import bayesian

# Each was written by the release that brought its version, and must open whole in every later one.
VERSION_1 = Path(__file__).parents[2] / "released" / "dialogue_version_1.json"
VERSION_2 = Path(__file__).parents[2] / "released" / "dialogue_version_2.json"
VERSION_4 = Path(__file__).parents[2] / "released" / "dialogue_version_4.json"
VERSION_5 = Path(__file__).parents[2] / "released" / "dialogue_version_5.json"


def holds(new, old):
    """Whether a file that was saved again has all that the old one had."""
    if isinstance(old, dict):
        return all(holds(new[key], old[key]) for key in old if key not in ("version", "scores", "unknown"))
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def saved_again(talk, path, folder):
    talk.save(folder / "again.json")
    old, new = (json.loads(each.read_text()) for each in (path, folder / "again.json"))
    assert new["version"] == 6 and new["scores"] == pytest.approx(old["scores"])
    return dict(new["unknown"]) == dict(old.get("unknown", {})) and holds(new, old)


def test_a_version_1_file_opens_whole_even_if_the_policy_has_changed(loan, monkeypatch, tmp_path):
    monkeypatch.setattr(bayesian, "GUESSES", 7)
    talk = rl.Dialogue.load(VERSION_1, loan[0])
    assert [answer for _, answer in talk.history] == ["a", "b", "same"]
    assert talk.done and talk.schema.is_frozen.tolist() == [False, False, True, False, True]
    assert saved_again(talk, VERSION_1, tmp_path)


def test_a_version_2_file_opens_whole_with_its_rule_its_cost_and_a_new_level(loan, tmp_path):
    talk = rl.Dialogue.load(VERSION_2, loan[0])
    assert talk.schema.rules == ("savings <= 40 * hours_per_week",) and talk.schema.columns[0].weight == 3
    assert talk.person["job"] == "pilot" and [answer for _, answer in talk.history] == ["b", "a"]
    assert saved_again(talk, VERSION_2, tmp_path)


def test_a_version_4_file_opens_whole_with_its_participant_and_its_undo(loan, tmp_path):
    talk = rl.Dialogue.load(VERSION_4, loan[0])
    assert talk.participant == "simulated 1" and [answer for _, answer in talk.history] == ["a", "same"]
    assert saved_again(talk, VERSION_4, tmp_path)


def test_a_version_5_file_opens_whole_with_its_limits_on_change(loan, tmp_path):
    talk = rl.Dialogue.load(VERSION_5, loan[0])
    assert talk.schema.together == (("hours_per_week", "age"),) and talk.schema.max_features == 3
    assert talk.schema["savings"].max_change == 900 and saved_again(talk, VERSION_5, tmp_path)


@pytest.mark.parametrize(
    ("best", "cause"),
    [
        ([30, 1600, 0.6, 1, 33], "moves savings too far"),
        ([40, 612.345678, 0.6, 1, 35], "does not move hours_per_week and age together"),
        ([40, 700, 0.5, 1, 43], "changes too many features"),
    ],
)
def test_a_file_whose_advice_breaks_such_a_limit_is_damaged(loan, tmp_path, best, cause):
    (tmp_path / "talk.json").write_text(json.dumps(json.loads(VERSION_5.read_text()) | {"best": best}))
    with pytest.raises(ValueError, match=f"damaged dialogue .*{cause}"):
        rl.Dialogue.load(tmp_path / "talk.json", loan[0])


def test_a_study_is_one_table_of_what_everyone_did_in_order(loan, tmp_path):
    talk = rl.Dialogue(*loan, participant="007", budget=np.int64(4), seed=np.int32(1))
    talk.tell(first := talk.ask(), "a"), talk.undo(), talk.tell(first, "b"), talk.freeze("savings"), talk.stop()
    (tmp_path / ".ipynb_checkpoints").mkdir()
    talk.save(tmp_path / "new.json"), talk.save(tmp_path / ".ipynb_checkpoints" / "new.json")
    shutil.copy(VERSION_2, tmp_path / "old.json"), (tmp_path / "settings.json").write_text("{}")
    with pytest.warns(UserWarning, match="settings.json is not a saved dialogue"):
        new, old = (rows for _, rows in rl.read_dialogues(tmp_path).groupby("file"))
    assert new["event"].tolist() == ["started", "answered", "answered", "froze", "stopped"]
    assert new["undone"].tolist() == new["undone_at"].notna().tolist() == [False, True, False, False, False]
    assert (
        new["time"].is_monotonic_increasing and (new["seconds"][1:] >= 0).all() and set(new["participant"]) == {"007"}
    )
    assert new.filter(regex=r"^b\.").iloc[2].tolist() == first.b.tolist()
    assert new.filter(regex=r"^best\.").iloc[0].tolist() == talk.best.tolist()
    assert old["answer"].tolist()[1:] == ["b", "a"] and old["time"].isna().all() and set(old["person.job"]) == {"pilot"}
    (tmp_path / "half.json").write_text("{")
    (tmp_path / "settings.json").unlink()
    with pytest.warns(UserWarning, match=r"half\.json is not complete"):
        assert set(rl.read_dialogues(tmp_path)["file"]) == {"new.json", "old.json"}
    with pytest.raises(ValueError, match="holds the answers of participant 007"):
        rl.Dialogue(*loan, participant="008").save(tmp_path / "new.json")


def test_intervals_dates_infinity_and_numbered_columns_are_saved_as_valid_json(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({0: rng.random(50), 1: pd.cut(rng.random(50), [0, 0.5, np.inf]), 2: rng.random(50)})
    table[3] = pd.date_range("2020-01-01", periods=50, tz="Europe/Paris")

    def model(rows):
        return (rows[0] + rows[1].cat.codes + (rows[3].dt.day == 2)) / 3

    person = {0: 0.1, 1: table[1].cat.categories[0], 2: -np.inf, 3: table[3][1]}
    talk = rl.Dialogue(model, person, rl.Schema.infer(table, frozen=[3]))
    talk.tell(talk.ask(), "b"), talk.freeze(1), talk.save(tmp_path / "talk.json")
    json.loads((tmp_path / "talk.json").read_text(), parse_constant=pytest.fail)
    again = rl.Dialogue.load(tmp_path / "talk.json", model)
    assert again.person.to_dict() == person and again.best.equals(talk.best) and again.schema == talk.schema


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.update(best=file["person"]), "the model rejects its best advice"),
        (lambda file: file["best"].__setitem__(0, np.nan), "best holds a value that is not a finite number"),
        (lambda file: file["best"].__setitem__(4, 70), "best changes age, which is frozen"),
        (lambda file: file["best"].__setitem__(2, 0.1), "best changes debt ratio, which is frozen"),
        (lambda file: file["best"].__setitem__(0, 500), "best puts hours_per_week outside its range"),
        (lambda file: file["best"].__setitem__(3, 7), "best puts job outside its levels"),
        (lambda file: file["schema"]["columns"][1].update(decimals=999), "savings has 999 decimals"),
        (lambda file: file.update(events=file["events"][:1] * 3000), "it holds 3,000 answers"),
    ],
)
def test_a_file_with_advice_that_cannot_have_been_given_is_damaged(loan, tmp_path, damage, cause):
    damage(file := json.loads(VERSION_1.read_text()))
    (tmp_path / "talk.json").write_text(json.dumps(file))
    with pytest.raises(ValueError, match=rf"damaged dialogue \({cause}"):
        rl.Dialogue.load(tmp_path / "talk.json", loan[0])


@pytest.mark.skipif(os.name == "nt", reason="POSIX modes and links")
def test_saving_keeps_a_files_mode_and_a_link(loan, tmp_path):
    (private := tmp_path / "private.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(private)
    rl.Dialogue(*loan).save(link)
    assert link.is_symlink() and private.stat().st_mode & 0o777 == 0o600 and "recourse-dialogue" in private.read_text()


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
        (lambda text: text.replace('"version": 1', '"version": 7'), "version 7, from a newer release"),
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


def plane():
    """The table and the model of the files below."""
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)), columns=["u", "v"])
    return table, LogisticRegression().fit(table, (table.sum(axis=1) > 0) * 1)


@pytest.mark.parametrize(("name", "done"), [("settled", True), ("unsettled", False), ("large_budget", False)])
def test_a_version_2_file_opens_as_far_on_as_it_was(name, done):
    path = VERSION_2.with_name(f"dialogue_version_2_{name}.json")
    talk, saved = rl.Dialogue.load(path, plane()[1]), json.loads(path.read_text())
    assert talk.done == done and talk.best.tolist() == saved["best"] and len(talk.history) == len(saved["events"])


def test_a_dialogue_that_had_ended_stays_so_under_a_later_policy_until_it_is_undone(tmp_path, monkeypatch):
    table, model = plane()
    talk = rl.Dialogue(model, {"u": -1, "v": -1}, rl.Schema.infer(table), budget=50)
    while not talk.done:
        talk.tell(question := talk.ask(), "ab"[int(question.b["u"] < question.a["u"])])
    talk.save(path := tmp_path / "talk.json")
    monkeypatch.setattr(bayesian, "SETTLED", 0)
    again = rl.Dialogue.load(path, model)
    assert again.done and len(again.history) < 50
    again.undo()
    assert not again.done and (os.name == "nt" or path.stat().st_mode & 0o077 == 0)


def test_a_version_6_file_opens_whole_with_all_that_was_inferred(tmp_path):
    def model(rows):
        return expit(3 - 10 * rows["share"] + rows["stars"] / 5)

    talk = rl.Dialogue.load(path := VERSION_2.with_name("dialogue_version_6.json"), model)
    assert "share = loan / income" in repr(talk.schema) and talk.schema.patterns and talk.schema["stars"].grid
    assert saved_again(talk, path, tmp_path)


def test_a_large_file_that_is_no_dialogue_is_not_parsed(tmp_path, monkeypatch):
    (tmp_path / "other.json").write_text(f"[{'0,' * 10**6}0]")
    monkeypatch.setattr(json, "loads", pytest.fail)
    with pytest.raises(ValueError, match="not a saved dialogue"):
        rl.Dialogue.load(tmp_path / "other.json", None)
