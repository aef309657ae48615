"""How far each row lies from the fit and pulls on it, all from the one leverage pass."""

import sys
from collections.abc import Callable
from functools import cached_property
from typing import cast

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.errors import match_arg
from rlike.models.fields import FieldList
from rlike.models.fit import Fit, by_batch, needs
from rlike.models.labelled import Series
from rlike.models.protocols import LeastSquares, Scores
from rlike.numerics.threads import inner, rowwise
from rlike.values.array import RArray
from rlike.values.naming import as_names
from rlike.values.vectors import Layout


class Influence:
    """The deletion diagnostics as arrays over the rows of positive weight.

    Rows run along the last axis, so that several responses broadcast. Use inside `quiet()`.
    """

    def __init__(self, fit: Scores) -> None:
        self.fit = fit
        self.hat = fit.leverages

    def residuals(self, type: str = "deviance") -> Floats:
        """The weighted residuals."""
        return self.fit.rows.of_active(self.fit.rows.residuals(type)).T

    @cached_property
    def remainder(self) -> Floats:
        """1 - hat, and NaN at leverage one, where no deletion diagnostic is defined."""
        return _remainder(self.hat)

    @cached_property
    def scale(self) -> Floats:
        """What residuals are standardised by."""
        return np.asarray(self.fit.residual_scale)[..., None]

    @cached_property
    def sigma(self) -> Floats:
        """The residual standard error with each row left out."""
        residuals, df = self.residuals(), self.fit.df_residual
        total = np.asarray(self.fit.residual_squares("deviance"))[..., None]
        if not self.fit.rank:  # R leaves no row out of a model with nothing to estimate.
            return np.full_like(residuals, np.sqrt(total / df))

        def without_each(residuals: Floats, hat: Floats) -> tuple[Floats]:
            squares = total - np.where(hat == 1, 0, residuals**2 / (1 - hat))
            # Leaving out the one row that misses an exact fit leaves only rounding error.
            squares[np.abs(squares) < 4 * sys.float_info.epsilon * total] = 0
            return (np.abs(np.sqrt(squares / (df - 1))),)

        sigma: Floats = rowwise(without_each, residuals, self.hat)[0]
        return sigma

    def rstandard(self, type: str = "deviance") -> Floats:
        """Residuals over their standard errors."""
        scale = self.scale
        return _finite_by_row(
            lambda e, hat: e / (scale * np.sqrt(_remainder(hat))), self.residuals(type), self.hat
        )

    def rstudent(self) -> Floats:
        """Residuals over standard errors that leave the row out (Williams 1987 for a glm)."""
        residuals = self.residuals()
        if self.fit.is_linear:
            return _finite_by_row(
                lambda e, s, hat: e / (s * np.sqrt(_remainder(hat))),
                *(residuals, self.sigma, self.hat),
            )
        squares = residuals**2 + self.hat * self.residuals("pearson") ** 2 / self.remainder
        likelihood = np.copysign(np.sqrt(squares), residuals)
        is_known = needs(self.fit, LeastSquares, "rstudent").family.has_fixed_dispersion
        return _finite(likelihood if is_known else likelihood / self.sigma)

    def cooks_distance(self) -> Floats:
        """Cook's distance."""
        scale, rank = self.scale, self.fit.rank
        return _finite_by_row(
            lambda e, hat: (e / (scale * _remainder(hat))) ** 2 * hat / rank,
            *(self.residuals("pearson"), self.hat),
        )

    def dffits(self) -> Floats:
        """The scaled change in each row's fitted value when it is left out."""
        return _finite(self.residuals() * np.sqrt(self.hat) / (self.sigma * self.remainder))

    def covratio(self) -> Floats:
        """The factor by which leaving each row out changes the determinant of the covariance."""
        df, squares = self.fit.df_residual, self.residuals() ** 2
        studentised = squares / (self.sigma**2 * self.remainder)
        return 1 / (self.remainder * ((df - 1 + studentised) / df) ** self.fit.rank)

    def dfbeta(self) -> Floats:
        """The change in each coefficient (a row of the result) when each row is left out."""
        fit, solution = self.fit, self.fit.solution
        pull: Floats = np.where(self.hat < 1, self.residuals() / self.remainder, 0)
        if fit.active_weights is not None:
            pull *= np.sqrt(fit.active_weights)
        changes = fit.active_matrix.times(solution.basis @ solution.inverse.T, solution.shift).T
        if pull.ndim > 1:  # A matrix for each response.
            return changes * pull[:, None]
        changes *= pull
        return changes

    def dfbetas(self) -> Floats:
        """`dfbeta` in standard errors that leave the row out."""
        changes = self.dfbeta()
        changes /= self.sigma[..., None, :]
        changes /= self.fit.solution.unscaled_errors[:, None]
        return changes


