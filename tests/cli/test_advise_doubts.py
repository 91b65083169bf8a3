"""What `recourse advise` does where a file leaves something open, and the options that settle it."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from recourse_lib.toolkit.table_file import files
from recourse_lib.toolkit.table_file.decoding import decode
from recourse_lib.toolkit.table_file.hints import Hints
from recourse_lib.toolkit.table_file.reading import read_table

RNG = np.random.default_rng(1)
TABLE = pd.DataFrame(
    {
        "income": RNG.integers(8000, 70000, 150),
        "share": RNG.integers(5, 80, 150) / 100,
        "grade": RNG.choice(["low", "no", "high"], 150),
        "town": RNG.choice(["Bath", "New Town"], 150),
    }
)
MERIT = TABLE["income"] / 1e4 - 3 * TABLE["share"] + TABLE["grade"].map({"low": -1, "no": 0, "high": 1})
TABLE["decision"] = np.where(MERIT + RNG.normal(0, 0.3, 150) > 2.5, "approved", "denied")
DAYS = pd.Series(pd.Timestamp("2023-01-01") + pd.to_timedelta(RNG.integers(0, 500, 150), "D"))
SOME = np.arange(150) % 3 == 1
IDS = [90071992547409931 + 7 * n for n in range(150)]


def saved(**columns):
    return TABLE.assign(**columns).to_csv(index=False)


def rows_of(result):
    assert result[0] == 0, result[2]
    return pd.read_csv(io.StringIO(result[1]), dtype={"id": str})


def warnings_of(result):
    return " ".join(line for line in result[2].splitlines() if line.startswith("WARNING"))


def edited_workbook(table, edit):
    table.to_excel(content := io.BytesIO(), index=False)
    edit(book := load_workbook(content))
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_r_writes(separator):
    return TABLE.set_axis([str(n + 1) for n in range(150)]).to_csv(sep=separator, index_label=False, quoting=2)


def hidden_copy(book):
    book.copy_worksheet(book.active).sheet_state = "hidden"


def merged_towns(book):
    towns = TABLE["town"].to_numpy()
    first = np.flatnonzero(towns[1:] == towns[:-1])[0] + 2
    book.active.merge_cells(f"D{first}:D{first + 1}")


AS_CLEAN = {
    "dates as digits": (saved(applied=DAYS.dt.strftime("%Y%m%d")), []),
    "dates with the month's name": (saved(applied=DAYS.dt.strftime("%d %B %Y")), []),
    "day numbers, ignored": (saved(applied=DAYS.dt.day_of_year + 44926), ["--ignore", "applied"]),
    "a currency in letters": (saved(income=TABLE["income"].map("CHF {}".format)), []),
    "R's tabs": (as_r_writes("\t"), []),
    "R's spaces": (as_r_writes(" "), []),
    "a hidden sheet": (edited_workbook(TABLE, hidden_copy), []),
    "merged cells": (edited_workbook(TABLE, merged_towns), []),
    "an index that is a column too": (TABLE.set_index("income", drop=False).to_parquet(), []),
    **{name: (saved().encode(name), []) for name in ["utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]},
}


@pytest.mark.parametrize("way", AS_CLEAN)
def test_it_gives_the_clean_files_advice(advise, way):
    content, options = AS_CLEAN[way]
    assert advise(content, "--limit", 3, *options)[:2] == (0, advise(saved(), "--limit", 3)[1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved(income=TABLE["income"].astype(str).mask(SOME, "not given")), "row 3, column 'income', 'not given'"),
        (saved(income=np.where(SOME, "¥", "$") + TABLE["income"].astype(str)), "row 3, column 'income', '¥"),
        (saved(share=TABLE["share"].map("{:.0%}".format).mask(SOME, "36")), "row 3, column 'share', '36'"),
        (TABLE.to_csv(index=False, header=False), "--no-header --target 5"),
        (gzip.compress(saved().encode())[:30] + b"\xff" * 999, "cannot be read"),
    ],
    ids=range(5),
)
def test_it_is_refused_with_the_place_or_the_option(advise, content, message):
    status, out, err = advise(content)
    assert (status, out) == (2, "") and message in err


@pytest.mark.parametrize(
    ("column", "option"),
    [(DAYS.dt.day_of_year + 44926, "--numbers"), (DAYS, "--ignore"), (1, "--ignore"), (IDS, "--ignore")],
    ids=["day numbers", "dates", "one value", "identifiers"],
)
def test_a_doubtful_column_gets_a_warning_until_the_named_option_is_given(advise, column, option):
    warned = warnings_of(advise(saved(extra=column), "--limit", 1))
    assert "'extra'" in warned and option in warned
    assert warnings_of(advise(saved(extra=column), "--limit", 1, option, "extra")) == ""


def test_a_marker_of_gaps_and_an_outcome_of_na_are_gaps(advise):
    assert "50 missing" in advise(saved(income=TABLE["income"].astype(str).mask(SOME, "x")), "--missing", "x")[2]
    outcomes = TABLE["decision"].map({"approved": "OK", "denied": "no"}).mask(SOME, "NA")
    assert "2 labels ('no', 'OK'), 50 missing" in advise(saved(decision=outcomes), "--favourable", "OK")[2]


def test_columns_without_a_header_are_numbered(advise):
    rows = rows_of(advise(TABLE.to_csv(index=False, header=False), "--no-header", "--target", 5, "--frozen", "2,3,4"))
    assert rows["changes"].dropna().str.fullmatch(r"1: [\d,]+ -> [\d,]+").all() and (rows["status"] == "found").any()


def test_long_identifiers_keep_every_digit(advise):
    for content in [saved(id=IDS), TABLE.assign(id=pd.array([*IDS[:-1], None], "Int64")).to_parquet()]:
        rows = rows_of(advise(content, "--limit", 9))
        assert rows["id"].tolist() == [str(IDS[row - 1]) for row in rows["row"]]


def test_a_year_as_a_header_in_excel_has_no_decimals(tmp_path):
    TABLE.rename(columns={"income": 2023}).to_excel(tmp_path / "table.xlsx", index=False)
    assert "2023" in read_table(tmp_path / "table.xlsx", "decision", Hints()).columns


def test_a_small_file_that_unpacks_beyond_the_limit_is_refused(advise, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10**5)
    assert "unpacks to more than the limit" in advise(gzip.compress(b"0" * 10**7))[2]


@pytest.mark.parametrize(
    ("encoding", "towns"),
    [
        ("cp1250", ["Łódź", "Gdańsk", "Kraków"]),
        ("cp1251", ["Москва", "Казань", "Новосибирск"]),
        ("cp1252", ["Köln", "Besançon", "Málaga"]),
        ("cp1253", ["Αθήνα", "Πάτρα", "Θεσσαλονίκη"]),
        ("shift_jis", ["東京", "大阪", "名古屋"]),
    ],
)
def test_an_old_code_page_is_read_with_a_warning_that_shows_some_words(encoding, towns):
    text = saved(town=np.resize(towns, 150))
    read, _, (warning,) = decode(text.encode(encoding), None)
    assert read == text and towns[0] in warning and "--encoding" in warning
    assert decode(text.encode(encoding), encoding)[::2] == decode(text.encode(), None)[::2] == (text, [])


CONSTRAINTS = """
frozen: Town
increase_only: [income, grade]
ordered: {grade: [low, no, high]}
steps: {income: 500}
ranges: {share: [0.2, 0.8]}
rules: ["income <= 60000 or grade == 'High'"]
costs: {grade: 0.2}
"""


def test_a_file_of_constraints_binds(advise, tmp_path):
    (path := tmp_path / "constraints.yml").write_text(CONSTRAINTS, encoding="utf-8-sig")
    after = rows_of(advise(saved(), "--constraints", path)).query("status == 'found'")
    before = TABLE.iloc[after["row"] - 1].set_axis(after.index)
    raise_, rank = after["income"] - before["income"], {"low": 0, "no": 1, "high": 2}
    climb = after["grade"].map(rank) - before["grade"].map(rank)
    assert after["town"].equals(before["town"]) and raise_.min() == climb.min() == 0 < raise_.max() * climb.max()
    assert (raise_ % 500 == 0).all() and ((after["share"] >= 0.2) | (after["share"] == before["share"])).all()
    assert ((after["income"] <= 60000) | (after["grade"] == "high")).all()


def test_so_do_its_limits_on_change(advise, tmp_path):
    (path := tmp_path / "constraints.yml").write_text(
        "max_change: {Income: 9000}\nmax_features: 1\ncost_percentiles: [5, 95]"
    )
    after = rows_of(advise(saved(), "--constraints", path)).query("status == 'found'")
    raise_ = after["income"] - TABLE["income"].iloc[after["row"] - 1].to_numpy()
    assert 0 < raise_.abs().max() <= 9000 and not after["changes"].str.contains(";").any()
    spread = TABLE["income"].quantile(0.95) - TABLE["income"].quantile(0.05)
    assert (after["cost"] - raise_.abs() / spread)[raise_ != 0].abs().max() < 1e-4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("together: [[income, town]]", "'town' is a category"),
        ("max_features: few", "max_features"),
        ("froze: [town]", "froze"),
        ("frozen: [twon]", "Did you mean 'town'"),
        ("steps: {income: many}", "income"),
        ("ordered: {grade: [low, high]}", "'no'"),
        ("version: 3", "version"),
        ("frozen: [town", "line"),
    ],
)
def test_a_mistake_in_the_constraints_is_named(advise, tmp_path, text, message):
    (path := tmp_path / "constraints.yml").write_text(text)
    status, _, err = advise(saved(), "--constraints", path)
    assert status == 2 and message in err.splitlines()[-1]
