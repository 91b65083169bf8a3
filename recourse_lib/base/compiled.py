"""Loops that Numba compiles, once for each machine.

They keep to plain arithmetic in a fixed order, so a row's result depends on neither its batch nor the processor.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

import numba
import numpy as np
from numba.extending import is_jitted

from recourse_lib.base.arrays import Ints

inlined = numba.njit(inline="always")  # a small step of a compiled loop


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    # Numba bakes imported constants and loops in, but its cache sees only the function's own file and its name.
    # So they become part of the name.
    names = function.__globals__
    numbers = {name: x for name, x in names.items() if name.isupper() and isinstance(x, int | float)}
    imported = [x.py_func for x in names.values() if is_jitted(x) and x.__module__ != function.__module__]
    loops = [(each.__qualname__, crc32(Path(each.__code__.co_filename).read_bytes())) for each in imported]
    function.__qualname__ += f"_{crc32(repr([numbers, *loops]).encode()):x}"
    try:
        return numba.njit(function, cache=True, error_model="numpy", **options)
    except RuntimeError:  # no folder can be written, so each process compiles for itself
        return numba.njit(function, error_model="numpy", **options)


def in_place(function: Callable[..., Any]) -> Any:
    """Compiled, for an inner step that makes no array. Counting references would take most of its time."""
    return compiled(function, _nrt=False)


def hash_rows(rows: Ints) -> Ints:
    """One well-mixed 64-bit key per row of an integer matrix."""
    return _hash_rows(np.ascontiguousarray(rows, dtype=np.int64))


@compiled
def _hash_rows(rows: Ints) -> Ints:
    keys = np.empty(len(rows), dtype=np.int64)
    for row in range(len(rows)):
        key = np.uint64(0)
        for column in range(rows.shape[1]):
            key = (key + np.uint64(rows[row, column]) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
            key = (key ^ key >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
            key ^= key >> np.uint64(32)
        keys[row] = key
    return keys


@compiled
def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """As `np.unique`'s index and inverse, but in order of appearance and with no sorting. Keys must be well mixed."""
    size = 2
    while size < 2 * len(keys):
        size *= 2
    table, first, inverse, count = np.full(size, -1, dtype=np.int32), np.empty_like(keys), np.empty_like(keys), 0
    for at, key in enumerate(keys):
        slot = (key + (key >> 48) * 40503) & size - 1
        while table[slot] >= 0 and keys[first[table[slot]]] != key:
            slot = (slot + 1) & size - 1
        if table[slot] < 0:
            table[slot], first[count], count = count, at, count + 1
        inverse[at] = table[slot]
    return first[:count], inverse
