import runpy

import numpy as np
import pandas as pd
import pytest

import recourse_lib as rl

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame({"a": RNG.integers(0, 400, 300), "b": RNG.integers(0, 400, 300), "c": RNG.integers(0, 400, 300)})


def test_the_model_sees_few_rows_twice():
    seen = []

    def model(rows):
        seen.append(rows.to_numpy())
        return (rows.sum(axis=1) / 1200).to_numpy()

    advice = rl.advise(model, {"a": 100, "b": 120, "c": 90}, rl.Schema.infer(TABLE))
    rows = np.vstack(seen)
    assert advice.targets.sum(axis=1).item() == 601 and len(np.unique(rows, axis=0)) > 0.85 * len(rows)


def test_compiled_costs_are_the_plain_sums():
    table = TABLE.assign(kind=RNG.choice(["x", "y", "z"], 300))
    schema = rl.Schema.infer(pd.get_dummies(table, dtype=int), one_hot=[["kind_x", "kind_y", "kind_z"]])
    rows = schema.numbers(pd.get_dummies(table, dtype=int))
    lattice, moved = schema.lattice(rows[0]), table != table.iloc[0]
    expected = np.abs(rows - rows[0])[:, :3] @ lattice.price[:3] + moved["kind"] * lattice.price[3]
    assert lattice.cost(rows) == pytest.approx(expected) and (lattice.changes(rows) == moved.sum(axis=1)).all()


def test_a_compiled_loop_is_not_taken_from_the_cache_once_a_loop_that_it_imports_has_changed(tmp_path):
    header = "from recourse_lib.base.compiled import compiled\n"
    (tmp_path / "outer.py").write_text(f"{header}@compiled\ndef outer(): return inner()\n")

    def name_with(body):
        (tmp_path / "inner.py").write_text(f"{header}@compiled\ndef inner(): return {body}\n")
        given = {"inner": runpy.run_path(tmp_path / "inner.py", run_name="inner")["inner"]}
        return runpy.run_path(tmp_path / "outer.py", given, "outer")["outer"].py_func.__qualname__

    assert name_with("1") == name_with("1") != name_with("2")
