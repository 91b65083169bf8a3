"""What one column of a user's file holds: numbers, labels, or something that a model should not see."""

import re
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.cli.advise_file.numbers import parse_numbers
from recourse_lib.cli.advise_file.spelling import label_key, name_key, tidy
from recourse_lib.core import InputError

NO_VALUE = {"", "n/a", "#n/a", "nan", "null", "?", "-", "--", "–", "—", "\\n", "<na>"}
NO_NUMBER = {"na", "n.a.", "none", "missing", ".", "#div/0!", "#value!", "#ref!", "#num!"}  # these could be labels
MONTH = "(?:jan|feb|m[aäé]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?.*|\d\d?[-/.]\d\d?[-/.]\d{2,4}.*"
    rf"|\d\d?\.?[- ]?{MONTH}\.?[- ]?\d{{2,4}}.*|{MONTH}\.? \d\d?,? \d{{4}}.*"
)
HOLDER = "customer|client|account|applicant|application|case|employee|loan|member|order|patient|person|record|row|user"
IDENTIFIER = rf"(.* )?id|id .*|index|key|nr|no\.?|row|#|({HOLDER}) ?(id|key|nr|no\.?|number|#)"
CODE = r".*(zip|post|plz|code|phone).*"  # a name under which leading zeros mean labels, and not padding
UNIT = r"\s?[^\W\d]{1,12}\.?"
MOSTLY = 0.8
FEW_LEVELS = 20


@dataclass(frozen=True)
class Reading:
    """Labels are in lower case, so that their spelling cannot sway a model; `spellings` gives the file's back."""

    kind: str  # "number", "category", or what it is instead
    values: pd.Series
    spellings: dict[str, str]


