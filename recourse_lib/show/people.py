"""People for a worked example: from an SCM, or from a reader's table."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from recourse_lib.causal import SCM
from recourse_lib.constraints import in_pandas
from recourse_lib.core import check_name
from recourse_lib.show.editing import require
from recourse_lib.show.sentences import listed

DRAWS, FEWEST = 5000, 10


def person_with(scm: SCM, given: Mapping[str, float], seed: int) -> dict[str, float]:
    """Someone with a bad outcome and these values. The other features come from the SCM, so such a person can exist."""
    do = np.full((DRAWS, len(scm.features)), np.nan)
    for name, value in given.items():
        do[:, scm.features.index(check_name("feature", name, scm.features))] = value
    values = scm.simulate(scm.draw_noise(DRAWS, seed), do)
    bad = scm.matrix(values)[values[scm.target] == 0]
    require(len(bad), f"With these values hardly anyone has {scm.target} = 0, so no advice is needed. Try lower ones.")
    return dict(zip(scm.features, bad[0].tolist(), strict=True))


def split_outcome(table: pd.DataFrame, outcome: str, favourable: object) -> tuple[pd.DataFrame, pd.Series]:
    """The features, and whether each outcome is the favourable one. Rows with no outcome are left out."""
    require(
        isinstance(table := in_pandas(table), pd.DataFrame), f"table must be a DataFrame, not a {type(table).__name__}."
    )
    require(pd.api.types.is_scalar(favourable), f"FAVOURABLE must be one value of the outcome, not {favourable!r}.")
    known = table.dropna(subset=check_name("outcome column", outcome, table.columns))
    good, values = known[outcome] == favourable, listed(map(repr, known[outcome].unique()[:6].tolist()))
    require(good.any(), f"No row has {favourable!r} in {outcome}. Its values begin with {values}.")
    require(min(good.sum(), (~good).sum()) >= FEWEST, f"A model needs {FEWEST} rows or more of each outcome.")
    features = known.drop(columns=outcome)
    for name, column in features.items():
        cells = pd.DataFrame({"value": column.array, "good": good.array}).drop_duplicates()
        reveals = column.nunique() <= known[outcome].nunique() and cells["value"].is_unique
        require(
            not reveals, f"The column {name} only repeats the outcome. Drop it, or the advice would be to change it."
        )
    return features, good
