"""Inverses, determinants and decompositions, by the LAPACK routines that R uses."""

from __future__ import annotations

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from rlike.arrays import Floats
from rlike.base.arguments import NumbersLike, ValueLike
from rlike.base.registry import Section, on_values
from rlike.errors import RlikeError
from rlike.numerics.compact_qr import independent_columns
from rlike.printing.numbers import EPSILON
from rlike.values import coerce
from rlike.values.arithmetic import shaped_like
from rlike.values.array import RArray, RList
from rlike.values.exchange import to_user
from rlike.values.layouts import is_matrix
from rlike.values.naming import as_names, name_array, name_tuple
from rlike.values.records import List, Opaque
from rlike.values.vectors import Matrix, Numeric, Record, Value, number

entry = Section("Matrices")


def _square(x: Value, argument: str) -> Matrix:
    matrix = coerce.as_matrix(x)
    height, width = matrix.values.shape
    if height != width or not height:
        raise RlikeError(f"'{argument}' ({height} x {width}) must be square, and not empty")
    return matrix


def _finite(matrix: Matrix) -> Floats:
    if not np.isfinite(matrix.values).all():
        raise RlikeError("infinite or missing values in 'x'")
    return matrix.values


def _solution(cells: Floats, a: Matrix, b: Value) -> Value:
    """The unknowns are named as the columns of `a`, and a vector `b` gives a vector."""
    rows = as_names(a.column_names)
    if b is not None and not (is_matrix(b) or isinstance(b, Record)):
        return Numeric(cells.ravel()).named(rows)
    columns = name_tuple(a.row_names) if b is None else coerce.as_matrix(b).column_names
    result = Matrix(cells, columns)
    result.row_names = rows
    return result


def _right_side(b: Value, height: int) -> Floats:
    cells = np.eye(height) if b is None else coerce.as_matrix(b).values
    if len(cells) != height:
        raise RlikeError(
            f"'b' ({len(cells)} x {cells.shape[1]}) must be compatible with 'a' ({height} rows)"
        )
    return cells


@entry.public(returns=RArray)
def solve(a: ValueLike, b: ValueLike | None = None, tol: float = EPSILON) -> Value:
    """R's `solve`: the solution of a %*% x = b, or the inverse of a.

    Parameters
    ----------
    a : square matrix
    b : vector or matrix, optional
    tol : float
        A reciprocal condition number below this is an error.

    Returns
    -------
    RArray

    Examples
    --------
    >>> solve(matrix([2, 0, 1, 4], 2), [4, 8])
    [1] 1 2
    """
    matrix = _square(a, "a")
    factors, _, cells, zero = lapack.dgesv(matrix.values, _right_side(b, len(matrix)))
    if zero:
        raise RlikeError(f"Lapack routine dgesv: system is exactly singular: U[{zero},{zero}] = 0")
    norm = np.abs(matrix.values).sum(axis=0).max()
    if np.isfinite(norm) and (reciprocal := lapack.dgecon(factors, norm)[0]) < tol:
        raise RlikeError(
            f"system is computationally singular: reciprocal condition number = {reciprocal:g}"
        )
    return _solution(cells, matrix, b)


@entry.public(returns=RArray)
def qr_solve(a: ValueLike, b: ValueLike | None = None, tol: float = 1e-7) -> Value:
    """R's `qr.solve`: the least-squares solution of a %*% x = b, or the inverse of a.

    Parameters
    ----------
    a : matrix
        It needs at least as many rows as columns.
    b : vector or matrix, optional
    tol : float
        A column that the earlier ones explain to within this share of its length is an error.

    Returns
    -------
    RArray

    Examples
    --------
    >>> qr_solve(cbind(1, [1, 2, 3]), [3, 5, 7])
    [1] 1 2
    """
    matrix = _square(a, "a") if b is None else coerce.as_matrix(a)
    cells = _finite(matrix)
    q, r = np.linalg.qr(cells)
    if (
        not 0 < cells.shape[1] <= len(r)
        or (abs(r.diagonal()) <= tol * linalg.norm(cells, axis=0)).any()
    ):
        raise RlikeError("singular matrix 'a' in solve")
    unknowns = linalg.solve_triangular(r, q.T @ _right_side(b, len(q)), check_finite=False)
    return _solution(unknowns, matrix.with_values(cells), b)


