"""Functions that make a matrix out of its cells."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import (
    ValueLike,
    VectorLike,
)
from rlike.base.looking.naming import set_dimnames
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError, warn
from rlike.limits import check_length
from rlike.values import coerce, layouts
from rlike.values.array import RArray
from rlike.values.frames import frame_as_matrix
from rlike.values.layouts import plain_layout, shaped
from rlike.values.records import (
    as_frame,
    is_frame,
)
from rlike.values.vectors import (
    Layout,
    Value,
)

entry = Section("Matrices")


@entry.public(returns=RArray)
def matrix(
    data: VectorLike | None = None,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    dimnames: ValueLike = None,
) -> Value:
    """R's `matrix`: a matrix of any mode, filled by column or by row.

    Parameters
    ----------
    data : vector, default NA
        Recycled to fill it.
    nrow, ncol : int, optional
    byrow : bool
    dimnames : list of two, optional

    Returns
    -------
    RArray

    Examples
    --------
    >>> matrix(seq(1, 4), 2)
         [,1] [,2]
    [1,]    1    3
    [2,]    2    4
    """
    cells = coerce.logical(np.nan) if data is None else coerce.bare_cells(data)
    count = len(cells)
    if min(nrow or 0, ncol or 0) < 0 or (count and {nrow, ncol} == {0, None}):
        raise RlikeError("invalid 'nrow' or 'ncol' value: it must be at least 1")
    if nrow is None:
        nrow, ncol = -(-count // (ncol or 1)), 1 if ncol is None else ncol
    ncol = -(-count // (nrow or 1)) if ncol is None else ncol
    check_length(max(nrow * ncol, nrow, ncol), "matrix()")
    if count > 1 and (nrow * ncol % count or not nrow * ncol):
        warn(f"data length [{count}] is not a sub-multiple of the size of matrix: {nrow} x {ncol}")
    cells = coerce.recycle(cells, nrow * ncol)
    if byrow:
        cells = cells.take(np.arange(nrow * ncol).reshape(nrow, ncol).ravel("F"))
    result = shaped(cells, plain_layout((nrow, ncol)))
    return result if dimnames is None else on_values(set_dimnames)(result, dimnames)


@entry.public(returns=RArray)
def as_matrix(x: ValueLike) -> Value:
    """R's `as.matrix`: a data frame as a matrix, or a vector as one column.

    Parameters
    ----------
    x : data frame, vector or matrix

    Returns
    -------
    RArray. It holds text if any column is text or a factor.

    Examples
    --------
    >>> as_matrix(c(a=1))
      [,1]
    a    1
    """
    if is_frame(x):
        return frame_as_matrix(as_frame(x))
    vector = coerce.as_vector(x)
    if layouts.is_matrix(vector):
        return vector
    cells = coerce.bare_cells(vector)
    return shaped(cells, Layout((len(cells), 1), (vector.names, None)))
