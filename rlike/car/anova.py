"""Tests of each term after all others (type III), or all that do not contain it (type II)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from rlike.arrays import Ints, quiet
from rlike.caller.scope import Scope
from rlike.car.manova import MultivariateAnova
from rlike.car.wald import refuse_aliased, refuse_exact_fit
from rlike.errors import RlikeError, match_arg, message, warn
from rlike.models.fit import Fit, needs, offers
from rlike.models.protocols import Factored, LeastSquares, Triangular
from rlike.models.submodels import Reduced, Submodel, term_columns
from rlike.sandwich.vcov_hc import white_covariance
from rlike.stats.anova_cells import Cells, chi_squared_tails, f_tails, ratio
from rlike.stats.anova_table import AnovaTable
from rlike.stats.given_covariance import (
    Covariance,
    either_spelling,
    kept_covariance,
    wald_statistic,
)
from rlike.stats.manova import MULTIVARIATE_TESTS
from rlike.stats.sums_of_squares import Squares

_ERROR_ESTIMATES = {
    "pearson": "Pearson residuals",
    "dispersion": "estimated dispersion",
    "deviance": "deviance",
}


class TestedTerm(NamedTuple):
    """One row of the table."""

    label: str
    columns: Ints
    #: The columns of the terms that contain this one, which a type II test leaves out.
    ignored: Ints

    def among(self, kept: Ints) -> TestedTerm:
        """The same row, with its columns as positions in `kept`."""
        own, ignored = (np.flatnonzero(np.isin(kept, x)) for x in (self.columns, self.ignored))
        return TestedTerm(self.label, own, ignored)


def Anova(
    mod: Fit,
    type: int | str = "II",
    test_statistic: str | None = None,
    *,
    test: str | None = None,
    error: Fit | None = None,
    error_estimate: str = "pearson",
    white_adjust: bool | str = False,
    vcov: Covariance = None,
    vcov_: Covariance = None,
    singular_ok: bool | None = None,
) -> AnovaTable:
    """car's `Anova`: type II or type III tests of each term.

    Parameters
    ----------
    mod : model
        The fit.
    type : int or str
        2 or "II" tests a term after all that do not contain it; 3 or "III" after all others.
    test_statistic, test : str, optional
        For a glm, "LR" (the default), "Wald" or "F". The two are one argument.
    error : model, optional
        For F tests, another fit from which to estimate the error.
    error_estimate : str
        For a glm's F tests, "pearson", "dispersion" or "deviance".
    white_adjust : bool or str
        For an lm, "hc0" to "hc4" in place of `vcov`. True is "hc3".
    vcov, vcov_ : matrix or function, optional
        A covariance matrix for Wald tests, or a function of the fit that gives one.
    singular_ok : bool, optional
        Whether aliased coefficients are allowed. By default they are for type II only.

    Returns
    -------
    AnovaTable
        A DataFrame with a `heading`, which prints as in R.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(Anova(fit), signif_stars=False)
    Anova Table (Type II tests)

    Response: mpg
               Sum Sq Df F value   Pr(>F)
    wt        252.627  1  37.561 1.12e-06
    hp         83.274  1  12.381 0.001451
    Residuals 195.048 29
    """
    fit = needs(mod, Triangular, "Anova", several_responses=True)
    kind, test = _kind(fit, type), _test(fit, test_statistic, test)
    if fit.has_several_responses:
        if white_adjust or any(x is not None for x in (error, vcov, vcov_)):
            raise RlikeError("'error', 'vcov' and 'white_adjust' do not support multiple responses")
        refuse_aliased(fit, "the tests of several responses need a model without them")
        terms = {x.label: (x.columns, x.ignored) for x in _rows(fit, kind, with_intercept=True)}
        several = needs(fit, LeastSquares, "Anova", several_responses=True)
        return cast("AnovaTable", MultivariateAnova.of(several, terms, kind, test))
    refuse_exact_fit(fit)
    if not (kind == "II" if singular_ok is None else singular_ok):
        refuse_aliased(fit)
    given = either_spelling(vcov, vcov_)
    if given is not None or white_adjust:
        if not fit.is_linear and test != "Wald" and not white_adjust:
            raise RlikeError("for a glm, 'vcov' applies only with test_statistic=\"Wald\"")
        message(
            f"Coefficient covariances computed by {'hccm()' if white_adjust else _named(given)}"
        )
        given = white_covariance(fit, white_adjust) if white_adjust else given
    if error is not None:
        error = needs(error, Factored, "Anova(error=)")
        if test != "F" or given is not None or not offers(fit, Factored):
            raise RlikeError("'error' applies only to F tests on sums of squares or deviances")
    with quiet():
        if given is not None or test == "Wald" or not offers(fit, Factored):
            return _wald_table(fit, kind, given)
        if fit.is_linear:
            return _linear_table(fit, kind, fit if error is None else error)
        if test == "LR":
            return _likelihood_table(fit, kind)
        return _deviance_f_table(fit, kind, fit if error is None else error, error_estimate)


def _kind(fit: Triangular, type: int | str) -> str:
    spelled = match_arg(str(type).removesuffix(".0"), ("II", "III", "2", "3"), "type")
    if not fit.n_columns:
        raise RlikeError("the model has no coefficients to test")
    if spelled in ("III", "3"):
        return "III"
    if fit.design.parts:
        return "II"
    warn("the model contains only an intercept: Type III test substituted")
    return "III"


def _test(fit: Triangular, test_statistic: str | None, test: str | None) -> str:
    if test_statistic and test:
        raise RlikeError("'test' and 'test_statistic' are the same argument: give only one")
    choices: Sequence[str] = ("F",) if fit.is_linear else ("LR", "Wald", "F")
    if fit.has_several_responses:
        choices = MULTIVARIATE_TESTS
    return match_arg(test_statistic or test or choices[0], choices, "test_statistic")


def _named(given: Covariance) -> str:
    return getattr(given, "__name__", None) or Scope().name_of(given) or "the matrix given"


def _rows(fit: Triangular, kind: str, *, with_intercept: bool) -> list[TestedTerm]:
    terms, owned = fit.frame.terms, term_columns(fit.design)
    columns = {i: owned[i + 1] for i in fit.design.parts}
    variables = {i: set(terms.terms[i]) for i in columns}
    higher = [i for i in columns if len(variables[i]) > 1 and kind == "II"]
    nothing = np.arange(0)
    rows = [TestedTerm("(Intercept)", np.arange(1), nothing)]
    rows *= with_intercept and kind == "III" and terms.intercept
    for i, own in columns.items():
        ignored = [columns[other] for other in higher if variables[i] < variables[other]]
        rows.append(TestedTerm(terms.labels[i], own, np.concatenate([nothing, *ignored])))
    if not rows:
        raise RlikeError('the model has no terms: test its intercept with test_statistic="Wald"')
    return rows


def _table(
    fit: Triangular,
    kind: str,
    rows: Sequence[TestedTerm],
    columns: dict[str, Cells],
    note: str = "",
) -> AnovaTable:
    """A column that is longer than `rows` ends with the residuals."""
    is_linear = fit.is_linear and "Sum Sq" in columns
    heading = [
        f"{'Anova' if is_linear else 'Analysis of Deviance'} Table (Type {kind} tests)\n",
        f"Response: {fit.frame.terms.variable_labels[0]}",
        *[f"Error estimate based on {note} \n"] * bool(note),
    ]
    labels = [row.label for row in rows] + ["Residuals"] * (len(columns["Df"]) > len(rows))
    return AnovaTable.of(heading, labels, columns)


def _f_columns(
    gains: Sequence[Squares], error: Squares, kind: str, *, refitted: bool
) -> dict[str, Cells]:
    variance = np.divide(error.size, error.df)
    ratios = [size / df / variance if df else None for size, df in gains]
    dfs = [gain.df for gain in gains]
    return {
        "Sum Sq": [*(size if df or kind == "III" else None for size, df in gains), error.size],
        "Df": [*dfs, error.df],
        "F values" if refitted and kind == "III" else "F value": [*ratios, None],
        "Pr(>F)": [*f_tails(ratios, dfs, error.df), None],
    }


def _linear_table(fit: Factored, kind: str, error: Factored) -> AnovaTable:
    is_aliased = fit.rank < fit.n_columns
    if is_aliased:
        message(
            "Note: model has aliased coefficients\n"
            "      sums of squares computed by model comparison"
        )
    rows = _rows(fit, kind, with_intercept=not is_aliased)
    residual = Squares(error.deviance, error.df_residual)
    columns = _f_columns(_sums_of_squares(fit, rows), residual, kind, refitted=is_aliased)
    return _table(fit, kind, rows, columns)


def _sums_of_squares(fit: Factored, rows: Sequence[TestedTerm]) -> list[Squares]:
    whole = Reduced.of(fit.solution, 0.0)
    last = iter(whole.without_each([row.columns for row in rows if not len(row.ignored)]))
    gains = []
    for row in rows:
        if len(row.ignored):
            others = np.delete(np.arange(fit.n_columns), [*row.columns, *row.ignored])
            problem = whole.select(np.concatenate([others, row.columns]))
            effects = problem.effects[problem.kept >= len(others)]
            gains.append(Squares(float(effects.dot(effects)), len(effects)))
            continue
        without = next(last)
        if row.label == "(Intercept)":  # The shifted columns have another intercept.
            (without,) = Reduced.of(fit.solution, 0.0, shifted=False).without_each([row.columns])
        df = fit.rank - without.rank
        gains.append(Squares(without.deviance if df else 0.0, df))
    return gains


def _deviances(fit: Factored, rows: Sequence[TestedTerm]) -> list[Squares]:
    @cache
    def without(columns: frozenset[int]) -> Submodel:
        if not columns:
            return Submodel(fit.deviance, fit.rank)
        return fit.submodel(np.delete(np.arange(fit.n_columns), list(columns)))

    gains = []
    for row in rows:
        ignored = frozenset(row.ignored.tolist())
        larger, smaller = without(ignored), without(ignored.union(row.columns.tolist()))
        df = larger.rank - smaller.rank
        gains.append(Squares(smaller.deviance - larger.deviance if df else 0.0, df))
    return gains


def _likelihood_table(fit: Factored, kind: str) -> AnovaTable:
    rows = _rows(fit, kind, with_intercept=False)
    gains = _deviances(fit, rows)
    statistics = [ratio(size, fit.dispersion) if df else None for size, df in gains]
    dfs: Cells = [gain.df for gain in gains]
    columns = {"LR Chisq": statistics, "Df": dfs, "Pr(>Chisq)": chi_squared_tails(statistics, dfs)}
    return _table(fit, kind, rows, columns)


def _deviance_f_table(fit: Factored, kind: str, error: Factored, estimate: str) -> AnovaTable:
    estimate = match_arg(estimate, tuple(_ERROR_ESTIMATES), "error_estimate")
    if estimate == "dispersion" and fit.has_fixed_dispersion:
        warn("dispersion parameter estimated from the Pearson residuals, not taken as 1")
        estimate = "pearson"
    if estimate == "dispersion":
        squares = error.dispersion * error.df_residual
    else:
        squares = error.residual_squares(estimate)
    rows = _rows(fit, kind, with_intercept=False)
    residual = Squares(squares, error.df_residual)
    columns = _f_columns(_deviances(fit, rows), residual, kind, refitted=True)
    return _table(fit, kind, rows, columns, _ERROR_ESTIMATES[estimate])


def _wald_table(fit: Triangular, kind: str, given: Covariance) -> AnovaTable:
    if fit.is_linear:
        rule = "non-standard coefficient covariance matrix may not be used for model"
        refuse_aliased(fit, f"a {rule} with aliased coefficients")
    elif given is None:
        refuse_aliased(fit, "Wald tests of the others need vcov=vcov(fit, complete=False)")
    covariance = kept_covariance(fit, given)

    def statistic(columns: Ints) -> float:
        estimates = fit.solution.coefficients[fit.solution.kept[columns]]
        return wald_statistic(estimates, covariance[np.ix_(columns, columns)])

    rows = _rows(fit, kind, with_intercept=True)
    if fit.rank < fit.n_columns:
        rows = [row.among(fit.solution.kept) for row in rows]
        rows = [row for row in rows if len(row.columns)]
    if any(len(row.ignored) for row in rows) and not np.isfinite(covariance).all():
        raise RlikeError("NA/NaN/Inf in foreign function call (arg 1): 'vcov' is not finite")
    sizes = [
        statistic(np.append(row.columns, row.ignored)) - statistic(row.ignored) for row in rows
    ]
    dfs = [len(row.columns) for row in rows]
    if not fit.is_linear:
        tails = chi_squared_tails(sizes, dfs)
        return _table(fit, kind, rows, {"Df": [*dfs], "Chisq": [*sizes], "Pr(>Chisq)": tails})
    unit = Squares(fit.joint_test_df, fit.joint_test_df)
    _, df, f, p = _f_columns(list(map(Squares, sizes, dfs)), unit, kind, refitted=False).values()
    return _table(fit, kind, rows, {"Df": df, "F": f, "Pr(>F)": p})
