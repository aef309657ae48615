"""A Wald test and an interval for each coefficient, from any covariance matrix."""

import math

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.dispatch import method
from rlike.errors import as_number
from rlike.lmtest.bgtest import BreuschGodfreyTest
from rlike.models import accessors
from rlike.models.fit import Fit, needs
from rlike.models.labelled import Series, series
from rlike.models.printed_frame import PrintedFrame
from rlike.models.protocols import Estimates
from rlike.numerics.distributions import two_sided_p
from rlike.printing.coefficients import coefficient_table
from rlike.stats.given_covariance import Covariance, either_spelling, read_covariance
from rlike.stats.intervals import Parm, wald_intervals
from rlike.values.marks import mark_matrix


class CoefficientTests(PrintedFrame):
    """The result of `coeftest`: estimates, standard errors, statistics and p-values."""

    _metadata = ["df"]  # noqa: RUF012
    #: The degrees of freedom, which are infinite for z tests.
    df: float = math.inf

    @property
    def coefficients(self) -> Series:
        """The estimates, which `coef` gives."""
        return series(self.to_numpy()[:, 0], self.index)

    def confint(self, parm: Parm = None, level: float = 0.95) -> pd.DataFrame:
        """The intervals that go with the tests, as `coefci` gives them."""
        estimates, errors = self.to_numpy().T[:2]
        return wald_intervals(self.index.tolist(), estimates, errors, self.df, parm, level)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        values = self.to_numpy().T
        columns = np.where(np.isnan(values[0]), np.array(None), values).tolist()
        body = coefficient_table(self.index, list(self.columns), columns, digits, signif_stars)
        return ["", f"{_letter(self.df)} test of coefficients:", "", *body, ""]


method("confint", CoefficientTests)(CoefficientTests.confint)


def coeftest(
    x: Fit | BreuschGodfreyTest,
    vcov: Covariance = None,
    df: float | None = None,
    *,
    vcov_: Covariance = None,
    **arguments: object,
) -> CoefficientTests:
    """lmtest's `coeftest`: test each coefficient against zero, with the covariance of your choice.

    Parameters
    ----------
    x
        A fit, or the result of `bgtest` for its auxiliary regression.
    vcov, vcov_
        A matrix, or a function such as `vcovHC`. A matrix with labels is matched by name.
    df
        Degrees of freedom for t tests; 0 or infinity gives z tests. The default is the residual
        degrees of freedom of an lm, and z tests for a glm.
    **arguments
        Passed to the `vcov` function after the fit.

    Returns
    -------
    CoefficientTests
        A DataFrame of estimates, standard errors, statistics and p-values, with `df`.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data=data("mtcars"))
    >>> rprint(coeftest(fit, vcov=vcovHC, type="HC1")["Std. Error"], digits=3)
    (Intercept)          wt          hp
        2.03674     0.65120     0.00698
    """
    given = either_spelling(vcov, vcov_)
    names, estimates, errors, df = _estimates(x, given, df, arguments, "coeftest")
    with quiet():
        ratios = estimates / errors
    values = np.array([estimates, errors, ratios, two_sided_p(ratios, df)]).T
    headings = ("Estimate", "Std. Error", f"{_letter(df)} value", f"Pr(>|{_letter(df)}|)")
    tests = mark_matrix(CoefficientTests.holding(values, names, headings))
    tests.df = df
    return tests


def coefci(
    x: Fit | BreuschGodfreyTest,
    parm: Parm = None,
    level: float = 0.95,
    vcov: Covariance = None,
    df: float | None = None,
    *,
    vcov_: Covariance = None,
    **arguments: object,
) -> pd.DataFrame:
    """lmtest's `coefci`: the confidence intervals that go with `coeftest`.

    Parameters
    ----------
    x, vcov, df, vcov_, **arguments
        As in `coeftest`.
    parm
        The coefficients, by name or by number from 1. By default all.
    level
        The confidence level.

    Returns
    -------
    DataFrame
        The lower and upper limits of each coefficient.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data=data("mtcars"))
    >>> rprint(coefci(fit, "wt", level=0.9, vcov=vcovHC), digits=3)
         5 %  95 %
    wt -5.18 -2.57
    """
    given = either_spelling(vcov, vcov_)
    return wald_intervals(*_estimates(x, given, df, arguments, "coefci"), parm, level)


def _estimates(
    x: object, given: Covariance, df: float | None, arguments: dict[str, object], function: str
) -> tuple[list[str], Floats, Floats, float]:
    """The names, estimates and errors that the covariance covers, and their degrees of freedom."""
    if not isinstance(x, BreuschGodfreyTest):
        x = needs(x, Estimates, function, several_responses=True)
    df = x.test_df if df is None else df
    df = df if as_number(df, "df") > 0 else math.inf
    if isinstance(x, BreuschGodfreyTest):
        names, estimates = x._names, x.coefficients.to_numpy()
        given = x.vcov if given is None else given
    else:
        names, estimates = x.design.column_names, x.with_aliased(x.estimates)
        if estimates.ndim > 1:
            names, estimates = accessors.stacked_names(x, names), estimates.T.ravel()
        elif given is None and not arguments and x.rank == len(names):
            x.warn_if_perfect()
            return list(names), estimates, x.standard_errors, df
        given = accessors.vcov(x) if given is None else given
    covered, covariance = read_covariance(x, given, names, **arguments)
    with quiet():
        return [names[j] for j in covered], estimates[covered], np.sqrt(covariance.diagonal()), df


def _letter(df: float) -> str:
    return "z" if math.isinf(df) else "t"
