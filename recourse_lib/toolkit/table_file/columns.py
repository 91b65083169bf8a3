"""What one column of a user's file holds: numbers, labels, or something that a model should not see."""

import re
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recourse_lib.base import InputError
from recourse_lib.base.schema.inference.summary import some
from recourse_lib.base.schema.inference.traits import IDENTIFYING, mentions
from recourse_lib.toolkit.advice.words import shown
from recourse_lib.toolkit.table_file.dates import are_dates, serial_form
from recourse_lib.toolkit.table_file.numbers import parse_numbers, units
from recourse_lib.toolkit.table_file.spelling import label_key, name_key, tidy

NO_VALUE = {"", "n/a", "#n/a", "nan", "null", "?", "-", "--", "–", "—", "\\n", "<na>"}
NO_NUMBER = {"na", "n.a.", "none", "missing", ".", "#div/0!", "#value!", "#ref!", "#num!"}  # these could be labels
HOLDER = "customer|client|account|applicant|application|case|employee|loan|member|order|patient|person|record|row|user"
IDENTIFIER = rf"(.* )?id|id .*|index|key|nr|no\.?|row( label)?|#|({HOLDER}) ?(id|key|nr|no\.?|number|#)"
CODE = r".*(zip|post|plz|code|phone).*"  # a name under which leading zeros mean labels, and not padding
UNIT = r"\s?[^\W\d]{1,12}\.?"
MOSTLY = 0.8
FEW_LEVELS = 20
LONGEST_AMOUNT = 1e15  # whole numbers beyond it are identifiers, and a float would not keep their digits


@dataclass(frozen=True)
class Reading:
    """Labels are in lower case, so that their spelling cannot sway a model; `spellings` gives the file's back."""

    kind: str  # "number", "category", or what it is instead
    values: pd.Series
    spellings: dict[str, str] = field(default_factory=dict)
    doubt: str = ""
    order: tuple[str, ...] = ()  # of the labels, if the file gives one

    @property
    def description(self) -> str:
        values = self.values
        missing = f", {values.isna().sum():,} missing" if values.isna().any() else ""
        if self.kind == "number":
            kind = "numbers" if (values % 1 > 0).any() else "whole numbers"
            return f"{kind} from {shown(values.min())} to {shown(values.max())}{missing}"
        if self.kind == "category":
            levels = [repr(self.spellings[each]) for each in sorted(values.dropna().unique())]
            return f"{len(levels):,} labels ({some(levels)}){missing}"
        return {"identifier": "an identifier or free text", "date": "dates"}.get(self.kind, self.kind) + ", not used"


