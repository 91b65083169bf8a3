"""With only the target named, `recourse advise` gives advice that a person could follow, and leaks nothing."""

import io
import os

import numpy as np
import pandas as pd
import pytest

RNG = np.random.default_rng(0)
SIZE = 300
PEOPLE = pd.DataFrame(
    {
        "sex": RNG.choice(["female", "male"], SIZE),
        "Post code": RNG.choice(RNG.integers(10_000, 99_999, 25), SIZE),
        "Surname": RNG.choice([f"family {letter}" for letter in "abcdefghijklmnop"], SIZE),
        "city": RNG.choice(["Cádiz", "León", "Málaga", "Logroño"], SIZE),
        "pay": RNG.integers(20, 90, SIZE),
    }
)
MERIT = (
    PEOPLE["pay"] / 30 + 2 * (PEOPLE["sex"] == "male") + 2 * (PEOPLE["city"] == "León") + RNG.logistic(size=SIZE) / 2
)
PEOPLE["decision"] = np.where(MERIT > 3.5, "approved", "denied")
CLEAN = PEOPLE.to_csv(index=False)


@pytest.fixture
def advised(advise):
    def run(content, *options):
        status, out, err = advise(content, "--limit", 15, *options)
        assert status == 0, err
        return pd.read_csv(io.StringIO(out)), err

    return run


def changed(rows):
    return set(rows["changes"].str.findall(r"(?:^|; )([^:]+):").explode().dropna())


def test_who_someone_is_changes_only_if_the_caller_frees_it(advised):
    rows, err = advised(CLEAN)
    assert (
        changed(rows) == {"pay", "city"} and "Advice may change city, pay." in err and "'Post code': 25 labels" in err
    )
    assert "sex" in changed(advised(CLEAN, "--changeable", "sex", "--frozen", "city")[0])


def test_ignored_columns_are_never_written_and_a_new_file_is_private(advise, tmp_path):
    table = PEOPLE.assign(ssn=[f"900-11-{1000 + n}" for n in range(SIZE)], notes=[f"note {n}" for n in range(SIZE)])
    out = tmp_path / "advice.csv"
    status, _, err = advise(table.to_csv(index=False), "--ignore", "ssn,notes", "--limit", 2, "--out", out)
    assert status == 0 and not any(word in out.read_text(encoding="utf-8") + err for word in ("900-11", "note 1"))
    assert os.name == "nt" or out.stat().st_mode & 0o077 == 0


def test_neither_the_spelling_of_a_label_nor_the_order_of_the_rows_changes_the_advice(advised):
    table = PEOPLE.assign(id=[f"p{n}" for n in range(SIZE)])
    first, respelt, shuffled = (
        advised(each.to_csv(index=False), "--limit", SIZE)[0].set_index("id").sort_index().drop(columns="row")
        for each in (table, table.replace("Cádiz", "Xerez"), table[::-1])
    )
    assert first.equals(shuffled) and first.equals(respelt.replace("Xerez", "Cádiz", regex=True))


def test_an_exact_match_of_the_favourable_value_wins(advised):
    table = PEOPLE.assign(decision=np.select([MERIT > 3.5, MERIT > 2.5], ["Y", "T"], "N"))
    assert f"{(MERIT > 3.5).sum()} favourable" in advised(table.to_csv(index=False), "--favourable", "Y")[1]


def test_a_rare_bad_outcome_points_to_the_threshold(advised):
    rare = PEOPLE.assign(decision=np.where(np.random.default_rng(1).random(SIZE) < 2 / PEOPLE["pay"], "no", "approved"))
    rows, err = advised(rare[["pay", "decision"]].to_csv(index=False))
    assert rows.empty and "--threshold 0.9" in err
    rows, _ = advised(
        rare[["pay", "decision"]].to_csv(index=False), "--threshold", err.split("--threshold")[1].split()[0]
    )
    assert changed(rows) == {"pay"}


def test_a_column_that_repeats_the_outcome_or_hardly_varies_is_not_advised_on(advised):
    table = PEOPLE.assign(granted=(MERIT > 3.5) * 1, fee=(np.arange(SIZE) == MERIT.argmax()) * 500)
    rows, err = advised(table.to_csv(index=False))
    assert changed(rows) == {"pay", "city"} and "only repeats the outcome" in err and "too few to learn from" in err


def test_spanish_in_windows_1252_and_a_space_at_the_end_of_a_line(advised):
    expected = advised(CLEAN)[0]
    assert advised(CLEAN.encode("cp1252"))[0].equals(expected)
    assert advised(PEOPLE.to_csv(index=False, sep=" ").replace("denied\n", "denied \n", 1))[0].equals(expected)


LONG = "decision,pay,debt\n" + "approved,5,1\ndenied,3,2\n" * 10_050


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (LONG.replace("denied,3,2", "denied,2", 1), [], "row 3 has too few cells"),
        (LONG[: 18 + 24 * 9999] + "approved,5,1\ndenied,1,250,2\n" + LONG[18:66], [], "row 20001 has too many cells"),
        ("@relation loans\n@attribute pay numeric\n@data\n1,approved\n", [], "ARFF"),
        (PEOPLE.assign(decision=(MERIT / 9).round(2)).to_csv(index=False), ["--favourable", 0.4], "is an amount"),
        (CLEAN, ["--threshold", 80], "Did you mean 0.8"),
    ],
    ids=["short row", "long row", "arff", "amount", "threshold"],
)
def test_what_cannot_be_read_rightly_is_refused_with_its_cause(advise, content, options, message):
    status, out, err = advise(content, *options)
    assert (status, out) == (2, "") and message in err


@pytest.mark.parametrize(("text", "message"), [("rules: " + "[" * 50 + "]" * 50, "nested"), ("#" * 300_000, "200 kB")])
def test_a_file_of_constraints_has_limits(advise, tmp_path, text, message):
    (tmp_path / "limits.yml").write_text(text)
    assert message in advise(CLEAN, "--constraints", tmp_path / "limits.yml")[2]
