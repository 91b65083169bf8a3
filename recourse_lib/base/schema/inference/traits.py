"""Columns that say who a person is, or what they have lived through. Names and labels are all there is to go by."""

import re
from dataclasses import replace

import pandas as pd

from recourse_lib.base.schema.column import Column

PROTECTED = (
    "sex|gender|(fe)?male|wom[ae]n|race|racial|ethnic\\w*|hispanic|latin[oax]|afam|caucasian|(non)?white|black|asian"
    "|minority|caste|religio\\w*|nationality|native|citizen\\w*|country|national origin|foreign|immigra\\w*|veteran"
    "|disab\\w*|handicap\\w*|pregnan\\w*|sexual\\w*|marital\\w*|married|marriage|divorced|widowed|spouse"
    "|^(single|partner|family)$|npreg|pedigree"
    "|children|\\w*kids\\w*|depend[ae]nts?|dependent count|family (size|members)|siblings?"
    "|age[ds]?|age(group|band|cat|sq)|birth(date|day|year|place)?|born|dob|yob|height|blood (type|group)"
    "|geschlecht|alter|familienstand|sexe|âge|sexo|edad|idade|sesso|età|geslacht|leeftijd"
)
NOT_A_PERSONS = "car|vehicle|veh|house|home|building|property|device|equipment|product|collar|goods|list|transactions?"
IDENTIFYING = (
    "(sur|fore|first ?|last ?|family ?|given ?|full ?|maiden ?|(customer|client|employee|patient) )name|^name$"
    "|zip ?(code)?|post(al)? ?code|plz|area code|(tele)?phone ?(number|no|nr)|ssn|passport|iban|e ?mail address"
)
ACCUMULATING = (
    "educ|education\\w*|schooling|exper|experience|tenure|seniority|account length"
    "|(years|yrs|months) (at|in|with|on|employed|worked)|(working|employment|employed|service) (years|length)"
)
SETBACKS = "delinq\\w*|past due|(times?|days|payments?) late|late|arrears|bankrupt\\w*|derog\\w*|missed|defaults|priors"
SCHOOLING = (  # from the least to the most; a label counts as the first that it matches
    r"none|no (school|degree|educ)|illiterate|unknown|primary|elementary|basic|presch|<|below|less|^\d+(st|th)",
    r"high.?school|\bhs\b|\bged\b|secondary|^school$",
    r"some.college|assoc|vocational|diploma|^college$",
    r"bachelor|college.grad|universit|tertiary|undergrad|^graduate$",
    r"master|advanced|post.?grad|prof",
    r"ph\.?d|doctor",
)
# Two different labels of one column that match one of these make it a trait, whatever it is called.
TELLING_LABELS = (
    r"\b(fe)?male\b|^(wo)?man$",
    r"\b(married|divorced|widow(ed)?|single|separated)\b",
    r"\b(husband|wife)\b",
    r"\b(hispanic|latino|caucasian|african.american|asian)\b",
    r"\b(christian|catholic|protestant|muslim|jewish|hindu|buddhist)\b",
)
MANY_LEVELS = 100
UNIQUE_SHARE = 0.02  # of rows whose label nobody else has


def words_of(name: object) -> str:
    """In lower case and apart: CustomerAge_2 gives `customer age`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", str(name))
    return " ".join(re.findall(r"[^\W\d_]+", spaced)).lower()


def mentions(name: object, pattern: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", words_of(name)))


def is_trait(column: Column, values: pd.Series) -> bool:
    """Whether it is protected, cannot be changed, or only says who someone is."""
    if mentions(column.name, PROTECTED) and not mentions(column.name, NOT_A_PERSONS):
        return True
    if mentions(column.name, IDENTIFYING):
        return True
    if len(column.levels) > MANY_LEVELS:  # names have a long tail, as a list to choose from has not
        return bool((values.value_counts() == 1).sum() >= UNIQUE_SHARE * values.count())
    if (labels := _labels(column)) and {"black", "white"} == set(labels) - {"other"}:
        return True
    if set(labels) == {"f", "m"} and not mentions(column.name, "charge|degree|grade|size|class"):
        return True
    matches = (sum(bool(re.search(pattern, label)) for label in labels) for pattern in TELLING_LABELS)
    return any(count >= max(2, len(labels) / 5) for count in matches)


def is_calendar_year(column: Column) -> bool:
    return mentions(column.name, "year|yr") and column.whole and 1900 <= column.low <= column.high <= 2100


def one_way(column: Column) -> Column:
    """Nobody can take back years of school or of work, and nobody should be told to miss more payments."""
    if (
        not column.levels
        and mentions(column.name, SETBACKS)
        and not mentions(column.name, "since|never|no|not(?! worse)")
    ):
        return replace(column, direction=-1)
    if not mentions(column.name, f"{ACCUMULATING}|^age$"):
        return column
    if not column.levels:
        return replace(column, direction=1)
    stages = [next((at for at, x in enumerate(SCHOOLING) if re.search(x, label)), -1) for label in _labels(column)]
    if -1 in stages:
        return column
    levels = tuple(level for _, level in sorted(zip(stages, column.levels, strict=True), key=lambda pair: pair[0]))
    return replace(column, direction=1, levels=levels) if not column.ordered or levels == column.levels else column


def _labels(column: Column) -> list[str]:
    return [str(level).lower().replace("_", " ") for level in column.levels]
