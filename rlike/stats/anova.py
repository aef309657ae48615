"""`anova`: the sequential table of one model, or the comparison of several."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.dispatch import method, set_arguments, use_method
from rlike.errors import RlikeError, match_arg, warn
from rlike.models.arguments import as_size
from rlike.models.fit import Fit, needs, offers
from rlike.models.fit_names import models_heading
from rlike.models.generalised import rao_score
from rlike.models.glm_protocol import Generalised
from rlike.models.linear import Linear
from rlike.models.protocols import Estimates, Factored, LeastSquares, Rows
from rlike.stats.anova_cells import (
    Cells,
    Columns,
    chi_squared_tails,
    deviance_falls,
    f_tails,
    falls,
    not_negative,
    ratio,
)
from rlike.stats.anova_table import AnovaTable
from rlike.stats.comparable_models import comparable, refuse_weighted_responses
from rlike.stats.manova import multivariate_anova
from rlike.stats.sums_of_squares import Squares, is_nearly_exact, sequential_columns, term_squares
from rlike.syntax.deparse import deparse_lines

_NO_SCALE = "unused argument (scale): it applies to an lm of one response"
_TESTS = ("Rao", "LRT", "Chisq", "F", "Cp")
VARIANCE_HEADING, _DEVIANCE = "Analysis of Variance Table\n", "Analysis of Deviance Table\n"


def anova(
    object: Fit,
    *others: Fit,
    test: str | bool | None = True,
    scale: float = 0,
    dispersion: float | None = None,
    **more: object,
) -> AnovaTable:
    """R's `anova`: what each term of one model adds in turn, or what each model adds to the last.

    Parameters
    ----------
    object, *others : model
        One fit, or several of the same response on the same rows.
    test : str or False, optional
        "F", "Chisq", "LRT", "Rao" or "Cp", or False for none. The default is F, or chi-squared for
        a glm of known dispersion. For several responses it is "Pillai" (the default), "Wilks",
        "Hotelling-Lawley" or "Roy". One lm always gets F tests, as in R.
    scale, dispersion : float, optional
        The variance to test against, for lm and glm in turn. By default it is estimated from the
        largest model.
    **more
        Arguments for the method of another kind of model.

    Returns
    -------
    AnovaTable
        A DataFrame with a `heading`, which prints as in R.

    Notes
    -----
    The tests are sequential (type I). `Anova` gives types II and III.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(anova(fit), signif_stars=False)
    Analysis of Variance Table

    Response: mpg
              Df Sum Sq Mean Sq F value    Pr(>F)
    wt         1 847.73  847.73 126.041 4.488e-12
    hp         1  83.27   83.27  12.381  0.001451
    Residuals 29 195.05    6.73
    """
    if name := next((name for name in ("typ", "type") if name in more), None):
        raise RlikeError(
            f"unused argument ({name}) to anova, whose tests are sequential (type I):"
            " for type II or III tests write Anova(fit, type=2) or Anova(fit, type=3)"
        )
    given = set_arguments(anova, test=test, scale=scale, dispersion=dispersion)
    table: AnovaTable = use_method("anova", object, *others, **given, **more)
    return table


@method("anova", object)
def _of_least_squares(
    first: Fit,
    *others: Fit,
    test: str | bool | None = True,
    scale: float = 0,
    dispersion: float | None = None,
) -> AnovaTable:
    fit = needs(first, Factored, "anova", several_responses=True)
    is_multivariate = fit.has_several_responses
    fits = [
        fit,
        *(needs(x, Factored, "anova", several_responses=is_multivariate) for x in others),
    ]
    if scale and is_multivariate:
        raise RlikeError(_NO_SCALE)
    if dispersion is not None:
        raise RlikeError("unused argument (dispersion): it applies to a glm, and 'scale' to an lm")
    if is_multivariate:
        refuse_weighted_responses(fit)
        with_rows = [needs(x, LeastSquares, "anova", several_responses=True) for x in fits]
        return multivariate_anova(comparable(with_rows), "Pillai" if test is True else test)
    test = _checked(test)
    fits, scale = comparable(fits), as_size(scale or 0, "scale")
    if len(fits) == 1:
        return _linear_terms(fit)
    dfs, rss = [fit.df_residual for fit in fits], [fit.deviance for fit in fits]
    largest = min(fits, key=lambda fit: fit.df_residual)
    variance = scale or ratio(largest.deviance, largest.df_residual)
    changes = deviance_falls(rss, dfs)
    columns = {"Res.Df": dfs, "RSS": rss, "Df": falls(dfs), "Sum of Sq": changes}
    deviance_test = _DevianceTest(
        "F" if test is True else test or None, variance, largest.df_residual
    )
    tests = deviance_test.columns(falls(dfs), changes, dfs, rss, fit.frame.n_rows)
    return AnovaTable.of([VARIANCE_HEADING, *models_heading(fits)], None, columns | tests)


class _DevianceTest(NamedTuple):
    """A test, and the variance that it holds changes in deviance against."""

    test: str | None
    variance: float
    df: float

    def columns(
        self,
        dfs: Cells,
        changes: Cells,
        residual_dfs: Sequence[float],
        deviances: Sequence[float],
        n_rows: int,
    ) -> dict[str, Cells]:
        if self.test is None:
            return {}
        if self.test == "Cp":
            models = zip(deviances, residual_dfs, strict=True)
            return {"Cp": [d + 2 * self.variance * (n_rows - df) for d, df in models]}
        statistics: Cells = []
        for change, df in zip(changes, dfs, strict=True):
            if not df or change is None:
                statistics.append(None)
                continue
            x = ratio(change / (df if self.test == "F" else math.copysign(1, df)), self.variance)
            statistics.append(None if x < 0 else x)
        if self.test == "F":
            return {"F": statistics, "Pr(>F)": f_tails(statistics, dfs, self.df)}
        return {"Pr(>Chi)": chi_squared_tails(statistics, dfs)}


def response_lines(fit: Estimates) -> list[str]:
    """The heading that names the response."""
    return [f"Response: {line}" for line in deparse_lines(fit.frame.terms.variables[0])]


def _linear_terms(fit: Factored) -> AnovaTable:
    if is_nearly_exact(fit.deviance, needs(fit, Linear, "anova").response_squares(weighted=True)):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    terms = term_squares(fit, fit.solution.effects)
    columns = sequential_columns(terms.values(), Squares(fit.deviance, fit.df_residual))
    return AnovaTable.of([VARIANCE_HEADING, *response_lines(fit)], [*terms, "Residuals"], columns)


def _checked(test: str | bool | None) -> str | bool | None:
    return test if test in (True, False, None) else match_arg(test, _TESTS, "test")


@method("anova", Generalised)
def deviance_anova(
    first: Fit,
    *others: Fit,
    test: str | bool | None = True,
    scale: float = 0,
    dispersion: float | None = None,
) -> AnovaTable:
    """R's `anova.glm`."""
    if scale:
        raise RlikeError(_NO_SCALE)
    models, test = [needs(x, Factored, "anova") for x in (first, *others)], _checked(test)
    fits = [fit for fit in models if offers(fit, Generalised)]
    if len(fits) < len(models):
        warn("linear models are left out of the comparison of a glm: fit them with glm()")
    fits = comparable(fits)
    largest = min(fits, key=lambda fit: fit.df_residual)
    if test is True or test is None:
        is_known = largest.has_fixed_dispersion or dispersion is not None
        test = "Chisq" if is_known else largest.family.has_free_dispersion and "F"
    variance = largest.dispersion if dispersion is None else as_size(dispersion, "dispersion")
    deviance_test = _DevianceTest(
        test or None, variance, math.inf if variance == 1 else largest.df_residual
    )
    if test == "F" and variance == 1:
        family = f"'{largest.family.family}' family"
        cause = family if largest.family.has_fixed_dispersion else "fixed dispersion"
        warn(f"using F test with a {cause} is inappropriate")
    return (
        _glm_terms(largest, deviance_test) if len(fits) == 1 else _glm_models(fits, deviance_test)
    )


