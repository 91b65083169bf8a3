"""Columns that hold dates, on which no advice can be given."""

import pandas as pd

MONTH = "(?:jan|feb|m[aäé]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
YEAR, MONTH_NUMBER = r"(?:19|20)\d\d", "(?:0[1-9]|1[0-2])"
WRITTEN = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?.*|\d\d?[-/.]\d\d?[-/.]\d{2,4}.*"
    rf"|\d\d?\.?[- ]?{MONTH}\.?[- ]?\d{{2,4}}.*|{MONTH}\.? \d\d?,? \d{{4}}.*"
    rf"|{MONTH}\.?[-/ ]\d{{2,4}}|\d{{1,4}}[-/ ]{MONTH}|{YEAR}[-/]{MONTH_NUMBER}|\d\d?[-/]{YEAR}"
)
DIGITS = rf"{YEAR}{MONTH_NUMBER}(?:0[1-9]|[12]\d|3[01])(?:\d{{4}}|\d{{6}})?"
# Where the dates of recent decades lie, when they are kept as plain numbers.
SERIALS = {
    "a spreadsheet's day numbers": (25_000, 50_000),
    "years and months": (197_001, 204_012),
    "seconds since 1970": (9e8, 2.2e9),
    "milliseconds since 1970": (9e11, 2.2e12),
}


def are_dates(texts: pd.Series, *, are_numbers: bool) -> bool:
    return bool(texts.str.fullmatch(DIGITS if are_numbers else WRITTEN).all())


def serial_form(values: pd.Series) -> str:
    """How these numbers could be dates, if they could."""
    return next((form for form, (low, high) in SERIALS.items() if low <= values.min() and values.max() <= high), "")
