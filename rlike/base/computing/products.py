"""Products of matrices."""

from __future__ import annotations

import numpy as np

from rlike.base.arguments import ValueLike
from rlike.base.computing.matrices import t
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.frames import as_array
from rlike.values.layouts import (
    is_matrix,
)
from rlike.values.operators import binary
from rlike.values.vectors import (
    Coded,
    Matrix,
    Numeric,
    Value,
    Vector,
)

entry = Section("Matrices")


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