class RawColumn:
    def __init__(self, name: str, cells: pd.Series) -> None:
        self.name, self.index, self.is_categorical = name, cells.index, isinstance(cells.dtype, pd.CategoricalDtype)
        try:
            self._codes, distinct = pd.factorize(cells, use_na_sentinel=False)
        except TypeError:
            raise InputError(f"the column {name!r} holds lists or records; drop it.") from None
        if pd.api.types.is_string_dtype(distinct) and distinct.dtype != object:
            self._texts, self._typed = pd.Series(distinct).fillna("").str.strip(), np.full(len(distinct), np.nan)
            untidy = self._texts.str.contains(r"[^ -~]|  ")
            self._texts[untidy] = self._texts[untidy].map(tidy)
        elif distinct.dtype.kind in "iuf":
            self._typed = distinct.to_numpy(float, na_value=np.nan)
            self._texts = pd.Series(distinct).astype(str).fillna("").str.removesuffix(".0")
        else:
            self._texts = pd.Series([_text(each) for each in distinct], dtype=str)
            self._typed = np.array([each if _is_number(each) else np.nan for each in distinct], dtype=float)
        self._typed = np.where(np.isfinite(self._typed), self._typed, np.nan)
        self._keys = self._texts.str.lower()
        self._counts = np.bincount(self._codes, minlength=len(distinct))

    @property
    def texts(self) -> pd.Series:
        return self._texts.take(self._codes).set_axis(self.index)

    @cached_property
    def _present(self) -> pd.Series:
        return ~self._keys.isin(NO_VALUE | NO_NUMBER)

    @cached_property
    def _parsed(self) -> dict[str, pd.Series]:
        texts = self._texts[self._present & np.isnan(self._typed)]
        if len(texts) > FEW_LEVELS / 2 and (unit := re.search(rf"(?<=\d){UNIT}$", texts.iloc[0])):
            texts = texts.str.removesuffix(unit[0]) if texts.str.endswith(unit[0]).all() else texts
        parsed = {".": parse_numbers(texts, ".")}
        # Without a comma or a group of three digits, a second reading could add nothing.
        doubtful = texts.str.contains(r",|\.\d{3}(?:\D|$)").any() and not texts.str.contains(r"^-?0\.|\.\d\d?$").any()
        parsed[","] = parse_numbers(texts, ",") if doubtful or texts.str.contains(",").any() else parsed["."][:0]
        return {mark: pd.Series(self._typed).fillna(numbers) for mark, numbers in parsed.items()}

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks under which every value is a number."""
        return [mark for mark, numbers in self._parsed.items() if numbers[self._present].notna().all()]

    @property
    def evidence(self) -> str | None:
        """The decimal mark that this column shows the file to use."""
        written = self._texts[self._present & np.isnan(self._typed)]
        return self.marks[0] if len(self.marks) == 1 and written.str.contains("[.,]").any() else None

    def read(self, decimal: str | None, *, as_category: bool, point_is_usual: bool) -> Reading:
        """`decimal` settles a column that makes sense either way."""
        if not self._present.any() and self._keys.isin(NO_VALUE).all():
            return Reading("empty", self.texts, {})
        is_code = re.fullmatch(CODE, name_key(self.name)) and self._texts.str.fullmatch(r"0\d+").any()
        if not (as_category or self.is_categorical or is_code):
            if self._keys[self._present].str.fullmatch(DATE).all() and not self.marks:
                return Reading("date", self.texts, {})
            if self.marks and self._present.any():
                return self._as_numbers(self._parsed[self._mark(decimal, point_is_usual)])
            self._refuse_stray_text()
        return self._as_labels()

    def _mark(self, decimal: str | None, point_is_usual: bool) -> str:
        differ = self._present & (self._parsed["."] != self._parsed[","])
        if len(self.marks) == 1 or not differ.any():
            return self.marks[0]
        # Beside 898, 1.028 is more likely a thousand than one.
        point_is_usual &= not self._parsed["."][~differ].abs().max() > max(99, self._parsed["."][differ].abs().max())
        if decimal or (point_is_usual and not self._texts[differ].str.contains(",").any()):
            return decimal or "."
        either = " or ".join(f"{numbers[differ.idxmax()]:g}" for numbers in self._parsed.values())
        raise InputError(f"{self._place(differ)} could be {either}; say which with --decimal . or --decimal ,")

    def _refuse_stray_text(self) -> None:
        """One mistyped number must not turn a whole column into labels."""
        numbers = max(self._parsed.values(), key=lambda each: self._counts[each.notna()].sum())
        either = self._parsed["."].fillna(self._parsed[","]).notna()
        if self._present.any() and self._counts[either].sum() >= MOSTLY * self._counts[self._present].sum():
            raise InputError(
                f"{self._place(self._present & numbers.isna())} is not a number like the others; mend it, or if the "
                f"column holds labels, say so with --categories."
            )

    def _place(self, flawed: pd.Series) -> str:
        first = flawed.to_numpy()[self._codes].argmax()
        return f"in row {self.index[first]}, column {self.name!r}, {self._texts[self._codes[first]]!r}"

    def _as_numbers(self, numbers: pd.Series) -> Reading:
        values = numbers.take(self._codes).set_axis(self.index) + 0.0
        counts_up = len(values) > FEW_LEVELS and (values.diff().iloc[1:] == 1).all()
        is_named_so = re.fullmatch(IDENTIFIER, name_key(re.sub("(?<=[a-z])I[dD]$", " id", self.name)))
        if counts_up or (is_named_so and (values % 1 == 0).all() and values.nunique() > MOSTLY * len(values)):
            return Reading("identifier", self.texts, {})
        return Reading("number", values, {})

    def _as_labels(self) -> Reading:
        # NA is a label only among other codes of two letters, as for countries.
        no_value = NO_VALUE | (set() if (self._keys[self._present].str.len() == 2).all() else {"na"})
        no_value -= {"-"} if (self._keys == "+").any() else set()
        keys = self._texts.map(label_key).mask(self._keys.isin(no_value))
        values = keys.take(self._codes).set_axis(self.index)
        if keys.nunique() > max(FEW_LEVELS, values.count() / 2) or keys.nunique() == len(values):
            return Reading("identifier", self.texts, {})
        commonest_last = np.argsort(self._counts, kind="stable")
        return Reading("category", values, dict(zip(keys[commonest_last], self._texts[commonest_last], strict=True)))


def _is_number(cell: Any) -> bool:
    return (isinstance(cell, Real) or type(cell).__name__ == "Decimal") and not isinstance(cell, bool)


def _text(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, date | time | timedelta):
        return cell.isoformat() if isinstance(cell, date) else str(cell)
    return str(cell).removesuffix(".0") if _is_number(cell) else tidy(cell)
