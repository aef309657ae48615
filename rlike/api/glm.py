"""`glm` and the fit that it returns."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, cast, overload

from rlike.api.least_squares_model import LeastSquaresModel
from rlike.batches.choice import also_in_batches, fitted_as
from rlike.caller.scope import Scope
from rlike.formulas.public import Formula
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.families import Family
from rlike.models.fit import Function, needs, shown
from rlike.models.generalised import GeneralisedFit
from rlike.models.glm_protocol import Generalised
from rlike.models.glm_summary import GlmSummary
from rlike.models.labelled import Series
from rlike.models.predict import predict_glm


class GeneralisedLinearModel(LeastSquaresModel, of=Generalised):
    """A model as `glm` returns it. It prints as in R, and is a snapshot of its data."""

    _FIELDS = (
        *LeastSquaresModel._FIELDS,
        *("family", "linear_predictors", "deviance", "null_deviance", "df_null", "aic", "iter"),
        *("prior_weights", "y", "converged", "boundary", "control"),
    )
    _inner: Generalised
    family: Family = shown("family")
    deviance: float = shown("deviance")
    null_deviance: float = shown("null_deviance")
    df_null: int = shown("df_null")
    aic: float = shown("aic")
    iter: int = shown("iter")
    converged: bool = shown("converged")
    boundary: bool = shown("boundary")
    control: Mapping[str, float] = shown("control")

    def r_field(self, name: str) -> Any:
        """`fit$formula` keeps any `.` that it was given, while `fit.formula()` is a method."""
        if name != "formula":
            return super().r_field(name)
        return Formula.of(self.call.formula, self.terms.formula.origin)

    @property
    def y(self) -> Series:
        """The response, as shares for a binomial."""
        return self._inner.frame.per_row(self._with_rows("y").rows.y)

    @property
    def prior_weights(self) -> Series:
        """The weights that were given, times the trials of a binomial."""
        return self._inner.frame.per_row(
            needs(self, GeneralisedFit, "prior_weights").problem.weights
        )

    @property
    def linear_predictors(self) -> Series:
        """The fit on the scale of the link."""
        return self._inner.frame.per_row(self._with_rows("linear_predictors").rows.linear_predictor)

    def summary(self, dispersion: float | None = None, correlation: bool = False) -> GlmSummary:
        """R's `summary.glm`: the coefficient table, the deviances and the AIC."""
        return GlmSummary(self._inner, dispersion, correlation)

    predict = also_in_batches(predict_glm)


def _family_may_be_named(function: Function) -> Function:
    """As in R, unnamed arguments pass over a named one: `glm(formula, d, family=binomial)`."""

    @wraps(function)
    def matched(*args: object, **kwargs: object) -> Any:
        if len(args) > 1 and "family" in kwargs:
            args = (args[0], kwargs.pop("family"), *args[1:])
        return function(*args, **kwargs)

    return cast("Function", matched)


@overload
def glm(
    formula: str,
    family: Family | Callable[[], Family] | str | None = None,
    data: object = None,
    weights: object = None,
    subset: object = None,
    na_action: object = None,
    start: Sequence[float] | None = None,
    *,
    offset: object = None,
    control: Mapping[str, float] | None = None,
    singular_ok: bool = True,
    contrasts: Mapping[str, object] | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    env: Mapping[str, object] | None = None,
) -> GeneralisedLinearModel: ...
@overload
def glm(
    formula: str, data: object, /, *, family: object, **arguments: object
) -> GeneralisedLinearModel: ...
@_family_may_be_named  # type: ignore[misc]  # The decorator takes the second form.
def glm(
    formula: str,
    family: Family | Callable[[], Family] | str | None = None,
    data: object = None,
    weights: object = None,
    subset: object = None,
    na_action: object = None,
    start: Sequence[float] | None = None,
    *,
    offset: object = None,
    control: Mapping[str, float] | None = None,
    singular_ok: bool = True,
    contrasts: Mapping[str, object] | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    env: Mapping[str, object] | None = None,
) -> GeneralisedLinearModel:
    """R's `glm`: fit a generalised linear model.

    Parameters
    ----------
    formula : str
        A binomial response is 0/1, logical, a factor whose first level is failure, shares with the
        trials as weights, or `cbind(successes, failures)`.
    family : family, optional
        `binomial`, `binomial(link="probit")` or "binomial". The default is `gaussian`. If it is
        given by name, the data may come second.
    data, weights, subset, na_action, offset, singular_ok, contrasts, env
        As for `lm`.
    start : sequence of float, optional
        The coefficients to begin from.
    control : dict, optional
        `glm_control(epsilon=, maxit=)` or a dict.
    epsilon, maxit : optional
        The settings of `glm_control`, given directly.

    Returns
    -------
    GeneralisedLinearModel
        It has the fields of an lm, and `family`, `deviance`, `null_deviance`, `df_null`, `aic`,
        `linear_predictors`, `prior_weights`, `y`, `iter`, `converged`, `boundary` and `control`.

    Notes
    -----
    The method is iteratively reweighted least squares (Nelder and Wedderburn 1972).

    Examples
    --------
    >>> fit = glm("am ~ wt", family=binomial, data=data("mtcars"))
    >>> rprint(coef(fit))
    (Intercept)          wt
       12.04037    -4.02397
    """
    scope = Scope(env)
    call = ModelCall.matched(glm, scope, locals())
    return GeneralisedLinearModel(fitted_as(GeneralisedFit, call, Variables(data, scope)))
