"""Wald tests between nested models, with any covariance matrix."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from rlike.arrays import quiet
from rlike.errors import RlikeError, listed, match_arg
from rlike.lmtest.compared_models import compared_models, heading
from rlike.models.fit import Fit, as_model
from rlike.models.protocols import Estimates
from rlike.stats.anova_cells import blank_if_missing
from rlike.stats.anova_table import AnovaTable
from rlike.stats.given_covariance import Covariance, kept_covariance, wald_statistic, wald_test


def waldtest(
    object: Fit | str,
    *others: object,
    vcov: Covariance = None,
    test: str = "F",
    name: Callable[..., object] | None = None,
    data: object = None,
) -> AnovaTable:
    """lmtest's `waldtest`: test each model against the one before it, by the larger's estimates.

    For the coefficients b that only the larger model has, the statistic is b' V^-1 b, and F is
    that over their number.

    Parameters
    ----------
    object
        A fit, or formula text for an lm on `data`.
    *others
        Fits; or changes to the model before: an update formula, or terms to drop, by name or
        by number from 1. By default, the model with no terms.
    vcov
        A function such as `vcovHC`, or for two models the larger one's matrix.
    test
        "F" or "Chisq".
    name
        A function of a fit that gives its line in the heading.
    data
        The data of a formula.

    Returns
    -------
    AnovaTable
        A DataFrame with `Res.Df`, `Df`, the statistic and its p-value.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp + qsec", data=data("mtcars"))
    >>> waldtest(fit, ["hp", "qsec"], vcov=vcovHC)
    Wald test
    Model 1: mpg ~ wt + hp + qsec
    Model 2: mpg ~ wt
      Res.Df Df      F   Pr(>F)
    1     28
    2     30 -2 8.4905 0.001312 **
    ...
    """
    test = match_arg(test, ("F", "Chisq"), "test")
    fits = compared_models(object, others, data, Estimates, "waldtest")
    if len(fits) > 2 and not (vcov is None or callable(vcov)):
        raise RlikeError("to compare more than 2 models `vcov' needs to be a function")
    rows: list[tuple[float | None, ...]] = [(None, None, None)]
    for before, after in pairwise(fits):
        small, large = (before, after) if before.rank < after.rank else (after, before)
        wald, df_error = _statistic(small, large, vcov), as_model(large).df_residual
        statistic, p_value = wald_test(wald, large.rank - small.rank, test, df_error)
        rows.append((after.rank - before.rank, statistic, blank_if_missing(p_value)))
    columns = dict(zip(("Df", test, f"Pr(>{test})"), zip(*rows, strict=True), strict=True))
    residual = {"Res.Df": [blank_if_missing(as_model(fit).df_residual) for fit in fits]}
    return AnovaTable.of(heading("Wald test", fits, name), None, {**residual, **columns})


def _statistic(small: Estimates, large: Estimates, vcov: Covariance) -> float:
    responses = {fit.frame.terms.variable_labels[0] for fit in (small, large)}
    if len(responses) > 1:
        raise RlikeError(f"the models have different responses: {listed(sorted(responses))}")
    # "a:b" and "b:a" name one column.
    inner, outer = ([sorted(name.split(":")) for name in f.kept_names] for f in (small, large))
    added = [j for j, name in enumerate(outer) if name not in inner]
    if not added or len(added) != large.rank - small.rank:
        raise RlikeError(
            "nesting of models cannot be determined: one model must have each coefficient of the"
            " other, and some more. For other restrictions use linearHypothesis"
        )
    if not small.frame.has_offset_of(large.frame):
        raise RlikeError("the models have different offsets, so neither is nested in the other")
    with quiet():
        covariance = kept_covariance(large, vcov)
        return wald_statistic(large.estimates[added], covariance[np.ix_(added, added)])