class RawColumn:
    def __init__(self, name: str, cells: pd.Series, missing: set[str]) -> None:
        self.name, self.index, self.is_categorical = name, cells.index, isinstance(cells.dtype, pd.CategoricalDtype)
        self._order = cells.cat.categories if self.is_categorical and cells.cat.ordered else ()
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
        self._texts[is_gap := self._texts.str.lower().isin(missing)] = ""
        self._typed = np.where(np.isfinite(self._typed) & ~is_gap, self._typed, np.nan)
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

    def read(self, decimal: str | None, role: str | None, *, point_is_usual: bool) -> Reading:
        """`decimal` settles a column that makes sense either way. `role` is the option that names it, if any."""
        if role == "ignore":
            return Reading("ignored", self.texts)
        if not self._present.any() and self._keys.isin(NO_VALUE).all():
            return self._unused("empty", "is empty")
        is_code = re.fullmatch(CODE, name_key(self.name)) and self._texts.str.fullmatch(r"0\d+").any()
        is_code = is_code or mentions(self.name, IDENTIFYING)
        if role == "categories" or (role is None and (self.is_categorical or is_code)):
            return self._as_labels(settled=role is not None)
        if role is None and self._present.any() and are_dates(self._keys[self._present], are_numbers=bool(self.marks)):
            return self._unused("date", "holds dates", "--numbers" if self.marks else "--categories")
        if self.marks and self._present.any():
            return self._as_numbers(self._parsed[self._mark(decimal, point_is_usual)], settled=role is not None)
        self._refuse_stray_text(settled=role is not None)
        return self._as_labels(settled=False)

    def _unused(self, kind: str, why: str, option: str = "") -> Reading:
        effect = "The output repeats it. Leave it out" if kind == "identifier" else "Confirm that"
        remedy = f"{effect} with --ignore{f', or use it with {option}' * bool(option)}."
        return Reading(kind, self.texts, doubt=f"{self.name!r} {why}, and is not used. {remedy}")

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

    def _refuse_stray_text(self, *, settled: bool) -> None:
        """Neither one mistyped number nor a frequent "not given" may turn a column of amounts into labels."""
        numbers = max(self._parsed.values(), key=lambda each: self._counts[each.notna()].sum())
        either = self._parsed["."].fillna(self._parsed[","]).notna()
        are_most = self._counts[either].sum() >= MOSTLY * self._counts[self._present].sum()
        are_varied = either.sum() > FEW_LEVELS and (self._present & ~either).sum() <= FEW_LEVELS / 2
        if self._present.any() and (settled or are_most or are_varied):
            raise InputError(
                f"{self._place(self._present & numbers.isna())} is not a number{' like the others' * (not settled)}; "
                "mend it, or use --missing if it marks a gap, --categories if the column holds labels, or --ignore."
            )

    def _refuse_mixed_units(self, numbers: pd.Series) -> None:
        """A bare amount may stand beside one currency, but 36 beside 9% could be either of two numbers."""
        signs = units(self._texts[numbers.notna() & (numbers != 0)])
        signs = (signs.fillna("no sign") if (signs == "%").any() else signs.dropna()).astype(object)
        if signs.nunique() > 1:
            usual = pd.Series(self._counts[signs.index], signs.index).groupby(signs).sum().idxmax()
            place = self._place((signs != usual).reindex(numbers.index, fill_value=False))
            raise InputError(f"{place} is in another unit than the others, which have {usual}; give them all one.")

    def _place(self, flawed: pd.Series) -> str:
        first = flawed.to_numpy()[self._codes].argmax()
        return f"in row {self.index[first]}, column {self.name!r}, {self._texts[self._codes[first]]!r}"

    def _as_numbers(self, numbers: pd.Series, *, settled: bool) -> Reading:
        self._refuse_mixed_units(numbers)
        values = numbers.take(self._codes).set_axis(self.index) + 0.0
        if settled:
            return Reading("number", values)
        counts_up = len(values) > FEW_LEVELS and (values.diff().iloc[1:] == 1).all()
        is_named_so = re.fullmatch(IDENTIFIER, name_key(re.sub("(?<=[a-z])I[dD]$", " id", self.name)))
        is_like_one = (is_named_so and values.nunique() > MOSTLY * values.count()) or values.min() >= LONGEST_AMOUNT
        if counts_up or (is_like_one and not (values % 1 > 0).any()):
            return self._unused("identifier", "seems to be an identifier", "--numbers")
        doubt = ""
        if form := serial_form(values):
            doubt = (
                f"{self.name!r} may hold dates, as {form}. Leave it out with --ignore, or confirm it with --numbers."
            )
        elif is_named_so and values.nunique() > FEW_LEVELS:
            doubt = f"{self.name!r} may be an identifier. Leave it out with --ignore, or confirm it with --numbers."
        return Reading("number", values, doubt=doubt)

    def _as_labels(self, *, settled: bool) -> Reading:
        # NA is a label only among other codes of two letters, as for countries.
        no_value = NO_VALUE | (set() if (self._keys[self._present].str.len() == 2).all() else {"na"})
        no_value -= {"-"} if (self._keys == "+").any() else set()
        keys = self._texts.map(label_key).mask(self._keys.isin(no_value))
        values = keys.take(self._codes).set_axis(self.index)
        if not settled and (keys.nunique() > max(FEW_LEVELS, values.count() / 2) or keys.nunique() == len(values)):
            return self._unused("identifier", "seems to be an identifier or free text", "--categories")
        commonest_last = np.argsort(self._counts, kind="stable")
        spellings = dict(zip(keys[commonest_last], self._texts[commonest_last], strict=True))
        doubt = f"In {self.name!r}, NA is read as a label. Confirm that with --categories, or use --missing NA."
        order = tuple(dict.fromkeys(label_key(_text(each)) for each in self._order))
        return Reading("category", values, spellings, doubt * (not settled and "na" in spellings), order)


def _is_number(cell: Any) -> bool:
    return (isinstance(cell, Real) or type(cell).__name__ == "Decimal") and not isinstance(cell, bool)


def _text(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, date | time | timedelta):
        return cell.isoformat() if isinstance(cell, date) else str(cell)
    return str(cell).removesuffix(".0") if _is_number(cell) else tidy(cell)
