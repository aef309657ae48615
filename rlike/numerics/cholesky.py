"""The fast route to the triangular factor: cross-products and Cholesky, where that is safe."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.cross_products import Responses, cross_products
from rlike.numerics.factor import TriangularFactor, invert, triangularise
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.rebasing import rebased

#: Standard errors and hat values err by up to 5e-15 times the largest variance inflation.
MAX_INFLATION = 2e4
#: Residuals err by about 1e-16 times the root of (inflation * total / residual sum of squares).
_MAX_RESIDUAL_GROWTH = 1e10
#: A column with less than this share of its square left is checked for being aliased.
_SEEMS_ALIASED = 1e-9
#: Undoing a change of columns may cost this factor in accuracy.
_MAX_REBASING_LOSS = 1e3
#: Squares below this have begun to underflow.
_SMALLEST_SQUARE = 1e-280


class _Attempt(NamedTuple):
    """A Cholesky factor with a row for each kept column, and the inverse of its kept columns."""

    kept: Ints
    triangle: Floats
    inverse: Floats
    inflation: float


def cholesky_factor(
    matrix: ModelMatrix, weights: Floats | None, shift: Floats, y: Responses, tol: float
) -> tuple[TriangularFactor, Floats] | None:
    """The factor of the shifted columns, and each shifted response's weighted sum of squares.

    None if this route would lose too many digits.
    """
    matrix, change = rebased(matrix, weights)
    gram, moments, total = cross_products(matrix, weights, shift, y)
    attempt = _attempt(gram)
    undo: Floats | None = None
    _, narrow, wide = matrix.split
    if wide and not attempt.inflation <= MAX_INFLATION:
        # QR would expand the factors. If the fault is among the other columns, as with a year
        # and its square, a second pass makes those orthogonal first (CholeskyQR2).
        first = _attempt(gram[np.ix_(narrow, narrow)])
        if len(first.kept) < len(narrow) or not MAX_INFLATION / 100 < first.inflation < np.inf:
            return None
        # A unit diagonal keeps the intercept at exactly 1, so that its sums by level are exact.
        divisor = first.triangle / first.triangle.diagonal()[:, None]
        gram, moments, _ = cross_products(matrix, weights, shift, y, divisor)
        attempt = _attempt(gram)
        undo = np.eye(len(gram))
        undo[np.ix_(narrow, narrow)] = divisor
        change = undo if change is None else undo @ change
    kept, triangle, inverse, inflation = attempt
    effects = inverse.T @ moments[kept]
    unexplained = total - np.einsum("ij,ij->j", effects, effects)
    is_accurate = inflation * total <= _MAX_RESIDUAL_GROWTH * unexplained
    if not (inflation <= MAX_INFLATION and is_accurate.all()):
        return None
    # A column can be far shorter than its rebased parts, as is a dose of 0 in a control group.
    cancellation = 1.0 if change is None else _cancellation(triangle, change)
    if not cancellation <= _MAX_REBASING_LOSS:
        return None
    if len(kept) < len(gram):
        relations: Floats = np.delete(np.eye(len(gram)), kept, axis=1)
        relations[kept] = -inverse @ np.delete(triangle, kept, axis=1)
        relations = relations if undo is None else np.linalg.solve(undo, relations)
        lengths = np.sqrt(np.delete(gram.diagonal(), kept))
        if not _hold(relations, lengths, matrix, weights, shift, tol / cancellation):
            return None
    if change is None:
        return TriangularFactor(triangle, effects), total
    return triangularise(np.hstack([triangle @ change, effects]), effects.shape[1]), total


def _cancellation(triangle: Floats, change: Floats) -> float:
    """How many times longer than a column of `triangle @ change` its parts can be."""
    parts = np.linalg.norm(triangle, axis=0) @ np.abs(change)
    return float(
        (parts / np.linalg.norm(triangle @ change, axis=0)).max(where=parts > 0, initial=1)
    )


def _attempt(gram: Floats) -> _Attempt:
    kept, triangle = _cholesky(gram)
    squares = gram.diagonal()[kept]
    inverse = invert(triangle if len(kept) == len(gram) else triangle[:, kept])
    if not (len(kept) and squares.min() > _SMALLEST_SQUARE):
        return _Attempt(kept, triangle, inverse, np.inf)
    inflations = squares * np.einsum("ij,ij->i", inverse, inverse)
    return _Attempt(kept, triangle, inverse, float(inflations.max()))


def _cholesky(gram: Floats) -> tuple[Ints, Floats]:
    """The columns that add something to those before them, and a row of the factor for each."""
    least = _SEEMS_ALIASED * gram.diagonal()
    # NumPy's, since SciPy's BLAS threads would fight those that made the cross-products.
    with suppress(np.linalg.LinAlgError):
        triangle = np.linalg.cholesky(gram).T
        if (triangle.diagonal() ** 2 > least).all():
            return np.arange(len(gram)), triangle
    triangle, kept = np.zeros_like(gram), list[int]()
    for j in range(len(gram)):
        above = triangle[: len(kept), j:]
        row = gram[j, j:] - above[:, 0] @ above
        if row[0] > least[j]:
            triangle[len(kept), j:] = row / np.sqrt(row[0])
            kept.append(j)
    return np.array(kept, dtype=int), triangle[: len(kept)]


def _hold(
    relations: Floats,
    lengths: Floats,
    matrix: ModelMatrix,
    weights: Floats | None,
    shift: Floats,
    tol: float,
) -> bool:
    """Whether X times each relation is well under `tol` of the length of its aliased column.

    Cross-products have too few digits to say, so this asks the rows. Four random mixtures of the
    relations stand for them all.
    """
    if not np.isfinite(lengths).all():
        return False
    mixtures = np.random.default_rng(0).normal(size=(len(lengths), 4))
    # A column whose square underflowed is magnified, to tell it from one of zeros.
    mixtures /= np.where(lengths**2 > _SMALLEST_SQUARE, lengths, _SMALLEST_SQUARE)[:, None]
    left = np.square(matrix.times(relations @ mixtures, shift))
    sizes = left.sum(axis=0) if weights is None else weights @ left
    return bool((sizes < (tol / 10) ** 2).all())
