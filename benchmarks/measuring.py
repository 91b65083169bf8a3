"""Timing a piece of work, weighing it, and printing the rows."""

import time
import tracemalloc
from collections.abc import Callable

import pandas as pd


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def peak_megabytes(work: Callable[[], object]) -> float:
    """Measured in a run of its own, since tracing slows it."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def show(title: str, rows: list[dict[str, object]]) -> None:
    print(
        title,
        pd.DataFrame(rows).to_string(index=False, float_format="{:,.2f}".format),
        sep="\n",
        end="\n\n",
        flush=True,
    )
