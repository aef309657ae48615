"""Regressions that resist almost half the rows, from exact fits to a few rows at a time.

They are the least trimmed squares and the S-estimate of Rousseeuw and Leroy (1987, chapters 3
and 5). The draws and the rules for stopping are those that give the figures of MASS's `lqs`.
Use with NumPy's warnings off.
"""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError
from rlike.numerics.random.stream import LOCK, current_stream

#: The constant of the biweight whose S-estimate resists half the rows.
_BIWEIGHT = 1.548
NORMAL_MEDIAN = 0.6745
_ALL_SAMPLES_BELOW, _MOST_STEPS, _BATCH_CELLS = 5000, 30, 2**16


def trimmed_start(x: Floats, y: Floats) -> Floats:
    """The coefficients, of 200 tries, with the least sum of the smaller half of the squares."""
    half, best, least = len(y) // 2 + (x.shape[1] + 1) // 2, np.empty(0), math.inf
    for coefficients, residuals in _exact_fits(x, y, _samples(len(x), x.shape[1], 200)):
        sums = np.partition(np.square(residuals), half - 1)[:, :half].sum(axis=1)
        if sums.min() < least:
            best, least = coefficients[sums.argmin()], sums.min()
    return best


def s_estimate(x: Floats, y: Floats) -> tuple[Floats, float]:
    """The coefficients and their scale, by reweighting from the exact fit of least scale."""
    best: Floats = np.empty(0)
    (n, p), scale = x.shape, math.inf
    count = math.comb(n, p) if math.comb(n, p) < _ALL_SAMPLES_BELOW else min(500 * p, 3000)
    if not (target := (n - p) / 2):
        raise RlikeError("an S-estimate needs more rows than coefficients")
    for coefficients, residuals in _exact_fits(x, y, _samples(n, p, count)):
        # A fit whose losses are too great at the best scale so far has a larger scale of its own.
        while (is_hopeful := _losses(residuals, scale) <= target).any():
            coefficients, residuals = coefficients[is_hopeful], residuals[is_hopeful]
            start = scale if len(best) else np.sort(np.abs(residuals[0]))[n // 2] / NORMAL_MEDIAN
            if (found := _scale(residuals[0], start, target)) < scale:
                best, scale = coefficients[0], found
            coefficients, residuals = coefficients[1:], residuals[1:]
    residuals = y - x @ best
    for _ in range(_MOST_STEPS if scale else 0):
        roots = _remainders(residuals, scale)
        best = np.linalg.lstsq(x * roots[:, None], y * roots, rcond=None)[0]
        residuals = y - x @ best
        if abs((growth := math.sqrt(_losses(residuals, scale) / target)) - 1) < 1e-5:
            break
        scale *= growth
    return best, scale


def _remainders(residuals: Floats, scale: float) -> Floats:
    """The root of the biweight's weight."""
    return np.asarray(np.fmax(1 - np.square(residuals / (_BIWEIGHT * scale)), 0))


def _losses(residuals: Floats, scale: float) -> Floats:
    """The sum along the last axis of the biweight's loss, which rises from 0 to 1."""
    left = _remainders(residuals, scale)
    return np.asarray(residuals.shape[-1] - np.einsum("...i,...i", left * left, left))


def _scale(residuals: Floats, scale: float, target: float) -> float:
    """Where the losses meet their target, by fixed-point iteration."""
    for _ in range(_MOST_STEPS):
        scale *= math.sqrt(share := float(_losses(residuals, scale)) / target)
        if abs(share - 1) < 1e-4:
            break
    return scale


def _samples(n: int, p: int, count: int) -> Ints:
    """Sets of `p` rows: all of them, or else drawn as `sample` drew before R 3.6."""
    if count >= math.comb(n, p):
        return np.array(list(combinations(range(n), p)))
    with LOCK:
        picks = (current_stream().take(count * p).reshape(count, p) * (n - np.arange(p))).astype(
            int
        )
    rows = picks.copy()
    for step in reversed(range(p - 1)):  # The last of the pool fills the gap that a pick leaves.
        later = rows[:, step + 1 :]
        later[later == picks[:, step, None]] = n - 1 - step
    return rows


def _exact_fits(x: Floats, y: Floats, samples: Ints) -> Iterator[tuple[Floats, Floats]]:
    """Batches of coefficients and of residuals, with a row for each sample of full rank."""
    step, has_any = math.ceil(_BATCH_CELLS / max(len(y), x.shape[1] ** 2)), False
    for start in range(0, len(samples), step):
        rows = samples[start : start + step]
        pivots = np.abs(np.diagonal(np.linalg.qr(x[rows], "r"), axis1=1, axis2=2))
        if len(rows := rows[(pivots > 1e-7 * np.linalg.norm(x[rows], axis=1)).all(axis=1)]):
            coefficients, has_any = np.linalg.solve(x[rows], y[rows, None])[..., 0], True
            yield coefficients, y - coefficients @ x.T
    if not has_any:
        raise RlikeError(
            "'lqs' failed: all the samples were singular, as with a factor's rare levels"
        )
