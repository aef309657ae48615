"""R's `qr` object, what is computed from it, and the solving of triangular systems."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import linalg

from rlike.arrays import Floats
from rlike.base.arguments import ValueLike, VectorLike
from rlike.base.registry import PYTHON_ONLY
from rlike.errors import RlikeError
from rlike.limits import check_length
from rlike.numerics.compact_qr import Decomposition, decompose_columns, independent_columns
from rlike.values import coerce
from rlike.values.arithmetic import shaped_like
from rlike.values.array import RArray
from rlike.values.layouts import is_matrix
from rlike.values.naming import as_names
from rlike.values.records import Opaque
from rlike.values.vectors import Matrix, Numeric, Value, Vector


@PYTHON_ONLY.public(returns=Decomposition)
def qr(x: ValueLike, tol: float = 1e-7) -> Value:
    """R's `qr`: the QR decomposition, in the compact form of a fit's field `qr`.

    Parameters
    ----------
    x : matrix
    tol : float
        A column that the earlier ones explain to within this share of its length goes last.

    Returns
    -------
    Decomposition
        With `qr`, `rank`, `qraux` and `pivot`.

    Examples
    --------
    >>> qr(cbind(1, [1, 2, 3], [2, 3, 4])).rank
    2
    """
    matrix = coerce.as_matrix(x)
    if not (matrix.values.size and np.isfinite(matrix.values).all()):
        raise RlikeError("'x' must have some cells, and none infinite or missing")
    kept = independent_columns(matrix.values, tol)
    parts = decompose_columns(matrix.values, kept)
    return Opaque(replace(parts, row_names=matrix.row_names, column_names=matrix.column_names))


def _decomposition(x: Value) -> Decomposition:
    if not (isinstance(x, Opaque) and isinstance(x.source, Decomposition)):
        raise RlikeError("argument is not a QR decomposition")
    return x.source


def _right_side(y: Value, height: int) -> Floats:
    cells = coerce.as_matrix(y).values
    if len(cells) != height:
        raise RlikeError(f"the right-hand side must have {height} rows, and has {len(cells)}")
    return cells


@PYTHON_ONLY.public(returns=RArray)
def qr_Q(qr: ValueLike, complete: bool = False) -> Value:
    """R's `qr.Q`: the orthonormal factor.

    Parameters
    ----------
    qr : from `qr`, or a fit's `qr`
    complete : bool
        Whether to extend it to a square matrix.

    Returns
    -------
    RArray

    Examples
    --------
    >>> c(qr_Q(qr([3, 4])))
    [1] -0.6 -0.8
    """
    parts = _decomposition(qr)
    height = len(parts.qr)
    check_length(height * (width := height if complete else min(parts.qr.shape)), "qr.Q()")
    return Matrix(parts.qy(np.eye(height, width)))


@PYTHON_ONLY.public(returns=RArray)
def qr_R(qr: ValueLike) -> Value:
    """R's `qr.R`: the upper triangular factor, with its columns in the order of `pivot`.

    Parameters
    ----------
    qr : from `qr`, or a fit's `qr`

    Returns
    -------
    RArray

    Examples
    --------
    >>> c(qr_R(qr([3, 4])))
    [1] -5
    """
    parts = _decomposition(qr)
    size, names = min(parts.qr.shape), parts.column_names
    triangle = Matrix(np.triu(parts.qr[:size]), names and tuple(names[j - 1] for j in parts.pivot))
    triangle.row_names = None if parts.row_names is None else parts.row_names[:size]
    return triangle


@PYTHON_ONLY.public(returns=RArray)
def qr_coef(qr: ValueLike, y: VectorLike) -> Value:
    """R's `qr.coef`: the least-squares coefficients, with NA for an aliased column.

    Parameters
    ----------
    qr : from `qr`, or a fit's `qr`
    y : vector or matrix

    Returns
    -------
    RArray

    Examples
    --------
    >>> qr_coef(qr(cbind(1, [1, 2, 3])), [3, 5, 7])
    [1] 1 2
    """
    parts = _decomposition(qr)
    rank, effects = parts.rank, parts.qty(_right_side(y, len(parts.qr)))
    cells = np.full((len(parts.pivot), effects.shape[1]), np.nan)
    cells[parts.pivot[:rank] - 1] = linalg.solve_triangular(
        parts.qr[:rank, :rank], effects[:rank], check_finite=False
    )
    names = as_names(parts.column_names)
    if not is_matrix(y):
        return Numeric(cells.ravel()).named(names)
    result = Matrix(cells, coerce.as_matrix(y).column_names)
    result.row_names = names
    return result


def _projected(qr: Value, y: Vector, *, onto_columns: bool) -> Value:
    parts = _decomposition(qr)
    effects = parts.qty(_right_side(y, len(parts.qr)))
    effects[slice(parts.rank, None) if onto_columns else slice(parts.rank)] = 0
    cells = parts.qy(effects)
    return shaped_like(cells if isinstance(y, Matrix) else cells.ravel(), y)


@PYTHON_ONLY.public(returns=RArray)
def qr_fitted(qr: ValueLike, y: VectorLike) -> Value:
    """R's `qr.fitted`: the projection of `y` onto the columns.

    Parameters
    ----------
    qr : from `qr`, or a fit's `qr`
    y : vector or matrix

    Returns
    -------
    RArray

    Examples
    --------
    >>> qr_fitted(qr([1, 1]), [1, 3])
    [1] 2 2
    """
    return _projected(qr, y, onto_columns=True)


@PYTHON_ONLY.public(returns=RArray)
def qr_resid(qr: ValueLike, y: VectorLike) -> Value:
    """R's `qr.resid`: what the columns leave of `y`.

    Parameters
    ----------
    qr : from `qr`, or a fit's `qr`
    y : vector or matrix

    Returns
    -------
    RArray

    Examples
    --------
    >>> qr_resid(qr([1, 1]), [1, 3])
    [1] -1  1
    """
    return _projected(qr, y, onto_columns=False)


def _substituted(triangle: Value, x: Value, *, lower: bool, transpose: bool) -> Value:
    cells = coerce.as_matrix(triangle).values
    size = cells.shape[1]
    square, right = cells[:size], coerce.as_matrix(x).values[:size]
    if not len(square) == len(right) == size or not square.diagonal().all():
        raise RlikeError("the triangular matrix is singular, or does not match 'x' in size")
    solved = linalg.solve_triangular(
        square, right, "T" if transpose else "N", lower, check_finite=False
    )
    return Matrix(solved) if is_matrix(x) else Numeric(solved.ravel())


@PYTHON_ONLY.public(returns=RArray)
def backsolve(r: ValueLike, x: ValueLike, *, transpose: bool = False) -> Value:
    """R's `backsolve`: the solution of r %*% b = x, for an upper triangular r.

    Parameters
    ----------
    r : matrix
    x : vector or matrix
    transpose : bool
        Whether to solve with t(r).

    Returns
    -------
    RArray

    Examples
    --------
    >>> backsolve(matrix([2, 0, 1, 4], 2), [4, 8])
    [1] 1 2
    """
    return _substituted(r, x, lower=False, transpose=transpose)


@PYTHON_ONLY.public(returns=RArray)
def forwardsolve(l: ValueLike, x: ValueLike, *, transpose: bool = False) -> Value:  # noqa: E741
    """R's `forwardsolve`: the solution of l %*% b = x, for a lower triangular l.

    Parameters
    ----------
    l : matrix
    x : vector or matrix
    transpose : bool
        Whether to solve with t(l).

    Returns
    -------
    RArray

    Examples
    --------
    >>> forwardsolve(matrix([2, 1, 0, 4], 2), [2, 9])
    [1] 1 2
    """
    return _substituted(l, x, lower=True, transpose=transpose)
