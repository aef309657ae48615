"""Weighted least squares over blocks of rows, with R's rule for aliased columns."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.numerics.cross_products import Responses
from rlike.numerics.factor import (
    TriangularFactor,
    back_substitute,
    column_norms,
    drop_aliased,
    invert,
    total_size,
    triangularise,
)
from rlike.numerics.factorising import NotFinite, factorised, rough_means, without_zero_weights
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.rebasing import with_centred_slopes

#: Variance inflation above which extended precision improves the coefficients, and the basis.
_REFINE_COEFFICIENTS, _REFINE_BASIS = 1e3, 1e10
#: What is left of a sum of squares keeps eleven digits if it is at least 1 in this many.
_MOST_EXPLAINED = 1e3
#: Extended precision has no BLAS, so only a matrix with at most this many cells is refined.
_REFINED_CELLS = 5000


@dataclass(eq=False)
class Solution:
    """A solved problem. With several responses, the last axis of a result runs over them.

    Work is done on the columns less `shift` and the response less `y_shift`. That changes only
    the first row of the triangular factor, the first effect and the intercept.
    """

    #: Positions of the columns that are not aliased, in order.
    kept: Ints
    shift: Floats
    y_shift: Floats
    shifted_triangle: Floats
    shifted_effects: Floats
    #: Zero for an aliased column.
    shifted_coefficients: Floats
    by_cholesky: bool
    #: With aliased columns, the shifted factor from before what little they add was discarded.
    unranked: TriangularFactor | None
    is_refined: bool = False
    #: The residual sum of squares of one response, if the factor alone gives it to eleven digits.
    residual_squares: float | None = None

    @property
    def relations(self) -> Floats:
        """For each aliased column, a combination of it and the kept ones that is zero."""
        n_columns = len(self.shift)
        aliased = np.delete(np.arange(n_columns), self.kept)
        relations = np.zeros((n_columns, len(aliased)))
        relations[self.kept] = self.inverse @ self.triangle[:, aliased]
        relations[aliased, np.arange(len(aliased))] = -1
        return relations

    def with_aliased(self, values: Floats, fill: float | None = np.nan) -> Floats:
        """Values for each kept column, with NaN (or None, to print NA) for the aliased."""
        full = np.full((len(self.shift), *values.shape[1:]), fill)
        full[self.kept] = values
        return full

    @property
    def rank(self) -> int:
        """The number of columns kept."""
        return len(self.kept)

    @cached_property
    def coefficients(self) -> Floats:
        """One for each column, and zero for an aliased one."""
        coefficients = self.shifted_coefficients.copy()
        if self.rank:
            coefficients[0] += self.y_shift - self.shift.dot(coefficients)
        return coefficients

    @cached_property
    def triangle(self) -> Floats:
        """R in sqrt(W) X = QR: rank rows, and a column for every column, aliased ones too."""
        return _unshifted(self.shifted_triangle, self.shift)

    @cached_property
    def effects(self) -> Floats:
        """Q' sqrt(W) y: the square of each is the sum of squares that its kept column adds."""
        effects = self.shifted_effects.copy()
        if self.rank:
            effects[0] += self.shifted_triangle[0, 0] * self.y_shift
        return effects

    @cached_property
    def basis(self) -> Floats:
        """The map from a shifted row to its row of Q. Aliased columns map to zero."""
        if self.rank == len(self.shift):
            return invert(self.shifted_triangle)
        basis = np.zeros((len(self.shift), self.rank))
        basis[self.kept] = invert(self.shifted_triangle[:, self.kept])
        return basis

    @cached_property
    def inverse(self) -> Floats:
        """The inverse of R over the kept columns."""
        inverse = self.basis.take(self.kept, axis=0)
        if self.rank:
            inverse[0] -= self.shift.dot(self.basis)
        return inverse

    @property
    def unscaled_covariance(self) -> Floats:
        """The inverse of X'WX over the kept columns."""
        return self.inverse @ self.inverse.T

    @property
    def unscaled_errors(self) -> Floats:
        """The roots of the diagonal of `unscaled_covariance`."""
        return np.array(column_norms(self.inverse.T))

    @cached_property
    def inflation(self) -> float:
        """The largest variance inflation among the shifted columns."""
        lengths = zip(column_norms(self.shifted_triangle), column_norms(self.basis.T), strict=True)
        return max([a * b for a, b in lengths]) ** 2 if self.rank else 1.0

    def predict(self, matrix: ModelMatrix) -> Floats:
        """Xb for any rows of the same design."""
        return self.shifted_prediction(matrix) + self.y_shift

    def residuals(self, matrix: ModelMatrix, y: Floats) -> Floats:
        """y - Xb, with the large parts of each taken out first."""
        if self.is_refined and matrix.whole is not None:  # Large terms cancel in such a fit.
            block, centred = _extended(self, matrix, y)
            coefficients = self.shifted_coefficients.astype(np.longdouble)
            return np.asarray(centred - coefficients[self.kept] @ block[self.kept], dtype=float)
        return self._left_by(self.shifted_prediction(matrix), y)

    def _left_by(self, shifted_prediction: Floats, y: Floats) -> Floats:
        return np.subtract(y - self.y_shift, shifted_prediction, out=shifted_prediction)

    def unscaled_variances(self, matrix: ModelMatrix) -> Floats:
        """x'(X'WX)^-1 x for each row x of `matrix`."""
        matrix, basis, shift = (
            matrix.select(self.kept),
            self.basis[self.kept],
            self.shift[self.kept],
        )
        if not (self.by_cholesky and matrix.split.wide):
            return matrix.squared_norms(basis, shift)
        matrix, change = with_centred_slopes(matrix)
        return matrix.squared_norms_by_cell(basis if change is None else change @ basis, shift)

    def shifted_prediction(self, matrix: ModelMatrix) -> Floats:
        """Xb less `y_shift`."""
        if self.rank == matrix.n_columns:
            return matrix.times(self.shifted_coefficients, self.shift)
        # Left out, not multiplied by zero: an aliased column may be NA in new data.
        kept = self.kept
        return matrix.select(kept).times(self.shifted_coefficients[kept], self.shift[kept])

    def leverages(self, matrix: ModelMatrix, weights: Floats | None) -> Floats:
        """The diagonal of the hat matrix. What is 1 but for rounding is exactly 1."""
        return self._as_leverages(self.unscaled_variances(matrix), weights)

    def residuals_and_leverages(
        self, matrix: ModelMatrix, y: Floats, weights: Floats | None
    ) -> tuple[Floats, Floats]:
        """Both, for a large fit of one response, and from one pass if they read the same blocks."""
        if self.rank < matrix.n_columns or matrix.split.wide:
            return self.residuals(matrix, y), self.leverages(matrix, weights)
        prediction, variances = matrix.times_and_squared_norms(
            self.shifted_coefficients, self.basis, self.shift
        )
        return self._left_by(prediction, y), self._as_leverages(variances, weights)

    def _as_leverages(self, hat: Floats, weights: Floats | None) -> Floats:
        if weights is not None:
            hat *= weights
        growth = self.inflation if self.by_cholesky else math.sqrt(self.inflation)
        hat[hat >= 1 - min(sys.float_info.epsilon * (10 + self.rank) * growth, 1e-7)] = 1
        return hat

    def with_coefficients(self, coefficients: Floats) -> Solution:
        """The same factor with other coefficients, as after a shortened step."""
        shifted = coefficients.copy()
        shifted[0] += self.shift @ coefficients - self.y_shift
        return replace(self, shifted_coefficients=shifted, residual_squares=None)

    def for_response(self, j: int) -> Solution:
        """The solution for one of several responses."""
        whole = self.unranked
        return replace(
            self,
            y_shift=self.y_shift[j],
            shifted_effects=self.shifted_effects[:, j],
            shifted_coefficients=self.shifted_coefficients[:, j],
            unranked=whole and TriangularFactor(whole.triangle, whole.effects[:, [j]]),
        )


