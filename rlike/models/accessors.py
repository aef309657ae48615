"""R's accessors: the coefficients, residuals, covariance and counts of a fit."""

from typing import Any, cast, overload

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.dispatch import has_method, method, set_arguments, use_method
from rlike.errors import RlikeError, match_arg
from rlike.limits import MAX_COLUMNS
from rlike.models.fit import Fit, Model, as_model, by_batch, needs
from rlike.models.labelled import Series, series, table
from rlike.models.predict import term_contributions
from rlike.models.protocols import Estimates, LeastSquares, Likelihood, Rows
from rlike.models.summary import CoefficientSummary, LinearSummary, ResponseSummaries

_RESIDUAL_TYPES = ("working", "response", "deviance", "pearson", "partial")


def _holds(result: object, field: str) -> bool:
    """Whether this is a result other than a fit with that field, which R's accessors return."""
    if isinstance(result, Fit):
        return False
    return hasattr(type(result), field) or field in getattr(result, "__dict__", ())


def _shows_aliased(fit: Estimates, complete: bool | None) -> bool:
    return fit.shows_aliased if complete is None else complete


@overload
def coef(object: CoefficientSummary) -> pd.DataFrame: ...  # type: ignore[overload-overlap]
@overload
def coef(object: object, complete: bool | None = None) -> Series: ...
@overload
def coef(object: object, id: Any) -> Any: ...
def coef(object: Any, *args: Any, **kwargs: Any) -> Any:
    """R's `coef` and `coefficients`: the estimates of a fit.

    Parameters
    ----------
    object : model or result
        A fit, or a result that has coefficients, such as a summary.
    complete : bool, optional
        Whether aliased coefficients are shown, as NaN. They are by default, except for `aov`.
    id : int or sequence of int
        For `regsubsets`, which subsets, by their rows in its summary.

    Returns
    -------
    Series or DataFrame
        The estimates by name, with a column for each of several responses. For a summary it is the
        coefficient table.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(coef(fit))
    (Intercept)          wt          hp
    37.22727012 -3.87783074 -0.03177295
    """
    return use_method("coef", object, *args, **kwargs)


@method("coef", object)
def _coef(object: Any, complete: bool | None = None) -> Any:
    if _holds(object, "coefficients"):
        return object.coefficients
    if isinstance(object, ResponseSummaries):
        return {name: part.coefficients for name, part in object.items()}
    fit = needs(object, Estimates, "coef", several_responses=True)
    estimates = Model(fit).coefficients
    return estimates if _shows_aliased(fit, complete) else estimates.iloc[fit.solution.kept]


@by_batch
def residuals(object: Any, type: str | None = None) -> Series:
    """R's `residuals` and `resid`: the residuals of a fit.

    Parameters
    ----------
    object : model
        The fit.
    type : str, optional
        "working", "response", "deviance", "pearson" or "partial". The default is the working
        residuals of an lm, which are not weighted, and the deviance residuals of a glm.

    Returns
    -------
    Series
        A value for each row, with NaN where `na_exclude` took one. Partial residuals are a
        DataFrame with a column for each term.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(residuals(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
        -2.572329     -1.583483     -2.475819
    """
    if has_method("residuals", object):
        return cast(
            "Series", use_method("residuals", object, **set_arguments(residuals, type=type))
        )
    if type is None and _holds(object, "residuals"):
        return cast("Series", object.residuals.copy())
    fit = needs(object, Rows, "residuals", several_responses=True)
    type = match_arg(type or fit.default_residuals, _RESIDUAL_TYPES, "type")
    if type != "partial":
        return fit.by_row(fit.rows.residuals(type))
    fit = needs(fit, LeastSquares, 'residuals(type="partial")')
    terms = term_contributions(fit, fit.matrix)
    partial = fit.by_row(terms.fit + fit.rows.working_residuals[:, None], terms.labels)
    partial.attrs["constant"] = terms.constant
    return cast("Series", partial)


@by_batch
def weighted_residuals(obj: Fit, drop0: bool = True) -> Series:
    """R's `weighted.residuals`: the deviance residuals, which for an lm are sqrt(w) * e.

    Parameters
    ----------
    obj : model
        The fit.
    drop0 : bool
        Whether to leave out the rows of zero weight.

    Returns
    -------
    Series
        A value for each row of positive weight, with a column for each of several responses.

    Examples
    --------
    >>> fit = lm("mpg ~ wt", data("mtcars"), weights="1 / hp")
    >>> rprint(weighted_residuals(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       -0.2991634    -0.1548451    -0.3233613
    """
    fit = needs(obj, Rows, "weighted_residuals", several_responses=True)
    values = fit.rows.residuals("deviance")
    return fit.by_row(fit.rows.of_active(values) if drop0 else values, active=drop0)


@by_batch
def fitted(object: Any) -> Series:
    """R's `fitted` and `fitted.values`: the fitted values, on the scale of the response.

    Parameters
    ----------
    object : model
        The fit.

    Returns
    -------
    Series
        A value for each row, with NaN where `na_exclude` took one.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(fitted(fit)[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
         23.57233      22.58348      25.27582
    """
    if has_method("fitted", object):
        return cast("Series", use_method("fitted", object))
    if _holds(object, "fitted_values"):
        return cast("Series", object.fitted_values.copy())
    fit = needs(object, Rows, "fitted", several_responses=True)
    return fit.by_row(fit.rows.fitted)


