"""The Shapiro-Wilk test that a sample is normal."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy import special

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.printing.htest import Findings
from rlike.stats.htest import HTest
from rlike.stats.samples import name_of, numeric_sample, present

SHAPIRO_MOST_ROWS = 5000

# Royston's (1992) polynomials, constant term first. These two, in 1/sqrt(n), correct the
# weights of the outermost pair of values and of the next pair.
_END_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)
# The bound, mean and log standard deviation of transformed W: in n up to 11, then in log(n).
_SMALL_BOUND = (-2.273, 0.459)
_SMALL_MEAN = (0.5440, -0.39978, 0.025054, -0.0006714)
_SMALL_LOG_SD = (1.3822, -0.77857, 0.062767, -0.0020322)
_LARGE_MEAN = (-1.5861, -0.31082, -0.083751, 0.0038915)
_LARGE_LOG_SD = (-0.4803, -0.082676, 0.0030302)


def shapiro_test(x: object) -> HTest:
    """R's `shapiro.test`: the Shapiro-Wilk test that a sample is from a normal law.

    The weights and the p-value are Royston's (1992) approximations.

    Parameters
    ----------
    x
        From 3 to 5,000 numbers. Missing values are left out.

    Returns
    -------
    HTest
        With `statistic` and `p_value`.

    Examples
    --------
    >>> fit = lm("dist ~ speed", data=data("cars"))
    >>> rprint(shapiro_test(resid(fit)).p_value, digits=4)
    [1] 0.02152
    """
    w, p_value = shapiro_wilk(numeric_sample(x))
    return HTest(Findings("Shapiro-Wilk normality test", name_of(x, "x"), p_value, {"W": w}))


def shapiro_wilk(sample: Floats) -> tuple[float, float]:
    """W and its p-value, by Royston's approximation."""
    n = len(ordered := np.sort(present(sample)))
    if not 3 <= n <= SHAPIRO_MOST_ROWS:
        raise RlikeError(f"sample size must be between 3 and {SHAPIRO_MOST_ROWS}, and is {n}")
    spread = float(ordered[-1]) - float(ordered[0])
    if spread == 0:
        raise RlikeError("all 'x' values are identical")
    if not math.isfinite(spread):
        return math.nan, math.nan
    ordered -= ordered[n // 2]
    ordered /= spread
    squares = float(ordered.dot(ordered)) - float(ordered.sum()) ** 2 / n
    w = min(float(ordered.dot(_weights(n))) ** 2 / squares, 1.0)
    return w, _p_value(w, n)


def _polynomial(coefficients: Sequence[float], x: float) -> float:
    value = 0.0
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return value


@lru_cache(maxsize=32)
def _weights(n: int) -> Floats:
    """The weight of each order statistic. Their squares sum to 1."""
    scores = -special.ndtri((np.arange(1, n // 2 + 1) - 0.375) / (n + 0.25))
    upper = scores / math.sqrt(2 * scores.dot(scores))
    if n > 3:
        ends = 2 if n > 5 else 1
        upper[:ends] += [_polynomial(c, n**-0.5) for c in _END_CORRECTIONS[:ends]]
        outer, inner = upper[:ends], upper[ends:]
        inner *= math.sqrt((0.5 - outer.dot(outer)) / inner.dot(inner))
    return np.concatenate([-upper, np.zeros(n % 2), upper[::-1]])


def _p_value(w: float, n: int) -> float:
    if w == 1:
        return 1.0
    if n == 3:
        return max(0.0, 6 / math.pi * math.asin(math.sqrt(w)) - 2)
    if n <= 11:
        z = -math.log(_polynomial(_SMALL_BOUND, n) - math.log1p(-w))
        mean, log_sd = _polynomial(_SMALL_MEAN, n), _polynomial(_SMALL_LOG_SD, n)
    else:
        z, size = math.log1p(-w), math.log(n)
        mean, log_sd = _polynomial(_LARGE_MEAN, size), _polynomial(_LARGE_LOG_SD, size)
    return math.erfc((z - mean) / math.exp(log_sd) / math.sqrt(2)) / 2
