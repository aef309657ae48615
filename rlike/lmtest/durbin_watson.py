"""The Durbin-Watson statistic, and its distribution when the errors are independent."""

import math

import numpy as np
from scipy import special
from scipy.linalg import lapack

from rlike.arrays import Floats
from rlike.numerics.lapack import checked
from rlike.numerics.threads import inner
from rlike.stats.auxiliary_regression import Regression

#: Below this many rows the p-value is exact by default.
EXACT_BELOW = 100
#: The exact p-value takes the eigenvalues of an n x n matrix.
EXACT_MOST_ROWS = 2000
#: Eigenvalues this near the statistic leave it no other value to take.
_ONE_VALUE = 1e-10
#: Where the saddle point is sought, as shares of the way from zero to the nearest pole.
_SHARES = special.expit(np.linspace(-5, 7, 25))
_STEP = 0.15
_NODES = np.arange(_STEP / 2, 15, _STEP)


def durbin_watson(regression: Regression) -> float:
    """The squared steps between successive residuals, over the squared residuals."""
    residuals = regression.weighted_residuals
    steps = residuals[1:] - residuals[:-1]
    return float(inner(steps, steps) / inner(residuals, residuals))


def eigenvalues(regression: Regression) -> Floats:
    """The statistic is a mean of these, weighted by independent squared normals."""
    q = regression.orthonormal()
    projection = np.eye(len(q.T)) - q.T @ q
    steps = projection[1:] - projection[:-1]
    roots = checked(lapack.dsyev, steps @ steps.T, compute_v=0)[0]
    return np.append(0.0, roots)[regression.solution.rank :]


def exact_tails(roots: Floats, statistic: float) -> tuple[float, float]:
    """P(DW < statistic) and P(DW > statistic), each to many significant digits."""
    gaps = roots - statistic
    if np.abs(gaps).max() < _ONE_VALUE:
        return 1.0, 1.0
    if gaps.sum() > 0:
        return (lower := _inverted(gaps)), 1 - lower
    return 1 - (upper := _inverted(-gaps)), upper


def _inverted(weights: Floats) -> float:
    """P(sum of weights * z^2 < 0), from the moment generating function M (Rice 1980).

    That is the integral of M(s) / -s up a line left of zero. Through the saddle point, the
    integrand hardly oscillates, and the trapezoid rule converges at once.
    """
    if weights.min() >= 0:
        return 0.0
    shifts = _SHARES / (2 * weights.min())
    bases = 1 - 2 * np.multiply.outer(shifts, weights)
    logs = -np.log(bases).sum(axis=1) / 2 - np.log(-shifts)
    best = logs.argmin()
    slopes = np.append(2 * weights / bases[best], [-1 / shifts[best]] * 2)
    scale = math.sqrt(2 / slopes.dot(slopes))
    tangents = np.multiply.outer(scale * np.sinh(_NODES), slopes)
    sizes = np.exp(-np.log1p(tangents * tangents).sum(axis=1) / 4) * np.cosh(_NODES)
    total = sizes.dot(np.cos(np.arctan(tangents).sum(axis=1) / 2))
    return float(math.exp(logs[best]) * scale * _STEP * total / math.pi)


def pan_tails(roots: Floats, statistic: float, nodes: int) -> tuple[float, float] | None:
    """The tails as R finds them, which may be far off. None where they are not in [0, 1]."""
    gaps = roots - statistic
    # The side with fewer roots has fewer terms to cancel.
    from_below = 2 * np.count_nonzero(gaps < 0) < len(gaps)
    tail = _chance_of_negative(gaps if from_below else -gaps[::-1], nodes)
    lower = tail if from_below else 1 - tail
    return (lower, 1 - lower) if 0 <= lower <= 1 else None


def _chance_of_negative(weights: Floats, nodes: int) -> float:
    """P(sum of weights * z^2 < 0) for independent normal z and increasing weights.

    Pan's (1964) method: an alternating sum of integrals between successive pairs of the negative
    weights, each by Gauss-Chebyshev quadrature.
    """
    ends = np.append(weights[weights < 0], 0.0)
    low, high = ends[:-1:2, None], ends[1::2, None]
    cosines = np.cos(np.arange(0.5, nodes) * (math.pi / nodes))
    y = (low + high) / 2 + (high - low) / 2 * cosines
    ratios = y[..., None] / (y[..., None] - weights)
    # The quadrature allows for the poles at the two ends of an interval.
    for interval, own in enumerate(ratios):
        own[:, 2 * interval : min(2 * interval + 2, len(ends) - 1)] = 1
    squares = ratios.prod(axis=-1)
    integrals = np.sqrt(np.abs(squares)).sum(axis=1) / nodes
    return float(integrals[::2].sum() - integrals[1::2].sum())


def normal_tails(regression: Regression, statistic: float) -> tuple[float, float]:
    """The two tails of a normal law with the statistic's exact mean and variance.

    The moments are Durbin and Watson's (1971), in traces of Q'AQ and Q'AAQ, where A = D'D and D
    takes the steps between rows.
    """
    n, rank = regression.matrix.n_rows, regression.solution.rank
    products, bends = np.zeros((rank, rank)), 0.0
    last_row: Floats | None = None
    last_step: Floats = np.zeros(rank)
    for rows, block in regression.matrix.blocks(regression.solution.shift):
        q = regression.orthonormal(block, rows)
        steps = np.empty_like(q)
        steps[:, 0] = 0 if last_row is None else q[:, 0] - last_row
        np.subtract(q[:, 1:], q[:, :-1], out=steps[:, 1:])
        products += steps @ steps.T
        # A row of AQ is the difference of the steps on either side of it.
        inside, across = (steps[:, 1:] - steps[:, :-1]).ravel(), steps[:, 0] - last_step
        bends += inner(inside, inside) + across.dot(across)
        last_row, last_step = q[:, -1], steps[:, -1]
    bends += last_step.dot(last_step)
    first = 2 * (n - 1) - products.trace()
    second = 2 * (3 * n - 4) - 2 * bends + np.vdot(products, products)
    mean = first / (n - rank)
    variance = 2 * (second - first * mean) / ((n - rank) * (n - rank + 2))
    z = (statistic - mean) / np.sqrt(variance)
    return float(special.ndtr(z)), float(special.ndtr(-z))