def _glm_terms(fit: Generalised, deviance_test: _DevianceTest) -> AnovaTable:
    assign, terms = fit.design.assign, fit.frame.terms
    n_terms = int(assign.max(initial=0))
    leading = [np.flatnonzero(assign <= term) for term in range(n_terms + 1)]
    between = [fit.submodel(columns) for columns in leading[1:-1]]
    dfs = [fit.df_null, *(fit.n_active - model.rank for model in between), fit.df_residual]
    deviances = [fit.null_deviance, *(model.deviance for model in between), fit.deviance]
    del dfs[n_terms + 1 :], deviances[n_terms + 1 :]
    changes = not_negative(deviance_falls(deviances, dfs))
    columns: Columns = {
        "Df": falls(dfs),
        "Deviance": changes,
        "Resid. Df": dfs,
        "Resid. Dev": deviances,
    }
    if deviance_test.test == "Rao":
        smaller = [fit.submodel(leading[0]), *between]
        columns["Rao"] = changes = [None] + [
            fit.rao_score(larger, model, centred=terms.intercept)
            for model, larger in zip(smaller, leading[1:], strict=False)
        ]
    heading = [
        _DEVIANCE,
        f"Model: {fit.family.family}, link: {fit.family.link}\n",
        f"Response: {terms.variable_names[0]}\n",
        "Terms added sequentially (first to last)\n\n",
    ]
    tests = deviance_test.columns(falls(dfs), changes, dfs, deviances, fit.frame.n_rows)
    return AnovaTable.of(heading, ["NULL", *terms.labels[:n_terms]], columns | tests)


def _glm_models(fits: Sequence[Generalised], deviance_test: _DevianceTest) -> AnovaTable:
    dfs, deviances = [fit.df_residual for fit in fits], [fit.deviance for fit in fits]
    changes = deviance_falls(deviances, dfs)
    columns: Columns = {
        "Resid. Df": dfs,
        "Resid. Dev": deviances,
        "Df": falls(dfs),
        "Deviance": changes,
    }
    if deviance_test.test == "Rao":
        columns["Rao"] = changes = [None, *(_signed_score(*pair) for pair in pairwise(fits))]
    tests = deviance_test.columns(falls(dfs), changes, dfs, deviances, fits[0].frame.n_rows)
    return AnovaTable.of([_DEVIANCE, *models_heading(fits)], None, columns | tests)


def _signed_score(first: Generalised, second: Generalised) -> float:
    pair = (first, second) if first.df_residual > second.df_residual else (second, first)
    small, large = (needs(fit, Rows, 'anova(test="Rao") of several models') for fit in pair)
    assert small.rows.working_weights is not None
    working: tuple[Floats, Floats] = small.rows.working_residuals, small.rows.working_weights
    score = rao_score(large.matrix, *working, centred=small.frame.terms.intercept)
    return -score if first.df_residual < second.df_residual else score
