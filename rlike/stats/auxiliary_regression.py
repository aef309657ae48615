"""The regression that a test examines, and the auxiliary regressions on its residuals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError
from rlike.models.protocols import LeastSquares
from rlike.numerics.factorising import NotFinite
from rlike.numerics.least_squares import Solution, solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner

#: With less than this share of a sum of squares left, subtraction would lose its digits.
_MOSTLY_EXPLAINED = 1e-3


@dataclass(eq=False)
class Regression:
    """A solved least-squares problem. Use inside `quiet()`."""

    matrix: ModelMatrix
    y: Floats
    weights: Floats | None
    solution: Solution
    #: The residuals, where a fit has worked them out already.
    known_residuals: Floats | None = None

    @classmethod
    def of(cls, matrix: ModelMatrix, y: Floats, weights: Floats | None = None) -> Regression:
        """Regress `y` on the columns of `matrix`."""
        try:
            return cls(matrix, y, weights, solve(matrix, y, weights))
        except NotFinite:
            raise RlikeError("NA/NaN/Inf in 'x' or 'y' of the auxiliary regression") from None

    @classmethod
    def of_fit(cls, fit: LeastSquares) -> Regression:
        """The problem that an lm solved, on its rows of positive weight."""
        rows, offset = fit.rows, fit.frame.offset
        y = rows.of_active(rows.y if offset is None else rows.y - offset)
        residuals = rows.of_active(rows.working_residuals)
        return cls(fit.active_matrix, y, fit.active_weights, fit.solution, residuals)

    @cached_property
    def residuals(self) -> Floats:
        """y less the fitted values, not weighted."""
        if self.known_residuals is not None:
            return self.known_residuals
        return self.solution.residuals(self.matrix, self.y)

    @property
    def weighted_residuals(self) -> Floats:
        """The residuals times the roots of the weights."""
        return self.residuals if self.weights is None else self.residuals * np.sqrt(self.weights)

    @property
    def df_residual(self) -> int:
        return len(self.y) - self.solution.rank

    @property
    def has_aliased(self) -> bool:
        return self.solution.rank < self.matrix.n_columns

    def orthonormal(self, block: Floats | None = None, rows: slice = slice(None)) -> Floats:
        """The rows of Q, transposed: all of them, or those for a shifted block of the matrix."""
        shifted = self.matrix.block(shift=self.solution.shift) if block is None else block
        q = self.solution.basis.T @ shifted
        if self.weights is not None:
            q *= np.sqrt(self.weights[rows])
        return q

    def squares(self, values: Floats) -> np.float64:
        """The weighted sum of squares of a value for each row."""
        return inner(values, values if self.weights is None else values * self.weights)

    def explained(self, first: int = 0) -> np.float64:
        """The sum of squares that the columns from position `first` on add to those before."""
        effects = self.solution.effects[self.solution.kept.searchsorted(first) :]
        return np.float64(effects.dot(effects))

    @cached_property
    def unexplained(self) -> np.float64:
        """The residual sum of squares."""
        total = self.squares(self.y)
        left = total - self.explained()
        return left if left > _MOSTLY_EXPLAINED * total else self.squares(self.residuals)

    def residuals_on(self, extra: Sequence[Floats]) -> Regression:
        """The residuals regressed on the same columns and some more."""
        return Regression.of(self.matrix.beside(extra), self.residuals, self.weights)

    def reordered(self, order: Ints) -> Regression:
        """The same problem with its rows in another order."""
        matrix, y, weights = self._rows(order)
        return Regression(matrix, y, weights, self.solution, self.residuals[order])

    def on_rows(self, rows: Ints) -> Regression:
        """The same model fitted to some of the rows."""
        return Regression.of(*self._rows(rows))

    def _rows(self, rows: Ints) -> tuple[ModelMatrix, Floats, Floats | None]:
        weights = None if self.weights is None else self.weights[rows]
        return self.matrix.take(rows), self.y[rows], weights
