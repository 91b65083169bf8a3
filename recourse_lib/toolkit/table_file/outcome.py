"""Which rows of a user's file have the outcome that people want."""

import pandas as pd

from recourse_lib.base import InputError, check_name
from recourse_lib.toolkit.table_file.columns import Reading
from recourse_lib.toolkit.table_file.spelling import label_key

SHORT_FORMS = {"y": "yes", "n": "no", "t": "true", "f": "false"}
SYNONYMS = ({"1", "true", "yes"}, {"0", "false", "no"})
MOST_GRADES, MOST_FRACTIONS = 20, 10  # values of a target of numbers, beyond which it is an amount


def is_favourable(name: str, outcome: Reading, favourable: str) -> pd.Series:
    """`Y` is short for `yes`. It stands for `true` or 1 only in a column that has no `yes`."""
    if outcome.kind not in ("number", "category"):
        raise InputError(f"The target {name!r} must hold a few labels, and was read as: {outcome.description}.")
    labels, wanted = outcome.values, label_key(favourable)
    if outcome.kind == "number":
        if labels.nunique() > (MOST_FRACTIONS if (labels % 1 > 0).any() else MOST_GRADES):
            raise InputError(
                f"The target {name!r} is an amount, with {labels.nunique():,} different values, so few rows have "
                f"exactly {favourable}. Add a column that says which rows are good enough, and --ignore this one."
            )
        labels, wanted = labels.astype(str).str.removesuffix(".0"), wanted.replace(",", ".").removesuffix(".0")
    spelt = sorted(outcome.spellings.get(each, each) for each in labels.dropna().unique())
    labels, wanted = labels.replace(SHORT_FORMS), SHORT_FORMS.get(wanted, wanted)
    present = set(labels.dropna())
    meant = present & {wanted} or next((present & words for words in SYNONYMS if wanted in words), set())
    if len(meant) != 1:
        check_name(f"value of {name!r}", favourable, spelt)
    return labels.isin(meant)
