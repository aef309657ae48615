"""The Wald test of linear restrictions on the coefficients."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.car.hypothesis_text import read_hypothesis, written_hypotheses
from rlike.car.wald import refuse_aliased, refuse_exact_fit
from rlike.errors import RlikeError, match_arg
from rlike.models.arguments import as_floats, positions_of
from rlike.models.fit import Fit, needs, offers
from rlike.models.fit_names import formula_text
from rlike.models.linear import Linear
from rlike.models.protocols import Estimates, Factored
from rlike.sandwich.vcov_hc import white_covariance
from rlike.stats.anova_cells import Cells
from rlike.stats.anova_table import AnovaTable
from rlike.stats.given_covariance import (
    Covariance,
    either_spelling,
    kept_covariance,
    wald_statistic,
    wald_test,
)


class HypothesisTable(AnovaTable):
    """The result of `linearHypothesis`, which keeps each restriction for `tidy`."""

    _metadata = [*AnovaTable._metadata, "_gaps", "_errors", "_equations", "_constants"]  # noqa: RUF012
    #: The left side of each restriction less its right side, and the standard error of that.
    _gaps: Floats
    _errors: Floats
    _equations: list[str]
    _constants: Floats


def linearHypothesis(
    model: Fit,
    hypothesis_matrix: str | Sequence[str] | ArrayLike,
    rhs: ArrayLike | None = None,
    test: str | None = None,
    vcov: Covariance = None,
    white_adjust: bool | str = False,
    singular_ok: bool = False,
    *,
    vcov_: Covariance = None,
) -> HypothesisTable:
    """car's `linearHypothesis`: test linear restrictions on the coefficients, all together.

    Parameters
    ----------
    model : model
        The fit.
    hypothesis_matrix : str, sequence of str or matrix
        Equations such as "wt + 2*qsec = -3", or a matrix C with a row for each.
    rhs : array, optional
        What C times the coefficients is to equal. The default is zeros.
    test : str, optional
        "F", the default for an lm, or "Chisq", the default for a glm.
    vcov, vcov_ : matrix or function, optional
        A covariance matrix for Wald tests, or a function of the fit that gives one.
    white_adjust : bool or str
        For an lm, "hc0" to "hc4" in place of `vcov`. True is "hc3".
    singular_ok : bool
        Leave aliased coefficients out, where by default they are an error.

    Returns
    -------
    AnovaTable
        A DataFrame with a `heading`, which prints as in R.

    Notes
    -----
    The Wald statistic is (Cb - rhs)' (C V C')^-1 (Cb - rhs), and F is that over the rows of C.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(linearHypothesis(fit, "wt = -3")["Pr(>F)"].iloc[1])
    [1] 0.1759015
    """
    fit = needs(model, Estimates, "linearHypothesis")
    test = match_arg(
        test or ("Chisq" if math.isinf(fit.joint_test_df) else "F"), ("F", "Chisq"), "test"
    )
    refuse_exact_fit(fit)
    if not singular_ok:
        refuse_aliased(fit)
    given = white_covariance(fit, white_adjust) if white_adjust else either_spelling(vcov, vcov_)
    names = fit.kept_names
    matrix, constants, texts = _restrictions(hypothesis_matrix, rhs, names)
    with quiet():
        if given is None and offers(fit, Factored):
            root = matrix @ fit.solution.inverse
            covariance = root @ root.T * fit.dispersion
        else:
            covariance = kept_covariance(fit, given)
            used = matrix.any(axis=0)  # The variance of another coefficient may be NaN.
            covariance = matrix[:, used] @ covariance[np.ix_(used, used)] @ matrix[:, used].T
        values = matrix @ fit.estimates - constants
        statistic, errors = wald_statistic(values, covariance), np.sqrt(covariance.diagonal())
    equations = written_hypotheses(matrix, constants, names, texts)
    heading = [
        "\nLinear hypothesis test:",
        *equations,
        "",
        f"Model 1: restricted model\nModel 2: {formula_text(fit)}",
        "" if given is None else "\nNote: Coefficient covariance matrix supplied.\n",
    ]
    columns = _columns(fit, statistic, len(matrix), test, given is None)
    table = HypothesisTable.of(heading, None, columns)
    table._gaps, table._errors = values, errors
    table._equations, table._constants = equations, constants
    return table


def _columns(
    fit: Estimates, statistic: float, count: int, test: str, is_own_covariance: bool
) -> dict[str, Cells]:
    df = fit.df_residual if math.isinf(fit.joint_test_df) else fit.joint_test_df
    columns: dict[str, Cells] = {"Res.Df": [df + count, df]}
    if is_own_covariance and offers(fit, Linear):
        rss, added = fit.deviance, statistic * fit.dispersion
        columns |= {"RSS": [rss + added, rss], "Df": [None, count], "Sum of Sq": [None, added]}
    else:
        columns["Df"] = [None, count]
    statistic, p = wald_test(statistic, count, test, df)
    return columns | {test: [None, statistic], f"Pr(>{test})": [None, p]}


def _restrictions(
    given: str | Sequence[str] | ArrayLike, rhs: ArrayLike | None, names: Sequence[str]
) -> tuple[Floats, Floats, list[str]]:
    """The matrix, the right-hand side, and the text that they were read from, if any."""
    items = np.array(given, dtype=object, ndmin=1)
    if not items.size:
        raise RlikeError("'hypothesis_matrix' holds no hypothesis")
    texts = items.ravel().tolist() if all(isinstance(x, str) for x in items.flat) else []
    if texts:
        read = (read_hypothesis(text, names, has_rhs=rhs is not None) for text in texts)
        rows, sides = zip(*read, strict=True)
        matrix, constants = np.array(rows), np.array(sides)
    else:
        matrix = _numeric_matrix(given, names)
        constants = np.zeros(len(matrix))
    if rhs is not None:
        wanted = as_floats(rhs, "rhs").ravel()
        if len(wanted) not in (1, len(matrix)):
            raise RlikeError(f"'rhs' has {len(wanted)} values, for {len(matrix)} hypotheses")
        constants += wanted
    if not (np.isfinite(matrix).all() and np.isfinite(constants).all()):
        raise RlikeError("a hypothesis or 'rhs' holds NA, NaN or Inf")
    return matrix, constants, texts


def _numeric_matrix(given: object, names: Sequence[str]) -> Floats:
    """Columns that are labelled with text are matched by name."""
    numbers = np.atleast_2d(as_floats(given, "hypothesis_matrix", "equations or a matrix"))
    if numbers.shape[1:] != (len(names),):
        raise RlikeError(
            f"non-conformable arguments: the hypothesis matrix has {numbers.shape[-1]} columns,"
            f" for {len(names)} coefficients"
        )
    labels = given.keys().tolist() if isinstance(given, pd.Series | pd.DataFrame) else []
    if not labels or not isinstance(labels[0], str) or labels == list(names):
        return numbers
    return numbers[:, positions_of(list(names), labels, "column of the hypothesis matrix for")]
