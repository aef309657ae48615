"""Functions that make arrays and tables, and that number a matrix's cells."""

from __future__ import annotations

import math
from string import ascii_uppercase

import numpy as np

from rlike.base.arguments import NumbersLike, ValueLike, VectorLike
from rlike.base.looking.naming import set_dimnames
from rlike.base.looking.sizes import extents
from rlike.base.making.matrices import as_matrix
from rlike.base.registry import PYTHON_ONLY, on_values
from rlike.errors import RlikeError, as_count
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.frames import frame_as_matrix
from rlike.values.layouts import layout_of, plain_layout, shaped
from rlike.values.naming import name_array
from rlike.values.records import as_frame, is_frame
from rlike.values.vectors import Coded, Layout, Numeric, Value, Vector


@PYTHON_ONLY.public(returns=RArray)
def array(
    data: VectorLike | None = None, dim: NumbersLike | None = None, dimnames: ValueLike = None
) -> Value:
    """R's `array`: an array with any number of dimensions.

    Parameters
    ----------
    data : vector, default NA
        Recycled to fill it, with the first subscript moving fastest.
    dim : whole numbers, default the length of `data`
    dimnames : list, optional

    Returns
    -------
    RArray

    Examples
    --------
    >>> dim(array(0, [2, 3, 4]))
    [1] 2 3 4
    """
    cells = coerce.logical(np.nan) if data is None else coerce.bare_cells(data)
    sizes = [len(cells)] if dim is None else [as_count(size, "dim") for size in dim]
    if not sizes:
        raise RlikeError("'dim' cannot be of length 0")
    check_length(count := math.prod(sizes), "array()")
    result = shaped(coerce.recycle(cells, count), plain_layout(sizes))
    return result if dimnames is None else on_values(set_dimnames)(result, dimnames)


@PYTHON_ONLY.public(returns=RArray)
def as_table(x: VectorLike) -> Value:
    """R's `as.table`: counts as a table. A side with no names is lettered from A.

    Parameters
    ----------
    x : vector, matrix or array

    Returns
    -------
    RArray

    Examples
    --------
    >>> as_table(matrix(seq(1, 4), 2))
      A B
    A 1 3
    B 2 4
    """
    layout = layout_of(x) or Layout((len(x),), (x.names,))
    sides = tuple(
        name_array(_letters(size)) if names is None else names
        for names, size in zip(layout.dimnames, layout.dim, strict=True)
    )
    return shaped(x, layout._replace(dimnames=sides, is_table=True))


def _letters(count: int) -> list[str]:
    return [f"{ascii_uppercase[k % 26]}{k // 26 or ''}" for k in range(count)]


@PYTHON_ONLY.public(returns=RArray)
def data_matrix(frame: ValueLike) -> Value:
    """R's `data.matrix`: a data frame as a matrix of numbers.

    Parameters
    ----------
    frame : data frame
        Factors, and text taken as a factor, give their codes. Anything else goes to `as_matrix`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> data_matrix(data_frame(x=[1.5, 2], g=["b", "a"]))
           x g
    [1,] 1.5 2
    [2,] 2.0 1
    """
    if not is_frame(frame):
        return on_values(as_matrix)(frame)
    whole = as_frame(frame)
    return frame_as_matrix(whole.with_columns([_as_numbers(x) for x in whole.vectors()]))


def _as_numbers(column: Vector) -> Numeric:
    coded = coerce.as_factor(column) if isinstance(column, Coded) else column
    return Numeric(coerce.as_numbers(coded), isinstance(coded, Coded) or coerce.is_whole(coded))


def _places(x: Value, axis: int) -> Value:
    if len(sizes := extents(x)) != 2:
        raise RlikeError("a matrix-like object is required as argument to 'row'/'col'")
    places = np.indices(sizes)[axis].ravel("F") + 1
    return shaped(coerce.whole_numbers(places), plain_layout(sizes))


@PYTHON_ONLY.public(returns=RArray)
def row(x: ValueLike) -> Value:
    """R's `row`: the row number of each cell of a matrix.

    Parameters
    ----------
    x : matrix or data frame

    Returns
    -------
    RArray

    Examples
    --------
    >>> c(row(diag(2)))
    [1] 1 2 1 2
    """
    return _places(x, 0)


@PYTHON_ONLY.public(returns=RArray)
def col(x: ValueLike) -> Value:
    """R's `col`: the column number of each cell of a matrix.

    Parameters
    ----------
    x : matrix or data frame

    Returns
    -------
    RArray

    Examples
    --------
    >>> c(col(diag(2)))
    [1] 1 1 2 2
    """
    return _places(x, 1)
