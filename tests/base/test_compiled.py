import subprocess
import sys

import numpy as np
import pytest

from recourse_lib.base.compiled import distinct, hash_rows


@pytest.mark.parametrize("count", [0, 1, 2, 1000])
def test_distinct_rows_are_those_that_numpy_finds(count):
    rows = np.random.default_rng(count).integers(-4, 4, (count, 3))
    first, inverse = distinct(hash_rows(rows))
    assert np.array_equal(first, np.sort(np.unique(rows, axis=0, return_index=True)[1]))
    assert np.array_equal(rows[first][inverse], rows)


def test_an_edit_to_an_imported_constant_reaches_the_machine_code(tmp_path):
    (tmp_path / "loop.py").write_text(
        "from recourse_lib.base.compiled import compiled\nfrom settings import LIMIT\n"
        "@compiled\ndef limit():\n    return LIMIT\nprint(limit())"
    )
    for value in ("5", "6"):
        (tmp_path / "settings.py").write_text(f"LIMIT = {value}")
        assert subprocess.check_output([sys.executable, "-B", tmp_path / "loop.py"], text=True).strip() == value
