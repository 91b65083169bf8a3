import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl


@pytest.mark.parametrize("seed", range(5))
def test_snapping_gives_allowed_values_and_snapping_again_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"up": rng.integers(0, 9, 50), "down": rng.random(50), "any": rng.integers(0, 9, 50)})
    schema = rl.Schema.infer(table, increase_only="up", decrease_only="down", ranges={"any": (2.5, 6)})
    own = rng.uniform(0, [9, 1, 9])
    lattice = schema.lattice(own)
    rows = lattice.snap(own + rng.normal(size=(500, 3)) * 10 ** rng.uniform(-4, 1, (500, 3)))
    assert np.array_equal(lattice.snap(rows), rows) and (rows[:, 0] >= own[0]).all() and (rows[:, 1] <= own[1]).all()
    assert all(set(rows[:, j]) <= set(lattice.values(j)) for j in range(3))
    assert set(lattice.values(2)) == {own[2], 3, 4, 5, 6} and lattice.alternatives[2] == 4
