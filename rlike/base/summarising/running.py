"""Functions that accumulate along a vector, and `diff`, which undoes a running sum."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.computing.elementary import elementwise
from rlike.base.registry import Section
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.layouts import shaped
from rlike.values.naming import without_numbering
from rlike.values.operators import binary
from rlike.values.overflow import stays_integer
from rlike.values.records import Frame
from rlike.values.vectors import Factor, Numeric, Value

entry = Section("Vectors")
_OVERFLOW = "integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'"


def _running(name: str, operation: np.ufunc, x: Value) -> Value:
    if isinstance(x, Frame):
        return x.with_columns([_running(name, operation, column) for column in x.vectors()])
    # Checked as a mathematical function first. R accumulates in extended precision.
    vector = coerce.flatten(x)
    values = coerce.as_numbers(elementwise(name, np.positive, vector))
    result = operation.accumulate(values, dtype=np.longdouble).astype(float)
    is_integer = name != "cumprod" and coerce.is_whole(x)
    if is_integer and name == "cumsum":
        is_integer = stays_integer(result, values, warning=_OVERFLOW)
        result[np.logical_or.accumulate(np.isnan(result))] = np.nan
    return Numeric(result, is_integer).named(vector.names)


@entry.public()
def cumsum(x: ValueLike) -> Value:
    """R's `cumsum`: the running sum.

    Parameters
    ----------
    x : vector or data frame
        From an NA onwards, the result is NA.

    Returns
    -------
    RArray, or a Series or a DataFrame for one

    Examples
    --------
    >>> cumsum([3, 1, 4])
    [1] 3 4 8
    """
    return _running("cumsum", np.add, x)


@entry.public()
def cumprod(x: ValueLike) -> Value:
    """R's `cumprod`: the running product.

    Parameters
    ----------
    x : vector or data frame
        From an NA onwards, the result is NA.

    Returns
    -------
    RArray, or a Series or a DataFrame for one

    Examples
    --------
    >>> cumprod([3, 1, 4])
    [1]  3  3 12
    """
    return _running("cumprod", np.multiply, x)


@entry.public()
def cummin(x: ValueLike) -> Value:
    """R's `cummin`: the running minimum.

    Parameters
    ----------
    x : vector or data frame
        From an NA onwards, the result is NA.

    Returns
    -------
    RArray, or a Series or a DataFrame for one

    Examples
    --------
    >>> cummin([3, 1, 4])
    [1] 3 1 1
    """
    return _running("cummin", np.minimum, x)


@entry.public()
def cummax(x: ValueLike) -> Value:
    """R's `cummax`: the running maximum.

    Parameters
    ----------
    x : vector or data frame
        From an NA onwards, the result is NA.

    Returns
    -------
    RArray, or a Series or a DataFrame for one

    Examples
    --------
    >>> cummax([3, 1, 4])
    [1] 3 3 4
    """
    return _running("cummax", np.maximum, x)


@entry.public(returns=RArray)
def diff(x: VectorLike, lag: int = 1, differences: int = 1) -> Value:
    """R's `diff`: the differences between successive elements, or rows.

    Parameters
    ----------
    x : vector or matrix
    lag : int
        How far apart the elements are.
    differences : int
        How many times to take differences.

    Returns
    -------
    RArray
        Each difference has the name of the later element.

    Examples
    --------
    >>> diff([3, 1, 4])
    [1] -2  3
    """
    if lag < 1 or differences < 1:
        raise RlikeError("'lag' and 'differences' must be integers >= 1")
    x = without_numbering(coerce.bare(x) if isinstance(x, Factor) else x)
    if lag * differences >= len(x):
        return coerce.flatten(x).take(np.arange(0))
    layout = x.layout
    for _ in range(differences):
        x = binary("-", x.take(np.arange(lag, len(x))), x.take(np.arange(len(x) - lag)))
    if layout and len(layout.dim) == 1 and len(x) > 1:
        return shaped(x, layout._replace(dim=(len(x),), dimnames=(x.names,)))
    return x  # type: ignore[no-any-return]
