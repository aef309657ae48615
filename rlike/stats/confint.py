"""`confint`: confidence intervals for coefficients."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.dispatch import method, set_arguments, use_method
from rlike.errors import match_arg, warn
from rlike.models.accessors import stacked_names
from rlike.models.fit import Fit, needs
from rlike.models.glm_protocol import Generalised
from rlike.models.labelled import series, table
from rlike.models.protocols import Estimates
from rlike.stats.comparable_models import refuse_weighted_responses
from rlike.stats.intervals import Parm, parm_positions, percent_labels, tail_areas, wald_intervals
from rlike.stats.profile_intervals import profile_interval


def confint(
    object: Any,
    parm: Parm = None,
    level: float | Sequence[float] = 0.95,
    *,
    test: str | None = None,
    type: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """R's `confint`: t intervals for an lm, and profile-likelihood intervals for a glm.

    Parameters
    ----------
    object : model or result
        A fit, or the result of `coeftest`, `Boot` or `emmeans`.
    parm : optional
        Coefficients by name, or by number from 1. The default is all.
    level : float
        The confidence level.
    test : str, optional
        What is profiled for a glm: "LRT" (the default) or "Rao".
    type : str, optional
        For `Boot`: "bca" (the default), "norm", "basic" or "perc".
    **options
        For `emmeans` and its contrasts: `adjust`, `side`, `by`, and `type="response"`.

    Returns
    -------
    DataFrame
        The two ends for each coefficient. For one coefficient of a glm it is a Series.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(confint(fit))
                      2.5 %      97.5 %
    (Intercept) 33.95738245 40.49715778
    wt          -5.17191604 -2.58374544
    hp          -0.05024078 -0.01330512
    """
    given = set_arguments(confint, test=test, type=type)
    intervals: pd.DataFrame = use_method("confint", object, parm, level, **given, **options)
    return intervals


@method("confint", object)
def _of_estimates(x: Any, parm: Parm, level: float) -> pd.DataFrame:
    fit = needs(x, Estimates, "confint", several_responses=True)
    refuse_weighted_responses(fit)
    if not fit.df_residual:
        warn("NaNs produced: the fit has no residual degrees of freedom")
    return _wald(fit, fit.test_df, parm, level)


@method("confint", Generalised)
def _by_profile(fit: Generalised, parm: Parm, level: float, test: str = "LRT") -> Any:
    test, areas = match_arg(test, ("LRT", "Rao"), "test"), tail_areas(level)
    names = fit.design.column_names
    rows = parm_positions(parm, names).tolist()
    ends = np.array([profile_interval(fit, j, areas, test) for j in rows]).reshape(-1, 2)
    if len(rows) == 1:
        return series(ends[0], percent_labels(areas))
    return table(ends, [names[j] for j in rows], percent_labels(areas))


def confint_default(object: Fit, parm: Parm = None, level: float = 0.95) -> pd.DataFrame:
    """R's `confint.default`: Wald intervals, from the normal distribution.

    Parameters
    ----------
    object : model
        The fit.
    parm : optional
        Coefficients by name, or by number from 1. The default is all.
    level : float
        The confidence level.

    Returns
    -------
    DataFrame
        Each estimate less and plus a normal quantile of standard errors.

    Examples
    --------
    >>> rprint(confint_default(glm("am ~ wt", binomial, data("mtcars"))))
                    2.5 %    97.5 %
    (Intercept)  3.201508 20.879231
    wt          -6.839293 -1.208647
    """
    fit = needs(object, Estimates, "confint_default")
    return _wald(fit, math.inf, parm, level)


def _wald(fit: Estimates, df: float, parm: Parm, level: float) -> pd.DataFrame:
    names, estimates, errors = fit.kept_names, fit.estimates, fit.standard_errors
    if fit.shows_aliased:
        estimates, errors = fit.with_aliased(estimates), fit.with_aliased(errors)
        names = fit.design.column_names
    if estimates.ndim > 1:
        names = stacked_names(fit, names)
    else:
        fit.warn_if_perfect()
    return wald_intervals(names, estimates.ravel("F"), errors.ravel("F"), df, parm, level)
