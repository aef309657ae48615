"""The portmanteau tests that a series is not correlated with its past."""

import numpy as np

from rlike.arrays import quiet
from rlike.errors import RlikeError, as_count, match_arg
from rlike.numerics.threads import inner
from rlike.stats.htest import HTest, chi_squared_findings
from rlike.stats.samples import name_of, read_sample


def Box_test(x: object, lag: int = 1, type: str = "Box-Pierce", fitdf: int = 0) -> HTest:
    """R's `Box.test`: whether the first `lag` autocorrelations of a series are all zero.

    Parameters
    ----------
    x
        The series, such as a fit's residuals. A missing value keeps its place.
    lag
        The number of autocorrelations r_k.
    type
        "Box-Pierce" is n sum(r_k^2), and "Ljung-Box" is n (n + 2) sum(r_k^2 / (n - k)).
    fitdf
        The degrees of freedom to take off, for the residuals of an ARMA model.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp + qsec", data=data("mtcars"))
    >>> rprint(Box_test(resid(fit), lag=3, type="Ljung-Box").p_value, digits=4)
    [1] 0.3278
    """
    type = match_arg(type, ("Box-Pierce", "Ljung-Box"), "type")
    lag, fitdf, series = as_count(lag, "lag", 1), as_count(fitdf, "fitdf"), read_sample(x, "x")
    if len(series) != getattr(x, "shape", series.shape)[0]:
        raise RlikeError("x is not a vector or univariate time series")
    known = ~np.isnan(series)
    n, lags = np.count_nonzero(known), np.arange(lag + 1)
    if not fitdf < lag < n:
        raise RlikeError(f"'lag' must be more than 'fitdf' and less than the {n} values of 'x'")
    with quiet():
        centred = np.where(known, series - series[known].sum() / n, 0)
        covariances = np.array([inner(centred[k:], centred[: len(series) - k]) for k in lags])
        if n < len(series):
            pairs = [np.count_nonzero(known[k:] & known[: len(series) - k]) for k in lags]
            covariances /= np.add(pairs, lags)
        squares = np.minimum((covariances[1:] / covariances[0]) ** 2, 1)
    if type == "Box-Pierce":
        method, statistic = "Box-Pierce test", n * squares.sum()
    else:
        method, statistic = "Box-Ljung test", n * (n + 2) * np.sum(squares / (n - lags[1:]))
    return HTest(chi_squared_findings(method, name_of(x, "x"), "X-squared", statistic, lag - fitdf))
