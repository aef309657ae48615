"""`loess`: a smooth surface through local polynomial fits."""

from collections.abc import Mapping

from rlike.arrays import quiet
from rlike.caller.scope import Scope
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.stats.loess_fit import Loess, Predictors


def loess(
    formula: str,
    data: object = None,
    weights: object = None,
    subset: object = None,
    na_action: object = None,
    *,
    span: float | None = None,
    enp_target: float | None = None,
    degree: int | None = None,
    parametric: Predictors = None,
    drop_square: Predictors = None,
    normalize: bool | None = None,
    family: str | None = None,
    surface: str | None = None,
    statistics: str | None = None,
    trace_hat: str | None = None,
    cell: float | None = None,
    iterations: int | None = None,
    env: Mapping[str, object] | None = None,
) -> Loess:
    """R's `loess` (stats): a smooth curve or surface in one to four numeric predictors.

    Parameters
    ----------
    formula, data, weights, subset, na_action, env
        As for `lm`.
    span, enp_target : float
        The share of the rows in each neighbourhood, 0.75 by default and at most 1. Or else about
        how many parameters the surface should have.
    degree : int
        That of the local polynomials: 2, 1 or 0.
    parametric, drop_square
        The predictors that are fitted globally, and those with no square, by name or number.
    normalize : bool
        Whether several predictors are brought to one scale, as they are by default.
    family : str
        "gaussian" for least squares, or "symmetric" to resist outliers.
    surface, statistics, trace_hat, cell, iterations
        The settings of R's `loess.control`. With surface="direct", `predict` extrapolates.

    Returns
    -------
    Loess
        Its fields include `fitted`, `residuals`, `enp` and `s`. `summary`, `predict`, `fitted`
        and `residuals` take it.

    Notes
    -----
    The method is that of Cleveland, Grosse and Shyu (1992).

    Examples
    --------
    >>> rprint(predict(loess("dist ~ speed", data("cars")), [10, 17.5, 24]))
    [1] 21.86532 49.28188 85.21212
    """
    scope = Scope(env)
    call = ModelCall.matched(loess, scope, locals())
    with quiet():
        return Loess(call, Variables(data, scope))
