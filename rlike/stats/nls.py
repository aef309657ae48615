"""`nls`, with its summary, its comparison of models and its intervals."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.caller.scope import Scope
from rlike.dispatch import method, unwrapped, use_method
from rlike.errors import RlikeError
from rlike.formulas.public import Formula
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.fields import Abbreviable
from rlike.models.fit import Model
from rlike.models.fit_text import omitted_lines
from rlike.models.labelled import series, table
from rlike.numerics.cubic_spline import crossings
from rlike.numerics.distributions import f_upper_tail, t_quantile
from rlike.numerics.gauss_newton import Linearised, StoppingRule, descend
from rlike.printing.coefficients import coefficient_table, correlation_table
from rlike.printing.numbers import format_number, signif
from rlike.printing.options import summary_digits
from rlike.printing.printable import Printable
from rlike.stats.anova_cells import falls
from rlike.stats.anova_table import AnovaTable
from rlike.stats.htest import warn_of_r
from rlike.stats.intervals import Parm, parm_positions, tail_areas
from rlike.stats.nonlinear_fit import NonlinearFit
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Tilde
from rlike.values.array import RArray, RList
from rlike.values.naming import name_array

_HEADINGS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")
#: R's trace of a profile shows steps of about a fifth of the way to its limit.
_STEPS_TO_LIMIT = 5
_MOST_STEPS = 100


class NonlinearModel(Model, of=NonlinearFit):
    """A model as `nls` returns it."""

    _FIELDS = ("convInfo", "call", "coefficients")
    _ONLY_IN_R = ("m", "data", "control", "weights")
    _inner: NonlinearFit

    @property
    def convInfo(self) -> RList:
        """Whether it converged, in how many iterations, and its last relative offset."""
        _, count, offset, failure = self._inner.descent
        names = name_array(["isConv", "finIter", "finTol", "stopMessage"])
        return RList([not failure, count, offset, failure or "converged"], names)

    def _by_accessor(self, accessor: str, **options: str) -> object:
        if accessor in ("resid", "residuals", "fitted", "fitted.values"):
            return use_method(
                "fitted" if accessor.startswith("fit") else "residuals", self, **options
            )
        return super()._by_accessor(accessor, **options)


@method("summary", NonlinearFit)
class NonlinearSummary(Printable, Abbreviable):
    """R's `summary.nls`. What R reads with `$` is an attribute of the same name."""

    _FIELDS = ("formula", "residuals", "sigma", "df", "cov_unscaled", "coefficients", "parameters")

    def __init__(self, fit: NonlinearFit, correlation: bool = False) -> None:
        self._fit, self._shows_correlation, names = fit, correlation, fit.kept_names
        with quiet():
            t = fit.estimates / fit.standard_errors
        tails = [f_upper_tail(x * x, 1, fit.df_residual) for x in t]
        cells = np.column_stack([fit.estimates, fit.standard_errors, t, tails])
        self.coefficients = self.parameters = table(cells, names, _HEADINGS)
        self.formula, self.residuals = Formula.of(fit.call.formula), RArray(fit.end.residuals)
        self.sigma, self.df = float(fit.sigma), RArray([fit.n_columns, fit.df_residual])
        self.cov_unscaled = table(fit.solution.unscaled_covariance, names, names)

    @property
    def correlation(self) -> pd.DataFrame:
        """The correlations of the estimates."""
        fit, errors = self._fit, self._fit.standard_errors
        return table(fit.covariance / np.outer(errors, errors), fit.kept_names, fit.kept_names)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        fit, digits = self._fit, summary_digits(digits)
        names, columns = fit.kept_names, self.coefficients.to_numpy().T.tolist()
        sigma = format_number(signif(self.sigma, digits))
        lines = [
            *("", f"Formula: {deparse(Tilde(*fit.call.formula))}", "", "Parameters:"),
            *coefficient_table(names, _HEADINGS, columns, digits=digits, signif_stars=signif_stars),
            *("", f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom"),
        ]
        if self._shows_correlation and len(names) > 1:
            lines += ["", "Correlation of Parameter Estimates:"]
            lines += correlation_table(names, self.correlation.to_numpy(), digits)
        return [*lines, *fit.convergence_lines(digits), *omitted_lines(fit), ""]


@method("anova", NonlinearFit)
def _compare(first: NonlinearFit, *others: object) -> AnovaTable:
    """Each F test is of two neighbours, with the variance of the larger."""
    fits = [first, *map(unwrapped, others)]
    if not others or not all(isinstance(fit, NonlinearFit) for fit in fits):
        raise RlikeError('anova is only defined for sequences of "nls" objects')
    if len({(fit.nobs, fit.frame.terms.variable_names[0]) for fit in fits}) > 1:
        raise RlikeError("models were not all fitted to the same response and number of rows")
    dfs, squares = [fit.df_residual for fit in fits], [fit.deviance for fit in fits]
    statistics: list[float | None] = [None]
    tails: list[float | None] = [None]
    for pair in pairwise(fits):
        larger, smaller = sorted(pair, key=lambda fit: fit.df_residual)
        df = smaller.df_residual - larger.df_residual
        f = (smaller.deviance - larger.deviance) / df / larger.dispersion if df else None
        statistics.append(f)
        tails.append(None if f is None else f_upper_tail(max(f, 0), df, larger.df_residual))
    models = (f"Model {i}: {deparse(Tilde(*x.call.formula))}" for i, x in enumerate(fits, 1))
    columns = {"Res.Df": dfs, "Res.Sum Sq": squares, "Df": falls(dfs), "Sum Sq": falls(squares)}
    tests = {"F value": statistics, "Pr(>F)": tails}
    return AnovaTable.of(["Analysis of Variance Table\n", "\n".join(models)], None, columns | tests)


@method("confint", NonlinearFit)
def _by_profile(fit: NonlinearFit, parm: Parm, level: float) -> Any:
    areas, rows = tail_areas(level), parm_positions(parm, fit.kept_names).tolist()
    ends = [_interval(fit, j, areas, fit.df_residual) for j in rows]
    if (df := len(fit.predicted()) - fit.n_columns) != fit.df_residual:
        in_r = [format_number(x) for j in rows for x in _interval(fit, j, areas, df)]
        warn_of_r(f"the limits {', '.join(in_r)}", "counts rows that were not fitted")
    labels = [f"{round(100 * p, 1):g}%" for p in areas]
    if len(rows) == 1:
        return series(ends[0], labels)
    return table(np.array(ends), [fit.kept_names[j] for j in rows], labels)


def _interval(fit: NonlinearFit, j: int, areas: tuple[float, float], df: int) -> Floats:
    limit = t_quantile(1 - areas[0] / 4, df)
    with quiet():
        below, above = (list(_profile(fit, j, sign, limit)) for sign in (-1, 1))
    values, roots = np.array([*below[::-1], (fit.estimates[j], 0), *above]).T
    return crossings(values, roots, [t_quantile(p, df) for p in areas])


def _profile(fit: NonlinearFit, j: int, sign: int, limit: float) -> Iterator[tuple[float, float]]:
    """Values of one parameter, each with its profile t statistic (Bates and Watts, section 6.1)."""
    stride, before, last = limit / _STEPS_TO_LIMIT, fit.estimates, 0.0
    trial = fit.estimates
    trial[j] += sign * stride * fit.standard_errors[j]
    for _ in range(_MOST_STEPS):
        best = _holding(fit, j, trial)
        excess = (best.deviance - fit.deviance) / fit.dispersion
        if excess < -1e-3:
            raise RlikeError("profiling has found a better solution: the fit had not converged")
        root = math.sqrt(max(excess, 0))
        if abs(root - last) < 0.1:  # The profile is too flat to follow.
            return
        yield best.parameters[j], sign * root
        if root > limit:
            return
        trial = best.parameters + (best.parameters - before) * stride / abs(root - last)
        before, last = best.parameters, root
        if abs(trial[j] - fit.estimates[j]) > 10 * limit * fit.standard_errors[j]:
            return


def _holding(fit: NonlinearFit, j: int, trial: Floats) -> Linearised:
    """The best fit with one parameter held where it is."""
    end = fit.end
    if len(trial) == 1:
        return end.at(trial)

    def curve(others: Floats) -> Floats:
        return end.curve(np.insert(others, j, trial[j]))

    descent = descend(Linearised(curve, end.y, end.roots, np.delete(trial, j)), fit.rule)
    if descent.failure:
        raise RlikeError(
            f"{descent.failure} in the profile of {fit.kept_names[j]}:"
            " confint_default gives Wald intervals"
        )
    return end.at(np.insert(descent.end.parameters, j, trial[j]))


@method("class", NonlinearFit)
def _class(fit: NonlinearFit) -> tuple[str]:
    return ("nls",)


def nls_control(
    maxiter: int = 50,
    tol: float = 1e-5,
    minFactor: float = 1 / 1024,
    *,
    warnOnly: bool = False,
    scaleOffset: float = 0,
) -> dict[str, float]:
    """R's `nls.control` (stats): when the iterations of `nls` stop.

    Parameters
    ----------
    maxiter : int
        The most iterations.
    tol : float
        The relative offset that counts as convergence.
    minFactor : float
        The least share of a step that is tried.
    warnOnly : bool
        If it does not converge, warn and return the fit so far.
    scaleOffset : float
        A residual standard deviation to add to the offset's divisor, for data with no noise.

    Returns
    -------
    dict

    Examples
    --------
    >>> nls_control(maxiter=200)["maxiter"]
    200
    """
    return StoppingRule(maxiter, tol, minFactor, warnOnly, scaleOffset)._asdict()


def nls(
    formula: str,
    data: object = None,
    start: object = None,
    control: Mapping[str, float] | None = None,
    algorithm: str = "default",
    trace: bool = False,
    subset: object = None,
    weights: object = None,
    na_action: object = None,
    *,
    env: Mapping[str, object] | None = None,
) -> NonlinearModel:
    """R's `nls` (stats): nonlinear least squares.

    Parameters
    ----------
    formula : str
        The response, and after `~` plain arithmetic on the variables and the parameters.
    start : dict or named vector
        A first guess at each parameter. One that is a vector can be indexed, as in `a[group]`.
        Without it, each name that is no variable starts at 1.
    control : dict, optional
        Any of the settings of `nls_control`.
    algorithm : str
        Only R's "default", which is Gauss-Newton.
    trace : bool
        Print the sum of squares, the relative offset and the parameters at each iteration.
    data, subset, weights, na_action, env
        As for `lm`.

    Returns
    -------
    NonlinearModel
        `summary`, `coef`, `vcov`, `confint`, `predict`, `fitted`, `residuals`, `anova`, `AIC`,
        `deltaMethod` and `tidy` take it. Its `convInfo` tells how the iterations ended.

    Notes
    -----
    The method, its test of convergence and the profile intervals are those of Bates and Watts
    (1988). Derivatives are forward differences.

    Examples
    --------
    >>> rprint(coef(nls("dist ~ a * speed^b", data("cars"), start={"a": 1, "b": 1})), digits=4)
         a      b
    0.5897 1.5493
    """
    scope = Scope(env)
    call = ModelCall.matched(nls, scope, locals())
    return NonlinearModel(NonlinearFit(call, Variables(data, scope)))