@entry.public(returns=float)
def det(x: ValueLike) -> Value:
    """R's `det`: the determinant.

    Parameters
    ----------
    x : square matrix

    Returns
    -------
    float

    Examples
    --------
    >>> rprint(det(matrix([2, 0, 1, 4], 2)))
    [1] 8
    """
    return number(np.linalg.det(_square(x, "x").values))


@entry.public(returns=RArray)
def chol(x: ValueLike) -> Value:
    """R's `chol`: the upper triangular R for which t(R) %*% R is x.

    Parameters
    ----------
    x : positive definite matrix
        Only its upper triangle is read.

    Returns
    -------
    RArray

    Examples
    --------
    >>> chol(matrix([4, 2, 2, 10], 2))
         [,1] [,2]
    [1,]    2    1
    [2,]    0    3
    """
    matrix = _square(x, "x")
    factor, order = lapack.dpotrf(matrix.values)
    if order := order or next(iter(np.flatnonzero(np.isnan(factor.diagonal())) + 1), 0):
        raise RlikeError(f"the leading minor of order {order} is not positive")
    return shaped_like(factor, matrix)


@entry.public(returns=RArray)
def chol2inv(x: ValueLike) -> Value:
    """R's `chol2inv`: the inverse of t(x) %*% x, for an upper triangular x.

    Parameters
    ----------
    x : matrix
        Only its upper triangle is read.

    Returns
    -------
    RArray

    Examples
    --------
    >>> chol2inv(chol(diag([4, 16])))
         [,1]   [,2]
    [1,] 0.25 0.0000
    [2,] 0.00 0.0625
    """
    cells = coerce.as_matrix(x).values
    upper, zero = lapack.dpotri(_square(Matrix(cells[: cells.shape[1]]), "x").values)
    if zero:
        raise RlikeError(f"element ({zero}, {zero}) is zero, so the inverse cannot be computed")
    return Matrix(np.triu(upper) + np.triu(upper, 1).T)


class Eigen(RList):
    """The result of `eigen`: a list of `values` and `vectors`."""

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return ["eigen() decomposition", *super().lines(digits)]


@entry.public(returns=RList)
def eigen(x: ValueLike, symmetric: bool | None = None, only_values: bool = False) -> Value:
    """R's `eigen`: eigenvalues, from the largest, and eigenvectors.

    Parameters
    ----------
    x : square matrix
        Complex eigenvalues are an error.
    symmetric : bool, optional
        Whether to read only the lower triangle. By default `x` is inspected.
    only_values : bool
        Whether to leave out the vectors.

    Returns
    -------
    RList
        `values`, and `vectors` in columns of length 1. As in R, their signs depend on LAPACK.

    Examples
    --------
    >>> eigen(matrix([2, 1, 1, 2], 2)).values
    [1] 3 1
    """
    cells = _finite(_square(x, "x"))
    if symmetric is None:
        differs = cells != cells.T
        symmetric = abs(cells - cells.T).sum() <= 100 * EPSILON * abs(cells[differs]).sum()
    if symmetric:
        values, vectors = linalg.eigh(cells, driver="evr", check_finite=False)
        order = np.arange(len(values))[::-1]
    else:
        values, vectors = np.linalg.eig(cells)
        if (abs(values.imag) > 10 * EPSILON * abs(values.real)).any():
            raise RlikeError("the eigenvalues are complex, and rlike has no complex numbers")
        order = np.argsort(-abs(values), kind="stable")
    parts = [Numeric(values.real[order]), None if only_values else Matrix(vectors.real[:, order])]
    kind = RList if only_values else Eigen
    return Opaque(kind(map(to_user, parts), name_array(["values", "vectors"])))


