"""A table as a CSV file that a spreadsheet can open safely."""

import pandas as pd


def _inert(texts: pd.Series) -> pd.Series:
    """An apostrophe keeps a spreadsheet from running text as a formula. A negative number needs none."""
    texts = texts.astype(str)
    return texts.mask(texts.str.match(r"\s*[=+\-@]") & ~texts.str.fullmatch(r"-\d+(\.\d+)?(e-?\d+)?"), "'" + texts)


def inert(table: pd.DataFrame) -> pd.DataFrame:
    """Its names and its text. Numbers stay as they are."""
    columns = {}
    for name, (_, values) in zip(_inert(pd.Series(table.columns)), table.items(), strict=True):
        columns[name] = (values if pd.api.types.is_numeric_dtype(values) else _inert(values)).array
    return pd.DataFrame(columns)


def as_csv(table: pd.DataFrame, separator: str = ",") -> bytes:
    """With whole numbers written as such."""
    table = inert(table)
    for name in table.select_dtypes("number"):
        table[name] = table[name].astype(str).str.removesuffix(".0")
    return table.to_csv(index=False, sep=separator, lineterminator="\n").encode()
