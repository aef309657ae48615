"""`rlm` and the fit that it returns."""

import math
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats
from rlike.caller.scope import Scope
from rlike.dispatch import method
from rlike.errors import RlikeError, listed
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.graphics import plot_fit
from rlike.mass.robust_fit import OPTIONS, RobustFit
from rlike.mass.robust_summary import RobustSummary
from rlike.models.call import ModelCall
from rlike.models.fit import Fit, Model, needs, shown
from rlike.models.fit_names import models_heading
from rlike.models.labelled import Series
from rlike.models.predict import predict_lm
from rlike.stats.anova import VARIANCE_HEADING, response_lines
from rlike.stats.anova_cells import Columns, falls
from rlike.stats.anova_table import AnovaTable
from rlike.stats.comparable_models import comparable
from rlike.stats.sums_of_squares import sequential_columns, term_squares


@method("predict", RobustFit)
@wraps(predict_lm, assigned=())  # For its signature, against which keywords are completed.
def predict_rlm(object: Fit, newdata: object = None, *args: Any, **arguments: Any) -> Any:
    """MASS's `predict.rlm`: as for an lm, with the robust scale and normal intervals."""
    fit = needs(object, RobustFit, "predict")
    arguments.setdefault("scale", fit.last.scale)
    return predict_lm(fit, newdata, *args, **arguments)


@method("anova", RobustFit)
def _anova(fit: RobustFit, *others: Fit) -> AnovaTable:
    """R's table has sums of squares, and no tests."""
    if others:
        fits = comparable([fit, *(needs(x, RobustFit, "anova") for x in others)])
        rss, blank = [each.deviance for each in fits], [None] * len(fits)
        columns: Columns = {"Res.Df": blank, "RSS": rss, "Df": blank, "Sum of Sq": falls(rss)}
        heading = [VARIANCE_HEADING, *models_heading(fits)]
        return AnovaTable.of(heading, None, columns | {"F": blank, "Pr(>F)": blank})
    terms = term_squares(fit, fit.last.solution.effects)
    cells = {name: [*x, None] for name, x in sequential_columns(terms.values(), None).items()}
    cells["Sum Sq"][-1] = fit.deviance
    cells |= {name: [None] * (len(terms) + 1) for name in ("F value", "Pr(>F)")}
    return AnovaTable.of([VARIANCE_HEADING, *response_lines(fit)], [*terms, "Residuals"], cells)


class RobustLinearModel(Model, of=RobustFit):
    """A model as `rlm` returns it. It prints as in R, and is a snapshot of its data."""

    _FIELDS = (*Model._FIELDS, "wresid", "w", "s", "psi", "k2", "weights", "conv", "converged")
    _inner: RobustFit
    #: R's is NA, so that no function takes the residual mean square for the variance.
    df_residual = math.nan  # type: ignore[assignment]
    psi: Callable[..., Any] = shown("psi")
    k2: float = shown("k2")
    converged: bool = shown("converged")

    @property
    def s(self) -> float:
        """The robust estimate of the scale of the errors."""
        return self._inner.last.scale

    @property
    def w(self) -> Floats:
        """The weights of the last step, which are below 1 for the rows that were held back."""
        return self._inner.last.weights.copy()

    @property
    def weights(self) -> Series:
        """The weights that were given, or else ones."""
        return self._inner.frame.per_row(self._inner.weights)

    @property
    def wresid(self) -> Series:
        """The residuals, times the root of any inverse variances."""
        return self._inner.frame.per_row(self._inner.last.residuals)

    @property
    def conv(self) -> Floats:
        """The relative change at each step."""
        return np.array(self._inner.changes)

    def summary(self, method: str = "XtX", correlation: bool = False) -> RobustSummary:
        """MASS's `summary.rlm`. With "XtWX" the covariance uses the robust weights too."""
        return RobustSummary(self._inner, method, correlation)

    predict = predict_rlm
    plot = plot_fit


class _RlmOptions(TypedDict, total=False):
    psi: Callable[..., Any] | str
    scale_est: str
    k2: float
    init: ArrayLike | Model | str
    w: ArrayLike
    maxit: int
    acc: float
    test_vec: str
    k: float
    a: float
    b: float
    c: float


def rlm(
    formula: str,
    data: object = None,
    weights: object = None,
    *,
    subset: object = None,
    na_action: object = None,
    method: str | None = None,
    wt_method: str | None = None,
    contrasts: Mapping[str, object] | None = None,
    env: Mapping[str, object] | None = None,
    **options: Unpack[_RlmOptions],
) -> RobustLinearModel:
    """MASS's `rlm`: a robust linear model, in which a large residual has less weight.

    Parameters
    ----------
    formula, data, weights, subset, na_action, contrasts, env
        As for `lm`. Aliased columns are refused, as in R.
    method : str
        "M", or "MM" to resist rows of high leverage too (Yohai 1987). That takes its start and its
        scale from a random search, which is R's after `set_seed`, and uses `psi_bisquare`.
    wt_method : str
        "inv.var" if the weights are inverse variances, or "case" if they count cases.
    psi : function
        `psi_huber`, `psi_hampel`, `psi_bisquare`, or your own with their `u` and `deriv`.
    k, a, b, c : float
        The tuning constants of `psi`.
    scale_est, k2
        "MAD" for the median absolute residual, or "Huber" for his proposal 2, and its constant.
    init, w
        The coefficients or the fit to start from, or "lts" for least trimmed squares. By default it
        is least squares, weighted by `w`.
    maxit, acc, test_vec
        At most 20 steps are taken, until "resid", "coef" or "w" changes by a share of 1e-4.

    Returns
    -------
    RobustLinearModel
        Beside an lm's fields it has the scale `s`, the final weights `w`, and `converged`.

    Notes
    -----
    The estimates solve sum(psi(e / s) * x) = 0, and their standard errors are those of Huber
    (1981, section 7.6).

    Examples
    --------
    >>> rprint(coef(rlm("mpg ~ wt + hp", data("mtcars"), psi=psi_bisquare)))
    (Intercept)          wt          hp
    36.27792417 -3.81271682 -0.02915712
    """
    if unused := sorted(options.keys() - OPTIONS):
        raise RlikeError(f"unused argument ({listed(unused)}) to rlm")
    scope = Scope(env)
    # R's Call line shows the options in the order in which they were written.
    given = {"data": data, "weights": weights, **options, **dict.fromkeys(OPTIONS)} | options
    given |= {"subset": subset, "na_action": na_action, "method": method, "wt_method": wt_method}
    given["contrasts"] = contrasts
    call = ModelCall("rlm", parse_formula(formula), dict.fromkeys(given))
    return RobustLinearModel(RobustFit(call.with_arguments(scope, **given), Variables(data, scope)))