@entry.public(returns=RList)
def svd(x: ValueLike, nu: int | None = None, nv: int | None = None) -> Value:
    """R's `svd`: the singular value decomposition, u %*% diag(d) %*% t(v).

    Parameters
    ----------
    x : matrix
    nu, nv : int, optional
        How many left and right vectors, by default one for each singular value.

    Returns
    -------
    RList
        `d`, `u` and `v`.

    Examples
    --------
    >>> svd(diag([1, 3])).d
    [1] 3 1
    """
    cells = _finite(coerce.as_matrix(x))
    if not (least := min(cells.shape)):
        raise RlikeError("a dimension is zero")
    nu, nv = (least if count is None else count for count in (nu, nv))
    if not (0 <= nu <= len(cells) and 0 <= nv <= cells.shape[1]):
        raise RlikeError("'nu' and 'nv' must be between 0 and the numbers of rows and columns")
    u, d, vt = np.linalg.svd(cells, full_matrices=max(nu, nv) > least)
    sides = {"u": u[:, :nu], "v": vt[:nv].T}
    parts = {"d": Numeric(d)} | {name: Matrix(side) for name, side in sides.items() if side.size}
    return List.of(parts.values(), name_array(parts))


@entry.public(returns=RArray)
def mahalanobis(x: ValueLike, center: NumbersLike, cov: ValueLike, inverted: bool = False) -> Value:
    """R's `mahalanobis`: each row's squared distance, (x - center)' cov^-1 (x - center).

    Parameters
    ----------
    x : matrix or data frame, or a vector for one row
    center : vector
    cov : matrix
    inverted : bool
        Whether `cov` is already the inverse.

    Returns
    -------
    RArray

    Examples
    --------
    >>> mahalanobis([2, 3], [0, 0], diag([4, 9]))
    [1] 2
    """
    is_one_row = not (is_matrix(x) or isinstance(x, Record))
    rows = Matrix(coerce.as_numbers(x)[None]) if is_one_row else coerce.as_matrix(x)
    inverse = _square(cov if inverted else on_values(solve)(cov), "cov").values
    if rows.values.shape[1] != len(inverse) or len(center) not in (1, len(inverse)):
        raise RlikeError("non-conformable arguments: 'x', 'center' and 'cov' differ in size")
    centred = rows.values - center
    return Numeric((centred @ inverse * centred).sum(axis=1)).named(rows.row_names)


@entry.public(returns=RArray)
def hat(x: ValueLike, intercept: bool = True) -> Value:
    """R's `hat`: the leverage of each row of a design.

    Parameters
    ----------
    x : matrix, data frame or vector
    intercept : bool
        Whether to add a column of ones.

    Returns
    -------
    RArray

    Examples
    --------
    >>> hat([1, 2, 3, 4])
    [1] 0.7 0.3 0.3 0.7
    """
    cells = _finite(coerce.as_matrix(x))
    cells = np.column_stack([np.ones((len(cells), int(intercept))), cells])
    basis = np.linalg.qr(cells[:, independent_columns(cells, 1e-7)])[0]
    return Numeric(np.square(basis).sum(axis=1))


@entry.public(returns=RArray)
def ginv(X: ValueLike, tol: float = EPSILON**0.5) -> Value:
    """MASS's `ginv`: the Moore-Penrose inverse.

    Parameters
    ----------
    X : matrix
    tol : float
        Singular values below this share of the largest count as zero.

    Returns
    -------
    RArray

    Examples
    --------
    >>> ginv(matrix(1, 2, 2))
         [,1] [,2]
    [1,] 0.25 0.25
    [2,] 0.25 0.25
    """
    return Matrix(np.linalg.pinv(_finite(coerce.as_matrix(X)), tol))
