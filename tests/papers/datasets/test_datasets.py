import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl


@pytest.mark.parametrize(
    ("name", "sizes", "free", "means"),
    [
        ("adult", (36_624, 12_208, 13), 4, {"age": 38.6474, "income": 0.2393}),
        ("compas", (4_629, 1_543, 7), 3, {"priors_count": 3.2464, "score": 0.8146}),
        ("credit", (86_645, 28_882, 10), 8, {"age": 51.2553, "SeriousDlqin2yrs": 0.9321}),
    ],
)
def test_a_table_has_the_benchmarks_rows(name, sizes, free, means):
    data = rl.load_dataset(name)
    table = pd.concat([data.train, data.test])
    assert (len(data.train), len(data.test), len(data.schema.names)) == sizes
    assert table.index.is_unique and data.schema.is_free.sum() == free
    assert table[list(means)].mean().round(4).to_dict() == means
    encoded = data.schema.encode(table)
    assert (encoded.min(axis=0) == 0).all() and (encoded.max(axis=0) == 1).all()
    pd.testing.assert_frame_equal(
        data.schema.decode(encoded).set_axis(table.index),
        table[data.schema.names],
        check_dtype=False,
        check_exact=False,
    )


def test_adult_codes_its_categories_as_the_benchmark_does():
    data = rl.load_dataset("adult")
    ones = [column.levels[1] for column in data.schema.columns if column.levels]
    assert ones == ["Non-Married", "US", "Other", "White", "Non-Husband", "Male", "Private"]
    table = pd.concat([data.train, data.test])
    shares = [np.mean(table["workclass"] == "Private"), np.mean(table["occupation"] == "Managerial-Specialist")]
    assert np.round(shares, 3).tolist() == [0.738, 0.454]