def _remainder(hat: Floats) -> Floats:
    remainder = 1 - hat
    remainder[remainder == 0] = np.nan
    return remainder


def _finite_by_row(function: Callable[..., Floats], *columns: Floats) -> Floats:
    values: Floats = rowwise(lambda *pieces: (_finite(function(*pieces)),), *columns)[0]
    return values


def _finite(values: Floats) -> Floats:
    values[np.isinf(values)] = np.nan
    return values


def _of_each_row(measure: Callable[[Influence], Floats], model: Fit, least: type[Scores]) -> Series:
    fit = needs(model, least, measure.__name__, several_responses=True)
    with quiet():
        return fit.by_row(measure(Influence(fit)).T, active=True)


@by_batch
def hatvalues(model: Fit) -> Series:
    """R's `hatvalues`: the leverage of each row.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    Series
        The diagonal h of W^1/2 X (X'WX)^-1 X' W^1/2, for the rows of positive weight.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(hatvalues(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       0.04427691    0.04048669    0.06020097
    """
    fit = needs(model, Scores, "hatvalues", several_responses=True)
    return fit.by_row(fit.leverages, active=True, fill=0)


@by_batch
def rstandard(model: Fit, type: str | None = None) -> Series:
    """R's `rstandard`: the standardized residuals, e / (s * sqrt(1 - h)).

    Parameters
    ----------
    model : model
        The fit.
    type : str, optional
        For an lm "sd.1", or "predictive" for the leave-one-out errors e / (1 - h). For a glm
        "deviance" or "pearson".

    Returns
    -------
    Series
        A value for each row of positive weight, with a column for each of several responses.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(rstandard(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       -1.0145865    -0.6233275    -0.9847588
    """
    fit = needs(model, LeastSquares, "rstandard", several_responses=True)
    types = fit.standardised_types
    type = match_arg(str(type or types[0]).replace("_", "."), types, "type")
    with quiet():
        influence = Influence(fit)
        if type == "predictive":
            values: Floats = influence.residuals() / influence.remainder
        else:
            values = influence.rstandard("pearson" if type == "pearson" else "deviance")
    return fit.by_row(values.T, active=True)


@by_batch
def rstudent(model: Fit) -> Series:
    """R's `rstudent`: residuals scaled by the standard error that leaves their row out.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    Series
        A value for each row of positive weight, with a column for each of several responses.

    Notes
    -----
    For an lm this is e / (s(i) * sqrt(1 - h)). For a glm it is the approximation of Williams
    (1987).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(rstudent(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       -1.0151193    -0.6166309    -0.9842273
    """
    return _of_each_row(Influence.rstudent, model, Scores)


@by_batch
def cooks_distance(model: Fit) -> Series:
    """R's `cooks.distance`: how far the fit moves when each row is left out.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    Series
        A value for each row of positive weight, with a column for each of several responses.

    Notes
    -----
    The distance is (e / (1 - h))^2 * h / (p * s^2), for Pearson residuals e (Cook 1977).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(cooks_distance(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
      0.015896523   0.005464779   0.020706514
    """
    return _of_each_row(Influence.cooks_distance, model, LeastSquares)


class cooks:
    """Lets `cooks_distance(fit)` be spelled as in R: `cooks.distance(fit)`."""

    distance = staticmethod(cooks_distance)


@by_batch
def dffits(model: Fit) -> Series:
    """R's `dffits`: the scaled change in each fitted value when its row is left out.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    Series
        A value for each row of positive weight, with a column for each of several responses.

    Notes
    -----
    It is e * sqrt(h) / (s(i) * (1 - h)) (Belsley, Kuh and Welsch 1980).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(dffits(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       -0.2184941    -0.1266648    -0.2491034
    """
    return _of_each_row(Influence.dffits, model, LeastSquares)


