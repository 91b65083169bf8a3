"""One order for a table's rows and labels, whatever their order and spelling in the file."""

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object


def arranged(table: pd.DataFrame, good: pd.Series) -> pd.DataFrame:
    """With each column of text as a category. Its labels are ranked by the rows that have them, and not by letters."""
    texts = [name for name, values in table.items() if values.dtype != "category" and values.dtype.kind == "O"]
    # Each row's labels count by how common they are, which no spelling changes.
    counts = {name: table[name].map(table[name].value_counts()) for name in texts}
    marks = hash_pandas_object(pd.concat([_coded(table.assign(**counts)), good], axis=1), index=False)
    table = table.copy(deep=False)
    for name in texts:
        labels = marks.groupby(table[name]).sum().sort_values(kind="stable").index
        table[name] = pd.Categorical(table[name], labels)
    return table.iloc[np.lexsort((good, hash_pandas_object(_coded(table), index=False)))]


def _coded(table: pd.DataFrame) -> pd.DataFrame:
    return table.apply(lambda values: values.cat.codes if values.dtype == "category" else values)
