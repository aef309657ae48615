"""The interpolating spline that R's `spline` draws by default."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import lapack

from rlike.arrays import Floats, quiet
from rlike.errors import warn
from rlike.numerics.lapack import checked


def fmm_spline(x: Floats, y: Floats, at: Floats) -> Floats:
    """The cubic spline of Forsythe, Malcolm and Moler (1977) through points with increasing `x`.

    At each end it has the third derivative of the cubic through the last four points.
    """
    if len(x) < 3:
        return np.interp(at, x, y)
    steps = np.diff(x)
    slopes = np.diff(y) / steps
    bends = np.diff(slopes)
    thirds = np.diff(bends / (x[2:] - x[:-2])) / (x[3:] - x[:-3]) if len(x) > 3 else np.zeros(1)
    # The unknowns are a sixth of the second derivative at each point.
    diagonal = np.concatenate([-steps[:1], 2 * (steps[:-1] + steps[1:]), -steps[-1:]])
    sides = np.concatenate([steps[:1] ** 2 * thirds[0], bends, -(steps[-1:] ** 2) * thirds[-1]])
    sixths = checked(lapack.dgtsv, steps, diagonal, steps, sides)[3]
    i = (x.searchsorted(at, "right") - 1).clip(0, len(steps) - 1)
    share = (at - x[i]) / steps[i]
    rest = 1 - share
    curve = (share**3 - share) * sixths[i + 1] + (rest**3 - rest) * sixths[i]
    values: Floats = share * y[i + 1] + rest * y[i] + steps[i] ** 2 * curve
    return values


def crossings(x: Floats, y: Floats, heights: Sequence[float]) -> Floats:
    """Where a rising profile reaches some heights, or NaN, read off a coarse spline as R does."""
    with quiet():
        grid = np.linspace(x[0], x[-1], 3 * len(x))
        curve, ties = np.unique(fmm_spline(x, y, grid), return_inverse=True)
    if len(curve) < len(grid):
        warn("collapsing to unique 'x' values: the profile is flat")
    means = np.bincount(ties, grid) / np.bincount(ties)
    return np.interp(heights, curve, means, np.nan, np.nan)
