"""Breusch and Godfrey's test of whether each error is correlated with those just before it."""

import math

import numpy as np
import pandas as pd

from rlike.arrays import quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, as_count, as_number, match_arg
from rlike.lmtest.tested_model import COUNTS_ALIASED, TestedModel
from rlike.models.fit import Fit
from rlike.models.labelled import Series, series, table
from rlike.numerics.distributions import f_upper_tail
from rlike.numerics.least_squares import Solution
from rlike.printing.htest import Findings
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import HTest, chi_squared_findings
from rlike.stats.samples import Env


class BreuschGodfreyTest(HTest):
    """The result of `bgtest`, with the regression of the residuals on their own lags."""

    _MORE = ("coefficients", "vcov")

    def __init__(self, findings: Findings, auxiliary: Regression, names: tuple[str, ...]) -> None:
        super().__init__(findings)
        self._solution: Solution = auxiliary.solution
        self._names = names
        self._variance = auxiliary.unexplained / auxiliary.df_residual
        #: The degrees of freedom of `coeftest`, which are infinite after a chi-squared test.
        self.test_df: float = (findings.parameter or {}).get("df2") or math.inf

    @property
    def coefficients(self) -> Series:
        """The estimates of the auxiliary regression, with NaN for an aliased column."""
        solution = self._solution
        return series(solution.with_aliased(solution.coefficients[solution.kept]), self._names)

    @property
    def vcov(self) -> pd.DataFrame:
        """The covariance matrix of `coefficients`."""
        padded = self._solution.with_aliased
        with quiet():
            covariance = self._solution.unscaled_covariance * self._variance
        return table(padded(padded(covariance.T).T), self._names, self._names)


def bgtest(
    formula: Fit | str,
    order: int = 1,
    order_by: object = None,
    type: str = "Chisq",
    data: object = None,
    fill: float | None = 0,
    *,
    env: Env = None,
) -> BreuschGodfreyTest:
    """lmtest's `bgtest`: the Breusch-Godfrey test for serial correlation at lags up to `order`.

    The weighted residuals are regressed on the model's columns and on their own lags
    (Breusch 1978; Godfrey 1978).

    Parameters
    ----------
    formula
        An lm fit, or formula text.
    order
        The number of lags.
    order_by
        A vector, or a formula such as "~ year", by which to order the rows.
    type
        "Chisq", which is n R^2 of that regression, or "F".
    data, env
        Where the variables of either formula are, as in `lm`.
    fill
        The residuals before the first row. NaN or None, for R's NA, leaves those rows out.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`, and that regression's `coefficients` and
        `vcov`. `coeftest` of it tests each lag.

    Examples
    --------
    >>> bgtest("mpg ~ wt", order=2, data=data("mtcars"))
    Breusch-Godfrey test for serial correlation of order up to 2
    data:  mpg ~ wt
    LM test = 5.1219, df = 2, p-value = 0.07723
    """
    order, type = as_count(order, "order", 1), match_arg(type, ("Chisq", "F"), "type")
    before = math.nan if pd.isna(fill) is True else as_number(fill, "fill")
    method = f"Breusch-Godfrey test for serial correlation of order up to {order}"
    with quiet():
        model = TestedModel(formula, data, Scope(env), "bgtest")
        model.order_by(order_by)

        def findings_of(auxiliary: Regression, df: int) -> Findings:
            explained = auxiliary.explained()
            if type == "Chisq":
                statistic = len(auxiliary.y) * explained / auxiliary.squares(auxiliary.y)
                return chi_squared_findings(method, model.name, "LM test", statistic, order)
            f = explained / order * df / auxiliary.unexplained
            parameter = {"df1": order, "df2": df}
            return Findings(
                method, model.name, f_upper_tail(f, order, df), {"LM test": f}, parameter
            )

        def in_r() -> Findings:
            auxiliary = _on_own_lags(model.in_r(), order, before)
            return findings_of(auxiliary, len(auxiliary.y) - auxiliary.matrix.n_columns)

        auxiliary = _on_own_lags(model.regression, order, before)
        findings = findings_of(auxiliary, auxiliary.df_residual)
        model.compare(findings, in_r, {COUNTS_ALIASED: type == "F" and auxiliary.has_aliased})
        names = (*model.design.column_names, *(f"lag(resid)_{lag + 1}" for lag in range(order)))
        return BreuschGodfreyTest(findings, auxiliary, names)


def _on_own_lags(regression: Regression, order: int, fill: float) -> Regression:
    matrix, weights, y = regression.matrix, regression.weights, regression.residuals
    skipped, rank = order * math.isnan(fill), regression.solution.rank
    if len(y) - skipped < rank + order:
        raise RlikeError(
            f"'order' is too large: {max(len(y) - skipped, 0)} rows cannot fit {rank} coefficients"
            f" and {order} lags"
        )
    roots = None if weights is None else np.sqrt(weights / weights.mean())
    history = np.concatenate([np.full(order, fill), y if roots is None else y * roots])
    lags = [history[order + skipped - lag : -lag] for lag in range(1, order + 1)]
    if roots is not None:
        # These are weighted already, and the regression will weight them again.
        lags, weights = [lag / roots[skipped:] for lag in lags], roots[skipped:] ** 2
    if skipped:
        matrix = matrix.take(np.arange(skipped, len(y)))
    return Regression.of(matrix.beside(lags), y[skipped:], weights)
