"""caret's measures of how near predictions come to what was observed."""

import numpy as np

from rlike.arrays import Floats
from rlike.base.summarising.location import mean
from rlike.errors import RlikeError, match_arg
from rlike.stats.cor import cor
from rlike.values import coerce
from rlike.values.exchange import to_value


def _paired(pred: object, obs: object) -> tuple[Floats, Floats]:
    predicted, observed = (coerce.as_matrix(to_value(x)).values.ravel("F") for x in (pred, obs))
    if len(predicted) != len(observed):
        raise RlikeError(f"'pred' has {len(predicted)} values, and 'obs' has {len(observed)}")
    return predicted, observed


def RMSE(pred: object, obs: object, na_rm: bool = False) -> float:
    """caret's `RMSE`: the root mean squared error of predictions.

    Parameters
    ----------
    pred, obs : numbers
        They pair by position.
    na_rm : bool
        Whether to leave out the pairs with a missing value.

    Returns
    -------
    float

    Examples
    --------
    >>> RMSE([1, 2], [4, 5])
    3.0
    """
    return float(np.sqrt(mean(np.subtract(*_paired(pred, obs)) ** 2, na_rm=na_rm)))


def MAE(pred: object, obs: object, na_rm: bool = False) -> float:
    """caret's `MAE`: the mean absolute error of predictions.

    Parameters
    ----------
    pred, obs, na_rm
        As for `RMSE`.

    Returns
    -------
    float

    Examples
    --------
    >>> MAE([1, 2], [4, 1])
    2.0
    """
    return float(mean(np.abs(np.subtract(*_paired(pred, obs))), na_rm=na_rm))


def R2(pred: object, obs: object, formula: str = "corr", na_rm: bool = False) -> float:
    """caret's `R2`: the share of the variation that predictions account for.

    Parameters
    ----------
    pred, obs, na_rm
        As for `RMSE`.
    formula : str
        "corr" for the squared correlation, or "traditional" for one minus the ratio of the squared
        errors to the squares about the mean.

    Returns
    -------
    float

    Examples
    --------
    >>> R2([1, 2, 3], [1, 2, 3], "traditional")
    1.0
    """
    predicted, observed = _paired(pred, obs)
    if match_arg(formula, ("corr", "traditional"), "formula") == "corr":
        return float(cor(predicted, observed, "complete.obs" if na_rm else "everything")) ** 2
    spread = (observed - mean(observed, na_rm=na_rm)) ** 2
    total = np.nansum if na_rm else np.sum
    return float(1 - total((observed - predicted) ** 2) / total(spread))
