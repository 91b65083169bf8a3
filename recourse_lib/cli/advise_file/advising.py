"""`recourse advise`: from a user's file to a table with one row of advice, or one reason, per rejected person."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from recourse_lib.advice.advise import advise
from recourse_lib.advice.words import changes_in_words, shown, unused
from recourse_lib.cli.advise_file.columns import Reading
from recourse_lib.cli.advise_file.constraints_file import Constraints, in_order
from recourse_lib.cli.advise_file.default_model import train_default_model
from recourse_lib.cli.advise_file.reading import UserTable
from recourse_lib.cli.advise_file.spelling import find_name, label_key, name_key
from recourse_lib.constraints import Schema, limits
from recourse_lib.core import InputError, Notice, check_name

SYNONYMS = ({"1", "true", "yes", "y", "t"}, {"0", "false", "no", "n", "f"})
LEVELS_SHOWN = 5
ROWS_AT_ONCE = 20_000


def advise_table(
    source: UserTable,
    favourable: str,
    frozen: Sequence[str],
    constraints: Constraints,
    limit: int | None,
    tell: Callable[[str], None],
) -> pd.DataFrame:
    """`tell` is given each line about how the table was read and how good the model is."""
    columns, outcome = source.columns, source.columns[source.target]
    fixed = {find_name("column in --frozen", name, columns) for name in frozen}
    features = [name for name, each in columns.items() if name != source.target and each.kind in ("number", "category")]
    constant = [name for name in features if columns[name].values.nunique(dropna=False) == 1]
    features = [name for name in features if name not in constant]
    options = constraints.options(list(columns), features)
    fixed |= set(options["frozen"])
    options["frozen"] = fixed & set(features)
    good = _is_favourable(source.target, outcome, favourable)
    tell(f"Read {len(good):,} rows from {source.form}.")
    if source.skipped:
        rows = ", ".join(map(str, source.skipped[:10])) + ", …" * (len(source.skipped) > 10)
        tell(f"Skipped as a note, units, a total or the header again: row {rows}.")
    for name, reading in columns.items():
        role = f"; the target, {good.sum():,} favourable" if name == source.target else "; frozen" * (name in fixed)
        tell(f"  {name!r}: {_describe(reading)}{role}")
        if name in features and name not in fixed and len(reading.spellings) > limits.LEVELS:
            raise InputError(f"{name!r} has more than the limit of {limits.LEVELS:,} levels; drop it or freeze it.")
    for doubt in [
        *source.doubts,
        *(f"{n!r} has one value, and is not used. Confirm that with --ignore." for n in constant),
    ]:
        tell(f"WARNING: {doubt}")
    if not features:
        raise InputError("Besides the target, no column holds numbers or labels that a model could use.")

    # In the order of their names, so that moving a column changes nothing.
    table = pd.DataFrame({name: columns[name].values for name in sorted(features, key=name_key)})
    table = in_order(
        table, {name: columns[name].order for name in features if columns[name].order} | options.pop("ordered")
    )
    with warnings.catch_warnings(record=True, action="always", category=Notice) as notices:
        schema = Schema.infer(table, **options)
    for notice in notices:
        tell(f"WARNING: {notice.message} Such options go in a file for --constraints.")
    labelled = outcome.values.notna()
    trained = train_default_model(table[labelled], good[labelled])
    tell(trained.description)
    parts = (table.iloc[start : start + ROWS_AT_ONCE] for start in range(0, len(table), ROWS_AT_ONCE))
    rejected = np.flatnonzero(np.concatenate([trained.model.predict_proba(part)[:, 1] <= 0.5 for part in parts]))
    people = table.iloc[rejected[:limit]]
    tell(f"It rejects {len(rejected):,} people; looking for advice for {len(people):,}.")
    advice = advise(trained.model, people, schema)
    tell(f"Found advice for {(advice.status == 'found').sum():,}. It changes the model's decision, and may not help.")

    spellings = {name: columns[name].spellings for name in features if columns[name].spellings}
    labels = dict.fromkeys(spellings, "str")
    before, after = (each[features].astype(labels).replace(spellings) for each in (people, advice.targets))
    ours = {"row": rejected[:limit] + 1, "status": advice.status, "cost": advice.cost.round(4)}
    ours |= {"changes": changes_in_words(before, after), "reason": advice.reason}
    row, *verdict = pd.DataFrame({unused(name, columns): each for name, each in ours.items()}, people.index).items()
    identifiers = {name: each.values[people.index] for name, each in columns.items() if each.kind == "identifier"}
    after = after.where(advice.status == "found", axis=0)
    return pd.DataFrame({row[0]: row[1], **identifiers, **dict(verdict), **after})


def _is_favourable(name: str, outcome: Reading, favourable: str) -> pd.Series:
    if outcome.kind not in ("number", "category"):
        raise InputError(f"The target {name!r} must hold a few labels, and was read as: {_describe(outcome)}.")
    labels = outcome.values if outcome.kind == "category" else outcome.values.astype(str).str.removesuffix(".0")
    present, wanted = set(labels.dropna()), label_key(favourable)
    if outcome.kind == "number":
        wanted = wanted.replace(",", ".").removesuffix(".0")
    meant = next((present & words for words in SYNONYMS if wanted in words), present & {wanted})
    if not meant:
        check_name(f"value of {name!r}", favourable, sorted(outcome.spellings.get(each, each) for each in present))
    return labels.isin(meant)


def _describe(reading: Reading) -> str:
    values = reading.values
    missing = f", {values.isna().sum():,} missing" if values.isna().any() else ""
    if reading.kind == "number":
        kind = "numbers" if (values % 1 > 0).any() else "whole numbers"
        return f"{kind} from {shown(values.min())} to {shown(values.max())}{missing}"
    if reading.kind == "category":
        levels = sorted(values.dropna().unique())
        some = ", ".join(repr(reading.spellings[each]) for each in levels[:LEVELS_SHOWN])
        return f"{len(levels):,} labels ({some}{', …' * (len(levels) > LEVELS_SHOWN)}){missing}"
    return {"identifier": "an identifier or free text", "date": "dates"}.get(reading.kind, reading.kind) + ", not used"
