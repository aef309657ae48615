"""`lm` and the fit that it returns."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from rlike.api.least_squares_model import LeastSquaresModel
from rlike.batches.choice import also_in_batches, fitted_as
from rlike.caller.scope import Scope
from rlike.formulas.variables import Variables
from rlike.models import accessors
from rlike.models.call import ModelCall
from rlike.models.fit import needs
from rlike.models.linear import Linear, LinearFit
from rlike.models.predict import predict_lm
from rlike.stats.summary_aov import summary_lm
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Name


class LinearModel(LeastSquaresModel, of=Linear):
    """A linear model, as `lm` returns it. It prints as in R, and is a snapshot of its data."""

    summary = summary_lm
    predict = also_in_batches(predict_lm)
    deviance = accessors.deviance

    @property
    def y(self) -> Any:
        """The response, or None unless the call had `y=True`."""
        if not self.call.given.get("y"):
            return None
        fit = needs(self, LinearFit, "y")
        return fit.frame.per_row(fit.rows.y)


def lm(
    formula: str | pd.DataFrame,
    data: object = None,
    subset: object = None,
    weights: object = None,
    na_action: object = None,
    singular_ok: bool = True,
    contrasts: Mapping[str, object] | None = None,
    offset: object = None,
    tol: float = 1e-7,
    *,
    x: bool = False,
    y: bool = False,
    env: Mapping[str, object] | None = None,
) -> LinearModel:
    """R's `lm`: fit a linear model by least squares.

    Parameters
    ----------
    formula : str
        R's formula, in quotes: "mpg ~ wt * factor(cyl) + I(hp^2)". A data frame here stands for its
        first column against the others.
    data : frame or dict, optional
        A pandas or polars frame, an Arrow table or a dict. A name that it lacks is looked up among
        the caller's variables. A polars LazyFrame or a Dask frame is read in batches, and so may be
        larger than memory.
    subset, weights, offset : str or array, optional
        R code in quotes ("cyl > 4", "1/speed"), or an array or Series. Row numbers in `subset`
        count from 1.
    na_action : function, optional
        `na_omit` (the default), `na_exclude` or `na_fail`.
    singular_ok : bool
        If False, an aliased column is an error and not a NaN coefficient.
    contrasts : dict, optional
        For each factor by name, a name such as "contr.sum", a function or a matrix.
    tol : float
        A column is aliased when less than this share of its norm is left.
    x, y : bool
        Whether the fit has the fields `x`, its model matrix, and `y`, its response.
    env : dict, optional
        Variables to look in, in place of the caller's.

    Returns
    -------
    LinearModel
        Its fields are R's: `coefficients`, `residuals`, `fitted_values`, `rank`, `df_residual`,
        `weights`, `offset`, `effects`, `qr`, `assign`, `xlevels`, `contrasts`, `call`, `terms` and
        `model`. Most functions of a fit are also its methods.

    Notes
    -----
    The coefficients b minimise sum(w * (y - offset - Xb)^2).

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> lm("mpg ~ wt + hp", data=mtcars)

    Call:
    lm(formula = mpg ~ wt + hp, data = mtcars)

    Coefficients:
    (Intercept)           wt           hp
       37.22727     -3.87783     -0.03177
    """
    if isinstance(formula, pd.DataFrame):
        first, *others = (deparse(Name(str(name))) for name in formula.columns)
        formula, data = f"{first} ~ {' + '.join(others) or 1}", formula if data is None else data
    scope = Scope(env)
    call = ModelCall.matched(lm, scope, locals())
    return LinearModel(fitted_as(LinearFit, call, Variables(data, scope)))
