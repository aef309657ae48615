"""MASS's `glm.nb`. It is here, and not in `mass`, because its model is a kind of glm."""

from collections.abc import Mapping, Sequence

from rlike.api.glm import GeneralisedLinearModel
from rlike.caller.scope import Scope
from rlike.formulas.variables import Variables
from rlike.mass.negative_binomial_fit import NegativeBinomialFit, NegativeBinomialSummary
from rlike.models.call import ModelCall
from rlike.models.fit import shown


class NegativeBinomialModel(GeneralisedLinearModel, of=NegativeBinomialFit):
    """A model as `glm_nb` returns it."""

    _FIELDS = (*GeneralisedLinearModel._FIELDS, "theta", "SE_theta", "twologlik", "th_warn")
    _inner: NegativeBinomialFit

    theta: float = shown("theta", "shape.theta")
    SE_theta: float = shown("SE_theta", "shape.standard_error")
    th_warn: str | None = shown("th_warn", "shape.trouble")
    twologlik: float = shown("twologlik", "twice_log_likelihood")

    def summary(
        self, dispersion: float | None = None, correlation: bool = False
    ) -> NegativeBinomialSummary:
        """MASS's `summary.negbin`: that of a glm, and then theta."""
        return NegativeBinomialSummary(self._inner, dispersion, correlation)


def glm_nb(
    formula: str,
    data: object = None,
    weights: object = None,
    subset: object = None,
    na_action: object = None,
    start: Sequence[float] | None = None,
    *,
    control: Mapping[str, float] | None = None,
    contrasts: Mapping[str, object] | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    init_theta: float | None = None,
    link: str | None = None,
    env: Mapping[str, object] | None = None,
) -> NegativeBinomialModel:
    """MASS's `glm.nb`: a glm for counts of variance mu + mu^2 / theta, with theta estimated.

    Parameters
    ----------
    formula, data, weights, subset, na_action, start, control, contrasts, epsilon, maxit, env
        As for `glm`. An offset goes in the formula.
    init_theta : float, optional
        Where theta starts. By default it comes from a Poisson fit.
    link : str
        "log", "sqrt" or "identity".

    Returns
    -------
    NegativeBinomialModel
        A glm that also has `theta`, `SE_theta` and `twologlik`. `anova` of several gives
        likelihood-ratio tests.

    Examples
    --------
    >>> rprint(glm_nb("breaks ~ wool + tension", data("warpbreaks")).theta)
    [1] 9.944385
    """
    scope = Scope(env)
    call = ModelCall.matched(glm_nb, scope, locals())
    return NegativeBinomialModel(NegativeBinomialFit(call, Variables(data, scope)))
