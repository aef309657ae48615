"""The small triangular factor in which every route through the rows ends, and R's rank rule."""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack

from rlike.arrays import Floats, Ints


class Factor(NamedTuple):
    """R and Q'Y of a QR decomposition. Column j of `triangle` is zero below row j."""

    triangle: Floats
    effects: Floats


def triangularise(x: Floats, y: Floats) -> Factor:
    """Householder QR of `x`, applied to the columns of `y`. Both may be overwritten."""
    size = min(x.shape)
    packed, reflectors, _ = lapack.dgeqrt(min(size, 32), x, overwrite_a=True)
    effects, _ = lapack.dgemqrt(packed[:, :size], reflectors, y, trans="T", overwrite_c=True)
    triangle = np.array(packed[:size], order="F")
    for j in range(size - 1):
        triangle[j + 1 :, j] = 0
    return Factor(triangle, effects[:size])


def invert(triangle: Floats) -> Floats:
    """The inverse of a square upper triangle."""
    inverse: Floats = lapack.dtrtri(triangle)[0] if triangle.size else triangle
    return inverse


def column_norms(triangle: Floats) -> list[float]:
    """The length of each column, safe from overflow."""
    return list(map(blas.dnrm2, triangle.T)) if len(triangle) else [0.0] * triangle.shape[1]


def drop_aliased(factor: Factor, norms: list[float], tol: float) -> tuple[Ints, Factor]:
    """R's rank rule: from the left, drop a column that has under `tol` of its norm left.

    Returns the kept columns and a factor with a row for each, in which they are triangular.
    The dropped columns stay in place, as their coordinates in the kept ones' span.
    """
    n_rows, n_columns = factor.triangle.shape
    left = factor.triangle.diagonal().tolist()
    first = next((j for j, x in enumerate(left) if _negligible(x, norms[j], tol)), len(left))
    if first == n_rows:
        return np.arange(first), factor
    work = np.hstack(factor)
    kept = list(range(first))
    for j in range(first, n_columns):
        if len(kept) == n_rows:
            break
        corner = work[len(kept) : j + 1, j:]
        reflector = corner[:, 0].copy()
        length = math.copysign(blas.dnrm2(reflector), reflector[0])
        if _negligible(length, norms[j], tol):
            corner[:, 0] = 0
            continue
        reflector /= length
        reflector[0] += 1
        corner -= np.outer(reflector / reflector[0], reflector @ corner)
        corner[0, 0], corner[1:, 0] = -length, 0
        kept.append(j)
    rank = len(kept)
    return np.array(kept, dtype=int), Factor(work[:rank, :n_columns], work[:rank, n_columns:])


def _negligible(left: float, norm: float, tol: float) -> bool:
    return left == 0 or abs(left) < tol * norm
