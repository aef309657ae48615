"""Breusch and Pagan's test of whether the variance of the errors is constant."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.batches.choice import is_batched
from rlike.caller.scope import Scope
from rlike.dispatch import unwrapped
from rlike.errors import RlikeError
from rlike.formulas.design import plan_design
from rlike.formulas.frame import RowArguments
from rlike.formulas.resumed import Resumed
from rlike.formulas.terms import expand
from rlike.lmtest.tested_model import IGNORES_WEIGHTS, TestedModel
from rlike.models.fit import Fit
from rlike.models.fit_names import call_text
from rlike.models.protocols import LeastSquares
from rlike.models.refusals import naming_bad_values
from rlike.models.side_variables import complete_side_matrix, side_terms
from rlike.models.submodels import RANK_TOL
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner
from rlike.printing.htest import Findings
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import HTest, chi_squared_findings, warn_of_r
from rlike.stats.samples import Env
from rlike.syntax.tree import Tilde

if TYPE_CHECKING:
    from rlike.batches.fit import BatchedFit
    from rlike.batches.frame import BatchFrame
    from rlike.sources.batches.reader import Batch

_MISWEIGHTS = "tests the unweighted residuals, by a statistic that grows with the weights' scale"


def bptest(
    formula: Fit | str,
    varformula: str | None = None,
    studentize: bool = True,
    data: object = None,
    *,
    env: Env = None,
) -> HTest:
    """lmtest's `bptest`: the Breusch-Pagan test that the predictors do not change the variance.

    A weighted fit is tested on its weighted residuals, so the question is whether the weights
    have evened out the variance.

    Parameters
    ----------
    formula
        An lm fit, or formula text.
    varformula
        What the variance may depend on, such as "~ x + I(x^2)". By default the model's columns.
    studentize
        Use Koenker's (1981) form, n R^2 of the squared residuals, which needs no normal errors.
    data, env
        Where the variables of either formula are, as in `lm`.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> fit = lm("dist ~ speed", data=data("cars"))
    >>> bptest(fit)
    studentized Breusch-Pagan test
    data:  fit
    BP = 3.2149, df = 1, p-value = 0.07297
    """
    with quiet():
        if is_batched(fit := unwrapped(formula)) and fit.is_linear:
            scope = Scope(env)
            name = scope.name_of(formula) or call_text(fit)
            return HTest(_in_batches(fit, _side(fit, varformula, data, scope), studentize, name))
        model = TestedModel(formula, data, Scope(env), "bptest")
        regression, weights, side = model.regression, model.frame.weights, None
        matrix = regression.matrix
        if varformula is not None:
            side = complete_side_matrix(
                varformula, model.side_variables(), model.frame, "varformula"
            )
            matrix = side if model.active is None else side.take(model.active)
        _check_width(matrix.n_columns)
        residuals = regression.weighted_residuals
        if len(residuals) == regression.solution.rank:
            residuals = np.zeros_like(residuals)
        findings = _findings(matrix, residuals, None, studentize, model.name)

        def in_r() -> Findings:
            refit = model.in_r(weights)
            return _findings(side or refit.matrix, refit.residuals, weights, studentize, model.name)

        model.compare(findings, in_r, {IGNORES_WEIGHTS: False, _MISWEIGHTS: weights is not None})
    return HTest(findings)


def _findings(
    matrix: ModelMatrix, residuals: Floats, weights: Floats | None, studentize: bool, name: str
) -> Findings:
    """The squared residuals regressed on the matrix. Only R's figure takes `weights`."""
    squares = residuals * residuals
    n = len(squares) if weights is None else np.count_nonzero(weights)
    variance = (squares.sum() if weights is None else inner(squares, weights)) / n
    squares -= variance
    auxiliary = Regression.of(matrix, squares, weights)
    spread = inner(squares, squares) / n if studentize else 2 * variance**2
    return _described(auxiliary.explained() / spread, auxiliary.solution.rank, studentize, name)


def _described(statistic: float, rank: int, studentize: bool, name: str) -> Findings:
    method = "studentized " * bool(studentize) + "Breusch-Pagan test"
    return chi_squared_findings(method, name, "BP", statistic, rank - 1)


def _check_width(n_columns: int) -> None:
    if n_columns < 2:
        raise RlikeError(
            "the auxiliary variance regression requires at least an intercept and a regressor"
        )


def _side(fit: BatchedFit, varformula: str | None, data: object, scope: Scope) -> BatchFrame:
    """The frame of the variance's predictors, on at least the rows of the fit."""
    from rlike.batches.frame import BatchFrame

    if varformula is None:
        return fit.frame
    if data is not None and data is not fit.frame.source.data:
        raise RlikeError("for data in batches, 'varformula' reads the fit's own: leave 'data' out")
    source = Resumed(fit.frame.source, scope)
    right = side_terms(varformula, source, "varformula").formula.right
    terms = expand(Tilde(fit.frame.terms.formula.left, right))
    return BatchFrame(terms, source, RowArguments(), "na.omit")


def _in_batches(fit: BatchedFit, side: BatchFrame, studentize: bool, name: str) -> Findings:
    from rlike.batches.measures import merged
    from rlike.numerics.merging import PartialFactor

    design, framing = (fit.design, None) if side is fit.frame else (plan_design(side), side.framing)
    _check_width(len(design.assign))
    n, variance = fit.n_active, np.float64(fit.deviance / fit.n_active)

    def factor(part: LeastSquares, batch: Batch) -> PartialFactor:
        matrix, rows = part.active_matrix, part.rows
        if framing:
            own = framing.frame(batch)
            if (is_missing := ~np.isin(part.frame.source_rows, own.source_rows)).any():
                where = part.frame.rows_where(is_missing)
                raise RlikeError(
                    f"incompatible dimensions: 'varformula' has a missing value in {where}"
                )
            active = slice(None) if rows.active is None else rows.active
            places = own.source_rows.searchsorted(part.frame.source_rows[active])
            matrix = design.matrix(own.values, own.n_rows).take(places)
        squares = np.square(rows.of_active(rows.residuals("pearson")))
        with naming_bad_values(part.frame):
            return PartialFactor.of(matrix, squares - variance, None)

    solution, left = fit.reduce(factor, merged, "bptest", side.framing.columns).solved(RANK_TOL)
    faults = {"ignores the offset": bool(fit.frame.offsets), _MISWEIGHTS: fit.frame.has_weights}
    if any(faults.values()):
        warn_of_r("another statistic", *(fault for fault, applies in faults.items() if applies))
    explained = solution.effects.dot(solution.effects)
    spread = (explained + left) / n if studentize else 2 * variance**2
    return _described(explained / spread, solution.rank, studentize, name)
