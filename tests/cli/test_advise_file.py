import csv
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from recourse_lib.base.schema import limits
from recourse_lib.toolkit.table_file.hints import Hints
from recourse_lib.toolkit.table_file.numbers import parse_numbers
from recourse_lib.toolkit.table_file.reading import read_table

RNG = np.random.default_rng(0)
LOANS = pd.DataFrame(
    {
        "id": [f"c{n}" for n in range(120)],
        "net income": RNG.integers(900, 9000, 120),
        "balance": RNG.normal(-50, 900, 120).round(2),
        "town": RNG.choice(["Köln", "Besançon", "Rome, centre"], 120),
    }
)
LOANS["decision"] = np.where(
    LOANS["net income"] + 2 * LOANS["balance"] + RNG.normal(0, 500, 120) > 5000, "approved", "denied"
)
CLEAN = LOANS.to_csv(index=False)


def workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO(), engine="openpyxl") as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False, startrow=2, startcol=1)
    return content.getvalue()


def written(**formats):
    return LOANS.assign(**{name: LOANS[name].map(form) for name, form in formats.items()})


SAVED = {
    "semicolons and decimal commas": LOANS.to_csv(index=False, sep=";", decimal=",").encode("cp1252"),
    "quoted decimal commas": LOANS.to_csv(index=False, decimal=",", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "Excel's Unicode text": LOANS.to_csv(index=False, sep="\t", lineterminator="\r\n").encode("utf-16"),
    "old Mac lines": CLEAN.replace("\n", "\r").encode(),
    "a title and empty rows": ("Loans, decision\n\n" + CLEAN.replace("\nc7,", "\n,,,,\n\nc7,")).encode(),
    "a total and a note": (CLEAN + "Total,1,2,,\n\nSource: the bank\n").encode(),
    "the header again": (CLEAN.replace("\nc7,", f"\n{CLEAN.splitlines()[0]}\nc7,")).encode(),
    "units": CLEAN.replace("\n", "\n,EUR,EUR,,\n", 1).encode(),
    "typing": CLEAN.replace("approved", "approved.", 1).replace("denied", " ｄenied\x00", 1).encode(),
    "a bare total": (CLEAN + f",{LOANS['net income'].sum()},,,\n").encode(),
    "padding and a unit": written(**{"net income": "{:06} kr".format}).to_csv(index=False).encode(),
    "a trailing separator": CLEAN.replace("\n", ",\n").encode(),
    "letter case": written(town=str.upper, decision=str.title).rename(columns=str.upper).to_csv(index=False).encode(),
    "accounting": written(balance=lambda x: f"${x:,.2f}" if x > 0 else f"(${-x:,.2f})").to_csv(index=False).encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "Excel": workbook(notes=pd.DataFrame({"a": [1]}), loans=LOANS),
    "Parquet": LOANS.to_parquet(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it_reads_as_the_clean_one(way, tmp_path):
    (tmp_path / "table").write_bytes(SAVED[way])
    _, income, balance, town, decision = read_table(tmp_path / "table", "Decision", Hints()).columns.values()
    assert (
        income.values.tolist() == LOANS["net income"].tolist() and balance.values.tolist() == LOANS["balance"].tolist()
    )
    assert (
        town.values.tolist() == LOANS["town"].str.lower().tolist()
        and decision.values.tolist() == LOANS["decision"].tolist()
    )


def test_each_rejected_person_gets_a_row_and_the_form_of_the_file_changes_none(advise):
    status, out, err = advise(CLEAN, "--frozen", "Town")
    rows = pd.read_csv(io.StringIO(out))
    assert status == 0 and f"It rejects {len(rows)} people" in err and "cross-validated" in err
    assert "'net income': whole numbers" in err and "'id': an identifier" in err and "; frozen" in err
    own = LOANS.iloc[rows["row"] - 1].reset_index()
    assert rows[["id", "town"]].equals(own[["id", "town"]]) and (rows["status"] == "found").all()
    assert (rows["net income"] + 2 * rows["balance"]).between(4000, 6000).all()
    for way in ["letter case", "Excel", "semicolons and decimal commas"]:
        assert (
            advise(SAVED[way], "--frozen", "town", "--limit", 5)[1].lower().splitlines() == out.lower().splitlines()[:6]
        )


def test_someone_who_cannot_be_helped_gets_a_reason(advise):
    rows = pd.read_csv(io.StringIO(advise(CLEAN, "--frozen", "town,balance,net_income", "--limit", 2)[1]))
    assert rows["status"].tolist() == ["impossible"] * 2 and rows["reason"].str.contains("frozen").all()


def test_text_stays_text_and_negative_numbers_stay_numbers(advise):
    table = written(id="={}".format, town={"Köln": "=1+1", "Besançon": "<b>", "Rome, centre": "@x"}.get)
    header, *rows = csv.reader(
        io.StringIO(advise(table.rename(columns={"net income": "+x"}).to_csv(index=False), "--frozen", "balance")[1])
    )
    assert not any(cell.startswith(("=", "+", "@")) for row in (header, *rows) for cell in row)
    assert {row[-1] for row in rows} >= {"'=1+1", "<b>"} and min(float(row[-2]) for row in rows if row[-2]) < 0


def test_out_never_replaces_the_input_and_a_failure_leaves_an_old_output(advise, tmp_path):
    (link := tmp_path / "link.csv").symlink_to(tmp_path / "table")
    assert "is the input table" in advise(CLEAN, "--out", link)[2] and link.read_text() == CLEAN
    (old := tmp_path / "old.csv").write_text("old")
    assert advise(CLEAN, "--out", old, "--frozen", "twon")[0] == 2 and old.read_text() == "old"
    assert advise(CLEAN, "--out", old, "--limit", 1)[:2] == (0, "") and old.read_text().startswith("row,id,status")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;decision\n1.234;x\n2.500;y\n", "in row 2, column 'a', '1.234' could be 1.234 or 1234"),
        (
            CLEAN.replace(f"c9,{LOANS['net income'][9]}", "c9,l200"),
            "in row 11, column 'net income', 'l200' is not a number",
        ),
        (CLEAN.replace('"Rome, centre"', "Rome, centre"), "row 3 has too many cells"),
        ("a\tdecision\n1.028\tx\n898\ty\n", "'1.028' could be 1.028 or 1028"),
        ('a,b,decision\n"x,1,y\nx,2,y\n"x,3,y\n', "quotation mark in row 2 is not closed"),
        (CLEAN.replace("balance", "Net_Income"), "two columns are named"),
        (CLEAN.replace("decision", "decisions"), "Did you mean 'decisions'"),
        (CLEAN.replace("approved", "aproved"), "Did you mean 'aproved'"),
        (CLEAN.replace("denied", "approved"), "there are 120 and 0"),
        (CLEAN.splitlines()[0], "no rows below a header"),
        ("", "it has no columns"),
        (workbook(one=LOANS, two=LOANS), "choose one with --sheet"),
        (SAVED["Excel"][:999], "damaged"),
        (SAVED["Parquet"][:-9], "damaged"),
    ],
    ids=range(14),
)
def test_an_ambiguous_or_broken_file_gets_its_cause(advise, content, message):
    status, out, err = advise(content)
    assert status == 2 and out == "" and message in err.splitlines()[-1]


@pytest.mark.parametrize("content", [CLEAN, SAVED["Excel"], SAVED["Parquet"]], ids=range(3))
def test_a_table_beyond_the_limits_is_refused(advise, content, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 10)
    assert "more than the limit of 10 rows" in advise(content)[2]


def test_numbers_as_people_write_them():
    texts = pd.Series(["1.234,5", "1 234,5 €", "−0,5", "12,3 %", "(2)", "2-", "1,5e3", "1,2,3", "abc", "0.5"])
    assert np.array_equal(
        parse_numbers(texts, ","), [1234.5, 1234.5, -0.5, 0.123, -2, -2, 1500, *[np.nan] * 3], equal_nan=True
    )
