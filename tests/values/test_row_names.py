import numpy as np
import pandas as pd
import pytest

from rlike.base import R
from rlike.values.naming import make_unique
from rlike.values.row_names import distinct_row_names


@pytest.mark.parametrize("first", [-5, 0, 1, 16_370, 10**9])
@pytest.mark.parametrize("count", [2, 30, 400])
def test_repeated_numbers_are_named_as_their_text_would_be(first, count):
    labels, random = pd.RangeIndex(first, first + 20), np.random.default_rng(count)
    for _ in range(5):
        rows = np.append(random.integers(0, 20, count), [7, 7])
        expected = make_unique([str(label) for label in labels[rows]])
        assert distinct_row_names(labels[rows], rows, labels).tolist() == expected


def test_a_missing_row_leaves_times_in_their_zone():
    # In R, format(d[c(1, NA), "t"], usetz = TRUE) is "2020-01-01 CET" and NA.
    d = pd.DataFrame({"t": pd.date_range("2020", periods=2, tz="Europe/Paris"), "x": [1, 2]})
    first, missing = R(d)[[1, 9], :].t
    assert first.strftime("%F %H %Z") == "2020-01-01 00 CET"
    assert missing is pd.NaT
