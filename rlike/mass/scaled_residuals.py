"""MASS's standardized and Studentized residuals."""

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.models.fit import Fit, needs
from rlike.models.influence import Influence
from rlike.models.labelled import Series
from rlike.models.protocols import LeastSquares
from rlike.numerics.threads import inner


def _standardized(fit: LeastSquares) -> Floats:
    """The working residuals, taken for those of a weighted linear model."""
    residuals = fit.rows.of_active(fit.rows.working_residuals)
    if fit.active_weights is not None:
        residuals = residuals * np.sqrt(fit.active_weights)
    variance = np.divide(inner(residuals, residuals), fit.df_residual)
    scaled: Floats = residuals / np.sqrt(variance * Influence(fit).remainder)
    return scaled


def stdres(object: Fit) -> Series:
    """MASS's `stdres`: residuals brought to unit variance, e / (s * sqrt(1 - h)).

    Parameters
    ----------
    object : model
        A fit by `lm` or `glm`. For an lm the result is that of `rstandard`. For a glm, e is the
        weighted working residual, and s is estimated in every family.

    Returns
    -------
    Series
        A value for each row of positive weight.

    Examples
    --------
    >>> rprint(stdres(lm("mpg ~ wt + hp", data("mtcars")))[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       -1.0145865    -0.6233275    -0.9847588
    """
    fit = needs(object, LeastSquares, "stdres")
    with quiet():
        return fit.by_row(_standardized(fit), active=True)


def studres(object: Fit) -> Series:
    """MASS's `studres`: as `stdres`, with s estimated without the row.

    Parameters
    ----------
    object : model
        A fit by `lm` or `glm`. For an lm the result is that of `rstudent`.

    Returns
    -------
    Series
        A value for each row of positive weight.

    Examples
    --------
    >>> rprint(studres(lm("mpg ~ wt + hp", data("mtcars")))[:3])
        Mazda RX4 Mazda RX4 Wag    Datsun 710
       -1.0151193    -0.6166309    -0.9842273
    """
    fit = needs(object, LeastSquares, "studres")
    with quiet():
        scaled, df = _standardized(fit), fit.df_residual
        return fit.by_row(scaled * np.sqrt((df - 1) / (df - scaled * scaled)), active=True)
