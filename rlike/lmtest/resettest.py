"""Ramsey's test of whether powers of the fitted values or the predictors improve a model."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, match_arg
from rlike.lmtest.tested_model import COUNTS_ALIASED, TestedModel
from rlike.models.arguments import as_floats
from rlike.models.fit import Fit
from rlike.models.linear import fit_linear
from rlike.numerics.distributions import f_upper_tail
from rlike.numerics.threads import inner
from rlike.printing.htest import Findings
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.given_covariance import kept_covariance, wald_statistic
from rlike.stats.htest import HTest
from rlike.stats.samples import Env
from rlike.values.vectors import Numbers


def resettest(
    formula: Fit | str,
    power: float | Sequence[float] = (2, 3),
    type: str = "fitted",
    data: object = None,
    vcov: Callable[..., Any] | None = None,
    *,
    env: Env = None,
) -> HTest:
    """lmtest's `resettest`: Ramsey's (1969) F test of adding powers to a model.

    Parameters
    ----------
    formula
        An lm fit, or formula text.
    power
        The powers to add.
    type
        Add powers of the "fitted" values less any offset, of each "regressor" that is not a
        factor, or of the first principal component of those ("princomp").
    data, env
        Where the variables of the formula are, as in `lm`.
    vcov
        A function such as `vcovHC`, for a Wald test with the covariance that it gives for the
        larger model. As in R, `df2` then shows the residual degrees of freedom of the model
        itself, and the p-value uses the larger model's.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> resettest("dist ~ speed", data=data("cars"))
    RESET test
    data:  dist ~ speed
    RESET = 1.5554, df1 = 2, df2 = 46, p-value = 0.222
    """
    type = match_arg(type, ("fitted", "regressor", "princomp"), "type")
    powers = as_floats(power, "power").ravel().tolist()
    if not powers or any(map(math.isnan, powers)):
        raise RlikeError(f"'power' must be one or more numbers, not {power!r}")
    if not (vcov is None or callable(vcov)):
        raise RlikeError("'vcov' must be a function such as vcovHC: it is given the larger model")
    with quiet():
        model = TestedModel(formula, data, Scope(env), "resettest")

        def with_powers(regression: Regression, as_r: bool) -> Regression:
            bases = [scaled_fitted(regression)] if type == "fitted" else _regressors(model, as_r)
            if type == "princomp":
                bases = [_first_component(bases)]
            return regression.residuals_on(powers_of(bases, powers))

        def in_r() -> Findings:
            regression = model.in_r()
            return _findings(model.name, regression, with_powers(regression, True), vcov, True)

        auxiliary = with_powers(model.regression, False)
        findings = _findings(model.name, model.regression, auxiliary, vcov, False)
        has_extras = model.frame.weights is not None or model.frame.offset is not None
        faults = {
            "takes weights and offsets for regressors": has_extras and type != "fitted",
            COUNTS_ALIASED: auxiliary.has_aliased,
        }
        model.compare(findings, in_r, faults)
    return HTest(findings)


def _findings(
    name: str,
    regression: Regression,
    auxiliary: Regression,
    vcov: Callable[..., Any] | None,
    as_r: bool,
) -> Findings:
    df1, df2 = auxiliary.solution.rank - regression.solution.rank, auxiliary.df_residual
    # Where the powers add nothing, F is 0 whatever the degrees of freedom, and R's are kept.
    is_empty = not df1
    if as_r or is_empty:
        n_columns = auxiliary.matrix.n_columns
        df1, df2 = n_columns - regression.matrix.n_columns, len(auxiliary.y) - n_columns
    if vcov is None or is_empty:
        f, shown = added_f(regression, auxiliary, df1, df2), df2
    else:
        f, shown = _robust_f(regression, auxiliary, vcov, df1), df1 + df2
    p_value = f_upper_tail(f, df1, df2)
    return Findings("RESET test", name, p_value, {"RESET": f}, {"df1": df1, "df2": shown})


def added_f(regression: Regression, auxiliary: Regression, df1: int, df2: int) -> float:
    """The F statistic of the columns that `auxiliary` has beyond those of `regression`."""
    if min(df1, df2) < 1:
        return math.nan
    added = auxiliary.explained(regression.matrix.n_columns)
    return float(added / df1 / (auxiliary.unexplained / df2))


def _robust_f(
    regression: Regression, auxiliary: Regression, vcov: Callable[..., Any], df1: int
) -> float:
    if df1 != auxiliary.solution.rank - regression.solution.rank:
        raise RlikeError("there are aliased coefficients in the model")
    intercept = int(auxiliary.matrix.intercept)
    columns = auxiliary.matrix.select(auxiliary.solution.kept).block()[intercept:].T
    variables = {"y": regression.y, "X": columns, "w": regression.weights}
    weights = None if regression.weights is None else "w"
    fit = fit_linear(f"y ~ {intercept} + X", Scope(variables), weights=weights)
    return wald_statistic(fit.estimates[-df1:], kept_covariance(fit, vcov)[-df1:, -df1:]) / df1


def scaled_fitted(regression: Regression) -> Floats:
    """The fitted values, of the standardised response if the model has an intercept."""
    y = regression.y
    if not regression.matrix.intercept:
        return y - regression.residuals
    if regression.solution.rank == 1:  # Rounding error would become a predictor.
        return np.zeros_like(y)
    centred: Floats = y - y.sum() / len(y)
    spread = math.sqrt(inner(centred, centred) / (len(y) - 1)) or 1
    centred -= regression.residuals
    centred -= centred.sum() / len(y)
    return centred / spread


def standardised(x: Floats) -> Floats:
    """`x` less its mean, over its standard deviation unless that is zero."""
    centred: Floats = x - x.sum() / len(x)
    centred /= math.sqrt(inner(centred, centred) / max(len(x) - 1, 1)) or 1
    return centred


def powers_of(bases: Sequence[Floats], powers: Iterable[float]) -> list[Floats]:
    """Each base to the first of the powers, then each to the second, and so on."""
    # Multiplying is many times faster than `pow`.
    return [x * x * x if power == 3 else x**power for power in powers for x in bases]


def _regressors(model: TestedModel, as_r: bool) -> list[Floats]:
    """The columns of numbers that the fit rests on. R takes every one in the model frame."""
    frame, design = model.frame, model.design
    used: Iterable[int] = range(1, len(frame.values))
    if not as_r:
        kept_terms = set(design.assign[model.regression.solution.kept] - 1)
        in_kept = {
            p.variable for t, parts in design.parts.items() if t in kept_terms for p in parts
        }
        used = sorted(in_kept)
    arrays = [x.values for v in used if isinstance(x := frame.values[v], Numbers)]
    if as_r:
        arrays += [x for x in (frame.weights, frame.offset_argument) if x is not None]
    rows = slice(None) if as_r or model.active is None else model.active
    return [column[rows] for x in arrays for column in x.reshape(frame.n_rows, -1).T]


def _first_component(regressors: list[Floats]) -> Floats:
    if not regressors:
        raise RlikeError("0 x 0 matrix: the model has no numeric regressor to take a component of")
    columns = np.array(regressors)
    centred = columns - columns.mean(axis=1, keepdims=True)
    component: Floats = np.linalg.eigh(centred @ centred.T)[1][:, -1] @ columns
    return component