@by_batch
def covratio(model: Fit) -> Series:
    """R's `covratio`: each row's effect on the precision of the estimates.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    Series
        For each row, the determinant of the covariance matrix without it over that with it
        (Belsley, Kuh and Welsch 1980).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(covratio(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
         1.043037      1.111975      1.067510
    """
    return _of_each_row(Influence.covratio, model, LeastSquares)


@by_batch
def dfbeta(model: Fit) -> pd.DataFrame:
    """R's `dfbeta`: the change in each coefficient when each row is left out.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    DataFrame
        b - b(i), with a row for each row and a column for each coefficient that is not aliased.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(dfbeta(fit)[:2])
                  (Intercept)            wt           hp
    Mazda RX4      -0.2578245  0.0404296927 0.0002975214
    Mazda RX4 Wag  -0.1120381 -0.0002600951 0.0004179162
    """
    fit = needs(model, LeastSquares, "dfbeta", several_responses=True)
    with quiet():
        return _by_coefficient(fit, Influence(fit).dfbeta())


@by_batch
def dfbetas(model: Fit) -> pd.DataFrame:
    """R's `dfbetas`: `dfbeta` in units of standard errors that leave the row out.

    Parameters
    ----------
    model : model
        The fit.

    Returns
    -------
    DataFrame
        A row for each row, and a column for each coefficient that is not aliased.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(dfbetas(fit)[:2])
                  (Intercept)            wt         hp
    Mazda RX4     -0.16134720  0.0639304305 0.03296647
    Mazda RX4 Wag -0.06932405 -0.0004066495 0.04578512
    """
    fit = needs(model, LeastSquares, "dfbetas", several_responses=True)
    with quiet():
        return _by_coefficient(fit, Influence(fit).dfbetas(), responses_first=True)


def _by_coefficient(
    fit: LeastSquares, changes: Floats, responses_first: bool = False
) -> pd.DataFrame:
    """A table, or for several responses an array. R's two functions order its axes differently."""
    if changes.ndim > 2:
        tables = np.stack([np.asarray(_by_coefficient(fit, each)) for each in changes], axis=2)
        names = [fit.kept_names, fit.response_names]
        if responses_first:
            tables, names = tables.swapaxes(1, 2), names[::-1]
        dimnames = tuple(map(as_names, (fit.row_labels(active=True), *names)))
        return cast("pd.DataFrame", RArray(tables).carrying(Layout(tables.shape, dimnames)))
    table: pd.DataFrame = fit.by_row(changes.T, fit.kept_names, active=True, fill=0)
    return table


class LmInfluence(FieldList):
    """The result of `lm_influence`. The numbers are ready, and labelled when they are read."""

    _FIELDS = ("hat", "coefficients", "sigma", "wt_res")

    def __init__(self, fit: LeastSquares, do_coef: bool) -> None:
        with quiet():
            influence = Influence(fit)
            self._fit, self._sigma, self._residuals = fit, influence.sigma, influence.residuals()
            self._changes = influence.dfbeta() if do_coef else None

    @property
    def hat(self) -> Series:
        """The leverages."""
        return hatvalues(self._fit)

    @property
    def coefficients(self) -> pd.DataFrame | None:
        """`dfbeta`, or None without `do_coef`."""
        return None if self._changes is None else _by_coefficient(self._fit, self._changes)

    @property
    def sigma(self) -> Series:
        """The residual standard error with each row left out."""
        with quiet():
            whole = np.sqrt(inner(self._residuals, self._residuals) / self._fit.df_residual)
        return self._fit.by_row(self._sigma, active=True, fill=whole)

    @property
    def wt_res(self) -> Series:
        """The weighted residuals, or a glm's deviance residuals."""
        return self._fit.by_row(self._residuals, active=True)


def lm_influence(model: Fit, do_coef: bool = True) -> LmInfluence:
    """R's `lm.influence`: the quantities that the deletion diagnostics are made from.

    Parameters
    ----------
    model : model
        The fit.
    do_coef : bool
        Whether to work out `coefficients`.

    Returns
    -------
    LmInfluence
        `hat` holds the leverages, `coefficients` is `dfbeta`, `sigma` is the residual standard
        error with each row left out, and `wt_res` holds the weighted residuals.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(lm_influence(fit).sigma[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
         2.592051      2.621576      2.594812
    """
    return LmInfluence(needs(model, LeastSquares, "lm_influence"), do_coef)
