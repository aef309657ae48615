"""R's generics, for the operations that each kind of object has its own method for."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypedDict, Unpack, overload

import pandas as pd

from rlike.api.aov import AovModel
from rlike.api.glm import GeneralisedLinearModel
from rlike.api.glm_nb import NegativeBinomialModel
from rlike.api.lm import LinearModel
from rlike.base.describing.summaries import FrameSummary
from rlike.car.boot_result import Bootstrap, BootstrapSummary
from rlike.car.manova import MultivariateAnova, MultivariateAnovaSummary
from rlike.car.power_transform import PowerTransform, PowerTransformSummary
from rlike.dispatch import use_method
from rlike.leaps.subsets import Subsets, SubsetsSummary
from rlike.marginal_means.grid import EmmGrid, EmmList
from rlike.marginal_means.table import EmmSummary
from rlike.mass.discriminants import Classification, Discriminant
from rlike.mass.negative_binomial_fit import NegativeBinomialSummary
from rlike.mass.rlm import RobustLinearModel
from rlike.mass.robust_summary import RobustSummary
from rlike.models.fit import Model
from rlike.models.glm_summary import GlmSummary
from rlike.models.labelled import Series
from rlike.models.predict import Prediction
from rlike.models.summary import LinearSummary
from rlike.pls.regression import ComponentRegression, ComponentRegressionSummary
from rlike.stats.influence_measures import InfluenceMeasures, InfluentialRows
from rlike.stats.intervals import Parm
from rlike.stats.loess_fit import Loess, LoessSummary
from rlike.stats.nls import NonlinearModel, NonlinearSummary
from rlike.stats.prcomp import ComponentsSummary, PrincipalComponents
from rlike.stats.summary_aov import AovSummary
from rlike.values.array import RArray


@overload
def summary(
    object: RobustLinearModel, method: str = "XtX", correlation: bool = False
) -> RobustSummary: ...
@overload
def summary(
    object: NegativeBinomialModel, dispersion: float | None = None, correlation: bool = False
) -> NegativeBinomialSummary: ...
@overload
def summary(object: Loess) -> LoessSummary: ...
@overload
def summary(object: NonlinearModel, correlation: bool = False) -> NonlinearSummary: ...
@overload
def summary(object: PrincipalComponents) -> ComponentsSummary: ...
@overload
def summary(object: ComponentRegression) -> ComponentRegressionSummary: ...
@overload
def summary(object: PowerTransform) -> PowerTransformSummary: ...
@overload
def summary(object: MultivariateAnova) -> MultivariateAnovaSummary: ...
@overload
def summary(object: AovModel, intercept: bool = False) -> AovSummary: ...
@overload
def summary(object: LinearModel, correlation: bool = False) -> LinearSummary: ...
@overload
def summary(
    object: GeneralisedLinearModel, dispersion: float | None = None, correlation: bool = False
) -> GlmSummary: ...
@overload
def summary(
    object: Bootstrap, parm: Parm = None, high_moments: bool = False, extremes: bool = False
) -> BootstrapSummary: ...
@overload
def summary(
    object: Subsets, all_best: bool = True, *, matrix_logical: bool = False, df: float | None = None
) -> SubsetsSummary: ...
@overload
def summary(
    object: EmmGrid, infer: bool | Sequence[bool] | None = None, **options: Any
) -> EmmSummary: ...
@overload
def summary(object: EmmList[EmmGrid], *args: Any, **options: Any) -> EmmList[EmmSummary]: ...
@overload
def summary(object: InfluenceMeasures) -> InfluentialRows: ...
@overload
def summary(
    object: pd.DataFrame, maxsum: int = 7, digits: int | None = None, quantile_type: int = 7
) -> FrameSummary: ...
@overload
def summary(
    object: Iterable[Any], maxsum: int = 100, digits: int | None = None, quantile_type: int = 7
) -> Any: ...
def summary(object: object, *args: Any, **kwargs: Any) -> Any:
    """R's `summary`: of a fit, of `influence_measures`, of `Boot` or of data.

    Parameters
    ----------
    object
        What to summarise. Its class chooses the method, and the arguments that it takes.
    correlation : bool
        For an lm or a glm, add the correlations of the estimates.
    dispersion : float, optional
        For a glm, a known dispersion.
    intercept : bool
        For an aov fit, add a row for the intercept.
    parm, high_moments, extremes
        For `Boot`: which statistics, and whether to add their skewness and kurtosis, or their
        range.
    maxsum, digits, quantile_type
        For data: the most levels of a factor to list, significant digits, and `quantile`'s type.

    Returns
    -------
    summary
        It prints as in R and holds the numbers. That of an lm has `coefficients`, `sigma`,
        `r_squared`, `adj_r_squared`, `fstatistic`, `residuals`, `df`, `aliased` and `cov_unscaled`.
        That of a glm has `coefficients`, `dispersion`, `deviance`, `null_deviance`, `aic`,
        `df_residual`, `df_null`, `deviance_resid` and `cov_scaled`. That of a vector is read by
        name, as `s["Median"]`, and that of a data frame by column, as `s["x"]["Median"]`.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(summary(fit).r_squared)
    [1] 0.8267855
    >>> rprint(summary(fit).coefficients)
                   Estimate Std. Error   t value     Pr(>|t|)
    (Intercept) 37.22727012 1.59878754 23.284689 2.565459e-20
    wt          -3.87783074 0.63273349 -6.128695 1.119647e-06
    hp          -0.03177295 0.00902971 -3.518712 1.451229e-03
    """
    return use_method("summary", object, *args, **kwargs)


class _Options(TypedDict, total=False):
    """The arguments of `predict` that leave the type of its result alone."""

    level: float
    scale: float | None
    df: float
    dispersion: float | None
    terms: Parm
    na_action: object
    pred_var: object
    weights: object
    rankdeficient: str
    tol: float


@overload
def predict(
    object: Model,
    newdata: object = None,
    *,
    se_fit: Literal[True],
    interval: str = ...,
    type: str = ...,
    **arguments: Unpack[_Options],
) -> Prediction: ...
@overload
def predict(
    object: Model,
    newdata: object = None,
    *,
    interval: str,
    se_fit: Literal[False] = ...,
    type: str = ...,
    **arguments: Unpack[_Options],
) -> pd.DataFrame: ...
@overload
def predict(
    object: Model,
    newdata: object = None,
    *,
    type: Literal["link", "response"] = ...,
    se_fit: Literal[False] = ...,
    **arguments: Unpack[_Options],
) -> Series: ...
@overload
def predict(
    object: Model, newdata: object = None, *, type: Literal["terms"], **arguments: Unpack[_Options]
) -> pd.DataFrame: ...
@overload
def predict(object: Loess, newdata: object = None, *, se: Literal[True]) -> Prediction: ...
@overload
def predict(object: Loess, newdata: object = None, se: Literal[False] = False) -> Series: ...
@overload
def predict(
    object: Discriminant, newdata: object = None, prior: object = None, dimen: int | None = None
) -> Classification: ...
@overload
def predict(
    object: ComponentRegression, newdata: object = None, ncomp: object = None
) -> RArray: ...
@overload
def predict(object: PrincipalComponents, newdata: object = None) -> Any: ...
@overload
def predict(object: object, newdata: object, /, *args: Any, **arguments: Any) -> Any: ...
def predict(object: object, *args: Any, **kwargs: Any) -> Any:
    """R's `predict`: predictions for new rows, or for the rows that were fitted.

    Parameters
    ----------
    object : model
        The fit. Its class chooses the method, and the arguments that it takes.
    newdata : frame or dict, optional
        The rows to predict.
    se_fit : bool
        Add standard errors.
    type : str
        For an lm "response" or "terms". For a glm "link" (the default), "response" or "terms".
    terms : optional
        With `type="terms"`, which terms, by name or by number from 1.
    interval, level
        For an lm, "confidence" or "prediction" intervals, and their level.
    weights, pred_var : optional
        For an lm, the weight or the variance of a new observation.
    scale, df, dispersion : float, optional
        A known residual scale and its degrees of freedom for an lm, or a dispersion for a glm.
    na_action : function, optional
        By default an incomplete row of `newdata` gives NaN.
    rankdeficient, tol
        For an lm with aliased columns, what to do about rows that cannot be estimated: "warnif",
        "simple", "non-estim", "NA" or "NAwarn".

    Returns
    -------
    Series, DataFrame or Prediction
        A value for each row; with an `interval` the columns fit, lwr and upr; with `type="terms"` a
        column for each term. With `se_fit`, that is the field `fit`, beside `se_fit`, `df` and
        `residual_scale`.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(predict(fit, {"wt": [3], "hp": [110]}, interval="prediction"))
           fit     lwr     upr
    1 22.09875 16.6858 27.5117
    """
    return use_method("predict", object, *args, **kwargs)