def solve(
    matrix: ModelMatrix, y: Floats, weights: Floats | None = None, tol: float = 1e-7
) -> Solution:
    """Minimise the weighted squares of y - Xb, for a vector `y` or each column of a matrix.

    Rows of zero weight may hold anything. Raises `NotFinite`, and expects NumPy's warnings off.
    """
    matrix, y, weights = without_zero_weights(matrix, y, weights)
    shift, y_shift = rough_means(matrix, y, weights)
    solution = solve_shifted(matrix, shift, y, y_shift, weights, tol)
    return refined_if_cheap(solution, matrix, y, weights)


def refined_if_cheap(
    solution: Solution, matrix: ModelMatrix, y: Floats, weights: Floats | None
) -> Solution:
    """The solution of these rows, with more digits if it is small and ill-conditioned."""
    is_cheap = y.ndim == 1 and matrix.n_rows * matrix.n_columns <= _REFINED_CELLS
    if is_cheap and not solution.by_cholesky and solution.inflation > _REFINE_COEFFICIENTS:
        return _refined(solution, matrix, y, weights)
    return solution


def solve_shifted(
    matrix: ModelMatrix,
    shift: Floats,
    y: Floats,
    y_shift: Floats,
    weights: Floats | None,
    tol: float,
) -> Solution:
    """`solve` with given shifts and no refinement, for a matrix that is solved many times."""
    matrix, y, weights = without_zero_weights(matrix, y, weights)
    responses = Responses(y.reshape(matrix.n_rows, -1), y_shift)
    factor, totals = factorised(matrix, weights, shift, responses, tol)
    solution = solution_of(factor, shift, y_shift, tol, totals is not None)
    if totals is not None and y.ndim == 1:
        left = totals.item() - float(np.square(solution.shifted_effects).sum())
        if 0 < solution.inflation * totals.item() <= _MOST_EXPLAINED * left:
            solution.residual_squares = left
    return solution


