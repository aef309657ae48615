"""Summaries of some rows that merge into the summary of all of them, however they were split."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.numerics.cross_products import Responses
from rlike.numerics.factor import TriangularFactor, triangularise
from rlike.numerics.factorising import NotFinite, factorised, rough_means, without_zero_weights
from rlike.numerics.least_squares import Solution, solution_of
from rlike.numerics.model_matrix import ModelMatrix

#: What is aliased in some rows may not be in all, so a part discards no more than rounding error.
_PART_TOL = 1e-12


class PartialFactor(NamedTuple):
    """The triangular factor of [X y] over some rows, less a shift. Use inside `quiet()`.

    Stacking two and triangularising gives that of both (Demmel and others 2012). Each part takes
    its own shift and its own route, so sorted rows are no worse conditioned than mixed ones.
    """

    triangle: Floats
    shift: Floats
    by_cholesky: bool

    @classmethod
    def of(cls, matrix: ModelMatrix, y: Floats, weights: Floats | None) -> PartialFactor:
        """The factor of these rows, of which there may be none. Raises `NotFinite`."""
        matrix, y, weights = without_zero_weights(matrix, y, weights)
        both = matrix.beside([y])
        if not len(y):
            return cls(np.empty((0, both.n_columns)), np.zeros(both.n_columns), False)
        shift = np.append(*rough_means(matrix, y, weights))
        none = Responses(np.empty((len(y), 0)))
        factor, totals = factorised(both, weights, shift, none, _PART_TOL)
        if not np.isfinite(factor.triangle).all():
            raise NotFinite
        return cls(factor.triangle, shift, totals is not None)

    def merged(self, other: PartialFactor) -> PartialFactor:
        """The factor of both sets of rows, with the shift of the heavier."""
        if not (len(self.triangle) and len(other.triangle)):
            return self if len(self.triangle) else other
        light, heavy = sorted((self, other), key=lambda part: abs(part.triangle.item(0)))
        stacked = np.vstack([heavy.triangle, light.triangle])
        stacked[len(heavy.triangle)] += light.triangle.item(0) * (light.shift - heavy.shift)
        by_cholesky = self.by_cholesky or other.by_cholesky
        return PartialFactor(triangularise(stacked).triangle, heavy.shift, by_cholesky)

    def solved(self, tol: float) -> tuple[Solution, float]:
        """The solution, and its weighted residual sum of squares."""
        x, y = self.triangle[:, :-1], self.triangle[:, -1:]
        size = min(x.shape)
        factor = TriangularFactor(np.asfortranarray(x[:size]), y[:size])
        solution = solution_of(factor, self.shift[:-1], self.shift[-1], tol, self.by_cholesky)
        left = y[size:, 0]
        if solution.unranked:
            left = y[:, 0] - x @ solution.shifted_coefficients
        return solution, float(left.dot(left))


class Moments(NamedTuple):
    """The count, sum, spread and range of the values that are not missing."""

    n: int
    n_missing: int
    total: np.longdouble
    #: About the mean.
    squares: float
    least: float
    most: float

    @classmethod
    def of(cls, values: Floats) -> Moments:
        """The moments of these values."""
        known = values[~np.isnan(values)]
        total = known.sum(dtype=np.longdouble)
        centred = known - float(total / max(len(known), 1))
        ends = known.min(initial=math.inf), known.max(initial=-math.inf)
        return cls(len(known), len(values) - len(known), total, centred.dot(centred), *ends)

    @property
    def mean(self) -> float:
        """NaN if there are no values."""
        return float(self.total / self.n) if self.n else math.nan

    def merged(self, other: Moments) -> Moments:
        """The moments of both (Chan, Golub and LeVeque 1983)."""
        n, squares = self.n + other.n, self.squares + other.squares
        if self.n and other.n:
            squares += float(self.total / self.n - other.total / other.n) ** 2 * (
                self.n * other.n / n
            )
        ends = min(self.least, other.least), max(self.most, other.most)
        return Moments(
            n, self.n_missing + other.n_missing, self.total + other.total, squares, *ends
        )
