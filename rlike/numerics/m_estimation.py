"""M-estimates of regression, by reweighted least squares (Huber 1981, chapter 7)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from rlike.arrays import Floats
from rlike.numerics.least_squares import Solution, solve_shifted
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.quantiles import median
from rlike.numerics.resistant import NORMAL_MEDIAN
from rlike.numerics.threads import inner

#: The reciprocal of the median size of a standard normal, as R rounds it.
_MAD_CONSTANT = 1.4826


class RobustStep(NamedTuple):
    """One place in the search. Stopping is judged on one of the first three fields."""

    #: Times the root of any inverse variances.
    residuals: Floats
    coefficients: Floats
    #: Those of psi, times any counts.
    weights: Floats
    #: The scale that the weights came from.
    scale: float
    solution: Solution


@dataclass(frozen=True, eq=False)
class MProblem:
    """A robust regression. Use with NumPy's warnings off."""

    matrix: ModelMatrix
    y: Floats
    #: A row's weight is either the inverse of its variance or how many times it counts.
    inverse_variances: Floats | None
    counts: Floats | None
    #: psi(u) / u and psi'(u).
    weight: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    #: The constant of Huber's proposal 2, or None for the median absolute residual.
    k2: float | None
    #: A scale that is held throughout, in place of either.
    fixed_scale: float | None = None

    @property
    def n_cases(self) -> float:
        """The number of rows, with their counts."""
        return len(self.y) if self.counts is None else float(self.counts.sum())

    @property
    def df(self) -> float:
        """The cases less the coefficients."""
        return self.n_cases - self.matrix.n_columns

    def standardised(self, residuals: Floats) -> Floats:
        """The residuals, brought to one variance."""
        precisions = self.inverse_variances
        return residuals if precisions is None else residuals * np.sqrt(precisions)

    def standardised_rows(self) -> tuple[Floats, Floats]:
        """The whole model matrix and the response, brought to one variance."""
        return self.standardised(self.matrix.block()).T, self.standardised(self.y)

    def with_variances(self, weights: Floats) -> Floats:
        """The weights of least squares that go with those of a `RobustStep`."""
        return weights if self.inverse_variances is None else weights * self.inverse_variances

    def with_counts(self, values: Floats) -> Floats:
        """Each row's value, as many times as the row counts."""
        return values if self.counts is None else values * self.counts

    def fit(
        self, start: Solution, weights: Floats, watched: str, acc: float, maxit: int
    ) -> tuple[RobustStep, list[float], bool]:
        """The last step, the relative change in the `watched` field at each, and convergence."""
        residuals = self.standardised(start.residuals(self.matrix, self.y))
        constant = _MAD_CONSTANT if self.counts is None else 1 / NORMAL_MEDIAN
        scale = 0.0 if self.k2 is None else constant * self._median_size(residuals)
        step, changes = (
            RobustStep(residuals, start.coefficients, weights, scale, start),
            list[float](),
        )
        while len(changes) < maxit:
            if not (scale := self._scale(step)):
                return step._replace(scale=0.0), changes, True
            weights = self.with_counts(self.weight(step.residuals / scale))
            solution = solve_shifted(
                self.matrix, start.shift, self.y, start.y_shift, self.with_variances(weights), 1e-7
            )
            residuals = self.standardised(solution.residuals(self.matrix, self.y))
            before = getattr(step, watched)
            step = RobustStep(residuals, solution.coefficients, weights, scale, solution)
            moved = getattr(step, watched) - before
            squares = inner(moved, moved)
            changes.append(float(squares and np.sqrt(squares / inner(before, before))))
            if changes[-1] <= acc:
                return step, changes, True
        return step, changes, False

    def _scale(self, step: RobustStep) -> float:
        if self.fixed_scale is not None:
            return self.fixed_scale
        if (k := self.k2) is None:
            return self._median_size(step.residuals) / NORMAL_MEDIAN
        inside, density = 2 * ndtr(k) - 1, math.exp(-k * k / 2) / math.sqrt(2 * math.pi)
        expected = inside + k * k * (1 - inside) - 2 * k * density
        squares = np.minimum(np.square(step.residuals), (k * step.scale) ** 2)
        return float(np.sqrt(self.with_counts(squares).sum() / (self.df * expected)))

    def _median_size(self, residuals: Floats) -> float:
        sizes = np.abs(residuals)
        if self.counts is None:
            return median(sizes)
        order = sizes.argsort()
        shares = self.counts[order].cumsum() / self.n_cases
        middle = int(shares.searchsorted(0.5))
        return float(sizes[order[middle : middle + 1 + (shares[middle] == 0.5)]].mean())

    def error_scale(self, step: RobustStep) -> float:
        """What multiplies the unscaled standard errors (Huber 1981, equations 7.6.4 and 7.6.5)."""
        n, u = self.n_cases, step.residuals / step.scale
        squares = self.with_counts(np.square(step.residuals * self.weight(u))).sum()
        slopes = self.slope(u)
        mean = self.with_counts(slopes).sum() / n
        variance = self.with_counts(np.square(slopes - mean)).sum() / (n - 1)
        correction = 1 + self.matrix.n_columns * variance / (n * mean * mean)
        return float(np.sqrt(squares / self.df) * correction / mean)
