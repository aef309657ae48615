"""The diagonal of a matrix, and the triangles beside it."""

from __future__ import annotations

import numpy as np

from rlike.arrays import Ints
from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import Section
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.combine import in_common, restored, stored
from rlike.values.frames import as_array
from rlike.values.layouts import (
    layout_of,
    plain_layout,
    shaped,
    size_of,
)
from rlike.values.naming import name_list
from rlike.values.vectors import (
    Layout,
    Logical,
    Numeric,
    Value,
    Vector,
)

entry = Section("Matrices")


@entry.public(returns=RArray)
def diag(
    x: ValueLike | None = None, nrow: int | None = None, ncol: int | None = None, names: bool = True
) -> Value:
    """R's `diag`: the diagonal of a matrix, or a diagonal matrix.

    Parameters
    ----------
    x : matrix, vector or int
        A vector becomes the diagonal. One number alone is the size of an identity matrix.
    nrow, ncol : int, optional
        The size of the matrix to make.
    names : bool
        Whether a diagonal keeps the names that its rows and columns share.

    Returns
    -------
    RArray

    Examples
    --------
    >>> diag(2)
         [,1] [,2]
    [1,]    1    0
    [2,]    0    1
    """
    cells = Numeric(np.ones(1)) if x is None and nrow is not None else as_array(x)
    layout = layout_of(cells)
    if layout and len(layout.dim) == 2:
        if nrow is not None or ncol is not None:
            raise RlikeError("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        return _diagonal(cells, layout, names)
    values = coerce.as_numbers(cells)
    if len(values) == 1 and nrow is None and ncol is None:
        if not 0 <= values[0] < np.inf:
            raise RlikeError("invalid 'nrow' value (< 0, too large or NA)")
        nrow, cells, values = int(values[0]), Numeric(np.ones(1)), np.ones(1)
    height = len(values) if nrow is None else nrow
    width = height if ncol is None else ncol
    if min(height, width) < 0 or (min(height, width) and not len(values)):
        raise RlikeError("'x' must have positive length, and 'nrow' and 'ncol' not be negative")
    check_length(float(height) * width, "diag()")
    check_length(max(height, width), "diag()")
    square = np.zeros((height, width), order="F")
    np.fill_diagonal(square, values)
    flat = square.ravel("F")
    made = Logical(flat) if isinstance(cells, Logical) else Numeric(flat, coerce.is_whole(cells))
    return shaped(made, plain_layout(square.shape))


def _diagonal_places(layout: Layout) -> Ints:
    return np.arange(min(layout.dim)) * (layout.dim[0] + 1)


def _diagonal(cells: Vector, layout: Layout, keeps_names: bool) -> Vector:
    found = coerce.flatten(cells).take(_diagonal_places(layout))
    rows, columns = (None if n is None else n[: len(found)] for n in layout.dimnames)
    if not keeps_names or rows is None or columns is None:
        return found
    return found.named(rows if name_list(rows) == name_list(columns) else None)


@entry.public("diag<-", returns=RArray)
def set_diag(x: ValueLike, value: VectorLike) -> Value:
    """R's `diag(x) <- value`: a copy with another diagonal.

    Parameters
    ----------
    x : matrix
    value : one value, or one for each place

    Returns
    -------
    RArray

    Examples
    --------
    >>> set_diag(matrix(1, 2, 2), 0)
         [,1] [,2]
    [1,]    0    1
    [2,]    1    0
    """
    cells = as_array(x)
    layout = layout_of(cells)
    if layout is None or len(layout.dim) != 2:
        raise RlikeError("only matrix diagonals can be replaced")
    if size_of(value) not in (1, min(layout.dim)):
        raise RlikeError("replacement diagonal has wrong length")
    old, new = in_common([cells, value])
    filled = stored(old).copy()
    filled[_diagonal_places(layout)] = stored(new)
    return shaped(restored(old, filled), layout)


def _triangle(x: Value, is_lower: bool, has_diagonal: bool) -> Value:
    cells = as_array(x)
    height, width = layout.dim[:2] if (layout := layout_of(cells)) else (len(cells), 1)
    below = np.arange(height)[:, None] - np.arange(width)
    inside = (below if is_lower else -below) > -has_diagonal
    return shaped(coerce.logical(inside.ravel("F")), plain_layout(inside.shape))


@entry.public(returns=RArray)
def lower_tri(x: ValueLike, diag: bool = False) -> Value:
    """R's `lower.tri`: which cells lie below the diagonal.

    Parameters
    ----------
    x : matrix
    diag : bool
        Whether to include the diagonal.

    Returns
    -------
    RArray
        A logical matrix of the same shape.

    Examples
    --------
    >>> lower_tri(diag(2))
          [,1]  [,2]
    [1,] FALSE FALSE
    [2,]  TRUE FALSE
    """
    return _triangle(x, True, diag)


@entry.public(returns=RArray)
def upper_tri(x: ValueLike, diag: bool = False) -> Value:
    """R's `upper.tri`: which cells lie above the diagonal.

    Parameters
    ----------
    x, diag
        As for `lower_tri`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> upper_tri(diag(2), diag=True)
          [,1] [,2]
    [1,]  TRUE TRUE
    [2,] FALSE TRUE
    """
    return _triangle(x, False, diag)


@entry.public()
def toeplitz(x: VectorLike) -> Value:
    """R's `toeplitz` (package stats): the symmetric matrix whose diagonals hold these values.

    Parameters
    ----------
    x : vector
        The first row.

    Returns
    -------
    RArray

    Examples
    --------
    >>> toeplitz(c(1, 0.5))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    cells = coerce.flatten(x).named(None)
    check_length(len(cells) ** 2, "toeplitz()")
    places = np.arange(len(cells))
    return shaped(
        cells.take(np.abs(places[:, None] - places).ravel()), plain_layout([len(cells)] * 2)
    )
