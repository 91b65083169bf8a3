"""A table as a CSV file that a spreadsheet can open safely."""

import pandas as pd


def _inert(texts: pd.Series) -> pd.Series:
    """An apostrophe keeps a spreadsheet from running text as a formula. A negative number needs none."""
    texts = texts.astype(str)
    return texts.mask(texts.str.match(r"\s*[=+\-@]") & ~texts.str.fullmatch(r"-\d+(\.\d+)?"), "'" + texts)


def as_csv(table: pd.DataFrame, separator: str = ",") -> bytes:
    columns = {}
    for name, (_, values) in zip(_inert(pd.Series(table.columns)), table.items(), strict=True):
        is_number = pd.api.types.is_numeric_dtype(values)
        columns[name] = values.astype(str).str.removesuffix(".0") if is_number else _inert(values)
    return pd.DataFrame(columns).to_csv(index=False, sep=separator, lineterminator="\n").encode()
