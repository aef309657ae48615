"""Functions that take whole vectors at once. The expected values are R's."""

import numpy as np

from rlike.base import identical, sprintf, tolower, toupper


def test_identical_takes_both_zeros_for_one_and_tells_the_last_digit():
    assert identical([0.0, np.nan, 1.0], [-0.0, -np.nan, 1.0])
    assert not identical([0.0, np.nan, 1.0], [0.0, np.nan, 1 + 2**-52])


def test_sprintf_recycles_its_formats_and_its_widths():
    found = sprintf(["%*.0f|", "%*.1f%%"], [4, -5, 3, 0], [1, 2, 3, 4])
    assert list(found) == ["   1|", "2.0  %", "  3|", "4.0%"]


def test_case_changes_each_letter_alone():
    assert list(toupper(["straße", "plain"])) == ["STRAßE", "PLAIN"]
    assert list(tolower(["ΟΔΟΣ", "PLAIN"])) == ["οδοσ", "plain"]
