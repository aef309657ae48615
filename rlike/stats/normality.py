"""Tests that a sample is normal, besides Shapiro and Wilk's."""

import math

import numpy as np
from scipy.special import log_ndtr

from rlike.errors import RlikeError
from rlike.printing.htest import Findings
from rlike.stats.htest import HTest, chi_squared_findings
from rlike.stats.moments import kurtosis, skewness
from rlike.stats.samples import name_of, numeric_sample, present

#: D'Agostino and Stephens (1986), table 4.9: below each bound, a quadratic in the modified
#: statistic that is the logarithm of the lower tail for the first two, and of the upper after.
_TAILS = (
    (0.2, (-223.73, 101.14, -13.436)),
    (0.34, (-59.938, 42.796, -8.318)),
    (0.6, (-1.38, -4.279, 0.9177)),
    (10, (0.0186, -5.709, 1.2937)),
)
_SMALLEST_P_VALUE = 3.7e-24


def ad_test(x: object) -> HTest:
    """R's `ad.test` (package nortest): the Anderson-Darling test of normality.

    The p-value is the approximation of D'Agostino and Stephens (1986).

    Parameters
    ----------
    x : numbers
        At least 8 that are not missing.

    Returns
    -------
    HTest
        With `statistic` and `p_value`.

    Examples
    --------
    >>> rprint(ad_test(data("cars").dist).p_value)
    [1] 0.05021288
    """
    sample = np.sort(present(numeric_sample(x)))
    if (n := len(sample)) < 8 or not 0 < np.ptp(sample) < math.inf:
        raise RlikeError("sample size must be greater than 7, of finite values that differ")
    z = (sample - sample.mean()) / sample.std(ddof=1)
    statistic = -n - float(np.arange(1, 2 * n, 2) @ (log_ndtr(z) + log_ndtr(-z[::-1]))) / n
    p_value = _p_value(statistic * (1 + 0.75 / n + 2.25 / n**2))
    title = "Anderson-Darling normality test"
    return HTest(Findings(title, name_of(x, "x"), p_value, {"A": statistic}))


def _p_value(modified: float) -> float:
    for place, (bound, quadratic) in enumerate(_TAILS):
        if modified < bound:
            tail = math.exp(np.polyval(quadratic, modified))
            return 1 - tail if place < 2 else tail
    return _SMALLEST_P_VALUE


def jarque_bera_test(x: object) -> HTest:
    """R's `jarque.bera.test` (package tseries): normality, by skewness S and excess kurtosis K.

    The statistic n (S^2 / 6 + K^2 / 24) is chi-squared on 2 degrees of freedom.

    Parameters
    ----------
    x : numbers
        None may be missing.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> rprint(jarque_bera_test(data("cars").dist).p_value)
    [1] 0.07314987
    """
    sample = numeric_sample(x)
    if np.isnan(sample).any():
        raise RlikeError("NAs in x")
    statistic = len(sample) * (
        skewness(sample, type=1) ** 2 / 6 + kurtosis(sample, type=1) ** 2 / 24
    )
    title = "Jarque Bera Test"
    return HTest(chi_squared_findings(title, name_of(x, "x"), "X-squared", statistic, 2))
