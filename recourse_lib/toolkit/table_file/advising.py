"""`recourse advise`: from a user's file to a table with one row of advice, or one reason, per rejected person."""

import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd

from recourse_lib.base import InputError, Notice
from recourse_lib.base.schema import Schema
from recourse_lib.base.schema.inference.summary import some, summary
from recourse_lib.toolkit.advice.advise import advise
from recourse_lib.toolkit.advice.result import Advice
from recourse_lib.toolkit.advice.words import changes_in_words, unused
from recourse_lib.toolkit.table_file.arranging import arranged
from recourse_lib.toolkit.table_file.constraints_file import Constraints, in_order
from recourse_lib.toolkit.table_file.default_model import train_default_model
from recourse_lib.toolkit.table_file.outcome import is_favourable
from recourse_lib.toolkit.table_file.reading import UserTable
from recourse_lib.toolkit.table_file.spelling import name_key

ROWS_AT_ONCE = 20_000
FEW_ROWS = 20
Tell = Callable[[str], None]


def advise_table(
    source: UserTable, favourable: str, constraints: Constraints, threshold: float, limit: int | None, tell: Tell
) -> pd.DataFrame:
    """`tell` is given each line about how the table was read, what was assumed, and how good the model is."""
    columns, outcome = source.columns, source.columns[source.target]
    usable = [name for name, each in columns.items() if name != source.target and each.kind in ("number", "category")]
    good = is_favourable(source.target, outcome, favourable)
    unfit = {name: why for name in usable if (why := _why_unfit(columns[name].values, outcome.values, good))}
    # In the order of their names, so that moving a column changes nothing.
    features = sorted(set(usable) - set(unfit), key=name_key)
    options = constraints.options(list(columns), features)
    _tell_reading(source, good, options["frozen"], unfit, tell)
    if not features:
        raise InputError("Besides the target, no column holds numbers or labels that a model could use.")

    orders = {name: columns[name].order for name in features if columns[name].order} | options.pop("ordered")
    table = arranged(in_order(pd.DataFrame({name: columns[name].values for name in features}), orders), good)
    with warnings.catch_warnings(action="ignore", category=Notice):
        schema = Schema.infer(table, **options)
    tell(summary(schema.changeable, schema.assumed))
    if schema.assumed:
        tell("--changeable frees a column. The other options go in a file for --constraints.")
    labelled = table[outcome.values.notna()[table.index]]
    trained = train_default_model(labelled, good[labelled.index])
    tell(trained.description)

    table = table.sort_index()
    parts = (table.iloc[start : start + ROWS_AT_ONCE] for start in range(0, len(table), ROWS_AT_ONCE))
    chances = np.concatenate([trained.model.predict_proba(part)[:, 1] for part in parts])
    rejected = np.flatnonzero(chances <= threshold)
    people = table.iloc[rejected[:limit]]
    tell(f"It rejects {len(rejected):,} people; looking for advice for {len(people):,}.")
    if len(rejected) < (~good[labelled.index]).sum() / 4:
        tell(
            f"It rejects those with a chance of at most {threshold:g}, and so few of those whose outcome was bad. "
            f"For more, raise that to about the share of good outcomes: --threshold {chances.mean():.3g}"
        )
    advice = advise(trained.model, people, schema, threshold=threshold)
    tell(f"Found advice for {(advice.status == 'found').sum():,}. It changes the model's decision, and may not help.")
    return _output(source, people, rejected[:limit] + 1, advice)


def _why_unfit(values: pd.Series, outcome: pd.Series, good: pd.Series) -> str:
    """Why a model should not learn from this column, if so."""
    counts = values.value_counts(dropna=False)
    if len(counts) == 1:
        return "has one value"
    if (others := len(values) - counts.max()) < min(FEW_ROWS, len(values) / 200):
        return f"has one value in all but {others} rows, too few to learn from"
    known = outcome.notna()
    repeats = len(counts) <= outcome.nunique() and good[known].groupby(values[known], dropna=False).nunique().max() == 1
    return "only repeats the outcome" * int(repeats and len(values) >= FEW_ROWS)


def _tell_reading(source: UserTable, good: pd.Series, frozen: list[str], unfit: dict[str, str], tell: Tell) -> None:
    tell(f"Read {len(good):,} rows from {source.form}.")
    if source.skipped:
        tell(f"Skipped as a note, units, a total or the header again: row {some(source.skipped, 10)}.")
    for name, reading in source.columns.items():
        role = f"; the target, {good.sum():,} favourable" if name == source.target else "; frozen" * (name in frozen)
        tell(f"  {name!r}: {reading.description}{role}")
    left_out = [f"{name!r} {why}, and is not used. Confirm that with --ignore." for name, why in unfit.items()]
    for doubt in source.doubts + left_out:
        tell(f"WARNING: {doubt}")


def _output(source: UserTable, people: pd.DataFrame, places: np.ndarray, advice: Advice) -> pd.DataFrame:
    """In the file's own order of columns, and its own spelling of labels."""
    columns, features = source.columns, [name for name in source.columns if name in people]
    spellings = {name: columns[name].spellings for name in features if columns[name].spellings}
    labels = dict.fromkeys(spellings, "str")
    before, after = (each[features].astype(labels).replace(spellings) for each in (people, advice.targets))
    ours = {"row": places, "status": advice.status, "cost": advice.cost.round(4)}
    ours |= {"changes": changes_in_words(before, after), "reason": advice.reason}
    row, *verdict = pd.DataFrame({unused(name, columns): each for name, each in ours.items()}, people.index).items()
    identifiers = {name: each.values[people.index] for name, each in columns.items() if each.kind == "identifier"}
    after = after.where(advice.status == "found", axis=0)
    return pd.DataFrame({row[0]: row[1], **identifiers, **dict(verdict), **after})