def weights(object: Fit, type: str = "prior") -> "Series | None":
    """R's `weights`: the weights of a fit.

    Parameters
    ----------
    object : model
        The fit.
    type : str
        "prior" for those that were given, or "working" for those of a glm's last iteration.

    Returns
    -------
    Series or None
        A value for each row, or None for an unweighted lm.

    Examples
    --------
    >>> fit = lm("mpg ~ wt", data("mtcars"), weights="cyl")
    >>> rprint(weights(fit).to_numpy()[:3])
    [1] 6 6 4
    """
    fit = needs(object, Rows, "weights", several_responses=True)
    is_prior = match_arg(type, ("prior", "working"), "type") == "prior"
    values = fit.rows.prior_weights if is_prior else fit.rows.working_weights
    return None if values is None else fit.by_row(values)


def nobs(object: Fit) -> int:
    """R's `nobs`: the number of observations.

    Parameters
    ----------
    object : model
        The fit.

    Returns
    -------
    int
        The rows that were fitted, not counting those of zero weight.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> nobs(fit)
    32
    """
    fit = needs(object, Estimates, "nobs", several_responses=True)
    return fit.nobs


def df_residual(object: Fit) -> int:
    """R's `df.residual`: the residual degrees of freedom.

    Parameters
    ----------
    object : model
        The fit.

    Returns
    -------
    int
        The number of observations less the rank.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> df_residual(fit)
    29
    """
    fit = needs(object, Estimates, "df_residual", several_responses=True)
    return cast("Model", as_model(fit)).df_residual


def deviance(object: Fit) -> float:
    """R's `deviance`: for an lm, the weighted residual sum of squares.

    Parameters
    ----------
    object : model
        The fit.

    Returns
    -------
    float
        The deviance, or a Series of one for each of several responses.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(deviance(fit))
    [1] 195.0478
    """
    fit = needs(object, Likelihood, "deviance", several_responses=True)
    return _per_response(fit, fit.deviance)


def sigma(object: Fit) -> float:
    """R's `sigma`: the residual standard error, or for a glm the root of the dispersion.

    Parameters
    ----------
    object : model
        The fit.

    Returns
    -------
    float
        For an lm, sqrt(deviance / df_residual). Several responses give a Series.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(sigma(fit))
    [1] 2.593412
    """
    fit = needs(object, Estimates, "sigma", several_responses=True)
    return _per_response(fit, fit.sigma)


def _per_response(fit: Estimates, values: Floats) -> float:
    return cast("float", series(values, fit.response_labels)) if np.ndim(values) else float(values)


@overload
def vcov(object: Any, complete: bool | None = None) -> pd.DataFrame: ...
@overload
def vcov(object: Any, id: Any) -> Any: ...
def vcov(object: Any, *args: Any, **kwargs: Any) -> Any:
    """R's `vcov`: the covariance matrix of the estimates.

    Parameters
    ----------
    object : model or result
        A fit, its summary, or the result of `Boot`.
    complete : bool, optional
        Whether aliased coefficients have rows, of NaN. They do by default, except for `aov`.
    id : int or sequence of int
        For `regsubsets`, which subsets, by their rows in its summary.

    Returns
    -------
    DataFrame
        The dispersion times (X'WX)^-1, labelled by coefficient.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(vcov(fit))
                  (Intercept)          wt            hp
    (Intercept)  2.5561215917 -0.73594515  1.484701e-04
    wt          -0.7359451464  0.40035167 -3.763690e-03
    hp           0.0001484701 -0.00376369  8.153566e-05
    """
    return use_method("vcov", object, *args, **kwargs)


@method("vcov", object)
def _vcov(object: Any, complete: bool | None = None) -> pd.DataFrame:
    if isinstance(object, LinearSummary):
        object = object._fit
    if _holds(object, "vcov"):
        return pd.DataFrame(object.vcov() if callable(object.vcov) else object.vcov, copy=True)
    fit = needs(object, Estimates, "vcov", several_responses=True)
    is_complete = _shows_aliased(fit, complete)
    names = fit.design.column_names if is_complete else fit.kept_names
    is_single = not fit.has_several_responses
    covariance = fit.covariance if is_single else fit.solution.unscaled_covariance
    if is_complete:
        covariance = fit.with_aliased(fit.with_aliased(covariance).T)
    if is_single:
        fit.warn_if_perfect()
        return table(covariance, names, names)
    names = stacked_names(fit, names)
    if len(names) > MAX_COLUMNS:
        raise RlikeError(f"vcov would have {len(names):,} rows, and the limit is {MAX_COLUMNS:,}")
    weighted = needs(fit, Rows, "vcov", several_responses=True).rows.residuals("pearson")
    with quiet():
        return table(np.kron(weighted.T @ weighted / fit.df_residual, covariance), names, names)


def stacked_names(fit: Estimates, names: tuple[str, ...]) -> tuple[str, ...]:
    """Names for the coefficients of several responses, one response after another."""
    responses = fit.response_names or [""] * len(fit.response_labels)
    return tuple(f"{response}:{name}" for response in responses for name in names)
