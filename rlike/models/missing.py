"""What to do about missing values: the choices for `na_action`."""

from typing import Any, TypeVar

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.printing.options import NA_ACTIONS, current

Data = TypeVar("Data", pd.DataFrame, "pd.Series[Any]", "np.ndarray[Any, Any]")

_MASKABLE = (pd.DataFrame, pd.Series, pd.Index, pd.api.extensions.ExtensionArray, np.ndarray)


def na_omit(object: Data) -> Data:
    """R's `na.omit`: drop the incomplete rows. It is also the default `na_action` of a model.

    Parameters
    ----------
    object : frame or vector
        The data.

    Returns
    -------
    frame or vector
        The complete rows.

    Examples
    --------
    >>> len(na_omit(data("airquality")))
    111
    """
    if not isinstance(object, _MASKABLE):
        raise RlikeError(
            f"na_omit takes pandas data or a NumPy array, not a {type(object).__name__}"
        )
    is_complete: Any = ~np.asarray(pd.isna(object)).reshape(len(object), -1).any(axis=1)
    complete: Data = object[is_complete]
    return complete


def na_exclude(object: Data) -> Data:
    """R's `na.exclude`: as `na_omit`, but a model's residuals keep a place for every row.

    Parameters
    ----------
    object : frame or vector
        The data.

    Returns
    -------
    frame or vector
        The complete rows.

    Examples
    --------
    >>> fit = lm("Ozone ~ Wind", data("airquality"), na_action=na_exclude)
    >>> nobs(fit), len(residuals(fit))
    (116, 153)
    """
    return na_omit(object)


def na_fail(object: Data) -> Data:
    """R's `na.fail`: refuse missing values, in the data given or as the `na_action` of a model.

    Parameters
    ----------
    object : frame or vector
        The data.

    Returns
    -------
    frame or vector
        The same data, if it is complete.

    Examples
    --------
    >>> len(na_fail(data("mtcars")))
    32
    """
    columns = object.values() if isinstance(object, dict) else [object]
    if any(np.asarray(pd.isna(column)).any() for column in columns):
        raise RlikeError("missing values in object")
    return object


def na_action_name(na_action: object) -> str:
    """R's name for an `na_action` argument. None is the option of that name."""
    if na_action is None:
        return current().na_action
    name = str(getattr(na_action, "__name__", na_action)).replace("_", ".")
    if name not in NA_ACTIONS:
        raise RlikeError(f"'na_action' must be na_omit, na_exclude or na_fail, not {na_action!r}")
    return name
