"""The numbers of `acf` and `pacf`. The functions themselves draw, so they are in `graphics`."""

import math
from dataclasses import dataclass

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, as_count, match_arg
from rlike.numerics.threads import inner
from rlike.printing.layout import named_vector
from rlike.printing.numbers import format_numbers, round_all
from rlike.printing.printable import Printable
from rlike.values.array import RArray

_HEADINGS = {
    "correlation": "Autocorrelations",
    "covariance": "Autocovariances",
    "partial": "Partial autocorrelations",
}


@dataclass(frozen=True, eq=False, repr=False)
class Autocorrelations(Printable):
    """What R's `acf` returns."""

    acf: RArray
    type: str
    n_used: int
    lag: RArray
    series: str

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits, values = 3 if digits is None else digits, np.asarray(self.acf).ravel()
        cells = format_numbers(
            values if self.type == "covariance" else round_all(values, digits), digits
        )
        lags = np.asarray(self.lag).ravel().astype(int).tolist()
        heading = f"{_HEADINGS[self.type]} of series ‘{self.series}’, by lag"
        return ["", heading, "", *named_vector(lags, cells)]


def autocorrelations(
    x: Floats, series: str, lag_max: int | None, type: str, demean: bool = True
) -> Autocorrelations:
    """The correlations, covariances or partial correlations of a series with its own past."""
    type, n = match_arg(type, tuple(_HEADINGS), "type"), len(x)
    if np.isnan(x).any():
        raise RlikeError(f"missing values in object: '{series}' must be a complete series")
    first = int(type == "partial")
    last = int(10 * math.log10(max(n, 1))) if lag_max is None else as_count(lag_max, "lag_max")
    if (last := min(last, n - 1)) < first:
        raise RlikeError(f"'lag.max' must be at least {first}, and '{series}' longer than that")
    with quiet():
        x = x - x.mean() if demean or type == "partial" else x
        values = np.array([inner(x[: n - lag], x[lag:]) for lag in range(last + 1)]) / n
        if type != "covariance":
            values = (values / values[0]).clip(-1, 1)
        if type == "partial":
            values = _partial(values)
    lags = np.arange(first, last + 1.0)
    return Autocorrelations(
        RArray(values[:, None, None]), type, n, RArray(lags[:, None, None]), series
    )


def _partial(r: Floats) -> Floats:
    """The last coefficient of each autoregression, by the Durbin-Levinson recursion."""
    coefficients, partial = np.empty(0), []
    for k in range(1, len(r)):
        last = (r[k] - coefficients @ r[k - 1 : 0 : -1]) / (1 - coefficients @ r[1:k])
        coefficients = np.append(coefficients - last * coefficients[::-1], last)
        partial.append(last)
    return np.array(partial)
