"""Durbin-Watson statistics at several lags, with p-values by the bootstrap."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, as_count, match_arg
from rlike.models.fields import Abbreviable
from rlike.models.fit import Model, needs
from rlike.models.protocols import LeastSquares
from rlike.numerics.random import integers
from rlike.numerics.random.standard import normals
from rlike.numerics.random.stream import LOCK, current_stream
from rlike.printing.layout import matrix
from rlike.printing.numbers import format_numbers
from rlike.printing.printable import Printable
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import read_alternative, warn_of_r
from rlike.stats.samples import read_sample
from rlike.values.array import RArray

_CLAIMS = {"two.sided": " != ", "positive": " > ", "negative": " < "}
#: About the most numbers that one batch of resamples may hold.
_BATCH_CELLS = 2**17


@dataclass(frozen=True, repr=False, eq=False)
class DurbinWatsonTest(Printable, Abbreviable):
    """The result of `durbinWatsonTest`: an autocorrelation, statistic and p-value for each lag."""

    _FIELDS = ("r", "dw", "p", "alternative")

    r: RArray
    dw: RArray
    p: RArray | None
    alternative: str

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        n_lags = len(self.r)
        columns: dict[str, Any] = {"lag": range(1, n_lags + 1), "Autocorrelation": self.r}
        columns |= {"D-W Statistic": self.dw} | ({} if self.p is None else {"p-value": self.p})
        cells = [format_numbers(column, digits) for column in columns.values()]
        claim = "" if self.p is None else _CLAIMS[self.alternative]
        return [
            *matrix([""] * n_lags, columns, cells),
            f" Alternative hypothesis: rho{'[lag]' * (n_lags > 1)}{claim}0",
        ]


def durbinWatsonTest(
    model: object,
    max_lag: int = 1,
    simulate: bool = True,
    reps: int = 1000,
    method: str = "resample",
    alternative: str = "two.sided",
) -> Any:
    """car's `durbinWatsonTest`: test the residuals for correlation at each lag, by the bootstrap.

    At lag k the statistic is sum((e[t] - e[t - k])^2) / sum(e^2), of the weighted residuals.
    After `set_seed`, the resamples are R's.

    Parameters
    ----------
    model
        A fit, or residuals, for which only the statistics are given.
    max_lag
        The last lag.
    simulate, reps
        Whether to find p-values, and from how many resamples.
    method
        "resample" the residuals, or draw "normal" errors.
    alternative
        "two.sided", or for one lag "positive" or "negative".

    Returns
    -------
    DurbinWatsonTest
        With the autocorrelations `r`, the statistics `dw`, and `p`.

    Examples
    --------
    >>> set_seed(5)
    >>> durbinWatsonTest(lm("mpg ~ wt + hp + qsec", data=data("mtcars")))
     lag Autocorrelation D-W Statistic p-value
       1       0.2742427      1.422421   0.056
     Alternative hypothesis: rho != 0
    """
    max_lag, reps = as_count(max_lag, "max.lag", 1), as_count(reps, "reps", 1)
    is_normal = match_arg(method, ("resample", "normal"), "method") == "normal"
    alternative = read_alternative(alternative, tuple(_CLAIMS))
    alternative = alternative if max_lag == 1 else "two.sided"
    with quiet():
        if not isinstance(model, Model):
            return RArray(_statistics(_checked(read_sample(model, "model"), max_lag), max_lag))
        fit = needs(model, LeastSquares, "durbinWatsonTest")
        weighted = fit.rows.residuals("pearson" if fit.is_linear else fit.default_residuals)
        residuals = _checked(fit.rows.of_active(weighted), max_lag)
        lagged = [residuals[k:].dot(residuals[:-k]) for k in range(1, max_lag + 1)]
        statistics, p = _statistics(residuals, max_lag), None
        if simulate:
            below = _share_below(fit, residuals, statistics, reps, is_normal)
            sides = {"positive": below, "negative": 1 - below}
            p = RArray(sides.get(alternative, 2 * np.minimum(below, 1 - below)))
        _warn_if_r_differs(fit, statistics, simulate)
        r = np.divide(lagged, residuals.dot(residuals))
    return DurbinWatsonTest(RArray(r), RArray(statistics), p, alternative)


def _checked(residuals: Floats, max_lag: int) -> Floats:
    if np.isnan(residuals).any():
        raise RlikeError("residuals include missing values")
    if max_lag >= len(residuals):
        raise RlikeError(f"'max_lag' must be less than the {len(residuals)} residuals")
    return residuals


def _statistics(residuals: Floats, max_lag: int) -> Floats:
    """Each lag's statistic, for a series or for each row of a matrix."""
    steps = (residuals[..., k:] - residuals[..., :-k] for k in range(1, max_lag + 1))
    *squares, total = (np.einsum("...i,...i->...", x, x) for x in (*steps, residuals))
    statistics: Floats = (np.array(squares) / total).T
    return statistics


def _share_below(
    fit: LeastSquares, residuals: Floats, statistics: Floats, reps: int, is_normal: bool
) -> Floats:
    """How often the residuals of independent errors give a smaller statistic."""
    n, q = len(residuals), Regression.of_fit(fit).orthonormal()
    below, size = np.zeros(len(statistics)), math.ceil(_BATCH_CELLS / n)
    with LOCK:
        for start in range(0, reps, size):
            count, stream = min(size, reps - start) * n, current_stream()
            if is_normal:
                errors = normals(stream, count).reshape(-1, n)
            else:
                errors = residuals[integers.with_replacement(stream, n, count)].reshape(-1, n)
            errors -= (errors @ q.T) @ q
            below += (_statistics(errors, len(statistics)) < statistics).sum(axis=0)
    return np.where(np.isnan(statistics), np.nan, below / reps)


def _warn_if_r_differs(fit: LeastSquares, statistics: Floats, simulate: bool) -> None:
    weights, is_linear = fit.frame.weights, fit.is_linear
    if is_linear and weights is not None and np.ptp(weights):
        in_r = format_numbers(_statistics(fit.rows.working_residuals, len(statistics)))
        warn_of_r(f"D-W Statistic = {', '.join(in_r)}", "ignores the weights")
    elif simulate and not (is_linear and fit.frame.offset is None):
        left_in = "offset" if is_linear else "curve of the link"
        warn_of_r("another p-value", f"leaves the {left_in} in the resampled residuals")
