import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_1samp

from recourse_lib.lab import Check, Interval, Verdict, intervals


def test_the_interval_is_students():
    differences = pd.Series([0.3, 0.1, 0.4, 0.25])
    interval, expected = Interval.of(differences), ttest_1samp(differences, 0).confidence_interval()
    assert (interval.mean - interval.half_width, interval.mean + interval.half_width) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("differences", "direction"),
    [
        ([1, 1.1, 0.9], "supported"),
        ([-1, -1.1, -0.9], "contradicted"),
        ([1, -0.5, 2], "inconclusive"),
        ([1], "inconclusive"),
        ([1, 1.1, 0.9, np.nan], "inconclusive"),
    ],
)
def test_directions(differences, direction):
    assert Interval.of(pd.Series(differences)).direction == direction


def test_only_repeats_count_as_independent():
    index = pd.MultiIndex.from_product([["p"], [1, 2], ["a", "b"]], names=["protocol", "seed", "scm"])
    assert intervals(pd.Series([0, 2, 1, 3], index), "protocol")["p"] == Interval.of(pd.Series([1, 2]))


def test_numbers_are_close_only_if_every_check_is_met():
    def numbers(*checks, assess=True):
        return Verdict("claim", "measure", None, {}, list(checks), assess).numbers

    assert numbers(Check("error", 0.01, 0.05), Check("share", 0.9, 0.85, at_least=True)) == "close"
    assert numbers(Check("error", 0.01, 0.05), Check("share", 0.8, 0.85, at_least=True)) == "different"
    assert numbers(Check("error", np.nan, 0.05)) == "different"
    assert numbers() == "none published"
    assert numbers(Check("error", 0.01, 0.05), assess=False) == "not assessed"
