"""Numbers as people write them: 1,234.5 or 1.234,5, with a currency, a percent sign, or brackets for a minus."""

import re

import numpy as np
import pandas as pd

CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|BRL|MXN|ZAR|RUB|TRY|SEK|NOK|DKK|PLN|CZK|HUF"
CURRENCY = rf"(?:US|CA|AU|NZ|HK|[ACR])?\$|[€£¥₹₩₽₺₪฿₫₦₱]|{CODES}|(?:[kK]r|Rs|Fr)\.?|zł|Kč|Ft"
SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "Rs": "₹", "Kr": "kr"}


def units(texts: pd.Series) -> pd.Series:
    """Each text's currency or percent sign, and NaN if it has neither."""
    found = texts[texts.str.contains(r"[^-\d., ]")].str.normalize("NFKC").str.extract(f"(%|{CURRENCY})", expand=False)
    return found.str.removesuffix(".").replace(SIGNS).reindex(texts.index)


def _pattern(decimal: str) -> str:
    mark, group = re.escape(decimal), "[., ']".replace(decimal, "")
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return rf"[+-]?(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?"


def parse_numbers(texts: pd.Series, decimal: str) -> pd.Series:
    """NaN where a text is no number with this decimal mark."""
    numbers = pd.Series(np.nan, texts.index)
    plain = texts.str.fullmatch(r"-?[0-9]+" + (r"(?:\.[0-9]+)?" if decimal == "." else ""))
    numbers[plain] = texts[plain].astype("double[pyarrow]").astype(float)
    rest = texts[~plain].str.normalize("NFKC").str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    rest = rest.str.replace(rf"\s*(?:{CURRENCY})\s*", "", regex=True)
    rest = rest.str.replace(r'^(?:\'(.*)|="(.*)")$', r"\1\2", regex=True)
    rest = rest.str.replace(r"^(?:\((.*)\)|(.*\d)-)$", r"-\1\2", regex=True)
    percent, rest = rest.str.endswith("%"), rest.str.replace(r"\s*%$", "", regex=True)
    rest = rest[rest.str.fullmatch(_pattern(decimal))]
    digits = rest.str.replace("[., ']".replace(decimal, ""), "", regex=True).str.replace(",", ".")
    # Through text, so that 12.3% is exactly 0.123.
    digits = digits.mask(percent[rest.index] & ~digits.str.contains("[eE]"), digits + "e-2")
    numbers[rest.index] = [float(each) for each in digits]
    return numbers.where(np.isfinite(numbers))
