"""From the rows to the triangular factor: which rows count, their shift, and the route to take."""

import numpy as np

from rlike.arrays import Floats
from rlike.numerics.cholesky import cholesky_factor
from rlike.numerics.cross_products import Responses
from rlike.numerics.factor import TriangularFactor, triangularise
from rlike.numerics.model_matrix import BLOCK_ROWS, ModelMatrix

#: Rows from which a rough mean is taken.
_SAMPLE_ROWS = 256


class NotFinite(ArithmeticError):
    """The matrix, the response or the weights hold NaN or Inf."""


def without_zero_weights(
    matrix: ModelMatrix, y: Floats, weights: Floats | None
) -> tuple[ModelMatrix, Floats, Floats | None]:
    """The same problem on the rows that count."""
    if weights is None or np.count_nonzero(weights) == len(weights):
        return matrix, y, weights
    active = np.flatnonzero(weights)
    return matrix.take(active), y[active], weights[active]


def rough_means(matrix: ModelMatrix, y: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    """What to take from the columns and the responses: nothing without an intercept."""
    if not matrix.intercept:
        return np.zeros(matrix.n_columns), np.zeros(y.shape[1:])
    matrix, y, weights = without_zero_weights(matrix, y, weights)
    block = matrix.whole
    if block is None:
        points = np.arange(0.5, _SAMPLE_ROWS) / _SAMPLE_ROWS
        rows = (points * matrix.n_rows).astype(int)
        if weights is not None:
            # Sampled by weight: a mean of light rows could swamp the digits of the heavy ones.
            total = weights.cumsum()
            rows = total[:-1].searchsorted(points * total[-1])
        block, y, weights = matrix.block(rows), y[rows], None
    shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
    shift = block.dot(shares)
    shift[0] = 0
    for group in matrix.groups:
        shift[group.positions] = 0
    # Measured from one response, so that a constant response leaves exact zeros.
    return shift, y[0] + shares.dot(y - y[0])


def factorised(
    matrix: ModelMatrix, weights: Floats | None, shift: Floats, y: Responses, tol: float
) -> tuple[TriangularFactor, Floats | None]:
    """The factor by the fastest route that is safe. Cholesky's also sums the responses' squares."""
    found = None
    if matrix.n_rows > max(BLOCK_ROWS, matrix.n_columns) and matrix.n_columns:
        found = cholesky_factor(matrix, weights, shift, y, tol)
    return found or (_householder_factor(matrix, weights, shift, y), None)


def _householder_factor(
    matrix: ModelMatrix, weights: Floats | None, shift: Floats, y: Responses
) -> TriangularFactor:
    """The safe route: each block is stacked under the factor so far, and triangularised."""
    if not matrix.n_columns:
        if not np.isfinite(y.values).all():
            raise NotFinite
        return TriangularFactor(np.empty((0, 0)), y.values[:0])
    factor = None
    for rows, block in matrix.blocks(shift):
        block = np.concatenate([block, y.shifted(rows).T])
        if weights is not None:
            block *= np.sqrt(weights[rows])
        if factor:
            block = np.hstack([np.hstack(factor).T, block])
        factor = triangularise(block.T, y.values.shape[1])
    assert factor
    return factor
