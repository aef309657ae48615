"""The scores and the bread, from which every sandwich covariance is made (Zeileis 2006)."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.errors import RlikeError, listed
from rlike.models.accessors import stacked_names
from rlike.models.labelled import table
from rlike.models.protocols import Scores, Triangular
from rlike.numerics.cross_products import cross_products
from rlike.numerics.model_matrix import MAX_CANCELLATION, ModelMatrix
from rlike.numerics.rebasing import rebased
from rlike.printing.numbers import format_number
from rlike.stats.htest import warn_of_r

#: A row that moves a coefficient by less than this share of its error does so by rounding alone.
_NO_INFLUENCE = 1e-7
ZERO_WEIGHTS = "counts rows of zero weight in the meat but not in the bread"


def rotated_blocks(fit: Scores, matrix: ModelMatrix) -> Iterator[tuple[slice, Floats]]:
    """Blocks of `matrix`, transposed, in the coordinates where the fit's X'WX is the identity."""
    for rows, block in matrix.blocks(fit.solution.shift):
        yield rows, fit.solution.basis.T @ block


class Bread:
    """What goes on each side of a meat that was summed over `n_rows` rows."""

    def __init__(
        self, fit: Triangular, n_rows: int, n_responses: int, bread: float | Floats
    ) -> None:
        self.fit, self.n_rows, self._n_responses, self._bread = fit, n_rows, n_responses, bread
        #: The number of coefficients, over all the responses.
        self.size = fit.rank * n_responses
        self.df = n_rows - fit.rank

    def covariance(
        self, meat: Floats, sandwich: bool = True, unknown: Floats | None = None
    ) -> pd.DataFrame:
        """The meat between two slices of bread, or else the meat alone on R's scale.

        What depends on the variance of one of the `unknown` rows, which are rotated, is NaN.
        """
        solution, names = self.fit.solution, self.fit.kept_names
        if sandwich:
            side = solution.inverse.dot(self._bread)
        else:
            side = solution.triangle[:, solution.kept].T / np.sqrt(self.n_rows)
        count = self._n_responses
        if count > 1:
            names = stacked_names(self.fit, names)
        sides = np.kron(np.eye(count), side) if count > 1 else side
        product = sides @ meat @ sides.T
        if unknown is not None and unknown.size:
            sizes = np.outer(np.linalg.norm(side, axis=1), np.linalg.norm(unknown, axis=0))
            moves = (np.abs(side @ unknown) > _NO_INFLUENCE * sizes).astype(float)
            product[np.tile(moves @ moves.T > 0, (count, count))] = np.nan
        return table((product + product.T) / 2, names, names)


class Sandwich(Bread):
    """A row's score is its residual times its row of the design. Use inside `quiet()`.

    Meats are sums over rows in the coordinates of `rotated_blocks`. There the bread is a number,
    and an ill-conditioned design costs no more digits than it cost the fit.

    With several responses a row has a score for each, and the meat runs through them in turn.
    Rows of zero weight are left out, unless it is made `as_r`, to find the figure that R gives.
    """

    fit: Scores

    def __init__(self, fit: Scores, as_r: bool = False) -> None:
        self.as_r = as_r
        #: Where the rows are in the fit's frame. None is all.
        self.active = None if as_r else fit.rows.active
        self.matrix = fit.matrix if self.active is None else fit.active_matrix
        self.weights = fit.rows.working_weights if self.active is None else fit.active_weights
        residuals, bread = fit.scores()
        residuals = residuals if self.active is None else residuals[self.active]
        n_rows = len(residuals)
        #: A row for each response.
        self.residuals = residuals.reshape(n_rows, -1).T
        super().__init__(fit, n_rows, len(self.residuals), bread * fit.n_active / n_rows)

    @property
    def leverages(self) -> Floats:
        """The hat values. R has none for rows of zero weight, and recycles the others."""
        return np.resize(self.fit.leverages, self.n_rows) if self.as_r else self.fit.leverages

    def rotated(self, rows: Ints) -> Floats:
        """Some rows of the design, as the columns of a block of `rotated_blocks`."""
        return self.fit.solution.basis.T @ self.matrix.block(rows, self.fit.solution.shift)


def estimated(
    fit: Scores, covariance: Callable[[Sandwich], pd.DataFrame], *faults: str
) -> pd.DataFrame:
    """A covariance, with a warning of R's where zero weights or other `faults` make that wrong."""
    fit.warn_if_perfect()
    if fit.rows.active is not None:
        faults += (ZERO_WEIGHTS,)
    with quiet():
        ours = covariance(Sandwich(fit))
        if faults:
            with suppress(RlikeError):  # R stops, and so has no figure to mislead with.
                variances = covariance(Sandwich(fit, as_r=True)).to_numpy().diagonal()
                in_r = listed(format_number(variance) for variance in variances.tolist())
                warn_of_r(f"the diagonal {in_r}", *faults)
    return ours


def independent_meat(scores: Sandwich, factors: Floats | float = 1.0) -> Floats:
    """The sum of the outer products of each row's scores, times its factor."""
    residuals = scores.residuals
    if len(residuals) == 1:
        return diagonal_meat(scores, np.square(residuals[0]) * factors)
    return np.block(
        [[diagonal_meat(scores, a * b * factors) for b in residuals] for a in residuals]
    )


def diagonal_meat(scores: Sandwich, omega: Floats) -> Floats:
    """The sum of each row's outer product times its `omega`."""
    solution = scores.fit.solution
    if solution.by_cholesky and omega.min() >= 0:
        matrix, change = rebased(scores.matrix, omega)
        basis = solution.basis if change is None else change @ solution.basis
        gram = cross_products(matrix, omega, solution.shift).gram
        meat: Floats = basis.T @ gram @ basis
        if (gram.diagonal() @ basis**2 <= MAX_CANCELLATION * meat.diagonal()).all():
            return meat

    def of_block(rows: slice, block: Floats) -> Floats:
        rotated = solution.basis.T @ block
        return np.asarray((rotated * omega[rows]).dot(rotated.T))

    return scores.matrix.summed(of_block, solution.shift)
