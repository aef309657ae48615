"""The sums and means of a matrix's rows and columns."""

from __future__ import annotations

import math

import numpy as np

from rlike.arrays import Floats
from rlike.base.arguments import ValueLike
from rlike.base.registry import Section
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.layouts import layout_of, only_along, shaped
from rlike.values.records import is_frame
from rlike.values.vectors import Coded, Layout, Numeric, Value

entry = Section("Summaries")


def numeric_array(x: Value) -> tuple[Floats, Layout]:
    """The numbers of an array or a data frame in their shape, and their layout."""
    x = coerce.as_matrix(x) if is_frame(x) else x
    if (layout := layout_of(x)) is None:
        raise RlikeError("'x' must be an array of at least two dimensions")
    if isinstance(x, Coded):
        raise RlikeError("'x' must be numeric")
    return coerce.as_numbers(x).reshape(layout.dim, order="F"), layout


def _reduced(x: Value, na_rm: bool, dims: int, *, of_rows: bool, is_mean: bool) -> Value:
    cells, layout = numeric_array(x)
    if cells.ndim < 2:
        raise RlikeError("'x' must be an array of at least two dimensions")
    if not 1 <= dims < cells.ndim:
        raise RlikeError("invalid 'dims'")
    leading, trailing = tuple(range(dims)), tuple(range(dims, cells.ndim))
    kept, summed = (leading, trailing) if of_rows else (trailing, leading)
    counted = ~np.isnan(cells) if na_rm else np.True_
    totals = cells.sum(summed, np.longdouble, where=counted)
    if is_mean:
        totals /= counted.sum(summed) if na_rm else math.prod(cells.shape[k] for k in summed)
    result = Numeric(totals.astype(float).ravel("F"))
    if len(kept) == 1:
        return result.named(layout.dimnames[kept[0]])
    return shaped(result, only_along(layout, kept)._replace(is_table=False))


@entry.public(returns=RArray)
def colSums(x: ValueLike, na_rm: bool = False, dims: int = 1) -> Value:
    """R's `colSums`: the sum of each column.

    Parameters
    ----------
    x : matrix, array or data frame
    na_rm : bool
        Whether to drop NA, which otherwise makes its sum NA.
    dims : int
        How many of an array's leading dimensions count as rows.

    Returns
    -------
    RArray

    Examples
    --------
    >>> colSums(data("cars"))
    speed  dist
      770  2149
    """
    return _reduced(x, na_rm, dims, of_rows=False, is_mean=False)


@entry.public(returns=RArray)
def colMeans(x: ValueLike, na_rm: bool = False, dims: int = 1) -> Value:
    """R's `colMeans`: the mean of each column.

    Parameters
    ----------
    x, na_rm, dims
        As for `colSums`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> colMeans(data("cars"))
    speed  dist
    15.40 42.98
    """
    return _reduced(x, na_rm, dims, of_rows=False, is_mean=True)


@entry.public(returns=RArray)
def rowSums(x: ValueLike, na_rm: bool = False, dims: int = 1) -> Value:
    """R's `rowSums`: the sum of each row.

    Parameters
    ----------
    x, na_rm, dims
        As for `colSums`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> rowSums(matrix([1, 2, 3, 4], 2))
    [1] 4 6
    """
    return _reduced(x, na_rm, dims, of_rows=True, is_mean=False)


@entry.public(returns=RArray)
def rowMeans(x: ValueLike, na_rm: bool = False, dims: int = 1) -> Value:
    """R's `rowMeans`: the mean of each row.

    Parameters
    ----------
    x, na_rm, dims
        As for `colSums`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> rowMeans(matrix([1, 2, 3, 4], 2))
    [1] 2 3
    """
    return _reduced(x, na_rm, dims, of_rows=True, is_mean=True)
