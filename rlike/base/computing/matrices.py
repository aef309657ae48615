"""Transposes, diagonals and products of matrices."""

from __future__ import annotations

import numpy as np

from rlike.arrays import Ints
from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import Section, on_values
from rlike.base.subscripts.reading import dropped
from rlike.base.summarising.location import without_numbering
from rlike.base.summarising.rows_and_columns import only_along
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.combine import in_common, restored, stored
from rlike.values.frames import frame_as_matrix
from rlike.values.layouts import is_matrix, layout_of, plain_layout, shaped, size_of
from rlike.values.naming import name_list
from rlike.values.operators import binary
from rlike.values.records import List, as_frame, is_frame
from rlike.values.vectors import (
    Coded,
    Layout,
    Logical,
    Matrix,
    Numeric,
    Record,
    Text,
    Value,
    Vector,
)

entry = Section("Matrices")


def as_array(x: Value) -> Vector:
    """A data frame as its matrix. Any other vector stays as it is."""
    if isinstance(x, Record) and is_frame(x):
        return frame_as_matrix(as_frame(x))
    return without_numbering(coerce.as_vector(x))


def permuted(x: Vector, layout: Layout, axes: list[int]) -> Vector:
    """The array with its dimensions in this order."""
    if isinstance(x, Matrix):
        return shaped(x.with_values(x.values.transpose(axes)), only_along(layout, axes))
    places = np.arange(len(x)).reshape(layout.dim, order="F").transpose(axes).ravel("F")
    return shaped(x.named(None).take(places), only_along(layout, axes))


@entry.public(returns=RArray)
def t(x: ValueLike) -> Value:
    """R's `t`: the transpose.

    Parameters
    ----------
    x : matrix, data frame or vector
        A vector counts as a column.

    Returns
    -------
    RArray

    Examples
    --------
    >>> t(c(a=1, b=2))
         a b
    [1,] 1 2
    """
    if isinstance(x, List) and (grid := x.grid):
        return x.rearranged(lambda places: permuted(places, grid, [1, 0]))
    cells = as_array(x)
    layout = layout_of(cells) or Layout((len(cells),), (cells.names,))
    if len(layout.dim) > 2 or x is None:
        raise RlikeError("argument is not a matrix")
    if len(layout.dim) == 2:
        return permuted(cells, layout, [1, 0])
    titles = layout.titles and ("", *layout.titles)
    return shaped(cells, Layout((1, len(cells)), (None, cells.names), titles, layout.is_table))


@entry.public(reduces=True)
def drop(x: ValueLike) -> Value:
    """R's `drop`: an array without its dimensions of length one.

    Parameters
    ----------
    x : matrix or array

    Returns
    -------
    RArray, or a number for one cell with no name

    Examples
    --------
    >>> drop(matrix([1, 2, 3]))
    [1] 1 2 3
    """
    layout = layout_of(x)
    return dropped(coerce.flatten(x), layout) if layout and 1 in layout.dim else x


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


def _factor_of_product(x: Value) -> Vector:
    cells = as_array(x)
    if isinstance(cells, Coded):
        raise RlikeError("requires numeric/complex matrix/vector arguments")
    return cells if is_matrix(cells) else cells.named(None)


@entry.public(returns=RArray)
def crossprod(x: ValueLike, y: ValueLike | None = None) -> Value:
    """R's `crossprod`: t(x) %*% y.

    Parameters
    ----------
    x, y : matrices or vectors
        By default `y` is `x`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> crossprod([1, 2, 3])
         [,1]
    [1,]   14
    """
    left = _factor_of_product(x)
    right = left if y is None else _factor_of_product(y)
    return binary("%*%", on_values(t)(left) if is_matrix(left) else left, right)


@entry.public(returns=RArray)
def tcrossprod(x: ValueLike, y: ValueLike | None = None) -> Value:
    """R's `tcrossprod`: x %*% t(y).

    Parameters
    ----------
    x, y : matrices or vectors
        By default `y` is `x`.

    Returns
    -------
    RArray

    Examples
    --------
    >>> tcrossprod([1, 2])
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    left = _factor_of_product(x)
    right = left if y is None else _factor_of_product(y)
    if not is_matrix(right):
        if is_matrix(left):
            return binary("%*%", left, right)
        left = coerce.as_matrix(left)
    return binary("%*%", left, on_values(t)(right))


@entry.public(returns=RArray)
def kronecker(X: ValueLike, Y: ValueLike) -> Value:
    """R's `kronecker`: a block of `Y` times each cell of `X`.

    Parameters
    ----------
    X, Y : matrices or vectors

    Returns
    -------
    RArray

    Examples
    --------
    >>> kronecker(diag(2), t([1, 2]))
         [,1] [,2] [,3] [,4]
    [1,]    1    2    0    0
    [2,]    0    0    1    2
    """
    left, right = coerce.as_matrix(X).values, coerce.as_matrix(Y).values
    check_length(left.size * right.size, "kronecker()")
    cells = np.kron(left, right).astype(float)
    return Matrix(cells) if is_matrix(X) or is_matrix(Y) else Numeric(cells.ravel())


@entry.public()
def aperm(a: ValueLike, perm: VectorLike | None = None) -> Value:
    """R's `aperm`: an array with its dimensions in another order.

    Parameters
    ----------
    a : array or table
    perm : numbers or names, optional
        By default the order is reversed.

    Returns
    -------
    RArray

    Examples
    --------
    >>> dim(aperm(array(0, c(2, 3, 4)), c(3, 1, 2)))
    [1] 4 2 3
    """
    if (layout := layout_of(a)) is None:
        raise RlikeError("invalid first argument, must be an array")
    every = list(range(len(layout.dim)))
    if perm is None:
        axes = every[::-1]
    elif isinstance(perm, Text):
        axes = coerce.positions(coerce.labels(perm), layout.titles or ())
    else:
        axes = [int(k) - 1 for k in np.nan_to_num(coerce.as_numbers(perm))]
    if sorted(axes) != every:
        raise RlikeError("invalid 'perm' argument: it must name each dimension once")
    return permuted(coerce.as_vector(a), layout, axes)
