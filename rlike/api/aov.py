"""`aov` and the fit that it returns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from rlike.api.lm import LinearModel
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.formulas.resumed import Resumed
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.fit import needs
from rlike.models.linear import LinearFit
from rlike.stats.summary_aov import AovFit, summary_aov
from rlike.stats.tukey_hsd import TukeyHSD


class AovModel(LinearModel, of=AovFit):
    """A linear model that prints, and is summarised, as an analysis of variance."""

    summary = summary_aov  # type: ignore[assignment]
    TukeyHSD = TukeyHSD


def aov(
    formula: str | LinearModel,
    data: object = None,
    *,
    contrasts: Mapping[str, object] | None = None,
    subset: object = None,
    weights: object = None,
    na_action: object = None,
    singular_ok: bool = True,
    offset: object = None,
    tol: float = 1e-7,
    env: Mapping[str, object] | None = None,
) -> AovModel:
    """R's `aov`: fit an analysis of variance model.

    With a term such as `Error(block/plot)`, the treatments are fitted in each stratum, and the
    result can only be printed and passed to `summary`.

    Parameters
    ----------
    formula : str or LinearModel
        A formula, or an lm fit with no other argument, as in `TukeyHSD(aov(fit))`.
    data, contrasts, subset, weights, na_action, singular_ok, offset, tol, env
        As for `lm`.

    Returns
    -------
    AovModel
        A linear model that prints, and is summarised, as an analysis of variance. Whatever takes an
        lm fit takes this one.

    Examples
    --------
    >>> summary(aov("mpg ~ factor(cyl)", data("mtcars")))
                Df Sum Sq Mean Sq F value   Pr(>F)
    factor(cyl)  2  824.8   412.4    39.7 4.98e-09 ***
    Residuals   29  301.3    10.4
    ---
    Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
    """
    from rlike.stats.strata import error_terms, fit_strata

    scope = Scope(env)
    if isinstance(formula, LinearModel):
        if any(x is not None for x in (data, contrasts, subset, weights, na_action, offset)):
            raise RlikeError("aov of a fit takes no other argument: use update() first")
        fit = needs(formula, LinearFit, "aov", several_responses=True)
        return AovModel(AovFit(replace(fit.call, function="aov"), Resumed(fit.frame.source, scope)))
    call = ModelCall.matched(aov, scope, locals())
    if error_terms(call.formula):
        # Only a running program sees the formula, so the type that checkers see is the usual one.
        return cast("AovModel", fit_strata(call, Variables(data, scope)))
    return AovModel(AovFit(call, Variables(data, scope)))
