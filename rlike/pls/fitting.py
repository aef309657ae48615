"""`pcr` and `plsr`: regression on principal components, and partial least squares."""

from collections.abc import Mapping

import numpy as np

from rlike.base.draws import sample_int
from rlike.dispatch import no_method
from rlike.errors import RlikeError, as_count, match_arg
from rlike.formulas.frame import ModelFrame
from rlike.models.features import formula_frame
from rlike.models.labelled import Series
from rlike.models.shown_call import keeps_call
from rlike.pls.regression import ComponentRegression


@keeps_call("pcr")
def pcr(
    formula: str,
    ncomp: int | None = None,
    *,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    scale: bool = False,
    validation: str = "none",
    segments: int = 10,
    env: Mapping[str, object] | None = None,
) -> ComponentRegression:
    """pls's `pcr`: regression on the first principal components of the predictors.

    Parameters
    ----------
    formula, data, subset, na_action, env
        As for `lm`, with one response. The data must be given by name.
    ncomp : int, optional
        The most components. By default there are as many as there can be.
    scale : bool
        Whether to give each predictor variance 1, afresh in each fold.
    validation : {"none", "CV", "LOO"}
        Cross-validate on R's own random folds, or by leaving out one row at a time.
    segments : int
        The number of random folds.

    Returns
    -------
    ComponentRegression
        It holds a fit for each number of components. `summary`, `MSEP`, `RMSEP`, `explvar` and
        `validationplot` take it. `coef(fit, ncomp)` and `predict(fit, newdata, ncomp)` give arrays
        of three dimensions, as in R.

    Notes
    -----
    The adjusted error of cross-validation is that of Mevik and Cederkvist (2004).

    Examples
    --------
    >>> summary(pcr("mpg ~ wt + hp", data=data("mtcars"), scale=True))
    Data:   X dimension: 32 2
            Y dimension: 32 1
    Fit method: svdpc
    Number of components considered: 2
    TRAINING: % variance explained
         1 comps  2 comps
    X      82.94   100.00
    mpg    81.45    82.68
    """
    frame = formula_frame(formula, data, subset, na_action, env, drop_levels=False)
    return _fitted(frame, "svdpc", ncomp, scale, validation, segments)


@keeps_call("plsr")
def plsr(
    formula: str,
    ncomp: int | None = None,
    *,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    scale: bool = False,
    validation: str = "none",
    segments: int = 10,
    env: Mapping[str, object] | None = None,
) -> ComponentRegression:
    """pls's `plsr`: partial least squares, whose components are chosen to predict the response.

    Parameters
    ----------
    formula, ncomp, data, subset, na_action, scale, validation, segments, env
        As for `pcr`.

    Returns
    -------
    ComponentRegression
        As for `pcr`.

    Examples
    --------
    >>> fit = plsr("mpg ~ wt + hp + qsec", 2, data=data("mtcars"), validation="LOO")
    >>> RMSEP(fit)
           (Intercept)  1 comps  2 comps
    CV           6.123    4.153    3.541
    adjCV        6.123    4.147    3.534
    """
    frame = formula_frame(formula, data, subset, na_action, env, drop_levels=False)
    return _fitted(frame, "kernelpls", ncomp, scale, validation, segments)


def _fitted(
    frame: ModelFrame, method: str, ncomp: int | None, scale: bool, validation: str, count: int
) -> ComponentRegression:
    if not isinstance(scale, bool | np.bool_):
        raise RlikeError("'scale' must be True or False")
    validation, n = match_arg(validation, ("none", "CV", "LOO"), "validation"), frame.n_rows
    segments = list(np.arange(n)[:, None]) if validation == "LOO" else []
    if validation == "CV":
        if (count := as_count(count, "segments", 2)) > n:
            raise RlikeError(f"More segments than observations requested: there are {n} rows")
        order = np.asarray(sample_int(n)) - 1
        segments = [order[j::count] for j in range(count)]
    kind = "leave-one-out" if len(segments) == n else "random"
    return ComponentRegression(frame, method, ncomp, scale, segments, kind)


def explvar(object: ComponentRegression) -> Series:
    """pls's `explvar`: the percentage of the predictors' variance in each component.

    Parameters
    ----------
    object : ComponentRegression

    Returns
    -------
    Series

    Examples
    --------
    >>> rprint(explvar(pcr("mpg ~ wt + hp", data=data("mtcars"), scale=True)), digits=4)
    Comp 1 Comp 2
     82.94  17.06
    """
    if not isinstance(object, ComponentRegression):
        raise no_method("explvar", object)
    shares: Series = 100 * object.Xvar / object.Xtotvar
    return shares
