"""Long input takes another route to the same order."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from rlike.numerics.order import stable_order


@pytest.mark.parametrize("n_keys", [1, 2, 3])
def test_ties_and_gaps_keep_their_places(n_keys):
    values = [np.nan, -np.inf, -0.0, 0.0, 1.5, np.inf]
    keys = np.random.default_rng(n_keys).choice(values, (n_keys, 3000))
    assert_array_equal(stable_order(*keys), np.lexsort(keys[::-1]))


def test_a_key_may_be_all_gaps():
    assert_array_equal(stable_order(np.full(3000, np.nan)), np.arange(3000))