def solution_of(
    factor: TriangularFactor, shift: Floats, y_shift: Floats, tol: float, by_cholesky: bool
) -> Solution:
    """Apply R's rank rule to the factor of all the rows, and find the coefficients."""
    kept, (triangle, effects) = _ranked(factor, shift, tol)
    effects = effects if y_shift.ndim else effects[:, 0]
    if 0 < len(kept) == len(shift):
        coefficients = back_substitute(triangle, effects)
    else:
        coefficients = np.zeros((len(shift), *effects.shape[1:]))
        if len(kept):
            coefficients[kept] = back_substitute(triangle[:, kept], effects)
    unranked = factor if len(kept) < len(factor.triangle) else None
    return Solution(kept, shift, y_shift, triangle, effects, coefficients, by_cholesky, unranked)


def _ranked(factor: TriangularFactor, shift: Floats, tol: float) -> tuple[Ints, TriangularFactor]:
    """R's rank rule, which judges a column against its length before the shift."""
    triangle, effects = factor
    if not triangle.size:
        return np.arange(0), factor
    # No column is longer than this, which settles most fits without measuring each.
    bound = total_size(triangle) + abs(triangle.item(0)) * total_size(shift)
    if not math.isfinite(bound + total_size(effects)):
        raise NotFinite
    if min(map(abs, triangle.diagonal().tolist())) > tol * bound:
        return np.arange(len(triangle)), factor
    return drop_aliased(factor, column_norms(_unshifted(triangle, shift)), tol)


def _unshifted(triangle: Floats, shift: Floats) -> Floats:
    triangle = triangle.copy(order="F")
    if triangle.size:
        triangle[0] += triangle.item(0) * shift
    return triangle


def _extended(solution: Solution, matrix: ModelMatrix, y: Floats) -> tuple[Floats, Floats]:
    """The shifted columns and response in extended precision."""
    block = matrix.block().astype(np.longdouble) - solution.shift[:, None]
    return block, y.astype(np.longdouble) - solution.y_shift


def _refined(
    solution: Solution, matrix: ModelMatrix, y: Floats, weights: Floats | None
) -> Solution:
    """Win back lost digits from residuals taken in extended precision (Björck 1987)."""
    root = np.sqrt(1 if weights is None else weights, dtype=np.longdouble)
    block, centred = (part * root for part in _extended(solution, matrix, y))
    if solution.inflation > _REFINE_BASIS:
        nearly_orthonormal = (solution.basis.T @ block).astype(float)
        correction = triangularise(nearly_orthonormal.T).triangle
        solution.basis = solution.basis @ invert(
            correction * np.sign(correction.diagonal()[:, None])
        )
    coefficients = solution.shifted_coefficients.astype(np.longdouble)
    for _ in range(2):
        gradient = (block @ (centred - coefficients @ block)).astype(float)
        coefficients += solution.basis @ (solution.basis.T @ gradient)
    solution.shifted_coefficients, solution.is_refined = coefficients.astype(float), True
    coefficients[0] += solution.y_shift - solution.shift @ coefficients
    solution.coefficients = coefficients.astype(float)
    return solution
