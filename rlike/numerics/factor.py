"""The small triangular factor in which every route through the rows ends, and R's rank rule."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack

from rlike.arrays import Floats, Ints
from rlike.numerics.lapack import checked

#: Up to this size the unblocked QR is much the quicker. Past it, BLAS would wake its threads.
_FEW_COLUMNS, _FEW_CELLS = 12, 8192


class TriangularFactor(NamedTuple):
    """R and Q'Y of a QR decomposition. Column j of `triangle` is zero below row j."""

    triangle: Floats
    effects: Floats


def triangularise(columns: Floats, n_responses: int = 0) -> TriangularFactor:
    """Householder QR, applied to the responses that end `columns`, which may be overwritten."""
    width = columns.shape[1] - n_responses
    size = min(len(columns), width)
    if columns.shape[1] <= _FEW_COLUMNS:
        packed = _unblocked(columns)
        effects = packed[:size, width:]
    else:
        packed, reflectors = checked(lapack.dgeqrt, min(size, 32), columns[:, :width], True)
        effects = columns[:, width:]
        if n_responses:
            [effects] = checked(
                lapack.dgemqrt, packed[:, :size], reflectors, effects, "L", "T", True
            )
        effects = effects[:size].copy()
    triangle = packed[:size, :width].copy("F")
    triangle *= _upper(size, width)
    return TriangularFactor(triangle, effects)


def _unblocked(columns: Floats) -> Floats:
    """LAPACK's packed QR. A tall matrix is first replaced by the triangles of its slabs."""
    count = columns.shape[1]
    while columns.size > _FEW_CELLS:
        height = _FEW_CELLS // count
        slabs = [columns[start : start + height] for start in range(0, len(columns), height)]
        tops = [checked(lapack.dgeqrf, slab)[0][:count] for slab in slabs]
        columns = np.concatenate([top * _upper(*top.shape) for top in tops])
    packed: Floats = checked(lapack.dgeqrf, columns, overwrite_a=True)[0]
    return packed


@lru_cache(maxsize=8)
def _upper(n_rows: int, n_columns: int) -> NDArray[Any]:
    """Ones on and above the diagonal. `np.triu` takes longer than a small decomposition."""
    return np.tri(n_columns, n_rows, dtype=float if n_columns <= 64 else bool).T


def back_substitute(triangle: Floats, y: Floats) -> Floats:
    """The solution of `triangle @ b = y`, for a square upper triangle."""
    solution: Floats = checked(lapack.dtrtrs, triangle, y)[0]
    return solution


def invert(triangle: Floats) -> Floats:
    """The inverse of a square upper triangle."""
    if not len(triangle):
        return np.empty((0, 0))
    if len(triangle) <= 64:
        inverse: Floats = checked(lapack.dtrtri, triangle)[0]
        return inverse
    # By halves, so that the work is in NumPy's products, whose threads are already running.
    half, inverse = len(triangle) // 2, np.zeros_like(triangle)
    inverse[:half, :half] = first = invert(triangle[:half, :half])
    inverse[half:, half:] = second = invert(triangle[half:, half:])
    inverse[:half, half:] = -(first @ triangle[:half, half:]) @ second
    return inverse


def total_size(values: Floats) -> float:
    """The sum of the absolute values."""
    return blas.dasum(values.ravel("K")) if values.size else 0.0


def column_norms(triangle: Floats) -> list[float]:
    """The length of each column, safe from overflow."""
    if triangle.size <= 1024:
        return list(np.hypot.reduce(triangle, initial=0.0).tolist())
    return list(map(blas.dnrm2, triangle.T))


def drop_aliased(
    factor: TriangularFactor, norms: list[float], tol: float
) -> tuple[Ints, TriangularFactor]:
    """R's rank rule: from the left, drop a column that has under `tol` of its norm left.

    Returns the kept columns and a factor with a row for each, in which they are triangular.
    The dropped columns stay in place, as their coordinates in the kept ones' span.
    """
    n_rows, n_columns = factor.triangle.shape
    left = factor.triangle.diagonal().tolist()
    first = 0
    while first < len(left) and not _negligible(left[first], norms[first], tol):
        first += 1
    if first == n_rows:
        return np.arange(first), factor
    work = np.hstack(factor)
    kept = list(range(first))
    for j in range(first, n_columns):
        if len(kept) == n_rows:
            break
        corner = work[len(kept) : j + 1, j:]
        reflector = corner[:, 0].copy()
        length = math.copysign(math.hypot(*reflector.tolist()), reflector[0])
        if _negligible(length, norms[j], tol):
            corner[:, 0] = 0
            continue
        reflector /= length
        reflector[0] += 1
        corner -= np.outer(reflector / reflector[0], reflector @ corner)
        corner[0, 0], corner[1:, 0] = -length, 0
        kept.append(j)
    rank = len(kept)
    return np.array(kept, dtype=int), TriangularFactor(
        work[:rank, :n_columns], work[:rank, n_columns:]
    )


def _negligible(left: float, norm: float, tol: float) -> bool:
    return left == 0 or abs(left) < tol * norm
