"""A model fitted to each resample: the coefficients in one batch, or whole fits one by one."""

import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from rlike.arrays import Bools, Floats, Ints
from rlike.bootstrap.progress import Progress
from rlike.bootstrap.resamples import Resamples
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.formulas.resumed import Resumed
from rlike.models.protocols import Scores
from rlike.models.row_values import RowValues
from rlike.numerics.least_squares import solve
from rlike.sandwich.scores import rotated_blocks
from rlike.values.vectors import Numeric

#: The most numbers in one working array.
MAX_CELLS = 2**23
#: A resample with less than this share of the information in some direction is fitted by itself.
_WEAK = 1e-5
_RESAMPLE = ".resample"


def case_refit(fit: Scores, rows: Ints) -> Scores:
    """The fit to some of its rows of positive weight. As in R, `poly` is not learnt again."""
    active, source = fit.rows.active, Resumed(fit.frame.source, None)
    # As R text, the numbers count from 1 whatever the data's index is.
    source.outside[_RESAMPLE] = fit.frame.source_rows[rows if active is None else active[rows]] + 1
    return type(fit)(fit.call.with_arguments(Scope({}), subset=_RESAMPLE), source)


def residual_pool(fit: Scores) -> Floats:
    """Residuals of equal variance and zero mean (Davison and Hinkley 1997, algorithm 6.3)."""
    if (is_exact := fit.leverages == 1).any():
        raise RlikeError(
            f"NA/NaN/Inf in 'y': the residual of row {fit.active_labels[is_exact][0]} cannot be"
            " resampled, as its leverage is 1"
        )
    pool = fit.rows.of_active(fit.rows.residuals("pearson")) / np.sqrt(1 - fit.leverages)
    pool -= pool.mean()
    return pool


def residual_refit(fit: Scores, errors: Floats) -> Scores:
    """The linear model of the fitted values plus these errors, which are on the weighted scale."""
    y, weights, offset = fit.rows.fitted.copy(), fit.frame.weights, fit.frame.offset
    y[slice(None) if fit.rows.active is None else fit.rows.active] += errors / _roots(fit)
    target = y if offset is None else y - offset
    refit = copy.copy(fit)
    for name in vars(fit):
        if isinstance(getattr(type(fit), name, None), cached_property):
            delattr(refit, name)
    refit.frame = replace(fit.frame, values=[Numeric(y), *fit.frame.values[1:]])
    refit.solution = solve(fit.matrix, target, weights, fit.call["tol"])
    refit.rows = RowValues(y, weights, weights, refit.solution.residuals(fit.matrix, target))
    return refit


def residual_effects(fit: Scores, resamples: Resamples, progress: Progress) -> Floats:
    """How each resample (a row) of the residuals changes the fit's effects."""
    pool, matrix, solution = residual_pool(fit), fit.active_matrix, fit.solution
    roots = np.broadcast_to(_roots(fit), len(pool))
    moments = np.zeros((matrix.n_columns, resamples.count))
    for positions, rows in resamples.by_position():
        moments += (matrix.block(positions, solution.shift) * roots[positions]) @ pool.take(rows)
        progress(len(rows) / len(pool))
    return moments.T @ solution.basis


def case_effects(fit: Scores, resamples: Resamples, progress: Progress) -> tuple[Floats, Bools]:
    """How each resample of the rows changes the effects, and the resamples where that is in doubt.

    The fit's own orthonormal columns are nearly orthonormal in a resample too, so their
    cross-products lose no digits unless the resample all but loses a direction.
    """
    rank = fit.rank
    products = _cross_products(fit, resamples, progress)
    grams, moments = products[:, :rank, :rank], products[:, :rank, rank:]
    is_doubtful = _is_weak(fit, grams)
    grams[is_doubtful] = np.eye(rank)
    return np.linalg.solve(grams, moments)[..., 0], is_doubtful


def _roots(fit: Scores) -> Floats | float:
    weights = fit.active_weights
    return 1.0 if weights is None else np.sqrt(weights)


def _cross_products(fit: Scores, resamples: Resamples, progress: Progress) -> Floats:
    """For each resample, those of the orthonormal columns with the residuals beside them."""
    n_rows, size = fit.n_active, fit.rank + 1
    columns = np.empty((n_rows, size))
    for positions, block in rotated_blocks(fit, fit.active_matrix):
        columns[positions, :-1] = block.T
    columns[:, -1] = fit.rows.of_active(fit.rows.working_residuals)
    columns *= np.reshape(_roots(fit), (-1, 1))
    products = np.zeros((resamples.count, size, size))
    if n_rows * max(resamples.count, size**2) <= MAX_CELLS:
        i, j = np.triu_indices(size)
        sums = resamples.frequencies().astype(float) @ (columns[:, i] * columns[:, j])
        products[:, i, j] = products[:, j, i] = sums
        progress(1)
        return products
    for _, rows in resamples.by_position():
        drawn = columns.take(rows.T, axis=0)
        products += drawn.swapaxes(1, 2) @ drawn
        progress(len(rows) / n_rows)
    return products


def _is_weak(fit: Scores, grams: Floats) -> Bools:
    """Whether a resample is ill-conditioned, or near to where R's rule finds a column aliased."""
    triangle = fit.solution.triangle[:, fit.solution.kept]
    margin = (np.abs(triangle.diagonal()) / np.linalg.norm(triangle, axis=0)).min()
    least = max(_WEAK, (10 * fit.call["tol"] / margin) ** 2)
    distances = np.sqrt(np.square(grams - np.eye(fit.rank)).sum(axis=(1, 2)))
    is_weak: Bools = ~(1 - distances > least)
    is_weak[is_weak] = np.linalg.eigvalsh(grams[is_weak])[:, 0] < least
    return is_weak
