"""Adult with all its levels, and Give Me Some Credit, as PEAR's authors prepare them. See docs/data.md."""

from pathlib import Path

import pandas as pd
from sklearn.model_selection import train_test_split

from recourse_lib.base import check_name

TARGETS = {"adult": "income", "credit": "SeriousDlqin2yrs"}
SPLIT_SEED = 2023


def load_pear_table(name: str) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series, pd.Series]:
    """The features of the training and of the test rows, then the labels of each, where 1 is favourable."""
    target = TARGETS[check_name("table of PEAR", name, TARGETS)]
    table = pd.read_csv(Path(__file__).parent / "tables" / f"pear_{name}.csv.gz")
    table = table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category"))
    if name == "adult":  # an action may set it, though no complete row has it
        table["workclass"] = table["workclass"].cat.add_categories("Never-worked")
    return tuple(train_test_split(table.drop(columns=target), table[target], test_size=0.2, random_state=SPLIT_SEED))
