"""Cook and Weisberg's (1983) score test of whether the variance of the errors is constant."""

from dataclasses import dataclass

import numpy as np

from rlike.arrays import Bools, Floats, quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.formulas.public import Formula
from rlike.formulas.resumed import Resumed
from rlike.formulas.terms import parse_formula
from rlike.models.fields import Abbreviable
from rlike.models.fit import Fit, needs
from rlike.models.protocols import LeastSquares
from rlike.models.side_variables import side_matrix
from rlike.numerics.model_matrix import ModelMatrix
from rlike.printing.numbers import format_number, format_pvalues
from rlike.printing.options import current
from rlike.printing.printable import Printable
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import chi_squared_p_value, warn_of_r
from rlike.stats.samples import Env
from rlike.syntax.deparse import deparse


@dataclass(frozen=True, repr=False, eq=False)
class ScoreTest(Printable, Abbreviable):
    """The result of `ncvTest`, car's class "chisqTest"."""

    _FIELDS = ("formula", "formula_name", "ChiSquare", "Df", "p", "test")

    formula: Formula
    ChiSquare: float
    Df: int
    formula_name: str = "Variance"
    test: str = "Non-constant Variance Score Test"

    @property
    def p(self) -> float:
        """The p-value."""
        return chi_squared_p_value(self.ChiSquare, self.Df)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits = current().digits if digits is None else digits
        (p,) = format_pvalues([self.p], max(1, digits - 2))
        return [
            f"{self.test} ",
            f"{self.formula_name} formula: ~ {deparse(parse_formula(self.formula).right)} ",
            f"Chisquare = {format_number(self.ChiSquare, digits)}, Df = {self.Df}, p = {p}",
        ]


def ncvTest(model: Fit, var_formula: str | None = None, *, env: Env = None) -> ScoreTest:
    """car's `ncvTest`: the score test that the variance does not change with the fitted values.

    The statistic is half the sum of squares that the variance formula explains in the squared
    Pearson residuals over their mean (Cook and Weisberg, 1983).

    Parameters
    ----------
    model
        An lm fit. Rows of zero weight are left out.
    var_formula
        What else the variance may change with, such as "~ x + z". The variables are looked up
        in the fit's data, then among the caller's.
    env : dict, optional
        Variables to look in, in place of the caller's.

    Returns
    -------
    ScoreTest
        With `ChiSquare`, `Df`, `p` and `formula`.

    Examples
    --------
    >>> ncvTest(lm("dist ~ speed", data=data("cars")))
    Non-constant Variance Score Test
    Variance formula: ~ fitted.values
    Chisquare = 4.650233, Df = 1, p = 0.031049
    """
    if not (fit := needs(model, LeastSquares, "ncvTest")).is_linear:
        raise RlikeError("requires lm object: 'ncvTest' applies to linear models, not to a glm")
    with quiet():
        residuals = fit.rows.residuals("pearson")
        if not residuals.any():
            raise RlikeError("0 (non-NA) cases: the residuals are all zero")
        written, matrix, known = _variance_model(fit, var_formula, env)

        def result(matrix: ModelMatrix, relative: Floats) -> ScoreTest:
            statistic, df = variance_score(matrix, relative)
            return ScoreTest(written, statistic, 1 if var_formula is None else df)

        rows = slice(None) if known is None else known
        relative = relative_squares(residuals)[rows]
        every_row = result(matrix, relative)
        if fit.rows.active is None or fit.frame.weights is None:
            return every_row
        warn_of_r(every_row.lines(7)[-1], "counts rows of zero weight as residuals of zero")
        active = np.flatnonzero(fit.frame.weights[rows])
        return result(matrix.take(active), relative[active] * (fit.n_active / len(residuals)))


def _variance_model(
    fit: LeastSquares, var_formula: str | None, env: Env
) -> tuple[Formula, ModelMatrix, Bools | None]:
    """The formula, its columns, and which of the fit's rows it has values for."""
    if var_formula is None:
        matrix = ModelMatrix.of([fit.rows.fitted], fit.frame.n_rows, intercept=True)
        return Formula("~fitted.values"), matrix, None
    formula = parse_formula(var_formula)
    if formula.left is not None:
        raise RlikeError("'var_formula' must be one-sided, such as \"~ x\"")
    source = Resumed(fit.frame.source, Scope(env))
    return Formula.of(formula), *side_matrix(var_formula, source, fit.frame, "var_formula")


def relative_squares(residuals: Floats) -> Floats:
    """The squared residuals over their mean."""
    squares = residuals * residuals
    squares /= squares.sum() / len(squares)
    return squares


def variance_score(matrix: ModelMatrix, relative: Floats) -> tuple[float, int]:
    """The statistic for these columns, and its degrees of freedom."""
    auxiliary = Regression.of(matrix, relative)
    return float(auxiliary.explained(int(matrix.intercept))) / 2, auxiliary.solution.rank - 1
